"""Short forms and words, prepared once for matching."""

import re
from typing import NamedTuple

from ..lang.language import Language
from ..lang.names import FIRM
from ..lang.tables import STATES, UNITS
from ..lang.words import WORD, spellings, squash, with_greek_letters
from ..memo import Memo
from ..text.short_forms import ROMAN_NUMERAL, singular
from .lexicon import Lexicon, WordOdds
from .network import Features

# The English function words that no long form starts with.
_NEVER_FIRST = frozenset(
    "and or of the with by for as is are was were that than".split()  # noqa: SIM905
)
_DOTTED = re.compile(r"(?:[A-Z]\.[ -]?)+[A-Z]\.?")
_GENOTYPE = re.compile(r"[-+−Δ]/[-+−Δ]|fl(?:ox)?/|/\+|::")
_LONG_NUMBER = re.compile(r"\d{4}")
_LOWER_CASE_WORD = re.compile(r"[a-z]{4}")
_FOLDED: Memo[str, str] = Memo(squash)


class Short(NamedTuple):
    """A short form as the letters and digits that a long form has to supply."""

    letters: str
    # For each letter, how much its case and place suggest that it starts a word: -1, 0 or 1.
    starts: tuple[int, ...]
    # Its parts between spaces and punctuation, in lower case.
    words: frozenset[str]
    plural: bool
    unit: bool
    roman: bool
    # The features that depend on the short form alone.
    shape: Features


class Word:
    """A word of a context."""

    __slots__ = (
        "_lexicon",
        "_odds",
        "capitalised",
        "function",
        "joints",
        "may_open",
        "slight",
        "spellings",
    )

    def __init__(self, word: str, language: Language, lexicon: Lexicon) -> None:
        self.spellings = spellings(word)
        self.function = language.is_function_word(word) or word == "A"
        # False for the function words that no long form starts with.
        self.may_open = not self.function or (
            language.lang == "en" and word.lower() not in _NEVER_FIRST
        )
        # A number or a lone letter.
        self.slight = len(word) == 1 or word.isdigit()
        self.capitalised = word[0].isupper()
        # Places after the first that hold a capital, or where digits and letters meet.
        self.joints: tuple[int, ...] = ()
        if not (word.isalpha() and word[1:].islower()):
            self.joints = tuple(
                place
                for place in range(1, len(word))
                if word[place].isupper() or word[place].isdigit() != word[place - 1].isdigit()
            )
        self._lexicon = lexicon
        self._odds: WordOdds | None = None

    @property
    def odds(self) -> WordOdds:
        # Most words are only ever skipped, so this waits until it is needed.
        if self._odds is None:
            self._odds = self._lexicon.odds(self.spellings[0])
        return self._odds


def prepare_short(short_form: str, lexicon: Lexicon) -> Short:
    stem = singular(short_form)
    letters, starts = _letters(stem)
    size = max(len(letters), 1)
    unit, roman = short_form in UNITS, ROMAN_NUMERAL.fullmatch(short_form) is not None
    is_word_like = stem[1:] == stem[1:].lower()
    shape = {
        "short_length": min(size, 10) / 5,
        "one_letter": size == 1,
        "two_letters": size == 2,
        "capital_share": sum(map(str.isupper, stem)) / len(stem),
        "is_lower": stem.islower(),
        "is_title": stem.istitle() and stem.isalpha() and size > 1,
        "starts_lower": stem[0].islower() and not stem.islower(),
        "digit_share": sum(map(str.isdigit, stem)) / len(stem),
        "has_space": " " in stem,
        "has_punctuation": not stem.replace(" ", "").isalnum(),
        "is_plural": stem != short_form,
        "is_unit": unit,
        "is_roman": roman,
        "short_commonness": is_word_like and lexicon.commonness(squash(short_form.split()[0])),
        "is_state": short_form in STATES,
        "is_name": stem.isalpha() and lexicon.is_name(stem.lower()),
        "is_firm": FIRM.search(stem) is not None,
        "is_dotted": _DOTTED.fullmatch(stem) is not None,
        "is_genotype": _GENOTYPE.search(stem) is not None,
        "has_long_number": _LONG_NUMBER.search(stem) is not None,
        "has_word": _LOWER_CASE_WORD.search(stem) is not None,
        "has_bracket": "(" in stem or "[" in stem,
        "is_numbered_letter": stem[0].isalpha() and stem[1:].isdigit(),
    }
    return Short(
        letters,
        starts,
        frozenset(WORD.findall(short_form.lower())),
        stem != short_form,
        unit,
        roman,
        shape,
    )


def _letters(stem: str) -> tuple[str, tuple[int, ...]]:
    if stem.isascii() and stem.isalpha() and stem.isupper():
        return stem.lower(), (1,) + (0,) * (len(stem) - 1)
    written = with_greek_letters(stem)
    letters, starts = "", []
    for previous, character in zip("-" + written, written, strict=False):
        folded = _FOLDED[character]
        if not previous.isalnum() or (character.isupper() and previous.islower()):
            start = 1
        elif character.isdigit():
            start = -1 if previous.isdigit() else 1
        else:
            start = -1 if character.islower() and not written.islower() else 0
        letters += folded
        starts += [start] * len(folded)
    return letters, tuple(starts)
