"""Where sentences start and end in a clean view, where every line end counts."""

import re

from ..lang.language import Language

# Opens with one set of characters, which lets the search skip quickly.
_STOP = re.compile(
    r"[.?!。？！\n\t](?:(?<=[.?!])[\"”’')\]]*\s+|(?<![.?!])\s*"
    r"|(?<=[a-z)]\.)\d[\d,-]{0,12} (?=[A-Z][a-z ]))"  # The citation of `rose.12 The`
)
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")
_PLAIN_STOP = re.compile(r"(?<=[a-z]{6})\. (?=\w)")
_REST_OF_WORD = re.compile(r"(?<=\w)\w+")
_FULL_STOP = re.compile(r"(?:[a-z]{5}|[\d)])[.?!]\s+\Z")
_HEADING = re.compile(r"[A-Z]{4}: \Z")
_OPENING_MARKS = '"“‘'


def sentence_start(text: str, end: int, limit: int, language: Language) -> int:
    """Find the start of the sentence that runs up to `end`, at most `limit` characters back."""
    floor = end - limit if end > limit else 0
    stretch = text[floor:end]
    if stretch.isascii() and stretch.isprintable() and not ("?" in stretch or "!" in stretch):
        # Usually there is no full stop, or the last one is plainly between two sentences.
        last = stretch.rfind(".")
        if last < 0:
            return _next_word(text, floor, end)
        if plain := _PLAIN_STOP.match(text, floor + last, end):
            return plain.end()
    for stop in reversed(list(_STOP.finditer(text, floor, end))):
        if stop.end() < end and _ends_sentence(text, stop, text[stop.end()], language):
            return stop.end()
        # A bracket may open a sentence, but may also follow `Corp.` or a table cell.
        if stop.end() == end and (
            "\n" in stop[0] or _FULL_STOP.search(text, max(0, stop.start() - 5), end)
        ):
            return end
    return _next_word(text, floor, end)


def sentence_end(text: str, start: int, limit: int, language: Language) -> int:
    """Find the stop of the sentence that runs on from `start`, at most `limit` characters on."""
    for stop in _STOP.finditer(text, start, start + limit):
        if _ends_sentence(text, stop, text[stop.end() : stop.end() + 1], language):
            return stop.start()
    return min(start + limit, len(text))


def _next_word(text: str, floor: int, end: int) -> int:
    cut_word = _REST_OF_WORD.match(text, floor, end) if floor else None
    return cut_word.end() if cut_word and cut_word.end() < end else floor


def opens_sentence(text: str, position: int, language: Language) -> bool:
    """Say whether a word at this position would be written with a capital."""
    before = text[max(0, position - 40) : position].rstrip(_OPENING_MARKS)
    position -= min(position, 40) - len(before)
    if not text[max(0, position - 40) : position].strip() or _HEADING.search(before):
        return True
    stops = list(_STOP.finditer(text, max(0, position - 40), position))
    if not stops or stops[-1].end() != position:
        return False
    return _ends_sentence(text, stops[-1], "A", language)


def _ends_sentence(text: str, stop: re.Match[str], following: str, language: Language) -> bool:
    mark = stop[0]
    if "\n" in mark or mark[0] in "\t。？！":
        return True
    before = text[max(0, stop.start() - 12) : stop.start()]
    last_word = before.replace("(", " ").rpartition(" ")[2]
    if mark[0] != ".":
        return not following.islower() or len(last_word) > 1
    if len(last_word) == 1 and last_word.isupper():
        # `S. aureus` goes on; `vitamin D. The` does not.
        return not following.islower()
    return last_word not in language.dotted_words and _INITIALS.fullmatch(last_word) is None
