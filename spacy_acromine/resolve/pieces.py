"""A document that comes in pieces: putting it together, and sharing its results out again."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..lang.language import Language
from ..text.sentences import opens_sentence
from .mention import Mention

# Neighbours that share fewer characters than this do so by chance.
_SHORTEST_OVERLAP = 8
_GOES_ON = re.compile(r"[a-zß-ÿ(\[]")
_CLINGS = re.compile(r"[)\],;:.]")
_ENDS_WITH_STOP = re.compile(r"[.?!:][\"”’)\]]*\Z")
_PLAIN_END = re.compile(r"(?:(?<=[a-z]{5})|(?<=[\d)\]]))\.")
_INNER_STOP = re.compile(r"[a-z]{3}[.?!]\s+[A-Z]")


class Place(NamedTuple):
    """A stretch of one of a document's pieces."""

    piece: int
    start_char: int
    end_char: int


class Piece(NamedTuple):
    """The results for one piece, in its own offsets."""

    mentions: list[Mention]
    unresolved: list[tuple[int, int]]
    # Where each long form that is not in this piece stands, by its mention's `start_char`.
    elsewhere: dict[int, Place]


class Whole:
    """The text that a document's pieces were most likely cut from."""

    def __init__(self, pieces: Sequence[str], language: Language) -> None:
        # Pieces of one length were cut by counting characters, perhaps inside a word.
        is_counted = len(pieces) > 2 and len(set(map(len, pieces[:-1]))) == 1
        self._starts: list[int] = []
        self._ends: list[int] = []
        parts = []
        end = 0
        for previous, piece in pairwise(["", *pieces]):
            if shared := _overlap(previous, piece):
                parts.append(piece[shared:])
            else:
                parts.append(
                    _joint(previous, piece, is_counted, language) + piece if end else piece
                )
            end += len(parts[-1])
            self._starts.append(end - len(piece))
            self._ends.append(end)
        self.text = "".join(parts)

    def share_out(self, mentions: list[Mention], unresolved: list[tuple[int, int]]) -> list[Piece]:
        """Give each piece the results that lie wholly within it."""
        if len(self._starts) == 1:
            return [Piece(mentions, unresolved, {})]
        pieces = [Piece([], [], {}) for _ in self._starts]
        for mention in mentions:
            for index in self._holders(mention.start_char, mention.end_char):
                self._give(mention, pieces[index], index)
        for start, end in unresolved:
            for index in self._holders(start, end):
                shift = self._starts[index]
                pieces[index].unresolved.append((start - shift, end - shift))
        return pieces

    def _holders(self, start: int, end: int) -> range:
        return range(bisect_left(self._ends, end), bisect_right(self._starts, start))

    def _give(self, mention: Mention, piece: Piece, index: int) -> None:
        shift = self._starts[index]
        long_start, long_end = mention.long_start_char, mention.long_end_char
        if long_start is not None and long_end is not None:
            if shift <= long_start and long_end <= self._ends[index]:
                long_start, long_end = long_start - shift, long_end - shift
            else:
                piece.elsewhere[mention.start_char - shift] = self._place(long_start, long_end)
                long_start = long_end = None
        piece.mentions.append(
            replace(
                mention,
                start_char=mention.start_char - shift,
                end_char=mention.end_char - shift,
                long_start_char=long_start,
                long_end_char=long_end,
            )
        )

    def _place(self, start: int, end: int) -> Place:
        """Find the first piece that holds a stretch, or, if it was cut, the piece with its end."""
        index = bisect_left(self._ends, end)
        shift = self._starts[index]
        return Place(index, max(0, start - shift), max(0, end - shift))


def _overlap(previous: str, piece: str) -> int:
    """Give the length of the longest end of `previous` that opens `piece`."""
    if len(piece) < _SHORTEST_OVERLAP:
        return 0
    opening = piece[:_SHORTEST_OVERLAP]
    # Never all of `previous`, which is then a heading that its section's first words repeat.
    start = previous.find(opening, max(1, len(previous) - len(piece)))
    while start >= 0 and not piece.startswith(previous[start:]):
        start = previous.find(opening, start + 1)
    return len(previous) - start if start >= 0 else 0


def _joint(previous: str, piece: str, is_counted: bool, language: Language) -> str:
    """Guess what a splitter dropped between two pieces: nothing, a space or a line break."""
    if not (previous and piece):
        return "\n"
    if _PLAIN_END.match(previous, len(previous) - 1) and piece[0].isupper():
        return "\n"
    if previous[-1].isspace() or piece[0].isspace() or previous[-1] in "([" or _CLINGS.match(piece):
        return ""
    has_stop = _ENDS_WITH_STOP.search(previous, max(0, len(previous) - 4))
    if is_counted and not (has_stop and piece[0].isupper()):
        return ""
    if _GOES_ON.match(piece):
        return " "
    if has_stop:
        # A sentence splitter may cut after `St.` or `et al.`
        tail = f"{previous[-20:]} "
        return (
            " " if tail.endswith(". ") and not opens_sentence(tail, len(tail), language) else "\n"
        )
    # A heading or a list's entry holds no full stop; a chunk of running text does.
    return " " if _INNER_STOP.search(previous) else "\n"
