"""Writing rows as TSV, CSV, JSON Lines, JSON or Parquet."""

import json
import re
from collections.abc import Iterable, Sequence
from numbers import Number
from pathlib import Path
from typing import Any, TextIO

from ..atomic import open_binary_output, open_output, output_format
from ..errors import file_error
from .formulas import guard

TABLE_FORMATS = ("tsv", "csv", "jsonl", "json", "parquet")
_ALIASES = {"": "tsv", "txt": "tsv", "tab": "tsv", "ndjson": "jsonl"}
_DELIMITERS = {"tsv": "\t", "csv": ","}
# Where decimals have commas, spreadsheets split CSV at semicolons.
_NEEDS_QUOTES = {"\t": re.compile(r'["\t\r\n]'), ",": re.compile(r'["\t\r\n,;]')}


def table_format(target: Path | None, format: str | None = None) -> str:
    """The format in which `write_table` would write, or an error if there is none."""
    name = (format or output_format(target)).lower()
    name = _ALIASES.get(name, name)
    if name not in TABLE_FORMATS:
        cause = f"a table cannot be written as {name!r}. Use one of: {', '.join(TABLE_FORMATS)}."
        raise file_error(target or "standard output", cause)
    return name


def write_table(
    target: Path | None,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    format: str | None = None,
) -> None:
    """Write atomically, in `format` or as the extension says. With neither, write TSV."""
    format = table_format(target, format)
    if format == "parquet":
        from .parquet import write_parquet

        with open_binary_output(target) as stream:
            write_parquet(stream, columns, rows)
        return
    with open_output(target) as file:
        if format in _DELIMITERS:
            _write_delimited(file, _DELIMITERS[format], [columns])
            _write_delimited(file, _DELIMITERS[format], rows)
            return
        objects = (_as_json(dict(zip(columns, row, strict=True))) for row in rows)
        if format == "jsonl":
            file.writelines(f"{text}\n" for text in objects)
        else:
            file.write("[")
            file.writelines(f"{',' if index else ''}\n{text}" for index, text in enumerate(objects))
            file.write("\n]\n")


def _write_delimited(file: TextIO, delimiter: str, rows: Iterable[Sequence[Any]]) -> None:
    needs_quotes = _NEEDS_QUOTES[delimiter].search
    for row in rows:
        cells = (
            '"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell
            for cell in map(_as_cell, row)
        )
        file.write(delimiter.join(cells) + "\n")


def _as_cell(value: Any) -> str:
    if isinstance(value, str):
        return guard(value)
    if value is None:
        return ""
    if isinstance(value, list | tuple | dict):
        return _as_json(value)
    return str(value) if isinstance(value, Number) else guard(str(value))


def _as_json(value: Any) -> str:
    # NumPy's numbers and arrays are no JSON types, but know how to become them.
    return json.dumps(value, ensure_ascii=False, default=lambda other: other.tolist())
