"""Telling what a spreadsheet did to a cell from what its user did."""

import re

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
# What a spreadsheet takes for a date, a time or a number: `SEPT2`, `Oct3/4`, `5 AM`, `1E5`.
_CONVERTIBLE = re.compile(
    rf"(?=.*\d)[\W\d]*(?:{_MONTH}[\W\d]*|(?<=\d) ?[ap]m?|(?<=\d)e[+-]?\d+)?", re.IGNORECASE
)
# How it then writes them: `2-Sep`, `Sep-02`, `02/09/26`, `1.00E+05`, `46267`, `5:00 AM`.
_CONVERTED = re.compile(
    rf"""\d{{1,2}}[-./ ]+{_MONTH}\.?(?:[-./ ]+\d{{2,4}})? | {_MONTH}[-./ ]+\d\d(?:\d\d|,\ \d{{4}})?
    | {_MONTH}\ \d,\ \d{{4}} | [\d.,]+e[+-]\d+ | [\W\d]*\d[\W\d]*(?:T[\d:.]+Z?|(?<=\ )[ap]m)?""",
    re.IGNORECASE | re.VERBOSE,
)
_FORMULA_ERROR = re.compile(r"#[^\W\d][\w/]*[?!]|#N/A|Err:\d+")
_TRUTH_VALUES = {
    "true": ("true", "1", "wahr", "vrai", "verdadero", "vero", "waar"),
    "false": ("false", "0", "falsch", "faux", "falso", "onwaar"),
}
# Data frames read these as missing, and write nothing in their place.
_MISSING = ("na", "n/a", "nan", "null", "none")


def looks_converted(cell: str) -> bool:
    """Say whether a cell looks like a date, a number or an error, as a spreadsheet writes them."""
    return bool(_CONVERTED.fullmatch(cell) or _FORMULA_ERROR.fullmatch(cell))


def could_become(original: str, cell: str) -> bool:
    """Say whether opening and saving a table may be all that lies between these two."""
    original = " ".join(original.split())
    if cell == original:
        return True
    if not cell:
        return original.lower() in _MISSING
    if original.lower() in _TRUTH_VALUES:
        return cell.lower() in _TRUTH_VALUES[original.lower()]
    if _FORMULA_ERROR.fullmatch(cell):
        return original.startswith(("=", "+", "-", "@"))
    if _CONVERTIBLE.fullmatch(original):
        return bool(_CONVERTED.fullmatch(cell))
    return cell in misencodings(original)


def misencodings(text: str) -> set[str]:
    """Give a text as it is when UTF-8 is opened, or saved, as a legacy encoding."""
    if text.isascii():
        return set()
    forms = [text.encode("ascii", "replace").decode()]
    for legacy in ("cp1252", "latin-1", "mac-roman"):
        forms.append(text.encode().decode(legacy, "replace"))
        forms.append(text.encode(legacy, "replace").decode(legacy))
    return {" ".join(form.split()) for form in forms}
