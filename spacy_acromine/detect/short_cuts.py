"""The sites that simple tests settle, so that alignment and the network are kept for the rest.

A short cut may accept only what the network would accept too, which the tests check.
"""

import re
from collections.abc import Mapping

from ..lang.tables import CHEMICAL_LABELS, SIGNS
from ..lang.words import spells
from ..memo import Memo
from ..text.short_forms import looks_abbreviated, short_key
from .evidence import Query
from .site import Layout, Site

_WELL_KNOWN = 2
_AVERAGES = (" mean", " means", " median", " medians")
_SEQUENCE = re.compile(r"[ACGTU]{10}[-35'′’]{0,3}\Z")
_INITIAL = re.compile(r"\b\w")
# A short form's letters, and whether its shape sets it apart from a word.
_SHAPES: Memo[str, tuple[str, bool]] = Memo(
    lambda form: (short_key(form), looks_abbreviated(form)), 50_000
)


def known_hit(query: Query) -> int | None:
    """Find the start of a long form that the dictionary knows well and the letters agree with."""
    site, start = query.site, min(query.wordings)
    frequency = query.wordings[start].frequency
    if not site.layout.is_usual or site.touching or frequency < _WELL_KNOWN:
        return None
    letters, is_abbreviated = _SHAPES[site.short_form]
    before, long_form = site.context[:start].lower(), site.context[start:].lower()
    remaining = iter(long_form)
    is_spelt = long_form[:1] == letters[:1] and all(letter in remaining for letter in letters)
    is_apart = before[-1:] in " " and all(word[0] != letters[:1] for word in before.split()[-2:])
    is_commonest = all(each.frequency <= frequency for each in query.wordings.values())
    return start if is_abbreviated and is_spelt and is_apart and is_commonest else None


def plain_hit(site: Site, is_function_word: Mapping[str, bool]) -> int | None:
    """Find the start of a long form whose every word gives its initial, where it has no rival."""
    short_form, context = site.short_form, site.context
    if not site.layout.is_usual or site.touching > 1 or short_form in ("IV", "VI", "IX", "XI"):
        return None
    letters = short_form.removesuffix("s").replace("-", "")
    size = len(letters)
    if size < 2 or letters[1:].islower() or not letters.isalnum():
        return None
    letters = letters.lower()
    words = context.replace("-", " ").rsplit(" ", size + 4)
    start = len(context) + 1
    givers: list[str] = []
    while words and len(givers) < size:
        word = words.pop()
        start -= len(word) + 1
        if not word.isalnum() or (is_function_word[word] and (not givers or size == 2)):
            return None
        if is_function_word[word] and word[0] not in letters:
            continue
        givers.insert(0, word.lower())
        if givers[0][0] == letters[0] and not is_function_word[word] and spells(letters, givers):
            # Each letter taken from inside a word leaves room for one more word on the left.
            spare = size - len(givers)
            if (spare and (size == 2 or spare > 2)) or (words and context[start - 1] != " "):
                return None
            rivals = words[-2 * spare - 1 :]
            return None if any([each[:1].lower() == letters[0] for each in rivals]) else start
    return None


def is_plain_rejection(site: Site) -> bool:
    """Say whether a site is not worth scoring, unless a dictionary knows its pair."""
    return is_notation(site) or _is_far_from_spelt(site)


def is_notation(site: Site) -> bool:
    """Recognise what defines nothing: `[3H]`, `signal(s)`, `mean (SD)`, a primer."""
    short_form, context = site.short_form, site.context
    letters, _ = _SHAPES[short_form]
    if not letters or short_form in CHEMICAL_LABELS:
        return True
    if site.touching and short_form.islower() and site.layout is not Layout.REVERSED:
        return True
    if _SEQUENCE.search(context, len(context) - 13):
        return True
    return context.endswith(_AVERAGES) and letters[-1] != "m" and not context.endswith("the mean")


def _is_far_from_spelt(site: Site) -> bool:
    """Say whether no word nearby starts as the short form does, or some such simple thing."""
    (letters, abbreviated), layout = _SHAPES[site.short_form], site.layout
    has_sign = letters in SIGNS or (letters[:2] in SIGNS and site.short_form[:2].istitle())
    if layout.is_vouched or (layout is Layout.BEFORE and has_sign):
        return False
    nearby = site.context[-20 * len(letters) - 16 :].lower()
    initials = "".join(_INITIAL.findall(nearby))
    first = letters[0]
    if layout is Layout.BURIED:
        return initials[-1:] not in letters or first not in initials[-len(letters) - 2 :]
    if first in initials or not (first.isascii() and first.isalpha()):
        # `(IL-6, TNF)` lists examples; a definition's last words have a part in the short form.
        is_listing = layout is Layout.WITH_TAIL and nearby.isascii()
        return is_listing and not any([initial in letters for initial in initials[-2:]])
    if layout is Layout.BEFORE and abbreviated:
        last_word = iter(nearby.rpartition(" ")[2])
        return nearby.isascii() and not (
            letters[1:2] in initials[-len(letters) - 1 :]
            or all(letter in last_word for letter in letters[:3])
            or letters[:2] in nearby[-30:]
        )
    return not (abbreviated and site.short_form[0].islower() and letters[1:2] in initials)
