"""Plain tables on standard output."""

import re
import sys
from collections.abc import Sequence
from typing import Any

# A corpus may hold escape codes, which a terminal would act on.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_table(headings: Sequence[str], rows: Sequence[Sequence[Any]], digits: int = 2) -> None:
    """Print aligned columns, never cut or wrapped. Numbers align right."""
    lines = [list(headings), *([_cell(value, digits) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = (
        [isinstance(value, int | float) for value in rows[0]] if rows else [False] * len(widths)
    )
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        print(
            "  ".join(
                cell.rjust(width) if right else cell.ljust(width) for cell, width, right in cells
            ).rstrip()
        )


def _cell(value: Any, digits: int) -> str:
    if isinstance(value, float):
        return f"{value:.{digits}f}"
    # Escaped here, so that the columns are measured as they will be shown.
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub(" ", str(value)).encode(encoding, "backslashreplace").decode(encoding)
