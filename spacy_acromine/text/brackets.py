"""Pairs of brackets, found in one pass however deep they nest."""

import re
from collections.abc import Iterator

OPENERS = "([{（［【"
CLOSERS = ")]}）］】"

_BRACKET = re.compile(f"[{re.escape(OPENERS + CLOSERS)}]")
# Most pairs are round and hold no other, and one match takes both of their brackets.
_BRACKET_OR_PAIR = re.compile(
    rf"{_BRACKET.pattern}(?:(?<=\()[^{re.escape(OPENERS + CLOSERS)}]*+\))?"
)
_ROUND_PAIR = re.compile(r"\([^()]*+\)")
# Full-width and plain brackets of one shape close each other, as typists mix them.
_SHAPES = dict(zip(OPENERS + CLOSERS, "([{([[" * 2, strict=True))


def find_brackets(text: str, longest: int) -> Iterator[tuple[int, int]]:
    """Yield the positions of each opening and closing bracket at most `longest` apart."""
    unclosed: dict[str, list[int]] = {"(": [], "[": [], "{": []}
    # A search for one character is several times faster than for any of a set.
    is_all_round = text.isascii() and "[" not in text and "{" not in text
    if is_all_round and len(pairs := list(_ROUND_PAIR.finditer(text))) == text.count("("):
        yield from ((pair.start(), pair.end() - 1) for pair in pairs if len(pair[0]) <= longest + 1)
        return
    for match in _BRACKET_OR_PAIR.finditer(text):
        start, end = match.span()
        if end - start > 1:
            if end - start <= longest + 1:
                yield start, end - 1
        elif text[start] in OPENERS:
            unclosed[_SHAPES[text[start]]].append(start)
        elif (stack := unclosed[_SHAPES[text[start]]]) and start - (
            opening := stack.pop()
        ) <= longest:
            yield opening, start


def after_unclosed_bracket(text: str, start: int, end: int) -> int:
    """Move `start` past the last bracket that is still open at `end`."""
    unclosed = []
    for match in _BRACKET_OR_PAIR.finditer(text, start, end):
        if match[0] in OPENERS:
            unclosed.append(match.end())
        elif unclosed and match[0] in CLOSERS:
            unclosed.pop()
    return unclosed[-1] if unclosed else start


def blank_brackets(text: str) -> str:
    """Overwrite what stands in brackets, so that its commas do not split the text around it."""
    if not _BRACKET.search(text):
        return text
    for opening, closing in list(find_brackets(text, len(text))):
        text = text[: opening + 1] + "_" * (closing - opening - 1) + text[closing:]
    return text


def is_balanced(text: str) -> bool:
    """Say whether every bracket in the text has its partner there."""
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket in OPENERS else -1
        if depth < 0:
            return False
    return depth == 0
