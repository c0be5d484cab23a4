"""What readers yield, and the options that steer them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

MAX_LENGTH = 10_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")
_BRACKETED = re.compile(r"^[(\[]([^()\[\]]*(?:\([^()]*\)[^()\[\]]*)*)[)\]]$")


class Document(NamedTuple):
    """One text of a corpus. Its title, abstract and paragraphs are joined by newlines."""

    id: str
    text: str


class Record(NamedTuple):
    """A document, or its deletion, with what is needed to settle versions and to group pieces."""

    id: str
    text: str
    # Records with one key are versions of one document. Only PubMed XML has keys, its PMIDs.
    key: int | None = None
    deleted: bool = False
    version: int = 1
    # The value of the field to group by, if there is one and the record fills it.
    group: str | None = None
    # The user's own copy of the text, where that has other line ends, a BOM or spaces around it.
    verbatim: str | None = None


class Row(NamedTuple):
    """A row's first line (in Parquet, its number) and its cells by normalised column name.

    A cell that the row lacks, as a JSON object or a short line may, is absent from `cells`.
    """

    line: int
    cells: dict[str, Any]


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


def join_parts(parts: Iterable[str]) -> str:
    """Make one text of a title, sections and paragraphs, leaving out the empty ones."""
    return "\n".join(filter(None, map(str.strip, parts)))


def choose_title(titles: Iterable[str]) -> str:
    """The first title that is one. PubMed puts a placeholder where it has no translation."""
    given = list(filter(None, titles))
    real = (title for title in given if title.strip("[]. ").lower() != "not available")
    return next(real, given[0] if given else "")


def abbreviation_entry(short_form: str, long_form: str) -> str:
    """One entry for `abbreviation_line`, without the punctuation that its source put around it."""
    forms = (short_form.rstrip(" ,:="), long_form.strip(" ,;:=."))
    return ", ".join(_BRACKETED.sub(r"\1", form) for form in forms)


def abbreviation_line(entries: Iterable[str]) -> str:
    """A list of abbreviations as an author would print it; "" if there are none."""
    listed = "; ".join(entries)
    return listed and f"Abbreviations: {listed}"


def plain_line_ends(text: str) -> str:
    """Give "\\n" for each kind of line end, and drop the BOM of a file, or of files joined."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return re.sub("(?m)^\ufeff+", "", text) if "\ufeff" in text else text


def writable_text(text: str) -> str:
    """Replace what JSON can spell but UTF-8 or SQLite cannot hold. Offsets stay the same."""
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)).replace("\0", " ")


def too_long(options: ReadOptions, name: str = "") -> str:
    """The cause to give when a document is over the limit."""
    subject = f"document {name[:80]}" if name else "the document"
    return f"{subject} has more than {options.max_length:,} characters. Raise --max-length."
