"""Excel workbooks in and out, a row at a time."""

import datetime
import io
import itertools
import re
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import file_error, import_extra
from .archives import zip_kind
from .atomic import open_binary_output
from .scratch import scratch_folder
from .source import Source

# Excel's own limits.
_MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
# What XML cannot hold is spelled _x000B_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")
# Stands for a formula that a program wrote, and that no spreadsheet has worked out yet.
UNCOMPUTED = "#UNCOMPUTED!"


def read_sheets(source: Source) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """Give the numbered rows of each visible sheet, by its name. A formula gives its result."""
    if zip_kind(source) != "xlsx":
        raise source.error("this is an archive or a document, and not a table.")
    openpyxl = import_extra("openpyxl", source.path)

    @cache
    def book(has_results: bool) -> Any:
        with source.blaming("workbook"), warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # Of styles, which are not read.
            return openpyxl.load_workbook(source.seekable, True, False, has_results, False)

    if not book(True).worksheets:
        raise source.error(
            "no sheet can be read. If it is Strict Open XML, save it as plain .xlsx."
        )
    visible = (sheet.title for sheet in book(True).worksheets if sheet.sheet_state == "visible")
    return {title: _rows(source, book, title) for title in visible}


def write_workbook(
    target: Path | None, columns: Sequence[str], rows: Iterable[Sequence[str | float | None]]
) -> None:
    """Write one sheet, in which text stays text whatever it looks like."""
    name = target or "standard output"
    xlsxwriter = import_extra("xlsxwriter", name)
    # Zipped in memory: a zip file that meets a full disk complains again when it is collected.
    content = io.BytesIO()
    with open_binary_output(target) as stream, scratch_folder() as folder:
        settings = {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}
        book = xlsxwriter.Workbook(content, settings)
        sheet, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        with sheet.row_data_fh:
            for number, row in enumerate(itertools.chain([columns], rows)):
                if any(_write_cell(sheet, (number, at), x, as_text) for at, x in enumerate(row)):
                    limits = f"{_MOST_ROWS:,} rows, and {_LONGEST_CELL:,} characters in a cell"
                    raise file_error(name, f"a workbook holds at most {limits}. Write TSV instead.")
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                # Lets go of the unfinished zip file now, while `content` is still open.
                traceback.clear_frames(error.args[0].__traceback__)
                raise error.args[0] from None
        stream.write(content.getbuffer())


def _write_cell(sheet: Any, place: tuple[int, int], value: str | float | None, as_text: Any) -> int:
    if not isinstance(value, str):
        return sheet.write(*place, value)
    # XlsxWriter would take this for its own markup of rich text.
    if value.startswith("<r>") and value.endswith("</r>"):
        return sheet.write_rich_string(*place, value[0], value[1], value[2:], as_text)
    return sheet.write_string(*place, value, as_text)


def _rows(
    source: Source, book: Callable[[bool], Any], title: str
) -> Iterator[tuple[int, list[str]]]:
    def rows(has_results: bool) -> Iterator[tuple[int, Any]]:
        sheet = book(has_results)[title]
        sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
        yield from enumerate(sheet.iter_rows(), 1)

    # openpyxl gives formulas or results, so formulas are read only if a stored cell has no value.
    formulas = rows(False)
    with source.blaming("workbook"):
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
