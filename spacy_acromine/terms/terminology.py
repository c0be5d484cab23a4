"""Reading a list of true terms."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import file_error
from ..file_names import extension
from ..readers.delimited import find_header
from ..readers.formulas import unguard
from ..readers.opening import open_text
from ..readers.source import open_source
from ..readers.tables import is_json, is_parquet, read_table
from .forms import Key, get_forms

_COLUMNS = ("term", "terms", "preferred_label", "label", "name")


def read_terminology(path: Path, lang: str) -> frozenset[Key]:
    """Give the keys of the multi-word terms in a list, or in a table's column of terms."""
    forms = get_forms(lang)
    keys = frozenset(key for key in map(forms.key, _entries(path)) if len(key) > 1)
    if not keys:
        raise file_error(
            path,
            "no term of two or more words found. "
            "Write one term a line, or a table with a column named `term`.",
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
