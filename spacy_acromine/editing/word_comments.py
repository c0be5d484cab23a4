"""A copy of a Word file with comments on some of its words."""

import re
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from io import BytesIO
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from ..errors import file_error, import_extra
from ..io.atomic import open_binary_output
from ..io.own_files import CHECKED_COPY
from ..io.word import BLOCKS, Piece, block_pieces, read_styles

_AUTHOR = "spacy-acromine"
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NOTES = (f"{_WORD}footnote", f"{_WORD}endnote")
_SIGNS = (f"{_WORD}sym", f"{_WORD}noBreakHyphen")
_CONTROL = re.compile(r"[\x00-\x1f\ufffe\uffff]")


class Comment(NamedTuple):
    """Offsets are those of the text that the Word reader gave."""

    start: int
    end: int
    text: str


def write_comments(source: Path, text: str, comments: Sequence[Comment], target: Path) -> None:
    docx = import_extra("docx", source)
    try:
        document = docx.Document(BytesIO(source.read_bytes()))
    except (KeyError, ValueError) as error:
        cause = "comments cannot be added to this file. Save it as a plain Word Document (.docx)."
        raise file_error(source, cause) from error
    notes = [
        etree.fromstring(relation.target_part.blob, etree.XMLParser(resolve_entities=False))
        for kind in ("/footnotes", "/endnotes")
        for relation in document.part.rels.values()
        if relation.reltype.endswith(kind)
    ]
    styles = read_styles(document.styles.element)
    pieces = [
        piece
        for root in (document.element, *notes)
        for block in block_pieces((each for _, each in etree.iterwalk(root, tag=BLOCKS)), styles)
        for piece in block
    ]
    anchors = _Anchors(document.element.body)
    for comment, ends in zip(comments, _cut_out(pieces, text, comments, anchors), strict=True):
        runs = [docx.text.run.Run(run, document) for run in ends]
        document.add_comment(runs, _CONTROL.sub(" ", comment.text), _AUTHOR, initials="SA")
    content = BytesIO()
    document.save(content)
    with zipfile.ZipFile(content, "a") as package:
        package.comment = CHECKED_COPY
    with open_binary_output(target) as output:
        output.write(content.getvalue())


class _Anchors:
    """Finds the run that bears a comment on a note, a text box or an equation.

    Word or LibreOffice refuses a file that has comments inside these.
    """

    def __init__(self, body: Any) -> None:
        self._body = body
        self._marks = {
            (mark.tag.removesuffix("Reference"), mark.get(f"{_WORD}id")): mark
            for mark in body.iter(f"{_WORD}footnoteReference", f"{_WORD}endnoteReference")
        }

    def of(self, run: Any) -> Any:
        """Give the run itself if it can bear a comment."""
        for holder in reversed(list(run.iterancestors())):
            if holder.tag in _NOTES:
                mark = self._marks.get((holder.tag, holder.get(f"{_WORD}id")))
                return self._body.add_p().add_r() if mark is None else self.of(mark.getparent())
            if holder.tag == f"{_WORD}r":
                return holder
            if "}oMath" in holder.tag:
                holder.addnext(self._body.makeelement(f"{_WORD}r"))
                return holder.getnext()
        return run


def _cut_out(
    pieces: list[Piece], text: str, comments: Sequence[Comment], anchors: _Anchors
) -> Iterator[list[Any]]:
    """Cut the runs where comments start and end, and yield the first and last run of each.

    The reader changes white space, so places are counted in the other characters.
    """
    befores = accumulate((_count(piece.text) for piece in pieces), initial=0)
    shown = [(at, each.run) for at, each in zip(befores, pieces, strict=False) if _is_shown(each)]
    starts = [start for start, _ in shown]
    offsets = sorted({0, *(offset for each in comments for offset in (each.start, each.end))})
    counts = accumulate((_count(text[start:end]) for start, end in pairwise(offsets)), initial=0)
    counted = dict(zip(offsets, counts, strict=True))

    def find(count: int) -> tuple[int, int]:
        index = max(0, bisect_right(starts, count) - 1)
        return index, max(0, count - starts[index])

    ends = [(find(counted[each.start]), find(counted[each.end] - 1)) for each in comments]
    firsts, lasts = defaultdict(set), defaultdict(set)
    for (index, first), (last_index, last) in ends:
        firsts[index].add(first)
        lasts[last_index].add(last)
    runs = {
        index: _cut(shown[index][1], firsts[index], lasts[index])
        for index in {*firsts, *lasts}
        if not any(map(_is_apart, shown[index][1].iterancestors()))
    }
    # Only now, since a note's mark may stand in a run that was cut.
    runs |= {index: [anchors.of(shown[index][1])] for index in {*firsts, *lasts} - runs.keys()}
    for pair in ends:
        yield [runs[index][min(count, len(runs[index]) - 1)] for index, count in pair]


def _is_apart(holder: Any) -> bool:
    return holder.tag in (*_NOTES, f"{_WORD}r") or "}oMath" in holder.tag


def _is_shown(piece: Piece) -> bool:
    return piece.run is not None and bool(piece.text.strip())


def _count(text: str) -> int:
    return len("".join(text.split()))


def _cut(run: Any, firsts: set[int], lasts: set[int]) -> list[Any]:
    """Cut a run before and after some of its characters. Give each character's new run."""
    style = run.findall(f"{_WORD}rPr")
    # What each new run holds: characters of the old one's text, and its other children.
    contents: list[list[Any]] = [[]]
    holders: list[int] = []
    for child in (child for child in run if child not in style):
        for item in (child.text or "") if child.tag == f"{_WORD}t" else [child]:
            is_counted = not item.isspace() if isinstance(item, str) else item.tag in _SIGNS
            if is_counted and len(holders) in firsts and contents[-1]:
                contents.append([])
            contents[-1].append(item)
            if is_counted:
                holders.append(len(contents) - 1)
                contents += [[]] * (len(holders) - 1 in lasts)
    runs = []
    for content in filter(None, contents):
        runs.append(run.makeelement(run.tag, run.attrib))
        runs[-1].extend(map(deepcopy, style))
        for is_text, group in groupby(content, lambda item: isinstance(item, str)):
            items = list(group)
            runs[-1].extend([_text_element(run, "".join(items))] if is_text else items)
        run.addprevious(runs[-1])
    run.getparent().remove(run)
    return [runs[index] for index in holders] or runs


def _text_element(run: Any, text: str) -> Any:
    space = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
    element = run.makeelement(f"{_WORD}t", space)
    element.text = text
    return element
