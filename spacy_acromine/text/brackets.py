"""Pairs of brackets, found in one pass however deep they nest."""

import re
from operator import itemgetter

OPENERS = "([{（［【"
CLOSERS = ")]}）］】"

_BRACKET = re.compile(f"[{re.escape(OPENERS + CLOSERS)}]")
# Most pairs are round and hold no other, and one match takes both of their brackets.
_BRACKET_OR_PAIR = re.compile(
    rf"{_BRACKET.pattern}(?:(?<=\()[^{re.escape(OPENERS + CLOSERS)}]*+\))?"
)
# Full-width and plain brackets of one shape close each other, as typists mix them.
_AS_PLAIN = tuple(zip("（）［］【】", "()[][]", strict=True))


def find_brackets(text: str, longest: int) -> list[tuple[int, int]]:
    """List the pairs of brackets at most `longest` apart, in the order in which they close."""
    if not text.isascii():
        for wide, plain in _AS_PLAIN:
            text = text.replace(wide, plain)
    pairs = _pairs(text, "(", ")", longest)
    if "[" in text or "{" in text:
        pairs += _pairs(text, "[", "]", longest) + _pairs(text, "{", "}", longest)
        pairs.sort(key=itemgetter(1))
    return pairs


def _pairs(text: str, opener: str, closer: str, longest: int) -> list[tuple[int, int]]:
    # A search for one character is many times faster than one for any of a set.
    pairs = []
    unclosed: list[int] = []
    ahead = closing = text.find(opener)
    while (unclosed or ahead >= 0) and (closing := text.find(closer, closing + 1)) >= 0:
        while 0 <= ahead < closing:
            unclosed.append(ahead)
            ahead = text.find(opener, ahead + 1)
        if unclosed and closing - (opening := unclosed.pop()) <= longest:
            pairs.append((opening, closing))
    return pairs


def after_unclosed_bracket(text: str, start: int, end: int) -> int:
    """Move `start` past the last bracket that is still open at `end`."""
    stretch = text[start:end]
    if stretch.isascii() and not ("(" in stretch or "[" in stretch or "{" in stretch):
        return start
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
    for opening, closing in find_brackets(text, len(text)):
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
