"""A possible short form. `Form` alone judges what may be one, and which are the same."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from ..lang.cues import CITATION_CUES, POINTERS
from ..lang.language import Language
from ..lang.tables import ELEMENTS, ONLY_NUMERALS, UNITS
from ..lang.words import spells, squash, with_greek_letters, with_greek_names
from ..memo import Lazy, Memo
from .brackets import is_balanced

LONGEST_SHORT_FORM = 18

_ROMAN_NUMERAL = re.compile(r"(?=.)(?:X{0,3}(?:IX|IV|V?I{0,3})|x{0,3}(?:ix|iv|v?i{0,3}))")
_NEVER_SHORT = re.compile(
    r"""[<>=≤≥±%~?"“”_\\@\n\t]|\+/-|\ \ |^\W*[\d.,]+\ [a-zµμ]|\d\.\d+(?:\s|$)|\d\ ?[-–]\ ?\d+$
    |^(?:[Ff]igs?|[Ff]igures?|[Tt]ables?|[Rr]efs?|[Ee]qs?|see|e\.g|i\.e|cf|vs)\b|\bet\ al\b
    |^[A-Z][a-z]{2,},?\ (?:19|20)\d\d[a-z]?$|\d{6}|^[A-Za-z](?:–|\ and\ |,\ ?)[A-Za-z]$""",
    re.VERBOSE,
)
_NEVER_WORDS = frozenset(POINTERS + CITATION_CUES)
_UNIT_RATIO = re.compile(r"[\d. ]*([^\W\d_]+\d?)/[\d. ]*([^\W\d_]+\d?)(?:/.*)?")
_PLURAL_IN_ES = re.compile(r"[A-Z][SX]es\Z")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,3}\. ?)+[^\W\d_]{1,2}\.?")
_ATOM = re.compile(r"([A-Z][a-z]?)\d{0,2}")
# Where a hyphen may come and go: `IL-6` and `IL6`, `TNF-α` and `TNFα`.
_JOINT = re.compile(r"-(?=\w)|(?<=[A-Z]{2}) ?(?=[α-ω])|(?<=[A-Z]{2})(?=\d\d?(?![A-Z\d]))")
_MOST_JOINTS = 2
_LONGEST_WITH_STOPS = 5
# What has the shape of a short form, and is a name, an identifier or a sequence.
_CAMEL_CASE = re.compile(r"[A-Z][a-z]{2,}(?:[A-Z\d]|$)|[a-z]{4}")
_CODE = re.compile(r"\d{3}|^[ACGTU]{6,}$|^\d*[^\W\d_]\d*$|^[A-Z]\d+[A-Za-z]$|^\d+[A-Z]?[a-z]*$")


class Form:
    """What is known of a string as a short form. Get it from `form_of`, which makes each once."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Its shape alone sets it apart from a word: `MRI`, `mAb`, `Cx43`.
        self.is_abbreviated = _is_abbreviated(text)
        # It is no statistic, citation, amount or phrase. The scorer judges what is left.
        self.is_possible = _is_possible(text)
        self.is_acronym = self.is_abbreviated and self.is_possible
        without_s = _without_s(text.strip())
        # Less a plural ending: `SNPs`, `OSes` and `Tregs`, but not `AIDS`, `Ras` or `Cs`.
        is_in_es = text.endswith("es") and _PLURAL_IN_ES.search(text)
        self.singular = text[:-2] if is_in_es else without_s
        # The letters and digits that a long form has to supply.
        self.letters = squash(self.singular)
        # Equal for the same short form in any case, number and punctuation. Stored dictionaries
        # have `OSes` under `ose`, so a key drops only the `s`.
        self.key = with_greek_letters(squash(without_s) if is_in_es else self.letters)

    def __repr__(self) -> str:
        return f"Form({self.text!r})"

    @property
    def is_plural(self) -> bool:
        return self.singular != self.text

    @property
    def is_unit(self) -> bool:
        return self.text in UNITS

    @Lazy
    def is_numeral(self) -> bool:
        return _ROMAN_NUMERAL.fullmatch(self.singular) is not None

    @Lazy
    def is_dotted(self) -> bool:
        """`U.S.`, `b.i.d` and `z. B.`."""
        return "." in self.text and _DOTTED.fullmatch(self.singular) is not None

    @Lazy
    def is_formula(self) -> bool:
        """`NaCl` and `H2O2`. Capitals alone, as in `HIV`, spell too many short forms."""
        atoms = _ATOM.findall(self.text)
        is_marked = any(len(atom) > 1 for atom in atoms) or any(map(str.isdigit, self.text))
        return is_marked and not _ATOM.sub("", self.text) and ELEMENTS.issuperset(atoms)

    @Lazy
    def is_symbol(self) -> bool:
        """A lone letter, a unit, a numeral or a statistic, which only a definition can explain."""
        return len(self.text) < 2 or self.is_unit or not self.is_possible or self.is_numeral

    @Lazy
    def is_evident(self) -> bool:
        """A reader would take it for a short form, and not for a name, a code or a formula."""
        text = with_greek_letters(self.text)
        is_name = _CAMEL_CASE.search(text) and 2 * sum(map(str.isupper, text)) < len(text)
        is_other = is_name or self.is_symbol or _CODE.search(text) or self.is_formula
        return self.is_abbreviated and not is_other

    @Lazy
    def spellings(self) -> tuple[str, ...]:
        """The ways in which a text may repeat it, as it is first. They keep its case."""
        stems = dict.fromkeys([self.singular, *self._respellings()])
        if self.is_dotted or not (self.is_abbreviated or len(self.singular) > 3):
            return tuple(dict.fromkeys([self.text, *stems]))
        plurals = [plural for stem in stems if "." not in stem for plural in _plurals(stem)]
        return tuple(dict.fromkeys([self.text, *stems, *plurals]))

    def spellings_for(self, long_form: str) -> tuple[str, ...]:
        """Add the full stops that two letters take only for a name: `U.S.` is no ultrasound."""
        text = self.text
        if len(text) == 2 and text.isalpha() and text.isupper() and long_form.istitle():
            return self.spellings + _with_stops(text)
        return self.spellings

    def is_spelt_by(self, words: Sequence[str], language: Language) -> bool:
        """Say whether all these words give their initials, but perhaps the joining words inside."""
        joining = language.joining_words
        if (
            not words
            or words[-1] in joining
            or language.word(words[0]).letters[0] != self.letters[:1]
        ):
            return False
        folded = [word.letters for word in map(language.word, words)]
        content = [word for word in folded if word not in joining]
        return spells(self.letters, folded) or (content != folded and spells(self.letters, content))

    def is_spelt_by_ending(self, words: Sequence[str], language: Language, fewest: int = 1) -> bool:
        counts = range(fewest, min(len(words), 2 * len(self.letters)) + 1)
        return any(self.is_spelt_by(words[-count:], language) for count in counts)

    def _respellings(self) -> Iterator[str]:
        stem = self.singular
        if self.is_dotted:
            pieces = stem.replace(".", " ").split()
            yield from (".".join(pieces), ".".join(pieces) + ".", ". ".join(pieces) + ".")
            if _is_abbreviated(stem):
                yield "".join(pieces)
        elif stem.isalpha() and stem.isupper():
            if 2 < len(stem) <= _LONGEST_WITH_STOPS:
                yield from _with_stops(stem)
        elif _is_abbreviated(stem):
            pieces = _JOINT.split(with_greek_letters(stem))
            if len(pieces) > _MOST_JOINTS + 1:
                yield "".join(pieces)
                return
            for joints in product(["", "-"], repeat=len(pieces) - 1):
                joined = "".join(map("".join, zip(pieces, [*joints, ""], strict=True)))
                yield from (joined, with_greek_names(joined))
            if len(pieces) == 2 and not pieces[1].isascii():
                yield from (" ".join(pieces), with_greek_names(" ".join(pieces)))


form_of: Callable[[str], Form] = Memo(Form, 100_000).__getitem__


def _is_abbreviated(text: str) -> bool:
    rest = text[1:]
    return rest != rest.lower() or (text != text.lower() and any(map(str.isdigit, text)))


def _is_possible(text: str) -> bool:
    if not 0 < len(text) <= LONGEST_SHORT_FORM:
        return False
    if text.isalpha():
        if text.upper() in ONLY_NUMERALS or text in _NEVER_WORDS:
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


def _without_s(text: str) -> str:
    if not text.endswith("s"):
        return text
    stem = text[:-1].rstrip("'’")
    if len(stem) > 1 and _is_abbreviated(stem):
        return stem
    return stem if len(stem) > 3 and stem[0].isupper() and stem[-1] not in "siu" else text


def _with_stops(letters: str) -> tuple[str, str]:
    return ".".join(letters) + ".", ".".join(letters)


def _plurals(stem: str) -> tuple[str, ...]:
    return (stem + "s", stem + "es") if _PLURAL_IN_ES.search(stem + "es") else (stem + "s",)
