"""Sites whose long forms are coordinated, and may share their last words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..lang.cues import CONJUNCTIONS, LIST_CONJUNCTIONS, any_of
from ..lang.language import Language
from ..lang.words import WORD, spells
from ..text.form import Form, form_of
from ..text.text import Text
from .site import Layout, Site, context_before

_CONJUNCTION = re.compile(rf",? {any_of(CONJUNCTIONS)} |, ")
_SHORT_FORMS = re.compile(
    rf"((?:[^\s,]{{2,12}}, )*[^\s,]{{2,12}},? {any_of(LIST_CONJUNCTIONS)} [^\s,]{{2,12}})"
    r"(?:,? resp[\w.]*)?|((?:[^\s,]{2,12}, )+[^\s,]{2,12})(,? resp[\w.]*)?"
)
_ASIDE = r" ?[(\[][^()\[\]]{1,80}+[)\]]"
# Brackets, then perhaps a conjunction, then the words up to the next of either.
_CONJUNCT = re.compile(
    rf"(?:{_ASIDE}){{0,3}}+(?:(?P<joint>{_CONJUNCTION.pattern}|/)| )"
    rf"(?P<words>[\w'’-]++(?: (?!{any_of(CONJUNCTIONS)} )[\w'’-]++){{0,7}}+)"
)
_SIBLING = re.compile(r" ?[(\[]([\w-]{2,12})[)\];,]")
_SIBLING_REACH = 110
_MOST_CONJUNCTS = 6
_LONGEST_CONJUNCT = 5


class _Head(NamedTuple):
    """Words that a long form may borrow, and the short form that stands next to them, if any."""

    words: str
    sibling: str

    def is_shared_as(self, letters: str) -> bool:
        return form_of(self.sibling).letters.endswith(letters)


def split_coordination(text: Text, opening: int, closing: int) -> list[Site]:
    """Give each short form of `a and b (A and B, respectively)` its own site."""
    clean, language = text.clean, text.language
    listing = _SHORT_FORMS.fullmatch(clean, opening + 1, closing)
    if listing is None:
        return []
    forms = list(map(form_of, _CONJUNCTION.split(listing[1] or listing[2])))
    is_bare = listing[2] is not None and listing[3] is None
    if not all(form.is_possible and (is_bare or form.is_abbreviated) for form in forms):
        return []
    floor, last = context_before(text, opening, listing[0])
    joints = list(_CONJUNCTION.finditer(clean, floor, last))[1 - len(forms) :]
    if len(joints) < len(forms) - 1:
        return []
    starts = [floor, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), last]
    last_conjunct = clean[starts[-1] : last]
    # With mere commas it is more often a list of examples, or a short form and a remark.
    if is_bare and not (
        joints[-1][0] != ", " and forms[-1].is_spelt_by(WORD.findall(last_conjunct), language)
    ):
        return []
    sites, position = [], opening
    for form, start, end in zip(forms, starts, ends, strict=True):
        position = clean.index(form.text, position)
        site = Site(form.text, position, clean[start:end].rstrip(), start, Layout.WITH_TAIL, 1)
        heads = _heads(last_conjunct, form, language, own_words=1) if end < last else ()
        sites += [
            *_with_head(site, [_Head(head, forms[-1].text) for head in heads], language),
            site,
        ]
        position += len(form.text)
    return sites


def complete_ellipsis(text: Text, site: Site, closing: int) -> list[Site]:
    """Give the reading, if any, in which a site's long form ends in words after its bracket.

    They may follow at once, as in `transmission (TEM) electron microscopy`, or end a later
    conjunct, as in `left (LV) and right ventricle`. The reading goes before the plain one, so
    that it wins a tie.
    """
    clean, form = text.clean, form_of(site.short_form)
    has_sibling = clean.find(form.text[-1] + ")", closing, closing + _SIBLING_REACH) > 0
    if not has_sibling and _looks_complete(site.context, form.letters):
        return []
    conjunct = _CONJUNCT.match(clean, closing + 1)
    if conjunct is None or not (
        conjunct["joint"] or conjunct["words"][0].lower() in form.letters[1:]
    ):
        return []
    return _with_head(site, _later_heads(text, conjunct, form), text.language)


def _later_heads(text: Text, conjunct: re.Match[str] | None, form: Form) -> Iterator[_Head]:
    sibling, language = "", text.language
    for _ in range(_MOST_CONJUNCTS):
        if conjunct is None:
            return
        words = conjunct["words"]
        if not conjunct["joint"]:
            yield from (_Head(head, sibling) for head in _heads(words, form, language, own_words=0))
            return
        bracket = _SIBLING.match(text.clean, conjunct.end())
        sibling = bracket[1] if bracket else ""
        # After a bare comma, only a short form of its own shows that a phrase is a conjunct.
        if sibling or conjunct["joint"] != ", ":
            for head in _heads(words, form, language, own_words=1):
                yield _Head(head, sibling if words.endswith(head) else "")
        if sibling and form_of(sibling).is_spelt_by_ending(WORD.findall(words), language):
            sibling = ""  # It needs none of the words after it.
        if words.count(" ") >= _LONGEST_CONJUNCT:
            return
        conjunct = _CONJUNCT.match(text.clean, conjunct.end())


def _heads(phrase: str, form: Form, language: Language, own_words: int) -> Iterator[str]:
    """Yield the runs of words that others may share, after those that a phrase keeps to itself."""
    words, joining = list(WORD.finditer(phrase)), language.joining_words
    if own_words and words and words[0][0] in joining:
        del words[0]
    for first in range(own_words, min(len(words), 3 * own_words + 1)):
        if words[first][0] in joining or words[first - own_words][0] in joining:
            return
        if words[first][0][0].lower() not in form.letters[1:]:
            continue
        for last in reversed(words[first : first + _LONGEST_CONJUNCT]):
            is_last_word = last[0].isalpha() and not phrase.startswith("-", last.end())
            if is_last_word and last[0] not in joining:
                yield phrase[words[first].start() : last.end()]


def _with_head(site: Site, heads: Iterable[_Head], language: Language) -> list[Site]:
    """Append the first head that gives the letters which the site's own words leave over."""
    form, ending = form_of(site.short_form), site.context[-80:]
    letters = form.letters
    for head in heads:
        shared = _shared_letters(letters, head, language)
        if not shared or ending.lower().endswith(head.words[-5:].lower()):
            continue
        own = WORD.findall(_CONJUNCTION.split(ending)[-1])[-len(letters) - 1 :]
        initials = _initials(own, language)
        if (
            not own
            or initials.endswith(letters)
            or _initials(ending.split(), language).endswith(letters)
        ):
            return []
        rest = letters.removesuffix(shared)
        if form.is_spelt_by_ending(own, language):
            # `disease-specific (DSS)` spells its letters by chance, which only a sibling can show.
            is_needed = initials.endswith(rest) and head.is_shared_as(shared)
        else:
            last_word = WORD.findall(ending.rpartition(" ")[2])
            is_needed = initials.endswith(rest) or form_of(rest).is_spelt_by(last_word, language)
        if is_needed:
            borrowed = head.words if ending.endswith("-") else f" {head.words}"
            return [site._replace(context=site.context + borrowed, borrowed=len(borrowed))]
    return []


def _shared_letters(letters: str, head: _Head, language: Language) -> str:
    """Give the last letters that a head supplies: its initials, or those that a sibling shares."""
    words = WORD.findall(head.words.lower())
    initials = _initials(words, language)
    if letters[1:].endswith(initials):
        return initials
    # The `TM` of `long-term olfactory memory`, and the `HT` of `hypertension`.
    for start in range(1, len(letters) - 1):
        shared = letters[start:]
        if head.is_shared_as(shared) and spells(shared, words[:1] + words[1:][-1:]):
            return shared
    return ""


def _looks_complete(context: str, letters: str) -> bool:
    """Pass over most sites quickly: their last word starts with the last letter, or has all."""
    last_word = context[-40:].lower().replace("-", " ").rpartition(" ")[2]
    own_letters = iter(last_word)
    return last_word[:1] == letters[-1:] or all([letter in own_letters for letter in letters])


def _initials(words: list[str], language: Language) -> str:
    return "".join([word[0] for word in words if word not in language.joining_words]).lower()
