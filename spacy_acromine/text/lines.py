"""Joining the lines of a wrapped paragraph, while headings and list lines stay apart."""

import re
from collections.abc import Set

from ..lang.cues import (
    ABBREVIATION_HEADINGS,
    GLOSSARY_HEADINGS,
    LIST_CONJUNCTIONS,
    SECTION_HEADINGS,
    any_of,
)
from ..lang.language import Language
from ..lang.words import WORD
from .edits import Edit
from .form import form_of

# Nobody wraps text at a width outside these.
_NARROWEST, _WIDEST = 20, 160
# In a proportional font, full lines differ in their numbers of characters.
_FULL = 0.8
_LONGEST_HEADING = 60

BULLET = r"(?:[-*+•·▪◦‣●○■□–—]|\(?\d{1,3}[.)]|\(?[a-z]\))[ \t]+"
_MARGIN = re.compile(r"[ \t]*(?:>(?: |\Z)[ \t]*)*")
# Markdown's headings, rules, table rows, abbreviations and link targets fill whole lines.
_WHOLE_LINE = re.compile(r"#{1,6} |[-=_*~^|: ]{3,}\Z|\||\*?\[[^\]]+\]: |.* \| |\ufffc\Z")
_LIST_ITEM = re.compile(BULLET)
_HEADING = re.compile(
    rf"(?:<\w+>|[\W\d])*+(?:{any_of(SECTION_HEADINGS)}|(?:\w+ ){{0,3}}"
    rf"(?P<list>{any_of(ABBREVIATION_HEADINGS + GLOSSARY_HEADINGS)})"
    rf"(?: \w+){{0,4}})(?:</\w+>|\W)*+\Z",
    re.IGNORECASE,
)
_ENTRY = re.compile(r"\S{1,30}?(?:(?<!,) \S{1,6}?)?(?::\S{0,4} | [-–—=] (?![\d.])|\t)|\S{1,18}  ")
_SHORT_FORM_FIRST = re.compile(r"[*_]*[^\s(\[]{1,8}?[A-Z]\S{0,8} (?!\()|[A-Z]\d\S{0,4} (?!\()")
_SHORT_FORM_LAST = re.compile(r"[,:–—-] \S+[A-Z]\S*\Z")
_LABEL = re.compile(r" \(\w+[A-Z]\w*\)\Z")
_LAST_ENTRY = re.compile(r"; (\S{2,18}?)(?:[,:]| =) ([^;,:.]{3,})\Z")
_BRACKET_GOES_ON = re.compile(r"\((?!\w+\) [A-Z][a-z])|\[(?:\d|[A-Z]{2})|[)\],;]")
_SENTENCE_END = re.compile(r"(?:[a-z]{6}|[\d)\]])[.?!]\n|[a-z]{4}[.?!]\n[A-Z]")
# In HTML and LaTeX, the end of a line is only a space.
_SOURCE_CODE = re.compile(r"</(?:p|div|li|td|h\d)>|\\(?:begin|(?:sub)*section)\{")
_START_OF_NAME = re.compile(r"(?:^The|\b[a-z]+)(?: [A-Z][\w-]+){1,5}\Z")
_REST_OF_NAME = re.compile(r"(?P<words>(?:[A-Z][\w-]+ (?:[a-z]{2,3} )?){1,5})\((?P<short>[A-Z]+)")
_BROKEN_WORD = re.compile(r"[^\W\d_]{2,30}(?=-\Z)")
_WORD = re.compile(r"[^\W\d_]+")
_WORD_OR_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


def join_wrapped_lines(text: str, language: Language) -> list[Edit]:
    """Replace each line end that only the width of a page has caused."""
    lines, joining = text.split("\n"), language.joining_words
    if (
        len(lines) == 2
        and len(lines[1]) > _WIDEST
        and lines[1][0].isupper()
        and not _is_unfinished(f" {lines[0]}", joining)
    ):
        return []  # A title and an abstract.
    is_source = ("</" in text or "\\" in text) and _SOURCE_CODE.search(text) is not None
    hyphens = _Hyphens(text, language)
    edits = []
    # `opening` is the line that the ones since have been joined to.
    line = opening = ""
    end = position = 0
    is_in_list = False
    for index, written in enumerate(lines):
        margin = _MARGIN.match(written)
        start = position + (margin.end() if margin else 0)
        following = written[start - position :].rstrip()
        if line and following.startswith(": "):  # Markdown's list of definitions.
            edits.append(Edit(end, start + 2, "\t"))
        elif (
            line
            and following
            and not _stand_apart(opening, line, following, joining, is_indented=start > position)
            and not _ends_list(line, following, language)
            and not (is_in_list and _are_two_entries(line, following, joining))
            and (
                is_source
                or _runs_on(line, following, joining)
                or _is_full(lines, index - 1, following, joining)
            )
        ):
            dropped, joint = hyphens.joint(line, following)
            edits.append(Edit(end - dropped, start, joint))
        else:
            if heading := len(following) < _LONGEST_HEADING and _HEADING.match(following):
                is_in_list = heading["list"] is not None
            elif line.endswith("."):
                is_in_list = False
            opening = following
            if ">" in text[position:start]:
                edits.append(Edit(position, start))
        line, end = following, start + len(following)
        position += len(written) + 1
    return edits


def _ends_list(line: str, following: str, language: Language) -> bool:
    """Say whether a heading follows a list's last entry, whose letters need none of its words."""
    entry = following[0].isupper() and ";" not in following and _LAST_ENTRY.search(line[-_WIDEST:])
    if (
        not entry
        or not form_of(entry[1]).is_acronym
        or _is_unfinished(line, language.joining_words)
    ):
        return False
    form, own, more = form_of(entry[1]), WORD.findall(entry[2]), WORD.findall(following)
    is_cut = any(form.is_spelt_by(own + more[:count], language) for count in range(1, 6))
    return form.is_spelt_by(own, language) or not (is_cut or entry[2].istitle())


def _are_two_entries(line: str, following: str, joining: Set[str]) -> bool:
    """Under a list's heading, a line that starts with a short form or is one starts afresh."""
    first, _, rest = following.partition(" ")
    starts_entry = form_of(first).is_abbreviated or (len(first) < 5 and rest[:1] == first[0])
    is_short_form = " " not in line and form_of(line).is_abbreviated
    return (starts_entry or is_short_form) and not _is_unfinished(line, joining)


def _stand_apart(
    opening: str, line: str, following: str, joining: Set[str], *, is_indented: bool
) -> bool:
    """Say whether the shapes of two lines show a heading, a list or a table."""
    if _WHOLE_LINE.match(line, 0, _WIDEST) or _WHOLE_LINE.match(following, 0, _WIDEST):
        return True
    if _SENTENCE_END.search(f"{line[-7:]}\n{following[0]}") and not _is_unfinished(line, joining):
        return True
    if _is_heading(following) and following[-1] not in ".,)" and not _is_unfinished(line, joining):
        return True
    if _LIST_ITEM.match(following) and not _is_unfinished(line, joining):
        return True
    if "\t" in following or ("\t" in line and not is_indented):
        return True
    if line is opening and _is_heading(line) and not _is_unfinished(line, joining):
        return True
    if _ENTRY.match(following) and _ENTRY.match(opening) and not _is_unfinished(line, joining):
        return line is opening or not following[0].islower()
    if _SHORT_FORM_FIRST.match(following) and _SHORT_FORM_FIRST.match(line):
        return line is opening and not _is_unfinished(line, joining)
    if following[0].isupper() and all(_LABEL.search(each[-20:]) for each in (line, following)):
        return line is opening
    return line is opening and all(
        _SHORT_FORM_LAST.search(each[-24:]) for each in (line, following)
    )


def _is_heading(line: str) -> bool:
    return len(line) < _LONGEST_HEADING and not line[0].islower() and bool(_HEADING.match(line))


def _is_unfinished(line: str, joining: Set[str]) -> bool:
    return (
        line[-1] in "(-/"
        or line[-12:].rpartition(" ")[2] in joining
        or line.count("(") > line.count(")")
    )


def _runs_on(line: str, following: str, joining: Set[str]) -> bool:
    """Say whether the words on either side show that a sentence goes on."""
    if following[0].islower():
        # A lone letter before a line too long to be wrapped is a footnote's mark.
        first = following.partition(" ")[0]
        return len(following) <= _WIDEST or (first.islower() and len(first) > 1)
    if _BRACKET_GOES_ON.match(following):
        return line[-1] not in ".?!:"
    return len(line) <= _WIDEST and (
        line[-1] == "," or _is_unfinished(line, joining) or _cuts_name(line, following)
    )


def _cuts_name(line: str, following: str) -> bool:
    """Recognise `the World Health` before `Organization (WHO)` by the initials."""
    name = _REST_OF_NAME.match(following)
    if name is None or not _START_OF_NAME.search(line):
        return False
    own = "".join(filter(str.isupper, name["words"]))
    initials = "".join(filter(str.isupper, line)) + own
    return len(name["short"]) > len(own) and initials.endswith(name["short"])


def _is_full(lines: list[str], index: int, following: str, joining: Set[str]) -> bool:
    """Say whether the next word would not have fitted on a line, to judge by its neighbours."""
    length = len(lines[index])
    before = len(lines[index - 1]) if index else 0
    width = max(length, len(lines[index + 1]), before if before <= _WIDEST else 0)
    next_word = following.partition(" ")[0]
    if not _NARROWEST <= width <= _WIDEST:
        return False
    if next_word.istitle() and next_word.lower() in joining and len(next_word) > 1:
        return False
    is_title = not before and (lines[index].istitle() or lines[index].isupper())
    return length + 1 + len(next_word) > width * (1 if is_title else _FULL)


class _Hyphens:
    """Tells the hyphen of `reso-nance` at a line end from that of `drug-resistant`."""

    def __init__(self, text: str, language: Language) -> None:
        self._text = text
        self._language = language
        self._own_words: set[str] | None = None

    def joint(self, line: str, following: str) -> tuple[int, str]:
        """Give the number of characters that a line loses, and what joins it to the next."""
        if (
            line[-1] != "-"
            or not line[-2:-1].strip("- ")
            or following.partition(" ")[0] in (*LIST_CONJUNCTIONS, "to")
        ):
            return 0, " "
        left, right = _BROKEN_WORD.search(line[-31:]), _WORD.match(following)
        if not (
            left and right and (left[0] + right[0])[1:].islower() | (left[0] + right[0]).isupper()
        ):
            return 0, ""
        return int(self._is_one_word(left[0].lower(), right[0].lower(), left[0].isupper())), ""

    def _is_one_word(self, left: str, right: str, is_shouted: bool) -> bool:
        if self._own_words is None:
            self._own_words = set(_WORD_OR_COMPOUND.findall(self._text.lower()))
        if f"{left}-{right}" in self._own_words:
            return False
        known = self._language.vocabulary
        if left + right in self._own_words or (left + right in known and len(left + right) > 4):
            return True
        # A hyphen that is kept between two real words does no harm.
        return not is_shouted and not any(len(half) > 3 and half in known for half in (left, right))
