"""The sites that simple tests settle, so that alignment and the network are kept for the rest.

A short cut may accept only what the network would accept too, which the tests check.
"""

import re

from ..lang.language import Language
from ..lang.tables import CHEMICAL_LABELS
from ..lang.words import spells
from ..text.form import Form, form_of
from .evidence import Query
from .site import Layout, Site

_WELL_KNOWN = 2
_SEQUENCE = re.compile(r"[ACGTU]{10}[-35'′’]{0,3}\Z")
_INITIAL = re.compile(r"\b\w")


def short_cut(query: Query, language: Language) -> int | None:
    """Give the start of a long form so plain that the network would only confirm it."""
    site, wordings = query.site, query.wordings
    if query.rival is not None or site.touching > 1 or not site.layout.is_usual:
        return None
    form = form_of(site.short_form)
    if len(form.letters) < 2:
        return None
    if len(wordings) == 1 and not site.touching:
        [(start, wording)] = wordings.items()
        is_well_known = wording.frequency >= _WELL_KNOWN and wording.kind == "match"
        if is_well_known and _is_plain_start(site.context, start, form, language):
            return start
    start = _start_of_initials(site.context, form, language) if form.is_abbreviated else -1
    return None if start < 0 or (wordings and min(wordings) < start) else start


def _is_plain_start(context: str, start: int, form: Form, language: Language) -> bool:
    """Say whether the letters follow in order from here, and no word just before has the first."""
    first, lower = form.letters[0], context.lower()
    if lower[start] != first or (start and lower[start - 1] != " ") or form.is_unit:
        return False
    for word in lower[:start].rsplit(None, 2)[-2:]:
        if word[0] == first and word not in language.function_words:
            return False
    remaining = iter(lower[start:])
    return all([letter in remaining for letter in form.letters])


def _start_of_initials(context: str, form: Form, language: Language) -> int:
    """Find the words that each give their initial, if no nearby word could start them instead."""
    letters, size = form.letters, len(form.letters)
    if form.text in ("IV", "VI", "IX", "XI") or len(form.singular.replace("-", "")) != size:
        return -1
    words = context.replace("-", " ").rsplit(" ", size + 4)
    start = len(context) + 1
    givers: list[str] = []
    while words and len(givers) < size:
        written = words.pop()
        start -= len(written) + 1
        if not written.isalnum():
            return -1
        word = written.lower()
        is_function = word in language.function_words and language.word(written).is_function
        if is_function and (not givers or size == 2):
            return -1
        if is_function and word[0] not in letters:
            continue
        givers.insert(0, word)
        if word[0] == letters[0] and not is_function and spells(letters, givers):
            # Each letter taken from inside a word leaves room for one more word on the left.
            spare = size - len(givers)
            if (spare and (size == 2 or spare > 2)) or (words and context[start - 1] != " "):
                return -1
            for rival in words[-2 * spare - 1 :]:
                if rival[:1].lower() == letters[0]:
                    return -1
            return start
    return -1


def is_hopeless(query: Query, language: Language) -> bool:
    """Say whether a site is not worth scoring, for all that the dictionary knows."""
    layout = query.site.layout
    if layout.is_settled or layout.is_doubtful:
        return layout.is_doubtful and not query.wordings
    is_vouched_for = False
    for wording in query.wordings.values():
        if wording.is_stated:
            return False
        is_vouched_for = is_vouched_for or wording.is_trusted or wording.is_listed
    return _is_notation(query.site) or not (
        is_vouched_for or _is_nearly_spelt(query.site, language)
    )


def _is_notation(site: Site) -> bool:
    """Recognise what defines nothing: `[3H]`, `signal(s)`, a primer."""
    short_form = site.short_form
    if not form_of(short_form).key or short_form in CHEMICAL_LABELS:
        return True
    if _SEQUENCE.search(site.context, len(site.context) - 13):
        return True
    return site.touching > 0 and short_form.islower() and site.layout is not Layout.REVERSED


def _is_nearly_spelt(site: Site, language: Language) -> bool:
    """Say whether a word nearby starts as the short form does, or some such simple thing."""
    form, layout = form_of(site.short_form), site.layout
    letters = form.key
    if layout.is_vouched:
        return True
    nearby = site.context[-20 * len(letters) - 16 :].lower()
    first = letters[0]
    if layout is Layout.BEFORE and " " + first in nearby:
        return True
    initials = "".join(_INITIAL.findall(nearby))
    if layout is Layout.BURIED:
        return initials[-1:] in letters and first in initials[-len(letters) - 2 :]
    if first in initials or not (first.isascii() and first.isalpha()):
        # `(IL-6, TNF)` lists examples; a definition's last words have a part in the short form.
        is_listing = layout is Layout.WITH_TAIL and nearby.isascii()
        return not is_listing or initials[-1:] in letters or initials[-2:-1] in letters
    if layout is not Layout.BEFORE:
        return form.is_abbreviated and form.text[0].islower() and letters[1:2] in initials
    if form.is_abbreviated and (
        not nearby.isascii()
        or letters[1:2] in initials[-len(letters) - 1 :]
        or letters[:2] in nearby[-30:]
    ):
        return True
    last_words = nearby.rsplit(" ", len(letters))[-len(letters) :]
    remaining = iter(last_words[-1])
    if form.is_abbreviated and all([letter in remaining for letter in letters[:3]]):
        return True
    # `lead (Pb)`
    return any([letters.startswith(language.signs.get(word, ())) for word in last_words])
