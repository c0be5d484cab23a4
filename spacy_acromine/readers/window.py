"""A sliding view of a long text, for formats whose records ignore line ends."""

from .source import Source, take


class Window:
    """The part of a source that is in memory. Text before `position` has been dealt with."""

    def __init__(self, source: Source) -> None:
        self.text = ""
        self.position = 0
        self._chunks = source.chunks()
        self._dropped = 0
        self._line = 1
        self._counted = 0

    @property
    def line(self) -> int:
        """The line on which `position` stands."""
        self._line += self.text.count("\n", self._counted, self.position)
        self._counted = self.position
        return self._line

    @property
    def offset(self) -> int:
        """The number of characters in the file before `position`."""
        return self._dropped + self.position

    @property
    def pending(self) -> int:
        """The number of characters in memory from `position` on."""
        return len(self.text) - self.position

    def extend(self) -> bool:
        """Drop the text before `position` and read more. Returns False at the file's end."""
        # Doubling keeps the work linear in the size of a long record.
        more, self._chunks = take(self._chunks, max(1, self.pending), "")
        if not more:
            return False
        self._line, self._dropped = self.line, self.offset
        self.text = self.text[self.position :] + more
        self.position = self._counted = 0
        return True
