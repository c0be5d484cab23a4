"""The pieces of a bracket's content, any of which may be a short or a long form."""

import re

from .brackets import blank_brackets

QUOTES = "\"'“”‘’«»„‹›*`"
EDGES = QUOTES + " \t\r\n\xa0\u2009\u202f"
_SEPARATOR = re.compile(r"[;，；]\s*|[,:]\s+|\s=\s+(?=[^\W\d])|=(?=[a-z]{3})")
_CUE = re.compile(
    r"""(?:(?:[Hh]ere(?:in)?(?:after)?|henceforth|also|or|the|i\.e\.|aka|collectively|now
    |abbreviated|abbr\.|referred\ to|known|called|termed|named|designated|denoted|as|for\ short
    |in\ short|short\ for|for|encoding|ci-après|dénommée?|le|la|en\ adelante|el|herefter
    |im\ Folgenden|kurz)[,:]?\s+)+""",
    re.VERBOSE,
)
_UNBROKEN = re.compile(r"\w[\w ./+-]*\w")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)|<(\w+)>([^<>]+)</\2>")


def split_pieces(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Split a bracket's content at its commas and semicolons, less cues, quotes and markup."""
    content = text[start:end]
    if content.isalnum() or (_UNBROKEN.fullmatch(content) and not _CUE.match(content)):
        return [(start, end)]
    if link := _LINK.fullmatch(content):
        first, last = link.span(1 if link[1] else 3)
        return [(start + first, start + last)]
    cue = _CUE.match(content, len(content) - len(content.lstrip(EDGES)))
    edges = [cue.end() if cue else 0]
    if _SEPARATOR.search(content):
        for separator in _SEPARATOR.finditer(blank_brackets(content), edges[0]):
            edges += separator.span()
    edges.append(len(content))
    pieces: list[tuple[int, int]] = []
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        if pieces and (cue := _CUE.match(content, first, last)):
            first = cue.end()
        pieces.append(_trim(text, start + first, start + last))
    return pieces


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    stripped = text[start:end].lstrip(EDGES)
    start = end - len(stripped)
    return start, start + len(stripped.rstrip(EDGES + ","))
