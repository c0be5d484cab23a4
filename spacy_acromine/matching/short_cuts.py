"""The sites that simple tests settle, so that full alignment is kept for the rest."""

import re
from collections.abc import Mapping

from ..language.tables import CHEMICAL_LABELS, SIGNS
from ..language.words import spells
from ..memo import Memo
from ..text.short_forms import looks_abbreviated, short_key
from .site import Layout, Site

_AVERAGES = (" mean", " means", " median", " medians")
_INITIAL = re.compile(r"\b\w")
# A short form's letters, and whether its shape sets it apart from a word.
_SHAPES: Memo[str, tuple[str, bool]] = Memo(
    lambda form: (short_key(form), looks_abbreviated(form)), 50_000
)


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
    """Say whether no word nearby starts as the short form does, or some such simple thing."""
    (letters, abbreviated), layout = _SHAPES[site.short_form], site.layout
    if not letters or site.short_form in CHEMICAL_LABELS:
        return True
    # `exp(dx)`, `signal(s)` and `mean (SD)`.
    if site.touching and site.short_form.islower() and layout is not Layout.REVERSED:
        return True
    if (
        site.context.endswith(_AVERAGES)
        and letters[-1] != "m"
        and not site.context.endswith("the mean")
    ):
        return True
    has_sign = letters in SIGNS or (letters[:2] in SIGNS and site.short_form[:2].istitle())
    if layout is Layout.GLOSSED or (layout is Layout.BEFORE and has_sign):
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
