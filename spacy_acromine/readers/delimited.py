"""The rows of CSV and TSV, for the dictionary's tables of pairs."""

from collections.abc import Collection, Iterator

from .document import Row
from .source import Source
from .tables import read_rows


def read_delimited(source: Source, known_columns: Collection[str]) -> Iterator[Row]:
    """Yield the rows beneath the header."""
    return read_rows(source, known_columns)
