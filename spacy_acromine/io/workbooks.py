"""Excel workbooks in and out, a row at a time."""

import datetime
import itertools
import re
import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import file_error, import_extra
from .archives import blaming_file, zip_kind
from .atomic import open_binary_output
from .source import Source

# Excel's own limits. openpyxl would cut a longer cell without a word.
_MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
# What XML cannot hold is spelled _x000B_, and so a like run of plain text must be escaped too.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")
# Stands for a formula that a program wrote, and that no spreadsheet has worked out yet.
UNCOMPUTED = "#UNCOMPUTED!"


@contextmanager
def open_sheets(source: Source) -> Iterator[dict[str, Iterator[tuple[int, list[str]]]]]:
    """Give the numbered rows of each visible sheet, by its name. A formula gives its result."""
    if zip_kind(source) != "xlsx":
        raise source.error("this is an archive or a document, and not a table.")
    openpyxl = import_extra("openpyxl", source.path)

    @cache
    def book(has_results: bool) -> Any:
        with blaming_file(source, "workbook"), warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # Of styles, which are not read.
            return openpyxl.load_workbook(source.seekable, True, False, has_results, False)

    if not book(True).worksheets:
        raise source.error(
            "no sheet can be read. If it is Strict Open XML, save it as plain .xlsx."
        )
    visible = (sheet.title for sheet in book(True).worksheets if sheet.sheet_state == "visible")
    yield {title: _rows(source, book, title) for title in visible}


def write_workbook(
    target: Path | None, columns: Sequence[str], rows: Iterable[Sequence[str | float | None]]
) -> None:
    """Write one sheet, in which text stays text whatever it looks like."""
    name = target or "standard output"
    openpyxl = import_extra("openpyxl", name)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def text_cell(text: str) -> Any:
        text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        if len(text) > _LONGEST_CELL:
            cause = f"a workbook's cell holds at most {_LONGEST_CELL:,} characters."
            raise file_error(name, f"{cause} Write TSV or JSON Lines instead.")
        cell = openpyxl.cell.WriteOnlyCell(sheet, text)
        # The type keeps "=1" from being a formula; the format does so after an edit too.
        cell.data_type, cell.number_format = "s", "@"
        return cell

    # A zip file is written with seeks, which pipes and compressors lack.
    with open_binary_output(target) as stream, tempfile.TemporaryFile() as spool:
        try:
            for number, row in enumerate(itertools.chain([columns], rows), 1):
                if number > _MOST_ROWS:
                    cause = f"a workbook's sheet holds at most {_MOST_ROWS:,} rows."
                    raise file_error(name, f"{cause} Write TSV or Parquet instead.")
                sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
        finally:
            book.save(spool)  # Only this removes openpyxl's own temporary file.
        spool.seek(0)
        shutil.copyfileobj(spool, stream)


def _rows(
    source: Source, book: Callable[[bool], Any], title: str
) -> Iterator[tuple[int, list[str]]]:
    def rows(has_results: bool) -> Iterator[tuple[int, Any]]:
        sheet = book(has_results)[title]
        sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
        yield from enumerate(sheet.iter_rows(), 1)

    # openpyxl gives formulas or results, so formulas are read only if a stored cell has no value.
    formulas = rows(False)
    with blaming_file(source, "workbook"):
        for number, cells in rows(True):
            if number > _MOST_ROWS:
                raise source.error(f"the sheet {title!r} has more than {_MOST_ROWS:,} rows.")
            texts = [_as_text(cell.value) for cell in cells]
            bare = [c.column - 1 for c in cells if hasattr(c, "row") and _lacks_value(c)]
            written = next(row for at, row in formulas if at == number) if bare else ()
            for place in bare:
                texts[place] = UNCOMPUTED * (written[place].data_type == "f")
            yield number, texts


def _lacks_value(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n"


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
