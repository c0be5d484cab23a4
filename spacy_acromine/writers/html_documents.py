"""The page of annotated documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..language.words import tidy
from ..readers.document import Document
from ..resolving.mention import Mention, Source
from ..text.short_forms import short_key
from .html import write_page

_SOURCES: dict[Source, str] = {
    "dictionary": "defined here, a known pair",
    "letters": "defined here, found by its letters",
    "context": "inferred from the context",
    "glossary": "from your glossary",
}


class _Piece(NamedTuple):
    text: str
    mention: Mention | None = None
    in_long_form: bool = False


def write_documents_page(
    target: Path, documents: Iterable[tuple[Document, Sequence[Mention]]]
) -> None:
    """Write documents with their mentions marked and a glossary for each, one at a time."""
    sections = (
        (document.id, _pieces(document.text, mentions), _glossary(mentions))
        for document, mentions in documents
    )
    write_page(target, "documents.html", documents=sections, sources=_SOURCES)


def _pieces(text: str, mentions: Sequence[Mention]) -> Iterator[_Piece]:
    """Cut a text into mentions and what lies between. Of two that overlap, the first is marked."""
    in_long_form = bytearray(len(text))
    for mention in mentions:
        start, end = mention.long_start_char, mention.long_end_char
        if mention.is_definition and start is not None and end is not None:
            in_long_form[start:end] = b"\1" * (end - start)

    def between(start: int, end: int) -> Iterator[_Piece]:
        while start < end:
            inside = bool(in_long_form[start])
            change = in_long_form.find(not inside, start, end)
            stop = end if change < 0 else change
            yield _Piece(text[start:stop], in_long_form=inside)
            start = stop

    position = 0
    for mention in sorted(mentions, key=lambda each: (each.start_char, -each.end_char)):
        if mention.start_char >= position:
            yield from between(position, mention.start_char)
            position = mention.end_char
            yield _Piece(text[mention.start_char : position], mention)
    yield from between(position, len(text))


def _glossary(mentions: Sequence[Mention]) -> list[tuple[Mention, int]]:
    """Give the first mention of each sense and the number of its mentions, by short form."""
    firsts: dict[tuple[str, str, Source], Mention] = {}
    counts: Counter[tuple[str, str, Source]] = Counter()
    for mention in mentions:
        sense = short_key(mention.short_form), tidy(mention.canonical).lower(), mention.source
        firsts.setdefault(sense, mention)
        counts[sense] += 1
    return [(firsts[sense], counts[sense]) for sense in sorted(firsts, key=lambda each: each[0])]
