"""What readers yield, and the options that steer them."""

from dataclasses import dataclass
from typing import NamedTuple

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
