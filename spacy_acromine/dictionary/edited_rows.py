"""The rows of a table that `export` may have written and its user edited."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import file_error
from ..readers.document import writable_text
from .entries import KINDS, Kind, Variant
from .exporting import SENSE_ID
from .pair_table import Pair, read_pair_rows

# Spreadsheets cut a cell at 32,767 characters or a little before.
_LONGEST_CELL = 32_000


class EditedRow(NamedTuple):
    """A pair with the other columns of an export. None stands for one that says nothing."""

    pair: Pair
    id: str | None
    score: float | None
    kind: Kind | None
    variants: tuple[Variant, ...] | None


def read_edited_rows(path: Path, encoding: str | None, *, exported: bool) -> Iterator[EditedRow]:
    """Yield the rows. In a table that is no export, `kind` and `variants` may mean anything."""
    for pair in read_pair_rows(path, encoding):
        cells = pair.cells
        id = str(cells.get("id")).strip()
        has_id = bool(SENSE_ID.fullmatch(id))
        kind = str(cells.get("kind") or "").strip().lower()
        if kind and kind not in KINDS and (exported or has_id):
            cause = f"the kind must be one of {', '.join(KINDS)}, not {kind[:40]!r}."
            raise file_error(path, cause, pair.line)
        try:
            variants = _variants(cells.get("variants"))
        except (ValueError, TypeError, RecursionError):
            if exported or has_id:
                example = '[["CT","computed tomography",12]]'
                cause = f"the variants must be a list such as {example}, or empty."
                raise file_error(path, cause, pair.line) from None
            variants = None
        yield EditedRow(
            pair._replace(cells={}),
            id if has_id else None,
            _score(cells.get("score")),
            next((each for each in KINDS if each == kind), None),
            variants,
        )


def _score(cell: Any) -> float | None:
    try:
        return float(str(cell).replace(",", "."))
    except ValueError:
        return None


def _variants(cell: Any) -> tuple[Variant, ...] | None:
    if isinstance(cell, str):
        if len(cell) >= _LONGEST_CELL and not cell.endswith("]]"):
            return None
        cell = json.loads(cell) if cell.strip() else []
    return None if cell is None else tuple(map(_variant, cell))


def _variant(value: Any) -> Variant:
    match Variant(**value) if isinstance(value, dict) else value:
        case [str(short), str(long), int(count)] if short.strip() and long.strip() and count >= 0:
            return Variant(writable_text(short), writable_text(long), count)
    raise ValueError(value)
