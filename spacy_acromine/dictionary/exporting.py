"""Writing a dictionary as a table, a row a sense."""

import hashlib
import re
from pathlib import Path
from typing import Any

from ..readers.tables import table_format, write_table
from .dictionary import Dictionary, store_of
from .entries import Sense

COLUMNS = ("short_form", "long_form", "count", "score", "kind", "variants", "id")
# Letters alone, which a spreadsheet neither converts nor counts up when a cell is dragged.
SENSE_ID = re.compile(r"id-[a-p]{12}")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")


def export_table(dictionary: Dictionary, target: Path | None) -> None:
    """Write TSV, CSV, JSON Lines, JSON or Parquet, as the extension says."""
    compact = table_format(target) in ("tsv", "csv")
    senses = store_of(dictionary).all_senses()
    write_table(target, COLUMNS, (_row(sense, compact) for sense in senses))


def sense_id(sense: Sense) -> str:
    """Name a sense in a way that outlasts the edits to its row."""
    digest = hashlib.blake2b(f"{sense.short_form}\t{sense.long_form}".encode(), digest_size=6)
    return "id-" + digest.hexdigest().translate(_DIGITS_AS_LETTERS)


def _row(sense: Sense, compact: bool) -> tuple[Any, ...]:
    variants = [variant if compact else variant._asdict() for variant in sense.variants]
    wording = sense.short_form, sense.long_form
    return *wording, sense.count, sense.score, sense.kind, variants, sense_id(sense)
