"""What every reader of tables yields."""

import re
from typing import Any, NamedTuple

_SURROGATE = re.compile("[\ud800-\udfff]")


class Row(NamedTuple):
    """A row's first line (in Parquet, its number) and its cells by normalised column name.

    A cell that the row lacks, as a JSON object or a short line may, is absent from `cells`.
    """

    line: int
    cells: dict[str, Any]


def writable_text(text: str) -> str:
    """Replace what JSON can spell but UTF-8 or SQLite cannot hold. Offsets stay the same."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = _SURROGATE.sub("\ufffd", text)
    return text.replace("\0", " ")
