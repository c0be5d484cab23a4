"""The parts of a manuscript, each of which has its own customs for short forms."""

import re
from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from .view import View

# ASCII's file separator. It stands between the inputs of one manuscript, and ends any section.
NEXT_FILE = "\x1c"


class Part(Enum):
    # The title, the abstract and any summary, which are read without the rest.
    FRONT = auto()
    BODY = auto()
    # Figure legends and tables, which are too.
    LEGEND = auto()
    ABBREVIATIONS = auto()
    # References and statements, whose capitals are journals, funders and people.
    BACK = auto()


class Paragraph(NamedTuple):
    start: int
    part: Part
    is_heading: bool


_PART_NAMES = {
    Part.FRONT: "abstract|synopsis|(?:author|lay) summary|highlights|significance|key ?words",
    Part.LEGEND: "figures?(?: and tables| legends?| captions?)?|tables|legends"
    "|supporting information|supplementary (?:materials?|information|data|figures)",
    Part.ABBREVIATIONS: "(?:list of )?(?:abbreviations|acronyms)(?: and \\w+| used)?|glossary",
    Part.BACK: "references|bibliography|literature cited|acknowledge?ments?|funding|citation"
    "|authors?['’s]* contributions?|competing interests?|conflicts? of interests?|affiliations",
}
_NUMBER = r"(?:[\dIVX]+(?:\.\d+)*\.? )?"
# A name is a heading, or runs into its paragraph: `Funding. This work ...`.
_NAMED = {
    part: re.compile(rf"{_NUMBER}(?:{names})(?:[.:—]|\Z)", re.IGNORECASE)
    for part, names in _PART_NAMES.items()
}
_OPENS_BODY = re.compile(rf"{_NUMBER}(?:introduction|background|main(?: text)?)\Z", re.IGNORECASE)
_ABSTRACT_LABEL = re.compile(
    r"(?:background|objectives?|aims?|purpose|methods?|results|conclusions?)[.:]?\Z", re.IGNORECASE
)
_LEGEND = re.compile(
    r"(?:Supplementary )?(?:Fig(?:ure|\.)?|Table) S?\d+ ?[.:|—]|\([A-Za-z]\) [A-Z]"
)
# Some formats drop a legend's label, and leave it among the paragraphs.
_IN_LEGEND = re.compile(
    r"[.:;] \(?[AB]\)? [A-Z][a-z]|[.:;] \([AaBb]\)|Scale bars?\b|\b[Aa]rrow(?:head)?s?\b"
    r"|\b[xyXY][- ]axis\b|\b[Ee]rror bars\b|\bshaded\b|\bThe graphs? (?:show|depict)"
)
_LATEX_PART = re.compile(
    r"\\(begin|end)\{(abstract|figure|table|thebibliography|acknowledge?ments?)\*?\}"
)
_LATEX_PARTS = {"abstract": Part.FRONT, "figure": Part.LEGEND, "table": Part.LEGEND}
_HEADING_MARK = re.compile(
    r"(?:#|\\(?:title|part|chapter|(?:sub)*section|paragraph)\*?(?:\[[^\]]*\])?\{)[^\w\n]*\Z"
)
# Not the stop of `(Triticum aestivum L.)`, with which a title may end.
_SENTENCE_END = re.compile(r"""(?:(?<!\b[A-Z])\.|\.(?!\))|[!?,;:])["”’)\] ]*\Z""")
_BULLET = re.compile(r"(?:^ *[-*+•]|\\item) +[\W_]*\Z", re.MULTILINE)
_LONGEST_HEADING = 200
# No abstract, with its title, authors and summary, runs on for longer.
_LONGEST_FRONT = 7000


class Parts:
    """A text's paragraphs, by their offsets in its clean view."""

    def __init__(self, text: str, view: View) -> None:
        lines = list(re.finditer(r"\S.*", view.text))
        starts = [view.span(line.start(), line.start() + 1)[0] for line in lines]
        body = _body_start(text, [line[0] for line in lines], starts)
        self._paragraphs = []
        section = Part.FRONT if body else Part.BODY
        environment: Part | None = None
        for line, previous, start in zip(lines, [0, *starts], starts, strict=False):
            for edge in _LATEX_PART.finditer(text, previous, start):
                environment = _LATEX_PARTS.get(edge[2], Part.BACK) if edge[1] == "begin" else None
            if text.find(NEXT_FILE, previous, start) >= 0:
                section, environment = Part.BODY, None
            lead = text[max(0, start - 100) : start]
            is_heading = bool(_HEADING_MARK.search(lead)) or (
                line is not lines[-1] and _has_heading_shape(line[0]) and not _BULLET.search(lead)
            )
            named = next((part for part, name in _NAMED.items() if name.match(line[0])), None)
            if start == body:
                section = Part.BODY
            elif named and is_heading:
                section = named
            elif is_heading and start > body and _ends_at(section, line[0], lead):
                section = Part.BODY
            is_legend = "\t" in line[0] or _LEGEND.match(line[0]) or _IN_LEGEND.search(line[0])
            own = Part.LEGEND if is_legend and section is Part.BODY else section
            part = environment or named or own
            self._paragraphs.append(Paragraph(line.start(), part, is_heading))
        self._starts = [line.start() for line in lines]

    def paragraph(self, offset: int) -> Paragraph:
        index = max(0, bisect_right(self._starts, offset) - 1)
        return self._paragraphs[index] if self._paragraphs else Paragraph(0, Part.BODY, False)


def _has_heading_shape(line: str) -> bool:
    return (
        len(line) < _LONGEST_HEADING
        and "\t" not in line
        and not line[0].islower()
        and not _SENTENCE_END.search(line, max(0, len(line) - 10))
        and (line[0].isalnum() or line[0] in "#*")
    )


def _body_start(text: str, lines: list[str], starts: list[int]) -> int:
    """Find where the text goes on after its abstract, or give 0 if only headings can tell."""
    early = [each for each in zip(starts, lines, strict=True) if each[0] < _LONGEST_FRONT]
    # A structured abstract has a `Background` of its own.
    openings = [start for start, line in early if _OPENS_BODY.match(line)]
    is_repeated = len(openings) > 1 and any("onclusion" in line[:12] for _, line in early)
    if openings and (opening := openings[is_repeated]) > starts[0]:
        return opening
    has_title = len(text) > _LONGEST_FRONT and len(early) > 2 and _has_heading_shape(lines[0])
    is_named = any(_NAMED[Part.FRONT].match(line) for _, line in early)
    return starts[2] if has_title and not is_named and not _has_heading_shape(lines[1]) else 0


def _ends_at(section: Part, heading: str, lead: str) -> bool:
    """Say whether a heading ends a section. Legends, entries and references look like headings."""
    if _HEADING_MARK.search(lead):
        return True
    return section is Part.FRONT and not _ABSTRACT_LABEL.match(heading)
