"""Telling the labels of list items and figure panels from short forms."""

from string import ascii_lowercase

_NEARBY = 1500
_NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_ORDERS = (_NUMERALS, list(ascii_lowercase))
_OPENING = (")", ",", " and ", "–")
_CLOSING = (" and ", "–", ", ")


def is_list_marker(text: str, marker: str, position: int) -> bool:
    """Say whether `(b)` or `(iv)` has the labels that come before or after it nearby."""
    if len(marker) > 4:
        return False
    label = marker.lower()
    for order in _ORDERS:
        if label in order:
            near = text[max(0, position - _NEARBY) : position + _NEARBY]
            index = order.index(label)
            others = [each for each in order[max(0, index - 2) : index + 3] if each != label]
            cased = [each.upper() for each in others] if marker.isupper() else others
            found = sum([_has_label(near, each) for each in cased])
            # Two groups may well be called `(C)` and `(D)`; a list that starts at all has a first.
            if found >= (1 if index < 2 or order is _NUMERALS else 2):
                return True
    return False


def _has_label(text: str, label: str) -> bool:
    """Find a label that opens or closes a bracket: `(b)`, `(b, c)`, `(a and b)`."""
    first, last = f"({label}", f"{label})"
    if first in text and any(first + after in text for after in _OPENING):
        return True
    return last in text and any(before + last in text for before in _CLOSING)
