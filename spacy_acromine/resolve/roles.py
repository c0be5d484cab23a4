"""Where the letters of a short form play another role: initials, a place, a label or a word."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ..detect.weights import load_weights
from ..lang import role_cues as cues
from ..lang.language import get_language
from ..lang.tables import STATES
from ..text.sentences import opens_sentence
from ..text.short_forms import ROMAN_NUMERAL

# A word that stands in one document in a thousand is that word first.
_ORDINARY = 0.4
# How far a section of credits runs past its heading.
_CREDITS_LENGTH = 1500
# How far away the same pair of words shows that `OR genes` is a term.
_TERM_REACH = 3000


class _Spot(NamedTuple):
    """An occurrence, with the long form that it would get, or none."""

    text: str
    start: int
    end: int
    long_form: str

    def follows(self, pattern: re.Pattern[str], reach: int = 30) -> re.Match[str] | None:
        return pattern.search(self.text, max(0, self.start - reach), self.start)

    def precedes(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.end)

    def around(self, before: int, after: int) -> str:
        text, start, end = self.text, self.start, self.end
        return f"{text[max(0, start - before) : start]}…{text[end : end + after]}"

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]


def has_other_role(text: str, start: int, end: int, long_form: str = "") -> bool:
    """Say whether the words around these letters show that they do not stand for the long form.

    With no long form, say whether they are no short form at all.
    """
    roles = _possible_roles(text[start:end])
    is_plain = cues.PLAIN_BEFORE.match(text, start) and cues.PLAIN_AFTER.match(text, end)
    if is_plain and long_form and not roles:
        return False
    spot = _Spot(text, start, end, long_form)
    return any(plays(spot) for plays in (roles if is_plain and long_form else _ANY_FORMS + roles))


def reads_as_word(text: str, start: int, form: str) -> bool:
    """Tell the words `as`, `I` and an opening `As` from short forms spelt like them."""
    return form.islower() or form == "I" or (form.istitle() and opens_sentence(text, start))


def is_word(form: str) -> bool:
    return _is_function_word(form) or load_weights().lexicon.commonness(form.lower()) > _ORDINARY


@lru_cache(maxsize=50_000)
def _possible_roles(form: str) -> tuple[Callable[[_Spot], object], ...]:
    """List the roles that only some forms can play."""
    roles = {
        _is_lone_letter_in_use: len(form) == 1,
        _is_label: cues.LABEL.fullmatch(form),
        _is_numeral: ROMAN_NUMERAL.fullmatch(form),
        _is_codon: len(form) == 3 and not form.strip("ACGT"),
        _is_place_or_degree: form in STATES or form in cues.DEGREES,
        _is_operator: form in cues.OPERATORS,
        _is_shouted: form.isupper() and len(form) > 1 and is_word(form),
        _has_fixed_meaning: form in cues.FIXED_USES,
    }
    return tuple(role for role, is_possible in roles.items() if is_possible)


def _is_function_word(word: str) -> bool:
    return word.lower() in get_language().function_words


def _is_in_identifier(spot: _Spot) -> object:
    """`MRI_PATH`, `@MRI`, `GO:0006952` and the grant `HD-12345`."""
    return cues.IDENTIFIER_TAIL.match(spot.text, spot.end) or cues.IDENTIFIER_HEAD.match(
        spot.text, spot.start
    )


def _is_lone_letter_in_use(spot: _Spot) -> object:
    """A variable, an initial, a figure's panel or part of a name."""
    return (
        spot.precedes(cues.AFTER_LETTER)
        or spot.follows(cues.BEFORE_LETTER)
        or (spot.follows(cues.BEFORE_PANEL) and spot.precedes(cues.AFTER_PANEL))
    )


def _is_label(spot: _Spot) -> object:
    """`Figure 2D` and `S1 Table`."""
    return spot.follows(cues.BEFORE_LABEL, 40) or spot.precedes(cues.AFTER_LABEL)


def _is_numeral(spot: _Spot) -> object:
    """`stage IV` and `III-IV`."""
    return spot.follows(cues.BEFORE_NUMERAL)


def _is_codon(spot: _Spot) -> object:
    return cues.CODONS.search(spot.text, max(0, spot.start - 4), spot.end + 5)


def _is_place_or_degree(spot: _Spot) -> object:
    """`Chicago, IL` and `Jane Roe, MD`."""
    if not spot.precedes(cues.AFTER_ADDRESS) or cues.PLACE_OR_DEGREE.search(spot.long_form):
        return False
    name = spot.follows(cues.NAME_AND_COMMA)
    return spot.precedes(cues.COUNTRY) or (name and not opens_sentence(spot.text, name.start()))


def _is_in_company_name(spot: _Spot) -> object:
    """`GE Healthcare`, unless the text says `General Electric (GE)`."""
    is_a_name = " " in spot.long_form and spot.long_form.istitle()
    return len(spot.form) == 2 and spot.precedes(cues.COMPANY) and not is_a_name


def _is_initials(spot: _Spot) -> object:
    """A person's initials: in credits, in an aside, or beside a surname."""
    text, start = spot.text, spot.start
    if not cues.INITIALS.fullmatch(spot.form):
        return False
    if spot.follows(cues.SURNAME, 16) and spot.follows(cues.LAST_AUTHOR, 45):
        return True
    if not (ahead := spot.precedes(cues.AFTER_INITIALS)):
        return False
    if ahead["authorship"]:
        return spot.follows(cues.CLAUSE_OF_INITIALS, 80)
    if ahead["surname"]:
        return spot.follows(cues.BEFORE_NAME)
    if ahead["reference"] and spot.follows(cues.SURNAME):
        return True
    if ahead["close"] and spot.follows(cues.PEOPLE_IN_BRACKET, 60):
        return True
    window = text[max(0, start - _CREDITS_LENGTH) : start]
    return (
        any(map(window.__contains__, cues.CREDITS_STEMS))
        and cues.CREDITS.search(window)
        and spot.follows(cues.CLAUSE_OF_INITIALS if ahead["verb"] else cues.CREDITED, 80)
    )


def _is_operator(spot: _Spot) -> object:
    """The `OR` between two terms, as against `the pooled OR`, `OR 2.1` and `mouse OR genes`."""
    before, after = spot.follows(cues.TERM_BEFORE), spot.precedes(cues.TERM_AFTER)
    if not (before and after) or _is_function_word(before[1]) or _is_function_word(after[1]):
        return False
    text, start, end = spot.text, spot.start, spot.end
    if cues.QUERY.search(spot.around(60, 40)):
        return True
    if spot.follows(cues.BEFORE_NOUN, 40) or spot.precedes(cues.AFTER_NOUN):
        return False
    return text.count(spot.form + after[0], max(0, start - _TERM_REACH), end + _TERM_REACH) < 2


def _is_shouted(spot: _Spot) -> object:
    """A word of a heading in capitals: `RESULTS AS EXPECTED` and `AIM:`."""
    if spot.form in cues.SECTIONS and spot.precedes(cues.END_OF_HEADING):
        return opens_sentence(spot.text, spot.start)
    if not (spot.text[spot.start - 2 : spot.start].isupper() or spot.precedes(cues.CAPITALS_AFTER)):
        return False
    neighbours = spot.follows(cues.CAPITALS_BEFORE), spot.precedes(cues.CAPITALS_AFTER)
    return any(each and is_word(each[1]) for each in neighbours)


def _has_fixed_meaning(spot: _Spot) -> object:
    """`95% CI` is no cochlear implant."""
    return spot.long_form and any(
        use.context.search(spot.around(20, 30)) and not use.meaning.search(spot.long_form)
        for use in cues.FIXED_USES[spot.form]
    )


# The roles that any form can play, though not in plain running text.
_ANY_FORMS = _is_in_identifier, _is_in_company_name, _is_initials
