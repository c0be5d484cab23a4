"""The page of annotated documents: marked paragraphs, links to definitions, and glossaries."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..io.document import Record
from ..lang.words import tidy
from ..resolve.mention import Mention
from ..resolve.resolver import find_unresolved
from ..text.short_forms import short_key
from ..text.view import clean_view
from .pages import write_page

_LONGEST_TITLE = 300
_NOT_IN_ANCHORS = re.compile(r"[^\w.-]+")
# What the page says of a mention without a definition.
_ORIGINS = {"context": "inferred", "glossary": "from your glossary"}


@dataclass
class Mark:
    """A short form as the page shows it. One without a mention is unresolved."""

    start: int
    end: int
    mention: Mention | None = None
    # Its place among the document's mentions, from 1, and that of its definition.
    number: int = 0
    definition: int = 0

    @property
    def is_definition(self) -> bool:
        return self.mention is not None and self.mention.is_definition

    @property
    def origin(self) -> str:
        if self.mention is None:
            return "no long form was found"
        if self.is_definition:
            return "defined here"
        if self.definition:
            return f"defined here, further {'up' if self.definition < self.number else 'down'}"
        return _ORIGINS.get(self.mention.source, "named in the text")


class Run(NamedTuple):
    """A stretch of a paragraph that looks the same throughout."""

    text: str
    mark: Mark | None = None
    in_long_form: bool = False


class Article(NamedTuple):
    """One document, ready for the template."""

    name: str
    ids: list[str]
    title: list[Run] | None
    paragraphs: list[list[Run]]
    # Each sense's definition, or else its first mention, and the number of its mentions.
    glossary: list[tuple[Mark, int]]
    unresolved: list[str]


def make_article(pieces: Sequence[tuple[Record, list[Mention]]]) -> Article:
    """Lay out a document, which is one piece unless records were grouped."""
    paragraphs: list[list[Run]] = []
    marks: list[Mark] = []
    for record, mentions in pieces:
        own = _marks(mentions, find_unresolved(record.text, mentions))
        paragraphs += _paragraphs(record.text, own)
        marks += own
    resolved = [mark for mark in marks if mark.mention]
    _link(resolved)
    runs = (run for paragraph in paragraphs for run in paragraph)
    unresolved = {run.text for run in runs if run.mark and not run.mark.mention}
    has_title = len(paragraphs) > 1 and sum(len(run.text) for run in paragraphs[0]) < _LONGEST_TITLE
    return Article(
        pieces[0][0].group or pieces[0][0].id,
        [record.id for record, _ in pieces],
        paragraphs.pop(0) if has_title else None,
        paragraphs,
        _glossary(resolved),
        sorted(unresolved, key=lambda form: (form.lower(), form)),
    )


def write_documents_page(target: Path, articles: Iterable[Article]) -> None:
    """Write the articles one at a time, each under an anchor made from its name."""
    taken: Counter[str] = Counter()

    def anchor(article: Article) -> str:
        name = f"doc-{_NOT_IN_ANCHORS.sub('-', article.name)}"
        taken[name] += 1
        return name if taken[name] == 1 else f"{name}~{taken[name]}"

    write_page(target, "documents.html", articles=((anchor(each), each) for each in articles))


def _marks(mentions: Iterable[Mention], unresolved: Iterable[tuple[int, int]]) -> list[Mark]:
    """Put marks in order. Of two that overlap, the first is kept."""
    found = [Mark(mention.start_char, mention.end_char, mention) for mention in mentions]
    found += [Mark(start, end) for start, end in unresolved]
    kept: list[Mark] = []
    for mark in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or kept[-1].end <= mark.start:
            kept.append(mark)
    return kept


def _paragraphs(text: str, marks: Sequence[Mark]) -> Iterator[list[Run]]:
    in_long_form = bytearray(len(text))
    for mention in (mark.mention for mark in marks if mark.mention):
        start, end = mention.long_start_char, mention.long_end_char
        if mention.is_definition and start is not None and end is not None:
            in_long_form[start:end] = b"\1" * (end - start)

    def between(start: int, end: int) -> Iterator[Run]:
        while start < end:
            inside = bool(in_long_form[start])
            change = in_long_form.find(not inside, start, end)
            stop = end if change < 0 else change
            yield Run(text[start:stop], in_long_form=inside)
            start = stop

    ends = [mark.end for mark in marks]
    position = 0
    for start, end in _paragraph_spans(text):
        runs: list[Run] = []
        position = max(position, start)
        for mark in marks[bisect_right(ends, position) : bisect_right(ends, end)]:
            runs += [*between(position, mark.start), Run(text[mark.start : mark.end], mark)]
            position = mark.end
        if runs := [*runs, *between(position, end)]:
            yield runs


def _paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    """Cut a text at its real line breaks, which a wrapped line's is not."""
    view = clean_view(text)
    breaks = (view.span(*found.span())[0] for found in re.finditer("\n", view.text))
    for start, end in pairwise([0, *breaks, len(text)]):
        paragraph = text[start:end].rstrip()
        if paragraph:
            yield start + len(paragraph) - len(paragraph.lstrip("\r\n")), start + len(paragraph)


def _sense(mark: Mark) -> tuple[str, str]:
    assert mark.mention is not None
    return short_key(mark.mention.short_form), tidy(mark.mention.canonical).lower()


def _link(marks: Sequence[Mark]) -> None:
    """Number the marks, and point each at the last definition before it, or else the first."""
    for number, mark in enumerate(marks, 1):
        mark.number = number
    definitions = {_sense(mark): mark.number for mark in reversed(marks) if mark.is_definition}
    for mark in marks:
        if mark.is_definition:
            definitions[_sense(mark)] = mark.number
        mark.definition = definitions.get(_sense(mark), 0)


def _glossary(marks: Sequence[Mark]) -> list[tuple[Mark, int]]:
    uses = Counter(map(_sense, marks))
    firsts = {_sense(mark): marks[(mark.definition or mark.number) - 1] for mark in reversed(marks)}
    return [(firsts[sense], uses[sense]) for sense in sorted(uses, key=lambda each: each[0])]
