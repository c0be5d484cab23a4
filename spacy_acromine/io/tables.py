"""Tables in and out, in every format: the module to import."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from numbers import Number
from pathlib import Path
from typing import Any, TextIO

from ..errors import file_error
from .archives import is_zip
from .atomic import open_binary_output, open_output, output_format
from .document import Row, plain_line_ends, writable_text
from .file_names import column_name, extension
from .grids import named_rows, read_grids
from .json_rows import read_json
from .source import Source, open_source
from .workbooks import write_workbook

TABLE_FORMATS = ("tsv", "csv", "jsonl", "json", "parquet", "xlsx")
_ALIASES = {"": "tsv", "txt": "tsv", "tab": "tsv", "ndjson": "jsonl"}
_DELIMITERS = {"tsv": "\t", "csv": ","}
# csv.writer would leave these bare, but where decimals have commas, spreadsheets split at ";".
_NEEDS_QUOTES = {"\t": re.compile(r'["\t\r\n]|^ '), ",": re.compile(r'["\t\r\n,;]|^ ')}
# Leading apostrophes count too, so that a cell that looks guarded already comes back unchanged.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_JSON_START = re.compile(
    r'\s*+((\[\s*+)?\{\s*"[^"\n]*"\s*:|\[\s*+\]\s*$|\[\s*+"([^"\\]|\\.)*+"\s*(,\s*"|\]\s*$))'
)


def read_table(
    path: Path, *, known_columns: Collection[str], encoding: str | None = None
) -> Iterator[Row]:
    """Stream the rows of CSV, TSV, JSON Lines, JSON, Parquet or a workbook.

    `known_columns` are names to expect. They tell the header from the title rows above it, and
    records from the JSON object around them.
    """
    with open_source(path, encoding=encoding) as source:
        yield from read_rows(source, known_columns)


def read_rows(source: Source, known_columns: Collection[str]) -> Iterator[Row]:
    """Like `read_table`, for a source that is open already."""
    known = [column_name(name) for name in known_columns]
    kind = table_kind(source)
    if kind == "parquet":
        from .parquet import read_parquet

        yield from read_parquet(source)
    elif kind == "json":
        for line, cells in read_json(source, known):
            texts = {name: writable_text(cell) for name, cell in cells.items() if type(cell) is str}
            yield Row(line, cells | texts)
    else:
        for grid in read_grids(source, known):
            for line, cells in named_rows(source, grid, known):
                yield Row(line, {name: plain_line_ends(cell) for name, cell in cells.items()})


def table_kind(source: Source) -> str:
    """One of "parquet", "xlsx", "json" (JSON Lines too) and "csv" (TSV too)."""
    if is_parquet(source):
        return "parquet"
    return "xlsx" if is_zip(source) else "json" if is_json(source) else "csv"


def is_parquet(source: Source) -> bool:
    """Whether the content is Parquet. PAR1 is also a protein, so the word alone is not enough."""
    return bool(re.match(rb"PAR1[\x00-\x08\x15\x16]", source.signature))


def is_json(source: Source) -> bool:
    """Whether the content, or failing that the name, says JSON or JSON Lines."""
    named = extension(source.path) in ("json", "jsonl", "ndjson")
    return bool(_JSON_START.match(source.head)) or named


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`. A cell whose apostrophe a spreadsheet has dropped stays as it is."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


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
    if format == "xlsx":
        write_workbook(target, columns, ([_as_value(cell) for cell in row] for row in rows))
        return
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
    value = _as_value(value)
    return guard(value) if isinstance(value, str) else "" if value is None else str(value)


def _as_value(value: Any) -> Any:
    """Text, a number or None, which is all that a spreadsheet's cell can be."""
    if value is None or isinstance(value, str | Number):
        return value
    return _as_json(value) if isinstance(value, list | tuple | dict) else str(value)


def _as_json(value: Any) -> str:
    # NumPy's numbers and arrays are no JSON types, but know how to become them.
    return json.dumps(value, ensure_ascii=False, default=lambda other: other.tolist())
