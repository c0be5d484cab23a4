"""On its way out: use `form_of`."""

from .form import _ROMAN_NUMERAL as ROMAN_NUMERAL
from .form import LONGEST_SHORT_FORM, form_of
from .form import _plurals as plurals

__all__ = ["LONGEST_SHORT_FORM", "ROMAN_NUMERAL", "plurals"]


def may_be_short_form(text: str) -> bool:
    return form_of(text).is_possible


def looks_abbreviated(text: str) -> bool:
    return form_of(text).is_abbreviated


def singular(text: str) -> str:
    return form_of(text).singular


def letters_of(text: str) -> str:
    return form_of(text).letters


def short_key(text: str) -> str:
    return form_of(text).key
