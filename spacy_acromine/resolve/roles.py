"""Where the letters of a short form play another role: initials, a place, a label or a word."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ..lang.language import Language
from ..lang.role_cues import RoleCues
from ..lang.tables import DEGREES, STATES
from ..text.form import form_of
from ..text.text import Text

# How far a section of credits runs past its heading.
_CREDITS_LENGTH = 1500
# How far away the same pair of words shows that `OR genes` is a term.
_TERM_REACH = 3000

_IN_IDENTIFIER = re.compile(r"(?<=[^\W_]_)|(?<=@)")
_IDENTIFIER_GOES_ON = re.compile(r"_[^\W_]|:\d{4}|[- ]\d{5,}\b")
_CODONS = re.compile(r"\b[ACGT]{3}[ -][ACGT]{3}\b")
_LABEL = re.compile(r"S?\d{1,2}[A-Za-z]|[A-Z]\d{0,2}")
_INITIALS = re.compile(r"[A-Z]{2,4}|(?:[A-Z]\.){2,3}")
_NAME_BEFORE = re.compile(r"\b[A-Z][a-z]+(,?) \Z")
_AFTER_ADDRESS = re.compile(r"(,? (?:USA|U\.S\.A|United States)\b)|[),;.\n]| \d{5}| US\b|\Z")
_TERM_BEFORE = re.compile(r"([^\W\d]\w*|[\"”'’*$)\]]) \Z")
_TERM_AFTER = re.compile(r" \(?([^\W\d]\w*|[\"“'‘#])")
_CAPITALS = re.compile(r"\b[A-Z]+(?= …)|(?<=… )[A-Z]+\b")


class _Spot(NamedTuple):
    """An occurrence, with the long form that it would get, or none."""

    text: Text
    start: int
    end: int
    form: str
    long_form: str
    cues: RoleCues

    def follows(self, pattern: re.Pattern[str], reach: int = 30) -> re.Match[str] | None:
        return pattern.search(self.text.clean, max(0, self.start - reach), self.start)

    def precedes(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text.clean, self.end)

    def around(self, before: int, after: int) -> str:
        clean, start, end = self.text.clean, self.start, self.end
        return f"{clean[max(0, start - before) : start]}…{clean[end : end + after]}"


def has_other_role(text: Text, start: int, end: int, long_form: str = "") -> bool:
    """Say whether the words around these letters show that they do not stand for the long form.

    With no long form, say whether they are no short form at all.
    """
    clean, cues = text.clean, text.language.role_cues
    form = clean[start:end]
    roles = _possible_roles(form, text.language)
    if not (
        long_form and cues.plain_before.match(clean, start) and cues.plain_after.match(clean, end)
    ):
        roles = _ANY_FORMS + roles
    if roles:
        spot = _Spot(text, start, end, form, long_form, cues)
        for plays in roles:
            if plays(spot):
                return True
    return False


def reads_as_word(text: Text, start: int, form: str) -> bool:
    """Tell the words `as`, `I` and an opening `As` from short forms spelt like them."""
    return form.islower() or form == "I" or (form.istitle() and text.opens_sentence(start))


@lru_cache(maxsize=50_000)
def _possible_roles(form: str, language: Language) -> tuple[Callable[[_Spot], object], ...]:
    """List the roles that only some forms can play."""
    roles = {
        _is_lone_letter_in_use: len(form) == 1,
        _is_label: _LABEL.fullmatch(form),
        _is_numeral: form_of(form).is_numeral,
        _is_codon: len(form) == 3 and not form.strip("ACGT"),
        _is_place_or_degree: form in STATES or form in DEGREES,
        _is_operator: form in language.role_cues.operators,
        _is_shouted: form.isupper() and len(form) > 1 and language.word(form).is_common,
        _has_fixed_meaning: form in language.role_cues.fixed_uses,
    }
    return tuple(role for role, is_possible in roles.items() if is_possible)


def _is_in_identifier(spot: _Spot) -> object:
    """`MRI_PATH`, `@MRI`, `GO:0006952` and the grant `HD-12345`, but not `ISO 27001`."""
    clean = spot.text.clean
    is_issuer = spot.form in spot.cues.issuers and clean.startswith(" ", spot.end)
    goes_on = not is_issuer and spot.precedes(_IDENTIFIER_GOES_ON)
    return goes_on or _IN_IDENTIFIER.match(clean, spot.start)


def _is_lone_letter_in_use(spot: _Spot) -> object:
    """A variable, an initial, a figure's panel or part of a name."""
    cues = spot.cues
    return (
        spot.precedes(cues.after_letter)
        or spot.follows(cues.before_letter)
        or cues.panel.search(spot.around(10, 10))
    )


def _is_label(spot: _Spot) -> object:
    """`Figure 2D` and `S1 Table`."""
    return spot.follows(spot.cues.before_label, 40) or spot.precedes(spot.cues.after_label)


def _is_numeral(spot: _Spot) -> object:
    """`stage IV` and `III-IV`."""
    return spot.follows(spot.cues.before_numeral)


def _is_codon(spot: _Spot) -> object:
    return _CODONS.search(spot.text.clean, max(0, spot.start - 4), spot.end + 5)


def _is_place_or_degree(spot: _Spot) -> object:
    """`Chicago, IL` and `Jane Roe, MD`."""
    ending = spot.precedes(_AFTER_ADDRESS)
    if not ending or spot.cues.place_or_degree.search(spot.long_form):
        return False
    name = spot.follows(_NAME_BEFORE)
    return ending[1] or (name and name[1] and not spot.text.opens_sentence(name.start()))


def _is_in_company_name(spot: _Spot) -> object:
    """`GE Healthcare`, unless the text says `General Electric (GE)`."""
    if len(spot.form) != 2 or not spot.precedes(spot.cues.company):
        return False
    return not (" " in spot.long_form and spot.long_form.istitle())


def _is_initials(spot: _Spot) -> object:
    """A person's initials: in credits, in an aside, or beside a surname."""
    cues = spot.cues
    if not _INITIALS.fullmatch(spot.form):
        return False
    has_surname = spot.follows(_NAME_BEFORE, 20)
    if has_surname and spot.follows(cues.last_author, 45):
        return True
    if not (ahead := spot.precedes(cues.after_initials)):
        return False
    if ahead["authorship"]:
        return spot.follows(cues.clause_of_initials, 80)
    if ahead["surname"]:
        return spot.follows(cues.before_name)
    if ahead["reference"] and has_surname:
        return True
    if ahead["close"] and spot.follows(cues.people_in_bracket, 60):
        return True
    window = spot.text.clean[max(0, spot.start - _CREDITS_LENGTH) : spot.start]
    return (
        any(map(window.__contains__, cues.credit_stems))
        and cues.credits.search(window)
        and spot.follows(cues.clause_of_initials if ahead["verb"] else cues.credited, 80)
    )


def _is_operator(spot: _Spot) -> object:
    """The `OR` between two terms, as against `the pooled OR`, `OR 2.1` and `mouse OR genes`."""
    before, after = spot.follows(_TERM_BEFORE), spot.precedes(_TERM_AFTER)
    if not (before and after):
        return False
    if spot.text.language.function_words & {before[1].lower(), after[1].lower()}:
        return False
    if spot.cues.query.search(around := spot.around(60, 40)):
        return True
    near = max(0, spot.start - _TERM_REACH), spot.end + _TERM_REACH
    is_term = spot.text.clean.count(spot.form + after[0], *near) > 1
    return not (is_term or spot.cues.noun.search(around))


def _is_shouted(spot: _Spot) -> object:
    """A word of a heading in capitals: `RESULTS AS EXPECTED` and `AIM:`."""
    if spot.form in spot.cues.sections and spot.text.clean.startswith((":", "\n"), spot.end):
        return spot.text.opens_sentence(spot.start)
    return any(
        word in spot.cues.short_heading_words
        or (len(word) > 3 and spot.text.language.word(word).is_common)
        for word in _CAPITALS.findall(spot.around(30, 30))
    )


def _has_fixed_meaning(spot: _Spot) -> object:
    """`95% CI` is no cochlear implant."""
    return spot.long_form and any(
        not use.meaning.search(spot.long_form) and use.context.search(spot.around(20, 30))
        for use in spot.cues.fixed_uses[spot.form]
    )


# The roles that any form can play, though not in plain running text.
_ANY_FORMS = _is_in_identifier, _is_in_company_name, _is_initials
