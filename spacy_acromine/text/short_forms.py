"""What may be a short form, and which short forms are the same."""

import re
from functools import lru_cache

from ..lang.cues import CITATION_CUES
from ..lang.tables import FIGURE_POINTERS, ONLY_NUMERALS, UNITS
from ..lang.words import squash, with_greek_letters
from .brackets import is_balanced

ROMAN_NUMERAL = re.compile(r"(?=.)(?:X{0,3}(?:IX|IV|V?I{0,3})|x{0,3}(?:ix|iv|v?i{0,3}))")

_NEVER_SHORT = re.compile(
    r"""[<>=≤≥±%~?"“”_\\@\n\t]|\+/-|\ \ |^\W*[\d.,]+\ [a-zµμ]|\d\.\d+(?:\s|$)|\d\ ?[-–]\ ?\d+$
    |^(?:[Ff]igs?|[Ff]igures?|[Tt]ables?|[Rr]efs?|[Ee]qs?|see|e\.g|i\.e|cf|vs)\b|\bet\ al\b
    |^[A-Z][a-z]{2,},?\ (?:19|20)\d\d[a-z]?$|\d{6}|^[A-Za-z](?:–|\ and\ |,\ ?)[A-Za-z]$""",
    re.VERBOSE,
)
_UNIT_RATIO = re.compile(r"[\d. ]*([^\W\d_]+\d?)/[\d. ]*([^\W\d_]+\d?)(?:/.*)?")
_PLURAL_IN_ES = re.compile(r"[A-Z][SX]es\Z")
LONGEST_SHORT_FORM = 18


def may_be_short_form(text: str) -> bool:
    """Rule out statistics, citations, amounts and phrases. The scorer judges what is left."""
    if not 0 < len(text) <= LONGEST_SHORT_FORM:
        return False
    if text.isalpha():
        if text.upper() in ONLY_NUMERALS or text in FIGURE_POINTERS or text in CITATION_CUES:
            return False
        return len(text) <= 6 or not text[1:].islower()
    words = text.split()
    if text.islower():
        has_shape = len(words) == 1 and len(text) <= 10
    else:
        has_shape = len(words) <= 3 and any(map(str.isupper, text))
    if not has_shape or not (text[0].isalnum() or text[0] == "[") or _NEVER_SHORT.search(text):
        return False
    ratio = _UNIT_RATIO.fullmatch(text) if "/" in text else None
    if ratio and (ratio[1] in UNITS or (ratio[2] in UNITS and len(ratio[2]) > 1)):
        return False
    if len(words) > 1 and sum([word.isalpha() and word[1:].islower() for word in words]) > 1:
        return False
    return is_balanced(text)


def looks_abbreviated(text: str) -> bool:
    """Say whether a form's shape alone sets it apart from a word: `MRI`, `mAb`, `Cx43`."""
    rest = text[1:]
    if rest != rest.lower():
        return True
    return text != text.lower() and any(map(str.isdigit, text))


@lru_cache(maxsize=50_000)
def singular(short_form: str) -> str:
    """Drop a plural ending: `SNPs`, `OSes` and `Tregs`, but not `AIDS`, `Ras` or `Cs`."""
    return short_form[:-2] if _PLURAL_IN_ES.search(short_form) else _without_s(short_form)


@lru_cache(maxsize=50_000)
def letters_of(short_form: str) -> str:
    """Give the letters and digits that a long form has to supply."""
    return squash(singular(short_form))


def plurals(stem: str) -> tuple[str, ...]:
    """Give the plurals that `singular` undoes."""
    return (stem + "s", stem + "es") if singular(stem + "es") == stem else (stem + "s",)


def _without_s(short_form: str) -> str:
    if not short_form.endswith("s"):
        return short_form
    stem = short_form[:-1].rstrip("'’")
    if len(stem) > 1 and looks_abbreviated(stem):
        return stem
    return stem if len(stem) > 3 and stem[0].isupper() and stem[-1] not in "siu" else short_form


@lru_cache(maxsize=50_000)
def short_key(short_form: str) -> str:
    """Give the form under which case, hyphen and plural variants of a short form meet."""
    if (
        short_form.isascii()
        and short_form.isupper()
        and short_form.isalnum()
        and len(short_form) < 4
    ):
        return short_form.lower()
    # Stored dictionaries have `OSes` under `ose`, so a key drops only the `s`.
    return with_greek_letters(squash(_without_s(short_form.strip())))
