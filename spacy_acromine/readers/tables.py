"""Tables in and out, in every format: the module to import."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..file_names import column_name, extension
from .delimited import read_delimited
from .formulas import unguard
from .json_rows import read_json
from .row import Row, writable_text
from .source import Source, open_source
from .table_writing import TABLE_FORMATS, table_format, write_table

__all__ = ["TABLE_FORMATS", "Row", "read_table", "table_format", "unguard", "write_table"]

_JSON_START = re.compile(
    r'\s*+((\[\s*+)?\{\s*"[^"\n]*"\s*:|\[\s*+\]\s*$|\[\s*+"([^"\\]|\\.)*+"\s*(,\s*"|\]\s*$))'
)


def read_table(
    path: Path, *, known_columns: Collection[str], encoding: str | None = None
) -> Iterator[Row]:
    """Stream the rows of CSV, TSV, JSON Lines, JSON or Parquet, plain or compressed.

    `known_columns` are names to expect. They tell the header from the title rows above it, and
    records from the JSON object around them.
    """
    known = [column_name(name) for name in known_columns]
    with open_source(path, encoding=encoding) as source:
        if is_parquet(source):
            from .parquet import read_parquet

            yield from read_parquet(source)
        elif is_json(source):
            for line, cells in read_json(source, known):
                for name, cell in cells.items():
                    if isinstance(cell, str):
                        cells[name] = writable_text(cell)
                yield Row(line, cells)
        else:
            yield from read_delimited(source, known)


def is_parquet(source: Source) -> bool:
    """Whether the content is Parquet. PAR1 is also a protein, so the word alone is not enough."""
    return bool(re.match(rb"PAR1[\x00-\x08\x15\x16]", source.signature))


def is_json(source: Source) -> bool:
    """Whether the content, or failing that the name, says JSON or JSON Lines."""
    return bool(_JSON_START.match(source.head)) or (
        extension(source.path) in ("json", "jsonl", "ndjson")
    )
