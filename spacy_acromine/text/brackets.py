"""Pairs of brackets, found in one pass however deep they nest."""

import re
from collections.abc import Iterator

OPENERS = "([{（［【"
CLOSERS = ")]}）］】"

_BRACKET = re.compile(f"[{re.escape(OPENERS + CLOSERS)}]")
# Full-width and plain brackets of one shape close each other, as typists mix them.
_SHAPES = dict(zip(OPENERS + CLOSERS, "([{([[" * 2, strict=True))


def find_brackets(text: str, longest: int) -> Iterator[tuple[int, int]]:
    """Yield the positions of each opening and closing bracket at most `longest` apart."""
    unclosed: dict[str, list[int]] = {"(": [], "[": [], "{": []}
    for match in _BRACKET.finditer(text):
        bracket, position = match[0], match.start()
        stack = unclosed[_SHAPES[bracket]]
        if bracket in OPENERS:
            stack.append(position)
        elif stack and position - (opening := stack.pop()) <= longest:
            yield opening, position


def after_unclosed_bracket(text: str, start: int, end: int) -> int:
    """Move `start` past the last bracket that is still open at `end`."""
    unclosed = []
    for match in _BRACKET.finditer(text, start, end):
        if match[0] in OPENERS:
            unclosed.append(match.end())
        elif unclosed:
            unclosed.pop()
    return unclosed[-1] if unclosed else start


def blank_brackets(text: str) -> str:
    """Overwrite what stands in brackets, so that its commas do not split the text around it."""
    if not _BRACKET.search(text):
        return text
    characters = list(text)
    for opening, closing in find_brackets(text, len(text)):
        characters[opening + 1 : closing] = "_" * (closing - opening - 1)
    return "".join(characters)


def is_balanced(text: str) -> bool:
    """Say whether every bracket in the text has its partner there."""
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket in OPENERS else -1
        if depth < 0:
            return False
    return depth == 0
