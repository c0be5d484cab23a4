"""Keeping spreadsheets from running a cell as a formula, in a way that can be undone."""

import re

# Leading apostrophes count too, so that a cell that looks guarded already comes back unchanged.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`. A cell whose apostrophe a spreadsheet has dropped stays as it is."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
