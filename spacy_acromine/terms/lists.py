"""Lists of terms: writing and reading them, and finding their terms in a text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from ..errors import file_error, logger
from ..io.document import Row
from ..io.file_names import extension
from ..io.grids import find_header
from ..io.source import open_source, open_text
from ..io.tables import is_json, is_parquet, read_table, table_format, unguard, write_table
from ..lang.language import get_language
from ..lang.words import WORD
from ..text.text import Text
from .words import TOKEN, Key, get_forms, split_words


@dataclass(frozen=True, slots=True)
class Term:
    """A phrase in its usual wording. `frequency` counts where it is a whole noun phrase."""

    term: str
    length: int
    frequency: int
    score: float
    short_forms: tuple[str, ...] = ()


COLUMNS = ("term", "length", "frequency", "score", "short_forms")

_SMALL_WORD = re.compile("[a-z]{1,3}")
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


_COLUMNS = ("term", "terms", "preferred_label", "label", "name")


def read_terminology(path: Path, lang: str) -> frozenset[Key]:
    """Give the keys of the terms in a list, or in a table's column of terms."""
    forms = get_forms(lang)
    keys = frozenset(filter(None, map(forms.key, _entries(path))))
    if not keys:
        raise file_error(
            path,
            "no term found. Write one term a line, or a table with a column named `term`.",
        )
    return keys


def _entries(path: Path) -> Iterator[str]:
    if not _is_table(path):
        with open_text(path) as lines:
            for number, line in enumerate(lines, 1):
                if "\t" in line.strip():
                    cause = "the line has several columns, but no header names one of them `term`."
                    raise file_error(path, cause, number)
                # A spreadsheet may quote a lone column's cells, and pad its rows.
                yield line.strip().strip(",;").strip('"')
        return
    for row in read_table(path, known_columns=_COLUMNS):
        cell = next((row.cells[name] for name in _COLUMNS if name in row.cells), None)
        if cell is None and row.cells.keys() == {"text"}:
            cell = row.cells["text"]  # A JSON array of strings.
        if isinstance(cell, str):
            yield unguard(cell)


def _is_table(path: Path) -> bool:
    if not path.is_file():
        return False  # A pipe can be read only once.
    with open_source(path) as source:
        if is_parquet(source) or is_json(source):
            return True
        header = find_header(source.head, _COLUMNS)
    # With one column, the header is just a line that no candidate matches.
    if header is None or len(header.columns) == 1:
        return False
    # In a plain list, `Birth, Term` is an entry.
    return header.delimiter != "," or extension(path) == "csv"


class Occurrence(NamedTuple):
    start_char: int
    end_char: int
    term: str
    score: float


class TermFinder:
    """Matches terms by their keys, so whatever their case, spelling, hyphens and head's number."""

    def __init__(self, scores: Iterable[tuple[str, float]], lang: str) -> None:
        self._language = get_language(lang)
        forms = get_forms(lang)
        # By joined key, then by key: a list from one of the paper's measures may hold variants.
        self._terms: dict[str, dict[Key, tuple[str, float]]] = {}
        unmatchable = []
        for term, score in scores:
            if words := split_words(term):
                variants = self._terms.setdefault(forms.joined_key(words), {})
                variants.setdefault(forms.key_of_words(words), (term, score))
            else:
                unmatchable.append(term)
        if unmatchable:
            message = "Terms with punctuation are not marked: %d, such as %r."
            logger.warning(message, len(unmatchable), unmatchable[0])
        if not self._terms:
            logger.warning("The term list has nothing to mark. Is it empty, or `min_score` high?")
        self._sorted_keys = sorted(self._terms)

    def __call__(self, text: str, *, overlaps: bool) -> list[Occurrence]:
        """Give the occurrences in order. Without `overlaps`, the first and longest wins."""
        found: list[Occurrence] = []
        occurrences = self._find(Text(text, self._language))
        for each in sorted(occurrences, key=lambda each: (each.start_char, -each.end_char)):
            if overlaps or not found or each.start_char >= found[-1].end_char:
                found.append(each)
        return found

    def _find(self, text: Text) -> Iterator[Occurrence]:
        forms = get_forms(self._language.lang)
        tokens = list(TOKEN.finditer(text.clean))
        words = [token[0] for token in tokens]
        heads = [forms.joined_heads[word] for word in words]
        parts = list(map(forms.joined_part, words, [*words[1:], None]))
        for first in range(len(words)):
            key = ""
            for last in range(first, len(words)):
                if variants := self._terms.get(key + heads[last]):
                    span = words[first : last + 1]
                    if entry := _choose_variant(variants, forms.key_of_words(span), span):
                        place = text.span(tokens[first].start(), tokens[last].end())
                        yield Occurrence(*place, *entry)
                key += parts[last]
                if not self._goes_on(key):
                    break

    def _goes_on(self, key: str) -> bool:
        after = bisect_right(self._sorted_keys, key)
        return after < len(self._sorted_keys) and self._sorted_keys[after].startswith(key)


def _choose_variant(
    variants: dict[Key, tuple[str, float]], key: Key, words: list[str]
) -> tuple[str, float] | None:
    """Give the listed variant that the words spell, or else the first, if they may stand for it."""
    term, score = variants.get(key) or next(iter(variants.values()))
    # `who` is not `WHO`.
    if term.isalpha() and term.isupper() and (words[0].islower() or words[0].istitle()):
        return None
    # `a typical` is not `atypical`, but `follow up` is `follow-up`.
    if key not in variants:
        pieces = WORD.findall(term.lower())
        edges = words[0][0].lower() + words[0][1:], words[-1]
        if any(_SMALL_WORD.fullmatch(word) and word not in pieces for word in edges):
            return None
    return term, score
