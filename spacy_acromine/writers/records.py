"""Annotated documents as JSON Lines, and their mentions as the rows of a table."""

import json
from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from ..resolving.expansion import expand
from ..resolving.mention import Mention
from .annotator import Annotated

_FIELDS = tuple(field.name for field in fields(Mention))
_values = attrgetter(*_FIELDS)
_encode = json.JSONEncoder(ensure_ascii=False).encode

COLUMNS = ("id", *_FIELDS)


def json_lines(batch: Iterable[Annotated], expand_lang: str | None) -> bytes:
    """Give a line a document. With a language to expand in, add the expanded text."""
    lines = []
    for document, mentions, _ in batch:
        acronyms = [dict(zip(_FIELDS, _values(mention), strict=True)) for mention in mentions]
        record = {"id": document.id, "text": document.text, "acronyms": acronyms}
        if expand_lang is not None:
            expansion = expand(document.text, mentions, expand_lang)
            record["expanded"] = expansion.text
            record["replacements"] = [each._asdict() for each in expansion.replacements]
        lines.append(_encode(record) + "\n")
    return "".join(lines).encode()


def table_rows(batch: Iterable[Annotated]) -> list[tuple[Any, ...]]:
    return [(each.document.id, *_values(mention)) for each in batch for mention in each.mentions]
