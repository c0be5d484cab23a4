"""Ranked terms as a table, out and in again."""

import re
from collections.abc import Iterable
from math import isfinite
from pathlib import Path

from ..errors import file_error
from ..readers.formulas import unguard
from ..readers.row import Row
from ..readers.table_writing import table_format, write_table
from ..readers.tables import read_table
from .term import Term

COLUMNS = ("term", "length", "frequency", "score", "short_forms")

_THOUSANDS_OR_DECIMALS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


def write_terms(target: Path | None, terms: Iterable[Term]) -> None:
    is_flat = table_format(target) in ("tsv", "csv")
    rows = (
        (
            term.term,
            term.length,
            term.frequency,
            term.score,
            "; ".join(term.short_forms) if is_flat else list(term.short_forms),
        )
        for term in terms
    )
    write_table(target, COLUMNS, rows)


def read_term_scores(path: Path) -> list[tuple[str, float]]:
    """Read the `term` and `score` columns of a table."""
    return [
        (_term(path, row), _score(path, row)) for row in read_table(path, known_columns=COLUMNS)
    ]


def _term(path: Path, row: Row) -> str:
    term = row.cells.get("term")
    if not (isinstance(term, str) and term.strip()):
        cause = "the row has no `term`. A term list is a table as `spacy-acromine terms` writes it."
        raise file_error(path, cause, row.line)
    return " ".join(unguard(term).split())


def _score(path: Path, row: Row) -> float:
    cell = row.cells.get("score")
    text = unguard(str(cell).strip()).replace("−", "-")
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        cause = f"the score {cell!r} may have decimals or thousands. Write decimals with a point."
        raise file_error(path, cause, row.line)
    try:
        # Spreadsheets in many countries save decimals with a comma.
        if isfinite(score := float(text.replace(",", "."))):
            return score
    except ValueError:
        pass
    cause = "the row has no `score`." if cell in (None, "") else f"the score {cell!r} is no number."
    raise file_error(path, cause, row.line)
