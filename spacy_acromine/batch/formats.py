"""The output formats: what a worker makes of a batch, and how those parts become one file."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..editing.expansion import expand
from ..errors import AcromineError, file_error
from ..io.atomic import open_binary_output, output_format
from ..io.document import plain_line_ends, writable_text
from ..io.tables import write_table
from ..resolve.mention import Mention
from .annotators import Annotated, Settings

_FIELDS = tuple(field.name for field in fields(Mention))
_values = attrgetter(*_FIELDS)
# What `plain_line_ends` leaves out. Files that were joined each bring their BOM.
_DROPPED = re.compile(r"\r(?=\n)|(?<![^\r\n])\ufeff+")
_encode = json.JSONEncoder(ensure_ascii=False).encode


# Each document's annotated records.
Batch = list[list[Annotated]]


class Format(NamedTuple):
    render: Callable[[Batch, Settings], Any]
    write: Callable[[Path, Iterable[Any]], None]
    needs_docs: bool = False


def choose_format(target: Path, settings: Settings) -> Format:
    """Find the format that an output's extension names."""
    name = output_format(target)
    chosen = _FORMATS.get(_ALIASES.get(name, name))
    if chosen is None:
        cause = f"annotations cannot be written as {name!r}. Use one of: {', '.join(_FORMATS)}."
        raise file_error(target, cause)
    if settings.expand and chosen is not _FORMATS["jsonl"]:
        raise AcromineError(f"--expand needs JSONL output; {name!r} has no place for the new text.")
    return chosen


def _render_lines(batch: Batch, settings: Settings) -> bytes:
    lines = []
    for record, mentions, _ in chain.from_iterable(batch):
        acronyms = [dict(zip(_FIELDS, _values(mention), strict=True)) for mention in mentions]
        line = {"id": record.id, "text": record.text, "acronyms": acronyms}
        if settings.expand:
            expansion = expand(record.text, mentions, settings.lang, settings.expand)
            line["expanded"] = expansion.text
            line["replacements"] = [each._asdict() for each in expansion.replacements]
        lines.append(_encode(line) + "\n")
    return "".join(lines).encode()


def _write_lines(target: Path, parts: Iterable[bytes]) -> None:
    with open_binary_output(target) as stream:
        for part in parts:
            stream.write(part)


def _render_rows(batch: Batch, settings: Settings) -> Any:
    annotated = chain.from_iterable(batch)
    return [(each.record.id, *_values(mention)) for each in annotated for mention in _placed(each)]


def _placed(annotated: Annotated) -> list[Mention]:
    """A table holds no text, so its offsets count the BOM, CRs and spaces that the user's has."""
    record, mentions, _ = annotated
    if (own := record.verbatim) is None:
        return mentions
    plain = plain_line_ends(own)
    lead = len(plain) - len(plain.lstrip()) - len(record.text) + len(record.text.lstrip())
    dropped = [at for found in _DROPPED.finditer(own) for at in range(*found.span())]
    gaps = [at - earlier for earlier, at in enumerate(dropped)]

    def place(start: int, end: int) -> tuple[int, int]:
        start, end = lead + start, lead + end
        return start + bisect_right(gaps, start), end + bisect_left(gaps, end)

    def placed(mention: Mention) -> Mention:
        start, end = place(mention.start_char, mention.end_char)
        mention = replace(mention, short_form=own[start:end], start_char=start, end_char=end)
        if mention.long_start_char is None or mention.long_end_char is None:
            return mention
        start, end = place(mention.long_start_char, mention.long_end_char)
        borrowed = mention.long_form[mention.long_end_char - mention.long_start_char :]
        long_form = writable_text(own[start:end]) + borrowed
        return replace(mention, long_form=long_form, long_start_char=start, long_end_char=end)

    return list(map(placed, mentions))


def _write_rows(target: Path, parts: Iterable[Any]) -> None:
    write_table(target, ("id", *_FIELDS), chain.from_iterable(parts))


# The rest import when they are used: spaCy and Jinja are slow to load.
def _render_docbin(batch: Batch, settings: Settings) -> bytes:
    from .docbin import docbin_part

    return docbin_part(chain.from_iterable(batch), tokens_only=settings.model is None)


def _write_docbin(target: Path, parts: Iterable[bytes]) -> None:
    from .docbin import write_docbin

    write_docbin(target, parts)


def _render_articles(batch: Batch, settings: Settings) -> Any:
    from ..pages.documents_page import make_article

    return [
        make_article([(each.record, each.mentions) for each in pieces], settings.lang)
        for pieces in batch
    ]


def _write_page(target: Path, parts: Iterable[Any]) -> None:
    from ..pages.documents_page import write_documents_page

    write_documents_page(target, chain.from_iterable(parts))


_FORMATS = {
    "jsonl": Format(_render_lines, _write_lines),
    **dict.fromkeys(("tsv", "csv", "xlsx", "parquet"), Format(_render_rows, _write_rows)),
    "spacy": Format(_render_docbin, _write_docbin, needs_docs=True),
    "html": Format(_render_articles, _write_page),
}
_ALIASES = {"": "jsonl", "ndjson": "jsonl", "htm": "html"}
