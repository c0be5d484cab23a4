"""Where the sentence before a bracket starts."""

import re

_STOP = re.compile(r"[.?!][\"”’')\]]*\s+|[。？！\n]\s*")
_LAST_WORD = re.compile(r"[^\s(\[]*\Z")
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]|vs|sp+|subsp|var|al|St|Dr|Mt|No|Inc|Co|Ltd")
# A line shorter than this ended because its writer ended it, as a heading does.
_SHORTEST_WRAPPED_LINE = 45


def sentence_start(text: str, end: int, limit: int) -> int:
    """Find the start of the sentence that runs up to `end`, at most `limit` characters back."""
    floor = max(0, end - limit)
    for stop in reversed(list(_STOP.finditer(text, floor, end))):
        if stop.end() < end and _ends_sentence(text, stop):
            return stop.end()
        if stop.end() == end and stop[0].count("\n") > 1:
            return end
    if floor and not text[floor - 1].isspace():
        space = text.find(" ", floor, end)
        return space + 1 if space >= 0 else floor
    return floor


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    mark, following = stop[0], text[stop.end()]
    if mark.count("\n") > 1 or mark[0] in "。？！":
        return True
    before = text[max(0, stop.start() - 12) : stop.start()]
    last_word = match[0] if (match := _LAST_WORD.search(before)) else ""
    if mark[0] == "\n":
        return following.isupper() and not _is_wrapped(text, stop.start())
    if mark[0] != "." or "\n" in mark:
        return not following.islower() or len(last_word) > 1
    if len(last_word) == 1 and last_word.isupper():
        # `S. aureus` goes on; `vitamin D. The` does not.
        return not following.islower()
    return _ABBREVIATION.fullmatch(last_word) is None


def _is_wrapped(text: str, line_end: int) -> bool:
    """Tell a line break inside a paragraph, as PDFs have, from the end of a title or heading."""
    before = text[max(0, line_end - 130) : line_end].rstrip("\r")
    line = before.rpartition("\n")[2]
    following = text[line_end + 1 : line_end + 131].partition("\n")[0]
    if line.endswith((" ", "-", ",", " the", " of", " and", " for")):
        return True
    return _SHORTEST_WRAPPED_LINE <= len(line) < 130 and len(following) < 130
