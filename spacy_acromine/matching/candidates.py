"""The possible long forms at a site."""

import re
from itertools import accumulate
from typing import NamedTuple

from ..text.brackets import OPENERS, blank_brackets, is_balanced
from ..text.memo import Memo
from ..text.site import Layout, Site
from ..text.words import WORD
from .alignment import Alignment, align
from .forms import Short, Word

_MOST_WORDS = 24
_MOST_CANDIDATES = 6
# Candidates whose alignment is this much worse than the best one are not worth scoring.
_BEAM = 3.0
_ANY_BRACKET = re.compile(r"[(\[{)\]}]")


class Context(NamedTuple):
    """A site's last words. `gaps[i]` stands before `words[i]`, and one more gap ends the list."""

    written: list[str]
    words: list[Word]
    gaps: list[str]
    offsets: list[int]
    bracketed: list[bool]
    # Whether the first word is also the first of the sentence, bracket or list entry.
    complete: bool


class Candidate(NamedTuple):
    """A possible long form: `site.context[start:]`."""

    start: int
    alignment: Alignment


def read_context(site: Site, short: Short, prepared: Memo[str, Word]) -> Context:
    parts = WORD.split(site.context)
    offsets = list(accumulate(map(len, parts)))[:-1:2]
    reach = _MOST_WORDS if site.layout >= Layout.INSIDE else 2 * len(short.letters) + 6
    dropped = max(0, len(offsets) - reach)
    # A chemical name has many words, and should not be cut.
    while dropped and " " not in parts[2 * dropped] and len(offsets) - dropped < _MOST_WORDS:
        dropped -= 1
    written, offsets = parts[2 * dropped + 1 :: 2], offsets[dropped:]
    if _ANY_BRACKET.search(site.context):
        blanked = blank_brackets(site.context)
        bracketed = [blanked[offset] == "_" for offset in offsets]
    else:
        bracketed = [False] * len(offsets)
    words = [prepared[word] for word in written]
    return Context(written, words, parts[2 * dropped :: 2], offsets, bracketed, not dropped)


def list_candidates(site: Site, short: Short, context: Context, attested: int) -> list[Candidate]:
    """List the likely long forms, shortest first. That of `attested` words is among them."""
    words, gaps = context.words, context.gaps
    costs = [
        0.05 if word.function or bracketed else 0.15 if word.slight else 0.5
        for word, bracketed in zip(words, context.bracketed, strict=True)
    ]
    enclosed = site.layout >= Layout.INSIDE and context.complete
    size = len(short.letters)
    kept: list[tuple[float, Candidate]] = []
    in_useful_chunk = False
    for alignment in align(short, words, costs):
        first = alignment.first
        word, starts_chunk = words[first], first == 0 or not _is_glue(gaps[first])
        in_useful_chunk = in_useful_chunk or alignment.anchored
        gives_initial = alignment.anchored and alignment.links[3][0] == 0  # type: ignore[index]
        favoured = (enclosed and first == 0) or len(words) - first == attested
        if favoured or (
            alignment.gain > -0.25 * size
            and (
                gives_initial
                if word.function
                else alignment.anchored
                or (in_useful_chunk and starts_chunk)
                or any(spelling[0] in short.letters for spelling in word.spellings)
            )
        ):
            start = _balanced_start(site.context, context.offsets[first], gaps[first])
            if start is not None and len(site.context) - start > max(len(site.short_form), 2):
                kept.append((alignment.gain + 2 * favoured, Candidate(start, alignment)))
        in_useful_chunk = in_useful_chunk and not starts_chunk
    if len(kept) < 2:
        return [candidate for _, candidate in kept]
    ranked = sorted((gain for gain, _ in kept), reverse=True)
    floor = max(ranked[0] - _BEAM, ranked[:_MOST_CANDIDATES][-1])
    return [candidate for gain, candidate in kept if gain >= floor]


def long_form_end(context: str) -> int:
    """Find where a context's long forms end: before any closing punctuation."""
    if context[-1].isalnum():
        return len(context)
    return len(context.rstrip(' \t\r\n"“”«».,;:-'))


def _is_glue(gap: str) -> bool:
    return " " not in gap and "\n" not in gap


def _balanced_start(context: str, offset: int, gap: str) -> int | None:
    """Take in the brackets of `[3H]thymidine` or `(+)-catechin`; refuse a start inside others."""
    if gap == " " and not _ANY_BRACKET.search(context, offset):
        return offset
    attached = gap.rpartition(" ")[2]
    for place, character in enumerate(attached):
        if character in OPENERS and is_balanced(context[offset - len(attached) + place :]):
            return offset - len(attached) + place
    return offset if is_balanced(context[offset:]) else None
