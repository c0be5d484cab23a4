"""Rewriting a text so that any stretch of the result can be traced back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

# Stands for an address or for code, which hold no mentions. Unicode's object replacement character.
OPAQUE = "\ufffc"
# Unicode's annotation marks: they open, divide and close a pair that markup declares.
PAIR_OPEN, PAIR_DIVIDE, PAIR_CLOSE = "\ufff9", "\ufffa", "\ufffb"


class Edit(NamedTuple):
    """Put `text` in the place of a stretch."""

    start: int
    end: int
    text: str = ""
    # 1 for markup that opens, as `<i>` does, and -1 for markup that closes.
    nesting: int = 0


class Rewrite:
    """A text with some edits made. Of edits that overlap, the first and then the longest counts."""

    __slots__ = ("_edits", "_ends", "_starts", "text")

    def __init__(self, source: str, edits: Iterable[Edit]) -> None:
        self._edits: list[Edit] = []
        # Where each edit's text stands in the result.
        self._starts: list[int] = []
        self._ends: list[int] = []
        pieces: list[str] = []
        read = written = 0
        for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if edit.start >= read:
                pieces += source[read : edit.start], edit.text
                written += edit.start - read
                self._starts.append(written)
                written += len(edit.text)
                self._ends.append(written)
                self._edits.append(edit)
                read = edit.end
        self.text = "".join(pieces) + source[read:]

    def new_span(self, start: int, end: int) -> tuple[int, int]:
        """Follow a stretch of the source into the result. It takes in edits that it cuts."""
        edits = self._edits
        first = bisect_right(edits, start, key=attrgetter("end"))
        last = bisect_left(edits, end, key=attrgetter("start"))
        if first < len(edits) and edits[first].start <= start:
            new_start = self._starts[first]
        else:
            new_start = start - edits[first - 1].end + self._ends[first - 1] if first else start
        new_end = self._ends[last - 1] + max(0, end - edits[last - 1].end) if last else end
        return new_start, max(new_start, new_end)

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Trace a stretch back. It takes in markup at its edges only to pair up markup inside."""
        edits, starts, ends = self._edits, self._starts, self._ends
        # The edits from `first` up to `last` lie inside the stretch, or overlap it.
        first, last = bisect_right(ends, start), bisect_left(starts, end)
        source_start = start - ends[first - 1] + edits[first - 1].end if first else start
        if first >= last:
            return source_start, source_start + end - start
        source_start = min(source_start, edits[first].start)
        source_end = edits[last - 1].end + max(0, end - ends[last - 1])
        depth = lowest = 0
        for edit in edits[first:last]:
            depth += edit.nesting
            lowest = min(lowest, depth)
        unopened, unclosed = -lowest, depth - lowest
        while (
            unopened and first and (edit := edits[first - 1]).end == source_start and not edit.text
        ):
            source_start, unopened, first = edit.start, unopened - edit.nesting, first - 1
        while (
            unclosed
            and last < len(edits)
            and (edit := edits[last]).start == source_end
            and not edit.text
        ):
            source_end, unclosed, last = edit.end, unclosed + edit.nesting, last + 1
        return source_start, source_end


def blanked(text: str, edits: Iterable[Edit]) -> str:
    """Overwrite what the edits cover, so that nothing is found there and offsets stay."""
    return Rewrite(text, (Edit(start, end, " " * (end - start)) for start, end, *_ in edits)).text
