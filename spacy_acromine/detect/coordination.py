"""Sites whose long forms are coordinated, and may share their last words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..lang.cues import CONJUNCTIONS, LIST_CONJUNCTIONS, any_of
from ..lang.tables import JOINING_WORDS
from ..lang.words import WORD, spells
from ..text.short_forms import letters_of, looks_abbreviated, may_be_short_form
from .site import Layout, Site, context_before, is_spelt_by, is_spelt_by_ending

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
        return letters_of(self.sibling).endswith(letters)


def split_coordination(text: str, opening: int, closing: int) -> list[Site]:
    """Give each short form of `a and b (A and B, respectively)` its own site."""
    listing = _SHORT_FORMS.fullmatch(text, opening + 1, closing)
    if listing is None:
        return []
    short_forms = _CONJUNCTION.split(listing[1] or listing[2])
    is_bare = listing[2] is not None and listing[3] is None
    if not all(map(may_be_short_form, short_forms)) or not (
        is_bare or all(map(looks_abbreviated, short_forms))
    ):
        return []
    floor, last = context_before(text, opening, listing[0])
    joints = list(_CONJUNCTION.finditer(text, floor, last))[1 - len(short_forms) :]
    if len(joints) < len(short_forms) - 1:
        return []
    starts = [floor, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), last]
    last_conjunct = text[starts[-1] : last]
    # With mere commas it is more often a list of examples, or a short form and a remark.
    if is_bare and not (
        joints[-1][0] != ", "
        and is_spelt_by(letters_of(short_forms[-1]), WORD.findall(last_conjunct))
    ):
        return []
    sites, position = [], opening
    for short_form, start, end in zip(short_forms, starts, ends, strict=True):
        position = text.index(short_form, position)
        site = Site(short_form, position, text[start:end].rstrip(), start, Layout.WITH_TAIL, 1)
        heads = _heads(last_conjunct, letters_of(short_form), own_words=1) if end < last else ()
        sites += [*_with_head(site, [_Head(head, short_forms[-1]) for head in heads]), site]
        position += len(short_form)
    return sites


def complete_ellipsis(text: str, site: Site, closing: int) -> list[Site]:
    """Give the reading, if any, in which a site's long form ends in words after its bracket.

    They may follow at once, as in `transmission (TEM) electron microscopy`, or end a later
    conjunct, as in `left (LV) and right ventricle`. The reading goes before the plain one, so
    that it wins a tie.
    """
    letters = letters_of(site.short_form)
    has_sibling = text.find(site.short_form[-1] + ")", closing, closing + _SIBLING_REACH) > 0
    if not has_sibling and _looks_complete(site.context, letters):
        return []
    conjunct = _CONJUNCT.match(text, closing + 1)
    if conjunct is None or not (conjunct["joint"] or conjunct["words"][0].lower() in letters[1:]):
        return []
    return _with_head(site, _later_heads(text, conjunct, letters))


def _later_heads(text: str, conjunct: re.Match[str] | None, letters: str) -> Iterator[_Head]:
    sibling = ""
    for _ in range(_MOST_CONJUNCTS):
        if conjunct is None:
            return
        if not conjunct["joint"]:
            yield from (
                _Head(head, sibling) for head in _heads(conjunct["words"], letters, own_words=0)
            )
            return
        words, bracket = conjunct["words"], _SIBLING.match(text, conjunct.end())
        sibling = bracket[1] if bracket else ""
        # After a bare comma, only a short form of its own shows that a phrase is a conjunct.
        if sibling or conjunct["joint"] != ", ":
            for head in _heads(words, letters, own_words=1):
                yield _Head(head, sibling if words.endswith(head) else "")
        if sibling and is_spelt_by_ending(letters_of(sibling), WORD.findall(words)):
            sibling = ""  # It needs none of the words after it.
        if words.count(" ") >= _LONGEST_CONJUNCT:
            return
        conjunct = _CONJUNCT.match(text, conjunct.end())


def _heads(phrase: str, letters: str, own_words: int) -> Iterator[str]:
    """Yield the runs of words that others may share, after those that a phrase keeps to itself."""
    words = list(WORD.finditer(phrase))
    if own_words and words and words[0][0] in JOINING_WORDS:
        del words[0]
    for first in range(own_words, min(len(words), 3 * own_words + 1)):
        if words[first][0] in JOINING_WORDS or words[first - own_words][0] in JOINING_WORDS:
            return
        if words[first][0][0].lower() not in letters[1:]:
            continue
        for last in reversed(words[first : first + _LONGEST_CONJUNCT]):
            is_last_word = last[0].isalpha() and not phrase.startswith("-", last.end())
            if is_last_word and last[0] not in JOINING_WORDS:
                yield phrase[words[first].start() : last.end()]


def _with_head(site: Site, heads: Iterable[_Head]) -> list[Site]:
    """Append the first head that gives the letters which the site's own words leave over."""
    letters, ending = letters_of(site.short_form), site.context[-80:]
    for head in heads:
        shared = _shared_letters(letters, head)
        if not shared or ending.lower().endswith(head.words[-5:].lower()):
            continue
        own = WORD.findall(_CONJUNCTION.split(ending)[-1])[-len(letters) - 1 :]
        if (
            not own
            or _initials(own).endswith(letters)
            or _initials(ending.split()).endswith(letters)
        ):
            return []
        rest = letters.removesuffix(shared)
        if is_spelt_by_ending(letters, own):
            # `disease-specific (DSS)` spells its letters by chance, which only a sibling can show.
            is_needed = _initials(own).endswith(rest) and head.is_shared_as(shared)
        else:
            last_word = WORD.findall(ending.rpartition(" ")[2])
            is_needed = _initials(own).endswith(rest) or is_spelt_by(rest, last_word)
        if is_needed:
            borrowed = head.words if ending.endswith("-") else f" {head.words}"
            return [site._replace(context=site.context + borrowed, borrowed=len(borrowed))]
    return []


def _shared_letters(letters: str, head: _Head) -> str:
    """Give the last letters that a head supplies: its initials, or those that a sibling shares."""
    words = WORD.findall(head.words.lower())
    initials = _initials(words)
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


def _initials(words: list[str]) -> str:
    return "".join([word[0] for word in words if word not in JOINING_WORDS]).lower()
