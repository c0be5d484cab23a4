"""Aligning a short form's letters with the words before it, for every first word at once."""

from .forms import Giver, Taker

# These gains, in hundredths, only choose among alignments; the network judges the chosen one.
# A letter that is a word's initial, starts a part of it, follows the last letter, or lies further.
_INITIAL = 100
_JOINT = 80
_ADJACENT = 60
_INNER = 40
# A word that gives an inner letter and not its initial.
_HEADLESS = -45
_FUNCTION_WORD = -30
# A letter whose case says that it starts a word, and does; taken off if it does not.
_CASE = 15
_UNMATCHED = -70
# How much worse than skipping the first word it may be to take the first initial from it, or
# any other letter.
_OPENING_TOLERANCE = 150
_TOLERANCE = 1
_IMPOSSIBLE = -100_000


class Link:
    """The run of a short form's letters, from `first` to before `end`, that one word gives.

    The first stands at `place` in the spelling, and each other at its next place after that.
    """

    __slots__ = ("end", "first", "following", "place", "spelling", "word")

    def __init__(
        self, word: int, spelling: str, place: int, first: int, end: int, following: "Link | None"
    ) -> None:
        self.word = word
        self.spelling = spelling
        self.place = place
        self.first = first
        self.end = end
        # The link of the next word that gives any letter.
        self.following = following


class Aligner:
    """Takes words from right to left, and holds the best alignment of those taken so far."""

    __slots__ = ("_gains", "_links", "_skipped", "_taker", "gain", "is_anchored", "link")

    def __init__(self, taker: Taker) -> None:
        size = len(taker.letters)
        self._taker = taker
        # The cost of skipping all words so far. The gains are kept less this, so that a word
        # that gives nothing changes none of them.
        self._skipped = 0
        # For each k, the best gain and the first link of the letters from k on.
        self._gains = [_UNMATCHED * (size - letter) for letter in range(size + 1)]
        self._links: list[Link | None] = [None] * (size + 1)
        self.gain = self._gains[0]
        self.link: Link | None = None
        # Whether the word taken last gives a letter.
        self.is_anchored = False

    def take(self, giver: Giver, word: int, skip_cost: int) -> None:
        """Put the word of this number before the others."""
        if self._taker.wanted.isdisjoint(giver.offers):
            self.is_anchored = False
        else:
            self._offer(giver, word, skip_cost)
        if not self.is_anchored:
            self.gain, self.link = self._gains[0] - self._skipped - skip_cost, self._links[0]
        self._skipped += skip_cost

    def _offer(self, giver: Giver, word: int, skip_cost: int) -> None:
        letters, starts = self._taker.letters, self._taker.starts
        gains, links = self._gains, self._links
        size, joints, offers = len(letters), giver.joints, giver.offers
        best_gain, best = _IMPOSSIBLE, None
        # A run reads the gains of later letters only, which this word has not changed yet.
        for first, letter in enumerate(letters):
            if letter not in offers:
                continue
            for spelling in giver.spellings:
                if letter == spelling[0]:
                    place = 0
                    gain = _INITIAL + _CASE * starts[first] + _FUNCTION_WORD * giver.is_function
                elif giver.is_compound and letter in spelling:
                    place = spelling.find(letter)
                    gain = (_JOINT if place in joints else _INNER) + _HEADLESS
                else:
                    continue
                last, end = place, first + 1
                while True:
                    total = gain + gains[end] + skip_cost
                    is_best = total + _UNMATCHED * first > best_gain
                    if is_best or total > gains[first]:
                        link = Link(word, spelling, place, first, end, links[end])
                        if is_best:
                            best_gain, best = total + _UNMATCHED * first, link
                        if total > gains[first]:
                            gains[first], links[first] = total, link
                    following = spelling.find(letters[end], last + 1) if end < size else -1
                    if following < 0:
                        break
                    if following in joints:
                        gain += _JOINT
                    else:
                        gain += _ADJACENT if following == last + 1 else _INNER
                        gain -= _CASE * starts[end]
                    last, end = following, end + 1
        for first in range(size - 1, -1, -1):
            if gains[first + 1] + _UNMATCHED > gains[first]:
                gains[first], links[first] = gains[first + 1] + _UNMATCHED, links[first + 1]
        opens = best is not None and best.first == 0 and best.place == 0
        self.is_anchored = best_gain > gains[0] - (_OPENING_TOLERANCE if opens else _TOLERANCE)
        self.gain, self.link = best_gain - self._skipped - skip_cost, best
