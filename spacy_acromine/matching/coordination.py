"""Sites whose long forms are coordinated, and may share their last words."""

import re
from itertools import pairwise

from ..language.cues import CONJUNCTIONS, LIST_CONJUNCTIONS, any_of
from ..language.words import WORD, squash
from ..text.brackets import after_unclosed_bracket
from ..text.sentences import sentence_start
from ..text.short_forms import looks_abbreviated, may_be_short_form, singular
from .site import Layout, Site

_CONJUNCTION = re.compile(rf",? {any_of(CONJUNCTIONS)} |, ")
_SHORT_FORMS = re.compile(
    rf"((?:[^\s,]{{2,12}}, )*[^\s,]{{2,12}},? {any_of(LIST_CONJUNCTIONS)} [^\s,]{{2,12}})"
    r"(?:,? resp[\w.]*)?|((?:[^\s,]{2,12}, )+[^\s,]{2,12}),? resp[\w.]*"
)
_BETWEEN_SITES = re.compile(rf"[)\]](?:{_CONJUNCTION.pattern})(?:[\w-]+ ){{0,4}}[\w-]+ ?[(\[]")
_FOLLOWING_WORDS = re.compile(r"[)\]] ((?:[\w-]+ ){0,3}[\w-]+)")
_GAP = re.compile(r"[ -]+")
_REACH = 220


def split_coordination(text: str, opening: int, closing: int) -> list[Site]:
    """Give each short form of `a and b (A and B, respectively)` its own site."""
    listing = _SHORT_FORMS.fullmatch(text, opening + 1, closing)
    if listing is None:
        return []
    short_forms = _CONJUNCTION.split(listing[1] or listing[2])
    if not all(looks_abbreviated(form) and may_be_short_form(form) for form in short_forms):
        return []
    floor = after_unclosed_bracket(text, sentence_start(text, opening, _REACH), opening)
    joints = list(_CONJUNCTION.finditer(text, floor, opening))[1 - len(short_forms) :]
    if len(joints) < len(short_forms) - 1:
        return []
    starts = [floor, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), opening]
    sites, position = [], opening
    for short_form, start, end in zip(short_forms, starts, ends, strict=True):
        position = text.index(short_form, position)
        sites.append(
            Site(short_form, position, text[start:end].rstrip(), start, Layout.WITH_TAIL, 1)
        )
        position += len(short_form)
    return _borrow(sites[:-1], _endings(sites[-1].context), sites[-1]) + sites[-1:]


def complete_ellipses(text: str, sites: list[Site]) -> list[Site]:
    """Complete pairs such as `scanning (SEM) and transmission (TEM) electron microscopy`."""
    chains: list[list[int]] = []
    for index, (left, right) in enumerate(pairwise(sites)):
        if (
            left.short_form[-1] == right.short_form[-1]
            and left.layout is right.layout is Layout.BEFORE
            and _BETWEEN_SITES.fullmatch(text, left.end, right.start)
        ):
            if not chains or chains[-1][1] != index + 1:
                chains.append([index, 0])
            chains[-1][1] = index + 2
    for first, end in chains:
        sites[first:end] = _complete_chain(text, sites[first:end])
    return sites


def _complete_chain(text: str, chain: list[Site]) -> list[Site]:
    last = chain[-1]
    own_words = text[chain[-2].end : last.context_start + len(last.context)]
    sharing = _borrow(chain[:-1], _endings(_CONJUNCTION.split(own_words)[-1]), last)
    if sharing != chain[:-1]:
        return [*sharing, last]
    following = _FOLLOWING_WORDS.match(text, last.end)
    words = following[1].split() if following else []
    return _borrow(chain, [" ".join(words[:count]) for count in range(len(words), 0, -1)], last)


def _endings(phrase: str) -> list[str]:
    """List the endings that other conjuncts may share, longest first."""
    return [phrase[gap.end() :] for gap in list(_GAP.finditer(phrase))[-4:]]


def _borrow(sites: list[Site], heads: list[str], model: Site) -> list[Site]:
    """Append the first head whose initials end every short form, if some context lacks them."""
    for head in heads:
        initials = "".join(word[0] for word in WORD.findall(head)).lower()
        letters = [squash(singular(site.short_form)) for site in [*sites, model]]
        if initials and all(form.endswith(initials) and form != initials for form in letters):
            if all(_spells_own_ending(site, initials) for site in sites):
                break
            return [_with_head(site, head) for site in sites]
    return sites


def _with_head(site: Site, head: str) -> Site:
    ending = head if site.context.endswith("-") else f" {head}"
    return site._replace(context=site.context + ending, borrowed=len(ending))


def _spells_own_ending(site: Site, initials: str) -> bool:
    """Say whether a context needs no head, as in `dopamine (DA) antagonists`."""
    words = [word.lower() for word in WORD.findall(site.context)[-len(initials) - 1 :]]
    if len(words) > len(initials) and "".join(word[0] for word in words[1:]) == initials:
        return True
    return len(initials) == 1 and bool(words) and initials in words[-1][1:]
