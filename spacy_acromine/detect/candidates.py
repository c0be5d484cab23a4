"""The possible long forms at a site."""

import re
from bisect import bisect_left
from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from ..lang.words import split_at_words
from ..memo import Memo
from ..text.brackets import OPENERS, blank_brackets, is_balanced
from .alignment import Alignment, Link, align
from .forms import Short, Word
from .site import Site

_MOST_WORDS = 24
_MOST_CANDIDATES = 6
# Candidates whose alignment is this much worse than the best one are not worth scoring.
_BEAM = 3.0
# Once the first letter has a word, the search ends when skipped words have cost this much.
_PATIENCE = 1.4
# What it costs to skip a function word or one in brackets, a number or lone letter, and any other.
_SKIP_FUNCTION = 0.05
_SKIP_SLIGHT = 0.15
_SKIP_CONTENT = 0.5
_LOWEST_GAIN_PER_LETTER = -0.25
_NONE = float("-inf")
# A bracket that belongs to the words before it, not to those after.
_ASIDE = re.compile(r"\S*?[)\]](?:[\s,;]|\Z)")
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


def read_context(site: Site, short: Short, prepared: Memo[str, Word], reach: int) -> Context:
    """Split off as many words as a long form may have, and at least those from `reach` on."""
    parts = split_at_words(site.context)
    # A chemical name has many words, and is not cut short.
    allowed = _MOST_WORDS if site.layout.is_enclosed else 3 * len(short.letters) // 2 + 3
    words = []
    fewest = site.context.count(" ", reach) + site.context.count("-", reach) + 1
    for index in range(len(parts) - 2, max(0, len(parts) - 2 * _MOST_WORDS - 1), -2):
        words.append(word := prepared[parts[index]])
        allowed -= not (word.function or word.slight)
        if allowed <= 0 and len(words) >= fewest and " " in parts[index - 1]:
            break
    words.reverse()
    dropped = len(parts) // 2 - len(words)
    offsets = list(accumulate(map(len, parts)))[2 * dropped : -1 : 2]
    written, gaps = parts[2 * dropped + 1 :: 2], parts[2 * dropped :: 2]
    if "'" in gaps or "’" in gaps:
        # An elided article, as in `l'Agence`, is a word apart.
        for index in range(1, len(words)):
            if gaps[index] in ("'", "’") and prepared[written[index - 1].lower()].function:
                words[index - 1], gaps[index] = prepared[written[index - 1].lower()], " "
    if _ANY_BRACKET.search(site.context):
        blanked = blank_brackets(site.context)
        bracketed = [blanked[offset] == "_" for offset in offsets]
    else:
        bracketed = [False] * len(offsets)
    return Context(written, words, gaps, offsets, bracketed, not dropped)


def list_candidates(
    site: Site, short: Short, context: Context, attested: int, known: Collection[int]
) -> list[Candidate]:
    """List the likely long forms, shortest first.

    That of `attested` words is among them, and so are those with a `known` start.
    """
    words, gaps, letters = context.words, context.gaps, short.letters
    costs = [
        _SKIP_FUNCTION
        if word.function or bracketed
        else _SKIP_SLIGHT
        if word.slight
        else _SKIP_CONTENT
        for word, bracketed in zip(words, context.bracketed, strict=True)
    ]
    enclosed = site.layout.is_enclosed and context.complete
    lowest_gain = _LOWEST_GAIN_PER_LETTER * len(letters)
    ranked = []
    favoured = {len(words) - attested, *[bisect_left(context.offsets, each) for each in known]}
    if enclosed:
        favoured.add(0)
    furthest = min(favoured)
    # The best gain of a start inside the compound that is being read, and of any first letter.
    compound_gain = best_gain = _NONE
    for alignment in align(short, words, costs):
        first, gain, link = alignment.first, alignment.gain, alignment.links
        anchored = alignment.anchored
        is_hopeless = not anchored and gain < best_gain - _PATIENCE and compound_gain == _NONE
        if is_hopeless and first < furthest:
            break
        if anchored and link and link.letter == 0:
            best_gain = max(best_gain, gain)
        word, starts_compound = words[first], first == 0 or has_space(gaps[first])
        if word.function and starts_compound and has_space(gaps[first + 1]):
            rank = gain if word.may_open and anchored and _gives_two_initials(link) else _NONE
        elif anchored:
            rank = gain
            compound_gain = max(compound_gain, gain)
        elif any([spelling[0] in letters for spelling in word.spellings]):
            # It may yet give its initial out of order.
            rank = gain + costs[first]
        else:
            rank = _NONE
        if starts_compound:
            rank, compound_gain = max(rank, compound_gain), _NONE
        if rank > lowest_gain or first in favoured:
            start = _balanced_start(site.context, context.offsets[first], gaps[first])
            if start is not None and len(site.context) - start > max(len(site.short_form), 2):
                ranked.append((rank, Candidate(start, alignment)))
    if site.layout.is_vouched:
        # The author says where the long form starts.
        return [each for _, each in ranked if enclosed and each.alignment.first == 0]
    floor = _NONE
    if len(ranked) > 1:
        ranks = sorted([rank for rank, _ in ranked], reverse=True)
        floor = max(ranks[0] - _BEAM, ranks[:_MOST_CANDIDATES][-1])
    return [each for rank, each in ranked if rank >= floor or each.alignment.first in favoured]


def _gives_two_initials(link: Link | None) -> bool:
    """Say whether the first two words that give letters open the short form: `in vitro`."""
    following = link and link.following
    return bool(link and following and link.letter == 0 and following.places[0] == 0)


def long_form_end(context: str) -> int:
    """Find where a context's long forms end: before any closing punctuation."""
    if context[-1:].isalnum():
        return len(context)
    return len(context.rstrip(' \t\r\n"“”«».,;:-'))


def has_space(gap: str) -> bool:
    return " " in gap or "\n" in gap


def _balanced_start(context: str, offset: int, gap: str) -> int | None:
    """Take in the brackets of `[3H]thymidine` or `(+)-catechin`; refuse a start inside others."""
    if gap == " " and not _ANY_BRACKET.search(context, offset):
        return offset
    attached = gap.rpartition(" ")[2]
    for place, character in enumerate(attached):
        start = offset - len(attached) + place
        if character in OPENERS and is_balanced(context[start:]):
            return None if _ASIDE.match(context, start) else start
    return offset if is_balanced(context[offset:]) else None
