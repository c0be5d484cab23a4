"""The output formats: what a worker makes of a batch, and how those parts become one file."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..atomic import open_binary_output, output_format
from ..errors import AcromineError, file_error
from ..readers.tables import write_table
from ..resolving.expansion import expand
from ..resolving.mention import Mention
from .annotators import Annotated, Settings

_FIELDS = tuple(field.name for field in fields(Mention))
_values = attrgetter(*_FIELDS)
_encode = json.JSONEncoder(ensure_ascii=False).encode


class Format(NamedTuple):
    render: Callable[[list[Annotated], Settings], Any]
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


def _render_lines(batch: list[Annotated], settings: Settings) -> bytes:
    lines = []
    for document, mentions, _ in batch:
        acronyms = [dict(zip(_FIELDS, _values(mention), strict=True)) for mention in mentions]
        record = {"id": document.id, "text": document.text, "acronyms": acronyms}
        if settings.expand:
            expansion = expand(document.text, mentions, settings.lang, settings.expand)
            record["expanded"] = expansion.text
            record["replacements"] = [each._asdict() for each in expansion.replacements]
        lines.append(_encode(record) + "\n")
    return "".join(lines).encode()


def _write_lines(target: Path, parts: Iterable[bytes]) -> None:
    with open_binary_output(target) as stream:
        for part in parts:
            stream.write(part)


def _render_rows(batch: list[Annotated], settings: Settings) -> Any:
    return [(each.document.id, *_values(mention)) for each in batch for mention in each.mentions]


def _write_rows(target: Path, parts: Iterable[Any]) -> None:
    write_table(target, ("id", *_FIELDS), chain.from_iterable(parts))


# The rest import when they are used: spaCy and Jinja are slow to load.
def _render_docbin(batch: list[Annotated], settings: Settings) -> bytes:
    from .docbin import docbin_part

    return docbin_part(batch, tokens_only=settings.model is None)


def _write_docbin(target: Path, parts: Iterable[bytes]) -> None:
    from .docbin import write_docbin

    write_docbin(target, parts)


def _render_pairs(batch: list[Annotated], settings: Settings) -> Any:
    return [(each.document, each.mentions) for each in batch]


def _write_page(target: Path, parts: Iterable[Any]) -> None:
    from .pages import write_documents_page

    write_documents_page(target, chain.from_iterable(parts))


_FORMATS = {
    "jsonl": Format(_render_lines, _write_lines),
    **dict.fromkeys(("tsv", "csv", "parquet"), Format(_render_rows, _write_rows)),
    "spacy": Format(_render_docbin, _write_docbin, needs_docs=True),
    "html": Format(_render_pairs, _write_page),
}
_ALIASES = {"": "jsonl", "ndjson": "jsonl", "htm": "html"}
