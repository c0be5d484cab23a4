"""Sites in running text without brackets: after commas, between dashes, and around cue phrases.

Commas and dashes mostly set off other things, so they give a site only where the words spell the
short form. A cue such as `stands for` gives one whatever the words are.
"""

import re
from collections.abc import Container

from ..lang import cues
from ..lang.cues import any_of, in_any_case
from ..lang.tables import DEGREES, STATES
from ..lang.words import WORD
from ..text.form import Form, form_of
from ..text.text import Text
from .edges import Cue, find_edged_sites
from .site import Layout, Site, context_before, count_repeats

_OPENING_QUOTES, _CLOSING_QUOTES = "\"“„«‘'", "\"”“»’'"
_OPEN, _CLOSE = f"(?:[{_OPENING_QUOTES}] ?)?", f"(?: ?[{_CLOSING_QUOTES}])?"
_DASH = r"(?: ?(?:—|--+) ?| [-–] )"
_NAMING = any_of(in_any_case(cues.NAMING_CUES))
_CALLING = any_of(cues.CALLING_CUES)
_SPELLING = rf"(?:{any_of(cues.SPELLING_FILLERS)} ?){{0,3}}{any_of(cues.SPELLING_CUES)}"
_TRAILING = rf"{_CLOSE},? {any_of(cues.TRAILING_CUES)}\b"
_ARTICLE = any_of(in_any_case(cues.ARTICLES))
_ANY_CUE = rf"(?:{_NAMING}|{_CALLING}|{any_of(cues.CUE_FILLERS)})"

_BEFORE = re.compile(rf"(?P<mark>, |{_DASH}| )(?P<cues>(?:{_ANY_CUE}[,:]? )*){_OPEN}(?:l['’])?\Z")
_HAS_NAMING, _HAS_CALLING = (re.compile(rf"\b{cue}[,: ]") for cue in (_NAMING, _CALLING))
_AFTER_NAMES = STATES | DEGREES
_NAME_GOES_ON = re.compile(r" [^a-z(]")
_LOWER_CASE = re.compile(r"[^\W\d_A-Z]{3}")
_HAS_TRAILING = re.compile(_TRAILING)
_CLOSES = re.compile(rf"(?!(?<=\d)\.\d){_CLOSE}(?:[,.;:)\n]|{_DASH}|\Z)")
_VALUE = re.compile(r": ([\w-]{2,12})(?:[,;.)\n]|\Z)")
_AFTER = re.compile(
    rf"{_CLOSE}(?=[, —-])(?:(?:,|{_DASH})? ?(?P<spelling>{_SPELLING}):? "
    rf"|,? (?P<meaning>{any_of(cues.MEANING_CUES)}),? |(?P<dash>{_DASH})|, )"
    rf"(?P<article>{_ARTICLE} |[Ll]['’])?(?P<quote>[{_OPENING_QUOTES}] ?)?(?=\w)"
)
_CLAUSE = re.compile(
    rf"(?:(?!{_DASH}|[.:](?!\w)|['’](?!\w)| \()[^;!?)\n\t\"”“»\ufff9-\ufffc]){{3,160}}"
)

# Searching every text for the cues would be slow. So the search is for words with two capitals, or
# a capital and a digit, and their neighbours are looked up.
_CAPITAL = "A-ZÀ-ÖØ-ÞĄĆČĘŁŃŚŠŹŻŽΑ-ΩЀ-ЯҐ"
_SHORT_FORM = re.compile(
    rf"[{_CAPITAL}](?=[{_CAPITAL}\d]|(?<=[a-z].)|[a-z]{{1,3}}[A-Z\d]|[&-][A-Z\d])(?<![(\[/].)"
    r"[\w&/+]*+(?:-[\w+]++)*+(?=( ?(?:\w+|.|)))"
)
_MARKS = (",", "-", "–", "—")
_MAY_PRECEDE = frozenset(
    cue.split()[-1] + mark
    for cue in (*in_any_case(cues.NAMING_CUES), *cues.CALLING_CUES, "as", "«")
    for mark in ("", ":", ",")
)
_MAY_TOUCH = (*_OPENING_QUOTES, "’", "—", "--")
_FILLERS = frozenset(cues.CUE_FILLERS) - _MAY_PRECEDE
_MAY_FOLLOW = {",", "-", "—", " -", " –", " —", " »", *_CLOSING_QUOTES} | {
    " " + re.split(r"\W", cue)[0]
    for cue in cues.SPELLING_FILLERS + cues.SPELLING_CUES + cues.MEANING_CUES
}
_TOKEN_START = re.compile(r"\w{1,8}-?\Z")
_CUE_FOR_ANY_WORD = re.compile(r"for (?<=(?:ands|hort|onym|tion) for )")
_WORD_AND_CUE = re.compile(rf"(?<![\w-])([\w-]{{2,12}}){_CLOSE},? {_SPELLING} \Z")
_CUE_WORDS = frozenset(
    " ".join(cues.NAMING_CUES + cues.CALLING_CUES + cues.CUE_FILLERS).lower().split()
)


def find_unbracketed_sites(text: Text, taken: Container[int]) -> list[Site]:
    """List the sites of the short forms that do not start at a place in `taken`."""
    clean, sites = text.clean, []
    for word in _SHORT_FORM.finditer(clean):
        start, end = word.span()
        space = clean.rfind(" ", start - 30 if start > 30 else 0, start)
        is_attached = space + 1 < start
        if is_attached and (lead := _TOKEN_START.search(clean, max(space + 1, start - 9), start)):
            start = lead.start()  # The `m` of `mRNA`.
            is_attached = space + 1 < start
        if start in taken:
            continue
        if clean.endswith(_MAY_TOUCH, 0, start) if is_attached else _is_after_cue(clean, space):
            sites += _long_form_before(text, form_of(clean[start:end]), start)
        if word[1] in _MAY_FOLLOW:
            sites += _long_forms_after(text, form_of(clean[start:end]), start)
    for cue in _CUE_FOR_ANY_WORD.finditer(clean):
        if clean.endswith(cues.SPELLING_CUES, 0, cue.end() - 1):
            name = _WORD_AND_CUE.search(clean, max(0, cue.start() - 45), cue.end())
            if name and not (
                form_of(name[1]).is_abbreviated or text.language.word(name[1]).is_function
            ):
                sites += _long_forms_after(text, form_of(name[1]), name.start(1))
    return sites


def _is_after_cue(text: str, space: int) -> bool:
    """Say whether the word before a space, or before a filler there, may lead to a short form."""
    words = text[space - 29 if space > 29 else 0 : space].rsplit(" ", 2) if space > 0 else [""]
    word = words[-2] if words[-1] in _FILLERS and len(words) > 1 else words[-1]
    return word in _MAY_PRECEDE or word.endswith(_MARKS)


def _long_form_before(text: Text, form: Form, start: int) -> list[Site]:
    clean = text.clean
    before = clean[max(0, start - 60) : start].removesuffix("l'").removesuffix("l’")
    before = before.rstrip(_OPENING_QUOTES + " ")
    words = before.split(" ")
    reach = 0
    while words and words[-1].lower().rstrip(",:") in _CUE_WORDS:
        reach += len(words.pop()) + 1
    if not form.is_acronym or not (reach or _may_be_set_off(before, form)):
        return []
    joint = _BEFORE.search(clean, max(0, start - reach - 8), start)
    if joint is None or not (kind := _kind_of_joint(clean, joint, form.text)):
        return []
    layout, is_slight = kind
    first, last = context_before(text, joint.start(), form.text)
    context = clean[first:last]
    if not (context and (layout.is_cued or _ends_in_long_form(text, context, form, is_slight))):
        return []
    sites = find_edged_sites(text, form, start, last, Cue.NAMED) if layout.is_cued else []
    repeats = count_repeats(clean, form.text, start)
    return [*sites, Site(form.text, start, context, first, layout, repeats)]


def _may_be_set_off(before: str, form: Form) -> bool:
    """Say whether a comma or a dash follows a word whose initial the short form has."""
    phrase = before.rstrip(_CLOSING_QUOTES + ",-–— ")
    initial = phrase.replace("-", " ").rpartition(" ")[2][:1].lower()
    return phrase != before and initial in form.letters


def _kind_of_joint(text: str, joint: re.Match[str], short_form: str) -> tuple[Layout, bool] | None:
    """Give the layout that the words before a short form make, and whether they only hint at it."""
    phrase, mark, end = joint["cues"], joint["mark"], joint.end() + len(short_form)
    is_set_off, is_closed = mark != " ", _CLOSES.match(text, end) is not None
    if (phrase and _HAS_NAMING.search(phrase)) or (is_set_off and _HAS_TRAILING.match(text, end)):
        return Layout.NAMED, False
    if phrase and _HAS_CALLING.search(phrase):
        is_choice = phrase == "or " and not is_set_off and len(short_form) < 3
        if is_closed or not (is_choice or _NAME_GOES_ON.match(text, end)):
            return Layout.SET_OFF, not is_set_off
    elif is_set_off and is_closed and phrase in ("", "the "):
        last_word = text[max(0, joint.start() - 20) : joint.start()].rpartition(" ")[2]
        if not (mark == ", " and short_form in _AFTER_NAMES and last_word.istitle()):
            return Layout.SET_OFF, mark == ", "
    return None


def _ends_in_long_form(text: Text, context: str, form: Form, is_slight: bool) -> bool:
    """Say whether some ending spells the short form: after a mere hint, a word for most letters."""
    words = WORD.findall(context.rpartition(", ")[2])
    if is_slight and words and form_of(words[-1]).is_abbreviated:
        return False
    return form.is_spelt_by_ending(words, text.language, _fewest_words(form) if is_slight else 1)


def _long_forms_after(text: Text, form: Form, start: int) -> list[Site]:
    clean, letters = text.clean, form.letters
    joint = _AFTER.match(clean, start + len(form.text))
    if joint is None:
        return []
    first, is_cued = joint.end(), joint["spelling"] is not None
    if not is_cued and clean[first].lower() != letters[:1]:
        return []
    clause = _CLAUSE.match(clean, first)
    if clause is None or not form.is_possible:
        return []
    words = list(WORD.finditer(clean, first, clause.end()))[: 2 * len(letters) + 2]
    written = [word[0] for word in words]
    spelt = [
        word.end()
        for count, word in enumerate(words, 1)
        if form.is_spelt_by(written[:count], text.language)
    ]
    if is_cued:
        ends = _cued_ends(clean, clause, spelt, is_quoted=bool(joint["quote"]))
    elif clean.startswith(form.text, first):
        return []  # `actin-B or actin-B mutants` names two things.
    else:
        ends = [end for end in spelt if _is_set_off(text, joint, end, form)]
    layout = Layout.SPELT_OUT if is_cued else Layout.SET_OFF_REVERSED
    if (
        joint["dash"]
        and clean[start - 1 : start] in "\n"
        and not clean.startswith(joint["dash"], clause.end())
    ):
        layout = Layout.LONE  # `CC - chest congestion, two days` is a label with its value.
    repeats = count_repeats(clean, form.text, start)
    return [
        Site(form.text, start, clean[first:end], first, layout, repeats)
        for end in ends
        if len(form.text) < end - first < 25 * len(letters)
    ]


def _cued_ends(text: str, clause: re.Match[str], spelt: list[int], *, is_quoted: bool) -> list[int]:
    """List where a long form after a cue may end: with its letters, or else at a comma or stop."""
    if is_quoted:
        return [clause.end()]
    closed = [end for end in spelt if _CLOSES.match(text, end)]
    return closed[-1:] or [*spelt, clause.start() + len(clause[0].partition(", ")[0].rstrip(", "))]


def _is_set_off(text: Text, joint: re.Match[str], end: int, form: Form) -> bool:
    """Say whether words that spell the short form before them stand apart as a long form does."""
    phrase = text.clean[joint.end() : end]
    words = WORD.findall(phrase)
    if form_of(words[0]).is_abbreviated or ", " in phrase or not _LOWER_CASE.search(phrase):
        return False
    if (label := _VALUE.match(text.clean, end)) and form_of(label[1]).is_acronym:
        return False  # In `machine learning: ML, meta-learning: MTL` the words are the next one's.
    if joint["quote"] and joint["meaning"] and text.clean[end : end + 1] in _CLOSING_QUOTES:
        return True
    is_copula = joint["meaning"] in ("is", "are")
    if (is_copula or not (joint["dash"] or joint["meaning"])) and len(words) < _fewest_words(form):
        return False
    if _CLOSES.match(text.clean, end):
        return not is_copula or len(form.letters) > 2 or bool(joint["article"])
    # After a verb, the sentence may go on: `DI is the directivity index of the array`.
    is_verb = joint["meaning"] and joint["meaning"] not in cues.CALLING_CUES
    next_word = text.clean[end + 1 : end + 8].partition(" ")[0]
    signs = (next_word in text.language.joining_words) + bool(joint["article"])
    return bool(is_verb) and signs > is_copula


def _fewest_words(form: Form) -> int:
    """Give the words needed where only a comma or `is` hints at a definition."""
    return max(2, len(form.letters) - 1)
