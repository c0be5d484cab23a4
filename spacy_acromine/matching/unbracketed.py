"""Sites in running text without brackets: after commas, between dashes, and around cue phrases.

Commas and dashes mostly set off other things, so they give a site only where the words spell the
short form. A cue such as `stands for` gives one whatever the words are.
"""

import re
from collections.abc import Container, Iterator

from ..language import cues
from ..language.cues import any_of
from ..language.tables import DEGREES, JOINING_WORDS, STATES
from ..language.words import WORD
from ..text.short_forms import letters_of, looks_abbreviated, may_be_short_form
from .site import Layout, Site, context_before, count_repeats, is_spelt_by, is_spelt_by_ending

_OPENING_QUOTES, _CLOSING_QUOTES = "\"“„«‘'", "\"”“»’'"
_OPEN, _CLOSE = f"(?:[{_OPENING_QUOTES}] ?)?", f"(?: ?[{_CLOSING_QUOTES}])?"
_DASH = r"(?: ?(?:—|--+) ?| [-–] )"
_NAMING = f"(?i:{any_of(cues.NAMING_CUES)})"
_CALLING = any_of(cues.CALLING_CUES)
_SPELLING = rf"(?:{any_of(cues.SPELLING_FILLERS)} ?){{0,3}}{any_of(cues.SPELLING_CUES)}"
_TRAILING = rf"{_CLOSE},? {any_of(cues.TRAILING_CUES)}\b"
_ANY_CUE = rf"(?:{_NAMING}|{_CALLING}|{any_of(cues.CUE_FILLERS)})"

_BEFORE = re.compile(rf"(?P<mark>, |{_DASH}| )(?P<cues>(?:{_ANY_CUE}[,:]? )*){_OPEN}\Z")
_HAS_NAMING, _HAS_CALLING = (re.compile(rf"\b{cue}[,: ]") for cue in (_NAMING, _CALLING))
_AFTER_NAMES = STATES | DEGREES
_NAME_GOES_ON = re.compile(r" [^a-z(]")
_LOWER_CASE = re.compile(r"[^\W\d_A-Z]{3}")
_HAS_TRAILING = re.compile(_TRAILING)
_CLOSES = re.compile(rf"{_CLOSE}(?:[,.;:)\n]|{_DASH}|\Z)")
_AFTER = re.compile(
    rf"{_CLOSE}(?:(?:,|{_DASH})? ?(?P<spelling>{_SPELLING}):? "
    rf"|,? (?P<meaning>{any_of(cues.MEANING_CUES)}),? |(?P<dash>{_DASH})|, )"
    rf"(?P<article>(?i:{any_of(cues.ARTICLES)}) |[Ll]['’])?(?P<quote>[{_OPENING_QUOTES}] ?)?(?=\w)"
)
_CLAUSE = re.compile(
    rf"(?:(?!{_DASH}|[.:](?!\w)|['’](?!\w)| \()[^;!?)\n\t\"”“»\ufff9-\ufffc]){{3,160}}"
)

# The first capital of a word that has another, or a digit, or that a strong cue follows.
_CAPITAL = re.compile(
    r"[A-Z](?:[A-Z\d]|(?<=[a-z].)|[a-z]{1,3}[A-Z\d]|[&-][A-Z\d])[\w&/+]*+(?:-[\w+]++)*+"
)
_WORD_BEFORE_FOR = re.compile(
    r" for (?:(?<=ands for )|(?<=hort for )|(?<=onym for )|(?<=tion for ))"
)
_LAST_WORDS = re.compile(rf"(?<![\w-])([\w-]{{2,12}}){_CLOSE},? {_SPELLING} \Z")
_TOKEN_START = re.compile(r"(?:\w+-?)?\Z")
# The words that stand next to a short form in some layout. Looking them up is quicker than a match.
_CUE_WORDS = frozenset(
    word for cue in cues.NAMING_CUES + cues.CALLING_CUES for word in cue.lower().split()[-1:]
)


def find_unbracketed_sites(text: str, taken: Container[int]) -> Iterator[Site]:
    """Yield the sites of the short forms that do not start at a place in `taken`."""
    for start, end in _short_forms(text):
        if start not in taken:
            short_form = text[start:end]
            yield from _long_form_before(text, short_form, start)
            yield from _long_forms_after(text, short_form, start)


def _short_forms(text: str) -> list[tuple[int, int]]:
    spans = []
    for word in _CAPITAL.finditer(text):
        start, end = word.span()
        if start and text[start - 1] != " ":
            if text[start - 1] in "(/":
                continue
            before = text[max(0, start - 8) : start]
            start -= len(_TOKEN_START.search(before)[0])  # type: ignore[index]
        spans.append((start, end))
    for cue in _WORD_BEFORE_FOR.finditer(text):
        name = _LAST_WORDS.search(text, max(0, cue.start() - 45), cue.end())
        if name and not looks_abbreviated(name[1]) and name[1].lower() not in JOINING_WORDS:
            spans.append(name.span(1))
    return spans


def _long_form_before(text: str, short_form: str, start: int) -> Iterator[Site]:
    end = start + len(short_form)
    floor = max(0, start - 60)
    last_words = text[floor:start].rstrip(_OPENING_QUOTES + " ").lower().rsplit(" ", 4)[-4:]
    is_marked = last_words[-1].endswith((",", "-", "–", "—", ":"))
    if not (is_marked or not _CUE_WORDS.isdisjoint(last_words)):
        return
    joint = _BEFORE.search(text, floor, start)
    if joint is None or not looks_abbreviated(short_form) or not may_be_short_form(short_form):
        return
    phrase, is_set_off = joint["cues"], joint["mark"] != " "
    is_closed = _CLOSES.match(text, end) is not None
    first, last = context_before(text, joint.start(), short_form)
    context = text[first:last]
    if _HAS_NAMING.search(phrase) or (is_set_off and _HAS_TRAILING.match(text, end)):
        layout = Layout.NAMED
    elif _HAS_CALLING.search(phrase) and (is_closed or not _NAME_GOES_ON.match(text, end)):
        layout = Layout.SET_OFF
        if not (is_set_off or is_closed) and phrase == "or " and len(letters_of(short_form)) < 3:
            return
        if not _ends_in_long_form(context, short_form, strictly=not is_set_off):
            return
    elif is_set_off and is_closed and phrase in ("", "the "):
        layout = Layout.SET_OFF
        is_comma = joint["mark"] == ", "
        if not _ends_in_long_form(context, short_form, strictly=is_comma):
            return
        if is_comma and short_form in _AFTER_NAMES and context.rpartition(" ")[2].istitle():
            return
    else:
        return
    if context:
        yield Site(
            short_form, start, context, first, layout, count_repeats(text, short_form, start)
        )


def _ends_in_long_form(context: str, short_form: str, *, strictly: bool) -> bool:
    """Say whether some ending spells the short form. Strictly, it has a word for most letters."""
    letters = letters_of(short_form)
    words = WORD.findall(context.rpartition(", ")[2])
    if strictly and words and looks_abbreviated(words[-1]):
        return False
    fewest = _fewest_words(letters) if strictly else 1
    return is_spelt_by_ending(letters, words, fewest)


def _long_forms_after(text: str, short_form: str, start: int) -> Iterator[Site]:
    joint = _AFTER.match(text, start + len(short_form))
    if joint is None:
        return
    first, letters = joint.end(), letters_of(short_form)
    is_cued = joint["spelling"] is not None
    if not is_cued and text[first].lower() != letters[:1]:
        return
    clause = _CLAUSE.match(text, first)
    if clause is None or not may_be_short_form(short_form):
        return
    words = list(WORD.finditer(text, first, clause.end()))[: 2 * len(letters) + 2]
    written = [word[0] for word in words]
    spelt = [
        word.end() for count, word in enumerate(words, 1) if is_spelt_by(letters, written[:count])
    ]
    if is_cued:
        ends = _cued_ends(text, clause, spelt, is_quoted=bool(joint["quote"]))
    else:
        ends = [end for end in spelt if _is_set_off(text, joint, end, letters)]
    layout = Layout.SPELT_OUT if is_cued else Layout.SET_OFF_REVERSED
    for end in ends:
        if len(short_form) < end - first < 25 * len(letters):
            repeats = count_repeats(text, short_form, start)
            yield Site(short_form, start, text[first:end], first, layout, repeats)


def _cued_ends(text: str, clause: re.Match[str], spelt: list[int], *, is_quoted: bool) -> list[int]:
    """List where a long form after a cue may end: with its letters, or else at a comma or stop."""
    if is_quoted:
        return [clause.end()]
    closed = [end for end in spelt if _CLOSES.match(text, end)]
    return closed[-1:] or [*spelt, clause.start() + len(clause[0].partition(", ")[0].rstrip(", "))]


def _is_set_off(text: str, joint: re.Match[str], end: int, letters: str) -> bool:
    """Say whether words that spell the short form before them stand apart as a long form does."""
    phrase = text[joint.end() : end]
    words = WORD.findall(phrase)
    if looks_abbreviated(words[0]) or ", " in phrase or not _LOWER_CASE.search(phrase):
        return False
    is_copula = joint["meaning"] in ("is", "are")
    if (is_copula or not (joint["dash"] or joint["meaning"])) and len(words) < _fewest_words(
        letters
    ):
        return False
    if _CLOSES.match(text, end):
        return not is_copula or len(letters) > 2 or bool(joint["article"])
    # After a verb, the sentence may go on: `DI is the directivity index of the array`.
    is_verb = joint["meaning"] and joint["meaning"] not in cues.CALLING_CUES
    next_word = text[end + 1 : end + 8].partition(" ")[0]
    signs = (next_word in JOINING_WORDS) + bool(joint["article"])
    return bool(is_verb) and signs > is_copula


def _fewest_words(letters: str) -> int:
    """Give the words needed where only a comma or `is` hints at a definition."""
    return max(2, len(letters) - 1)
