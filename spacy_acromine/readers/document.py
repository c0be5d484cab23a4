"""What readers yield, and the options that steer them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .source import Source

MAX_LENGTH = 10_000_000


class Document(NamedTuple):
    """One text of a corpus. Its title, abstract and paragraphs are joined by newlines."""

    id: str
    text: str


class Record(NamedTuple):
    """A document, or its deletion, with what mining needs to find PubMed's later versions."""

    id: str
    text: str
    # Set by the PubMed XML reader alone: ids repeated in other formats are separate documents.
    pmid: int | None = None
    deleted: bool = False


@dataclass(frozen=True)
class ReadOptions:
    """How to read a corpus. The defaults recognise everything from the files themselves."""

    format: str | None = None
    encoding: str | None = None
    id_field: str | None = None
    text_fields: tuple[str, ...] = ()
    skip_errors: bool = False
    max_length: int = MAX_LENGTH


# Records with the lines on which they start. One with an empty id is named after its file.
Records = Iterator[tuple[int | None, Record]]
Reader = Callable[[Source, ReadOptions], Records]


def join_parts(parts: Iterable[str]) -> str:
    """Make one text of a title, sections and paragraphs, leaving out the empty ones."""
    return "\n".join(filter(None, map(str.strip, parts)))


def too_long(options: ReadOptions, name: str = "") -> str:
    """The cause to give when a document is over the limit."""
    subject = f"document {name[:80]}" if name else "the document"
    return f"{subject} has more than {options.max_length:,} characters. Raise --max-length."
