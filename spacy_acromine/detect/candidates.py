"""The possible long forms at a site."""

import re
from bisect import bisect_left
from collections.abc import Collection, Mapping

from ..lang.cues import COMPANY_FORMS
from ..lang.words import split_at_words
from ..text.brackets import OPENERS, blank_brackets, is_balanced
from .alignment import Aligner, Link
from .forms import SKIP_FUNCTION, Giver, Taker
from .site import Site

_MOST_WORDS = 24
_MOST_CANDIDATES = 6
# In the alignment's hundredths. Candidates this much worse than the best are not worth scoring.
_BEAM = 300
# Once the first letter has a word, the search ends when skipped words have cost this much.
_PATIENCE = 140
_LOWEST_GAIN_PER_LETTER = -25
_NONE = -100_000
# A bracket that belongs to the words before it, not to those after.
_ASIDE = re.compile(r"\S*?[)\]](?:[\s,;]|\Z)")
_ANY_BRACKET = re.compile(r"[(\[{)\]}]")
_WITH_STOP = tuple(f" {form}" for form in COMPANY_FORMS if form.endswith("."))


class Candidate:
    """A possible long form, `site.context[start:]`, whose first word has the number `first`."""

    __slots__ = ("first", "gain", "is_anchored", "link", "rank", "start")

    def __init__(self, start: int, first: int, rank: int, aligner: Aligner) -> None:
        self.start = start
        self.first = first
        self.rank = rank
        self.gain = aligner.gain
        self.link = aligner.link
        self.is_anchored = aligner.is_anchored


class Context:
    """A site's last words: as many as a long form may have, and at least those from `reach` on.

    `gaps[i]` stands before `words[i]`, and one more gap ends the list.
    """

    __slots__ = (
        "bracketed",
        "gaps",
        "has_brackets",
        "is_complete",
        "offsets",
        "site",
        "taker",
        "words",
        "written",
    )

    def __init__(self, site: Site, taker: Taker, givers: Mapping[str, Giver], reach: int) -> None:
        self.site, self.taker, text = site, taker, site.context
        self._read_words(givers, reach)
        if "'" in text or "’" in text:
            self._part_articles(givers)
        self.has_brackets = _ANY_BRACKET.search(text) is not None
        # A bit for each word that stands in brackets.
        self.bracketed = 0
        if self.has_brackets:
            blanked = blank_brackets(text)
            for index, offset in enumerate(self.offsets):
                if blanked[offset] == "_":
                    self.bracketed |= 1 << index

    def _read_words(self, givers: Mapping[str, Giver], reach: int) -> None:
        text = self.site.context
        parts = split_at_words(text)
        allowed = 3 * len(self.taker.letters) // 2 + 3
        if self.site.layout.is_enclosed:
            # A chemical name has many words, and is not cut short.
            allowed = _MOST_WORDS
        words, offsets = [], []
        index, offset = len(parts) - 1, len(text)
        floor, gap = max(0, index - 2 * _MOST_WORDS), parts[index]
        while index > floor and (allowed > 0 or offset > reach or " " not in gap):
            offset -= len(gap) + len(parts[index - 1])
            giver = givers[parts[index - 1]]
            words.append(giver)
            offsets.append(offset)
            if not (giver.is_function or giver.is_slight):
                allowed -= 1
            index -= 2
            gap = parts[index]
        self.words, self.offsets = words[::-1], offsets[::-1]
        self.written, self.gaps = parts[index + 1 :: 2], parts[index::2]
        # Whether the first word is also the first of the sentence, bracket or list entry.
        self.is_complete = index == 0

    def _part_articles(self, givers: Mapping[str, Giver]) -> None:
        """Make an elided article, as in `l'Agence`, a word apart."""
        for index in range(1, len(self.words)):
            if self.gaps[index] in ("'", "’"):
                article = givers[self.written[index - 1].lower()]
                if article.is_function:
                    self.words[index - 1], self.gaps[index] = article, " "

    def candidates(self, attested: int, known: Collection[int]) -> list[Candidate]:
        """List the likely long forms, shortest first.

        That of `attested` words is among them, and so are those with a `known` start.
        """
        layout = self.site.layout
        is_enclosed = layout.is_enclosed and self.is_complete
        # A bit for the first word of each that is a candidate whatever its letters.
        favoured = 1 if is_enclosed else 0
        if attested:
            favoured |= 1 << (len(self.words) - attested)
        for start in known:
            if start >= self.offsets[0] - len(self.gaps[0]):
                favoured |= 1 << min(bisect_left(self.offsets, start), len(self.words) - 1)
        found = self._aligned(favoured)
        if layout.is_vouched:
            # The author says where the long form starts.
            return [each for each in found if is_enclosed and each.first == 0]
        if len(found) < 2:
            return found
        ranks = sorted([each.rank for each in found], reverse=True)
        floor = max(ranks[0] - _BEAM, ranks[:_MOST_CANDIDATES][-1])
        return [each for each in found if each.rank >= floor or favoured >> each.first & 1]

    def _aligned(self, favoured: int) -> list[Candidate]:
        gaps, letters, aligner = self.gaps, self.taker.letters, Aligner(self.taker)
        lowest_gain = _LOWEST_GAIN_PER_LETTER * len(letters)
        latest_start = len(self.site.context) - max(len(self.site.short_form), 2)
        found = []
        # The best gain of a start inside the compound that is being read, and of any first letter.
        compound_gain = best_gain = _NONE
        for first in range(len(self.words) - 1, -1, -1):
            word = self.words[first]
            cost = SKIP_FUNCTION if self.bracketed >> first & 1 else word.skip_cost
            aligner.take(word, first, cost)
            gain, rank = aligner.gain, _NONE
            if aligner.is_anchored:
                rank = gain
                if gain > best_gain and aligner.link is not None and aligner.link.first == 0:
                    best_gain = gain
            elif (
                gain < best_gain - _PATIENCE
                and compound_gain == _NONE
                and not favoured & (2 << first) - 1
            ):
                break
            else:
                for spelling in word.spellings:
                    if spelling[0] in letters:
                        # It may yet give its initial out of order.
                        rank = gain + cost
            starts_compound = first == 0 or " " in gaps[first] or "\n" in gaps[first]
            if word.is_function and starts_compound and _has_space(gaps[first + 1]):
                if not (aligner.is_anchored and word.may_open and _has_two_initials(aligner.link)):
                    rank = _NONE
            elif aligner.is_anchored and gain > compound_gain:
                compound_gain = gain
            if starts_compound:
                if compound_gain > rank:
                    rank = compound_gain
                compound_gain = _NONE
            if rank > lowest_gain or favoured >> first & 1:
                start = self._balanced_start(first) if self.has_brackets else self.offsets[first]
                if 0 <= start < latest_start:
                    found.append(Candidate(start, first, rank, aligner))
        return found

    def _balanced_start(self, first: int) -> int:
        """Take in the brackets of `[3H]thymidine` or `(+)-catechin`. Inside others, give -1."""
        text, offset = self.site.context, self.offsets[first]
        attached = self.gaps[first].rpartition(" ")[2]
        for start in range(offset - len(attached), offset):
            if text[start] in OPENERS and is_balanced(text[start:]):
                return -1 if _ASIDE.match(text, start) else start
        return offset if is_balanced(text[offset:]) else -1


def _has_two_initials(link: Link | None) -> bool:
    """Say whether the first two words that give letters open the short form: `in vitro`."""
    if link is None or link.following is None:
        return False
    return link.first == 0 and link.following.place == 0


def long_form_end(context: str) -> int:
    """Find where a context's long forms end: before any closing punctuation."""
    if context[-1:].isalnum() or context.endswith(_WITH_STOP):
        return len(context)
    return len(context.rstrip(' \t\r\n"“”«».,;:-'))


def _has_space(gap: str) -> bool:
    return " " in gap or "\n" in gap
