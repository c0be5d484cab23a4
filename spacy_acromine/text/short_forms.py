"""What may be a short form, and which short forms are the same."""

import re
from functools import lru_cache

from ..language.spellings import with_greek_letters
from ..language.words import squash
from .brackets import is_balanced

ROMAN_NUMERAL = re.compile(r"(?=.)(?:X{0,3}(?:IX|IV|V?I{0,3})|x{0,3}(?:ix|iv|v?i{0,3}))")
# Isotopes and chemical groups, as in `bound [3H] senktide` and `hydroxyl (OH)`.
CHEMICAL_LABELS = frozenset(
    {
        "2H",
        "3H",
        "11C",
        "13C",
        "14C",
        "15N",
        "18F",
        "32P",
        "35S",
        "123I",
        "125I",
        "131I",
        "OH",
        "NH2",
        "CH3",
        "COOH",
    }
)
UNITS = frozenset(
    """
    g kg mg ug µg μg ng pg mcg l L ml mL dl dL ul uL µl µL μl μL m km cm mm um µm μm nm cm2 cm3 mm2
    mm3 m2 m3 s sec ms msec min h hr hrs d wk mo y yr yrs mol mmol nmol pmol µmol μmol mM nM pM uM
    µM μM Hz kHz MHz GHz Da kDa kD Gy cGy mGy Bq kBq MBq mCi mV kV mA kJ kcal Pa kPa MPa mmHg mEq dB
    ppm ppb rpm IU mIU KB MB GB
    """.split()  # noqa: SIM905
)

_NEVER_SHORT = re.compile(
    r"""[<>=≤≥±%~?"“”_\\@\n\t]|\+/-|\ \ |^\W*[\d.,]+\ [a-zµμ]|\d\.\d+(?:\s|$)|\d\ ?[-–]\ ?\d+$
    |^(?:[Ff]igs?|[Ff]igures?|[Tt]ables?|[Rr]efs?|[Ee]qs?|see|e\.g|i\.e|cf|vs)\b|\bet\ al\b
    |^[A-Z][a-z]{2,},?\ (?:19|20)\d\d[a-z]?$|\d{6}|^[A-Za-z](?:–|\ and\ |,\ ?)[A-Za-z]$""",
    re.VERBOSE,
)
_ONLY_NUMERALS = frozenset({"II", "III", "VII", "VIII", "XII", "XIII"})
_POINTERS = frozenset(
    "arrow arrows inset insets left right top bottom middle above below red green blue".split()  # noqa: SIM905
)
_UNIT_RATIO = re.compile(r"[\d. ]*([^\W\d_]+\d?)/[\d. ]*([^\W\d_]+\d?)(?:/.*)?")
LONGEST_SHORT_FORM = 18


def may_be_short_form(text: str) -> bool:
    """Rule out statistics, citations, amounts and phrases. The scorer judges what is left."""
    if not 0 < len(text) <= LONGEST_SHORT_FORM:
        return False
    if text.isalpha():
        if text.upper() in _ONLY_NUMERALS or text in _POINTERS:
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
    """Drop a plural ending: `SNPs` and `Tregs`, but not `AIDS`, `Ras` or `Cs`."""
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
    return with_greek_letters(squash(singular(short_form.strip())))
