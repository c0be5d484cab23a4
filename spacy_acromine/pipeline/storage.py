"""Mentions as plain values in `doc.user_data`, which spaCy serialises, copies and shifts.

Each mention is a row under the key of the token in which it starts. Its offsets are relative to
that key, because `Doc.from_docs` and `Span.as_doc` move keys and leave values alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import AcromineError
from ..resolving.mention import Mention
from .offsets import covering_span, text_between

# The token extension that holds `(STORAGE_VERSION, row, ...)`.
STORE = "acromine_mentions"
STORAGE_VERSION = 1
# Splitting a token leaves its key behind, so keys are also sought this far before a span.
_SPLIT_REACH = 40


def user_data(doc: Doc) -> dict[Any, Any]:
    """Give `doc.user_data`, whose keys spaCy's type stubs wrongly limit to strings."""
    return doc.user_data


def extension_keys(doc: Doc, name: str) -> list[tuple[Any, ...]]:
    """Give the keys of `doc.user_data` under which an extension has values."""
    prefix = ("._.", name)
    return [key for key in user_data(doc) if isinstance(key, tuple) and key[:2] == prefix]


def write_mentions(doc: Doc, text: str, mentions: Sequence[Mention]) -> None:
    """Replace the Doc's mentions. `text` is its text."""
    data = user_data(doc)
    for key in extension_keys(doc, STORE):
        del data[key]
    rows: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
    for mention in mentions:
        tokens = doc.char_span(mention.start_char, mention.end_char, alignment_mode="expand")
        origin = mention.start_char if tokens is None else tokens.start_char
        rows[origin].append(_row(mention, origin, text))
    for origin, group in rows.items():
        data["._.", STORE, origin, None] = (STORAGE_VERSION, *group)


def read_mentions(doc: Doc) -> list[Mention]:
    """Give the Doc's mentions in text order."""
    origins = [key[2] for key in extension_keys(doc, STORE)]
    if not origins:
        return []
    text = doc.text
    mentions = _mentions(doc, origins, lambda start, end: text[start:end] if start >= 0 else "")
    # Joining slices of one Doc can bring the same mention in under two keys.
    by_place = {(mention.start_char, mention.end_char): mention for mention in mentions}
    return [by_place[place] for place in sorted(by_place)]


def mentions_at(span: Span) -> Iterator[Mention]:
    """Yield the mentions whose covering tokens are just this span."""
    if not len(span):
        return
    doc, first = span.doc, span[0]
    data = user_data(doc)
    nearby = range(first.idx - _SPLIT_REACH, first.idx + len(first))
    origins = (origin for origin in nearby if ("._.", STORE, origin, None) in data)
    for mention in _mentions(doc, origins, partial(text_between, doc)):
        tokens = covering_span(doc, mention.start_char, mention.end_char)
        if tokens is not None and (tokens.start, tokens.end) == (span.start, span.end):
            yield mention


def _row(mention: Mention, origin: int, text: str) -> tuple[Any, ...]:
    long_start, long_end = mention.long_start_char, mention.long_end_char
    placed = long_start is not None and long_end is not None
    return (
        mention.short_form,
        mention.start_char - origin,
        mention.long_form,
        text[long_start:long_end] if placed else None,
        (long_start or 0) - origin,
        mention.canonical,
        bool(mention.is_definition),
        mention.source,
        float(mention.score),
    )


def _mentions(
    doc: Doc, origins: Iterable[int], text_at: Callable[[int, int], str]
) -> Iterator[Mention]:
    """Read rows, checking each against the text: a slice inherits the rows of its whole Doc."""
    for origin in origins:
        for row in _rows(user_data(doc)["._.", STORE, origin, None]):
            short, offset, long, written, long_offset, canonical, defines, source, score = row
            start, long_start = origin + offset, origin + long_offset
            end, long_end = start + len(short), long_start + len(written or "")
            if text_at(start, end) != short:
                continue
            if not written or text_at(long_start, long_end) != written:
                long_start = long_end = None
                defines = defines and not written
            yield Mention(
                short, start, end, long, long_start, long_end, canonical, defines, source, score
            )


def _rows(value: Sequence[Any]) -> Sequence[Any]:
    if value[0] != STORAGE_VERSION:
        raise AcromineError(
            f"This Doc's acronyms are stored in format version {value[0]}, newer than this "
            f"spacy-acromine reads ({STORAGE_VERSION}). Upgrade spacy-acromine."
        )
    return value[1:]
