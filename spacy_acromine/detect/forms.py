"""The scorer's own data on a short form and on a word, computed once a string."""

import re

from ..lang.language import Word
from ..lang.names import FIRM
from ..lang.tables import STATES
from ..lang.words import WORD, squash, with_greek_letters
from ..text.form import Form
from .lexicon import Lexicon, WordOdds
from .rows import AT, BLANK_ROW, Row

# What it costs to skip a function word, a number or lone letter, and any other word.
SKIP_FUNCTION = 5
_SKIP_SLIGHT = 15
SKIP_CONTENT = 50
# From this length a word may be a compound, though nothing marks its parts.
_COMPOUND = 7
_GENOTYPE = re.compile(r"[-+−Δ]/[-+−Δ]|fl(?:ox)?/|/\+|::")


class Taker:
    """A short form, as the letters and digits that a long form has to supply."""

    __slots__ = (
        "is_plural",
        "is_roman",
        "is_unit",
        "letters",
        "shape",
        "starts",
        "wanted",
        "words",
    )

    def __init__(self, form: Form, lexicon: Lexicon) -> None:
        short_form, stem = form.text, form.singular
        # For each letter, how much its case and place suggest that it starts a word: -1, 0 or 1.
        self.letters, self.starts = _letters(stem)
        self.wanted = frozenset(self.letters)
        # Its parts between spaces and punctuation, in lower case.
        self.words = WORD.findall(short_form.lower())
        self.is_plural = form.is_plural
        self.is_unit = form.is_unit
        self.is_roman = form.is_numeral
        # The features that depend on the short form alone.
        self.shape = self._describe(form, lexicon)

    def _describe(self, form: Form, lexicon: Lexicon) -> Row:
        stem, size, row = form.singular, max(len(self.letters), 1), BLANK_ROW[:]
        row[AT["short_length"]] = min(size, 10) / 5
        row[AT["one_letter"]] = size == 1
        row[AT["two_letters"]] = size == 2
        row[AT["is_plural"]] = self.is_plural
        row[AT["is_unit"]] = self.is_unit
        row[AT["is_roman"]] = self.is_roman
        row[AT["is_state"]] = form.text in STATES
        row[AT["is_name"]] = stem.isalpha() and lexicon.is_name(stem.lower())
        row[AT["is_firm"]] = FIRM.search(stem) is not None
        if stem[1:] == stem[1:].lower():
            row[AT["short_commonness"]] = lexicon.commonness(squash(form.text.split()[0]))
        capitals = sum(map(str.isupper, stem))
        row[AT["capital_share"]] = capitals / len(stem)
        if capitals < len(stem):
            row[AT["is_lower"]] = stem.islower()
            row[AT["is_title"]] = stem.istitle() and stem.isalpha() and size > 1
            row[AT["starts_lower"]] = stem[0].islower() and not stem.islower()
            row[AT["digit_share"]] = sum(map(str.isdigit, stem)) / len(stem)
            row[AT["has_space"]] = " " in stem
            row[AT["has_punctuation"]] = not stem.replace(" ", "").isalnum()
            row[AT["is_dotted"]] = "." in stem and form.is_dotted and stem.isupper()
            row[AT["is_genotype"]] = _GENOTYPE.search(stem) is not None
        return row


class Giver:
    """A word, as the letters that it can give to a short form."""

    __slots__ = (
        "_lexicon",
        "_odds",
        "is_capitalised",
        "is_compound",
        "is_function",
        "is_slight",
        "joints",
        "letters",
        "may_open",
        "offers",
        "skip_cost",
        "spellings",
    )

    def __init__(self, word: Word, never_first: frozenset[str], lexicon: Lexicon) -> None:
        text = word.text
        self.spellings = word.spellings
        if len(text) == 4 and text.isdigit():
            # A year gives its last two digits: `COVID-19`.
            self.spellings += (text[2:],)
        self.letters = word.letters
        self.is_function = word.is_function or text == "A"
        self.may_open = word.lower not in never_first
        # A number or a lone letter.
        self.is_slight = len(text) == 1 or text.isdigit()
        self.is_capitalised = text[0].isupper()
        self.skip_cost = (
            SKIP_FUNCTION if self.is_function else _SKIP_SLIGHT if self.is_slight else SKIP_CONTENT
        )
        # Places after the first that hold a capital, or where digits and letters meet.
        self.joints: tuple[int, ...] = ()
        if not (text.isalpha() and text[1:].islower()):
            self.joints = _joints(text)
        # Only a compound is likely to give an inner letter and not its initial.
        self.is_compound = not self.is_function and (
            len(self.joints) > 0 or len(self.letters) >= _COMPOUND
        )
        # The letters with which a run of its letters may start.
        self.offers = ""
        for spelling in self.spellings:
            self.offers += spelling if self.is_compound else spelling[0]
        self._lexicon = lexicon
        self._odds: WordOdds | None = None

    def odds(self) -> WordOdds:
        # Most words are only ever skipped, so this waits until it is needed.
        if self._odds is None:
            self._odds = self._lexicon.odds(self.letters)
        return self._odds


def _joints(text: str) -> tuple[int, ...]:
    return tuple(
        place
        for place in range(1, len(text))
        if text[place].isupper() or text[place].isdigit() != text[place - 1].isdigit()
    )


def _letters(stem: str) -> tuple[str, list[int]]:
    if stem.isascii() and stem.isalpha() and stem.isupper():
        return stem.lower(), [1] + [0] * (len(stem) - 1)
    written = with_greek_letters(stem)
    letters, starts, previous = "", [], "-"
    for character in written:
        if not previous.isalnum() or (character.isupper() and previous.islower()):
            start = 1
        elif character.isdigit():
            start = -1 if previous.isdigit() else 1
        else:
            start = -1 if character.islower() and not written.islower() else 0
        folded = squash(character)
        letters += folded
        starts += [start] * len(folded)
        previous = character
    return letters, starts
