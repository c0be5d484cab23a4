"""The page of annotated documents: marked paragraphs, links to definitions, and glossaries."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..io.document import Record
from ..lang.language import Language, get_language
from ..lang.words import tidy, with_greek_names
from ..resolve.mention import Mention
from ..resolve.resolver import unresolved_in
from ..text.form import form_of
from ..text.text import Text
from .pages import write_page

_LONGEST_TITLE = 300
_NOT_IN_ANCHORS = re.compile(r"[^\w.-]+")
# What the page says of a mention that no definition gave.
_ORIGINS = {"context": "inferred", "glossary": "from your glossary"}


@dataclass
class Mark:
    """A short form as the page shows it. One without a mention is unresolved."""

    start: int
    end: int
    # What the filter knows its short form by.
    key: str
    mention: Mention | None = None
    # Its place among the document's mentions, from 1, and that of its definition.
    number: int = 0
    definition: int = 0

    @property
    def is_definition(self) -> bool:
        return self.mention is not None and self.mention.is_definition

    @property
    def kind(self) -> str:
        """What sets both its colour and its tip, so that they cannot disagree."""
        if self.mention is None:
            return "unresolved"
        return (
            self.mention.source if self.definition or self.mention.source in _ORIGINS else "context"
        )

    @property
    def origin(self) -> str:
        if self.kind == "unresolved":
            return "no long form was found"
        if self.kind in _ORIGINS:
            return _ORIGINS[self.kind]
        if self.is_definition:
            return "defined here"
        return f"defined here, further {'up' if self.definition < self.number else 'down'}"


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
    # Each unresolved short form, with its key.
    unresolved: list[tuple[str, str]]


def make_article(pieces: Sequence[tuple[Record, list[Mention]]], lang: str = "en") -> Article:
    """Lay out a document, which is one piece unless records were grouped."""
    paragraphs: list[list[Run]] = []
    marks: list[Mark] = []
    for record, mentions in pieces:
        text = Text(record.text, get_language(lang))
        own = _marks(text, mentions)
        paragraphs += _paragraphs(text, own)
        marks += own
    resolved = [mark for mark in marks if mark.mention]
    _link(resolved)
    runs = (run for paragraph in paragraphs for run in paragraph)
    unresolved = {(run.text, run.mark.key) for run in runs if run.mark and not run.mark.mention}
    has_title = len(paragraphs) > 1 and sum(len(run.text) for run in paragraphs[0]) < _LONGEST_TITLE
    return Article(
        pieces[0][0].group or pieces[0][0].id,
        [record.id for record, _ in pieces],
        paragraphs.pop(0) if has_title else None,
        paragraphs,
        _glossary(resolved),
        sorted(unresolved, key=lambda form: form[::-1]),
    )


def write_documents_page(target: Path, articles: Iterable[Article]) -> None:
    """Write the articles one at a time, each under an anchor made from its name."""
    taken: Counter[str] = Counter()

    def anchor(article: Article) -> str:
        name = f"doc-{_NOT_IN_ANCHORS.sub('-', article.name)}"
        taken[name] += 1
        return name if taken[name] == 1 else f"{name}~{taken[name]}"

    write_page(target, "documents.html", articles=((anchor(each), each) for each in articles))


def _marks(text: Text, mentions: Iterable[Mention]) -> list[Mark]:
    """Put marks in order. Of two that overlap, the first is kept."""
    found = [
        Mark(each.start_char, each.end_char, _key(each.short_form, text.language), each)
        for each in mentions
    ]
    taken = {place for mark in found for place in range(mark.start, mark.end)}
    for start, end in (text.span(*span) for span in unresolved_in(text, ())):
        if taken.isdisjoint(range(start, end)):
            found.append(Mark(start, end, _key(text.source[start:end], text.language)))
    kept: list[Mark] = []
    for mark in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or kept[-1].end <= mark.start:
            kept.append(mark)
    return kept


@lru_cache(maxsize=10_000)
def _key(written: str, language: Language) -> str:
    """Give the key of a short form that may hold markup, with Greek letters by their names."""
    return with_greek_names(form_of(form_of(Text(written, language).clean).singular).key)


def _paragraphs(text: Text, marks: Sequence[Mark]) -> Iterator[list[Run]]:
    source = text.source
    in_long_form = bytearray(len(source))
    for mention in (mark.mention for mark in marks if mark.mention):
        start, end = mention.long_start_char, mention.long_end_char
        if mention.is_definition and start is not None and end is not None:
            in_long_form[start:end] = b"\1" * (end - start)

    def between(start: int, end: int) -> Iterator[Run]:
        while start < end:
            inside = bool(in_long_form[start])
            change = in_long_form.find(not inside, start, end)
            stop = end if change < 0 else change
            yield Run(source[start:stop], in_long_form=inside)
            start = stop

    ends = [mark.end for mark in marks]
    position = 0
    for start, end in _paragraph_spans(text):
        runs: list[Run] = []
        position = max(position, start)
        for mark in marks[bisect_right(ends, position) : bisect_right(ends, end)]:
            runs += [*between(position, mark.start), Run(source[mark.start : mark.end], mark)]
            position = mark.end
        if runs := [*runs, *between(position, end)]:
            yield runs


def _paragraph_spans(text: Text) -> Iterator[tuple[int, int]]:
    """Cut a text at its real line breaks, which a wrapped line's is not."""
    breaks = (text.span(*found.span())[0] for found in re.finditer("\n", text.clean))
    for start, end in pairwise([0, *breaks, len(text.source)]):
        paragraph = text.source[start:end].rstrip()
        if paragraph:
            yield start + len(paragraph) - len(paragraph.lstrip("\r\n")), start + len(paragraph)


def _sense(mark: Mark) -> tuple[str, str]:
    assert mark.mention is not None
    return mark.key, tidy(mark.mention.canonical).lower()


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
