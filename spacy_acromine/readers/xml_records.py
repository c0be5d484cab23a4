"""Safe, streaming XML: the elements with given names, one small tree at a time.

lxml's pull parser does the parsing. It cannot go on after a fault, and its `recover` mode drops
text without a word. So it is fed a record at a time, and started afresh after a broken one.
"""

import re
from collections import deque
from collections.abc import Collection, Iterator
from functools import cache
from html.entities import html5
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AcromineError
from .source import Source, open_source

Element = Any  # lxml ships no type information.

_ROOT = "acromine-file"
_PROLOG = re.compile(
    r"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))|<\?xml\s[^<>]*>|<!DOCTYPE[^\[<>]*+(?:\[.*?\]\s*)?>"
)


class _Piece(NamedTuple):
    """A stretch of the file, from what looks like a record's start tag to the next."""

    line: int
    tag: str
    markup: str


class _BrokenError(Exception):
    """Has the cause and the line."""


def read_xml(
    path: Path, tags: Collection[str], *, encoding: str | None = None
) -> Iterator[tuple[int, Element]]:
    """Yield the first line and the tree of each outermost element that is named in `tags`."""
    with open_source(path, encoding=encoding) as source:
        yield from xml_records(source, tags)


def xml_records(source: Source, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Like `read_xml`, for a source that is open already."""
    if source.head.strip() and not source.head.lstrip().startswith("<"):
        raise source.error(f"this is not XML: it starts with {source.head.lstrip()[:30]!r}.", 1)
    pieces = _pieces(source, tags)
    again: deque[_Piece] = deque()
    parser = _Parser(tags, "")
    unfinished = ""  # The tag of a broken record whose end has not been passed yet.
    while piece := again.popleft() if again else next(pieces, None):
        if unfinished and piece.tag not in (unfinished, _ROOT):
            unfinished = "" if f"</{unfinished}>" in piece.markup else unfinished
        elif piece.tag != _ROOT or parser.has_input:
            unfinished = ""
            try:
                yield from parser.feed(piece)
                if parser.size > source.record_limit:
                    raise source.oversize_error(parser.held[0].line)
            except _BrokenError as error:
                source.reject(*error.args)
                first, *later = parser.held
                unfinished = "" if f"</{first.tag}>" in first.markup else first.tag
                again.extendleft(reversed(later))
                parser = _Parser(tags, parser.envelope())


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _pieces(source: Source, tags: Collection[str]) -> Iterator[_Piece]:
    start = re.compile(rf"<((?:[\w.-]+:)?(?:{'|'.join(map(re.escape, tags))}))[\s/>]")
    line, tag, rest, size = 1, "", "", 0
    parts: list[str] = []
    try:
        for chunk in source.chunks():
            text, position = rest + chunk, 0
            for found in start.finditer(text):
                markup = "".join([*parts, text[position : found.start()]])
                yield _Piece(line, tag, markup)
                line += markup.count("\n")
                tag, position, parts, size = found[1], found.start(), [], 0
            # The chunk may end inside a start tag.
            cut = max(position + 1 if tag and not parts else position, len(text) - 200)
            parts.append(text[position:cut])
            rest = text[cut:]
            size += cut - position
            if size > source.record_limit:
                parts, rest = [], ""
                raise source.oversize_error(line)
    except AcromineError:
        yield _Piece(line, tag, "".join([*parts, rest]))  # It may hold a whole record.
        raise
    markup = "".join([*parts, rest])
    yield _Piece(line, tag, markup)
    yield _Piece(line + markup.count("\n"), _ROOT, f"</{_ROOT}>")


class _Parser:
    """A pull parser inside a root of our own, so that appended downloads are one document."""

    def __init__(self, tags: Collection[str], envelope: str) -> None:
        from lxml import etree

        self._parser = etree.XMLPullParser(
            ("start", "end"), tag=[f"{{*}}{tag}" for tag in tags], resolve_entities="internal",
            no_network=True, huge_tree=True, remove_comments=True, remove_pis=True,
        )  # fmt: skip
        self._parser.feed(_opening() + envelope.encode())
        self._line = 1
        self._record: Element = None
        self._parents: list[Element] = []
        self.has_input = False
        # What was fed since a record started, and its length.
        self.held: list[_Piece] = []
        self.size = 0

    def feed(self, piece: _Piece) -> Iterator[tuple[int, Element]]:
        """Yield the records that end in this piece."""
        from lxml import etree

        self.has_input = True
        if self._record is None:
            self.held, self.size = [], 0
        self.held.append(piece)
        self.size += len(piece.markup)
        fault = None
        try:
            self._parser.feed(_without_prolog(piece.markup).encode())
            if piece.tag == _ROOT:
                self._parser.close()
            elif piece.markup.rfind("&") > piece.markup.rfind(";") and "<![" not in piece.markup:
                # After a bare "&" the parser would wait for a semicolon, however far off.
                self._parser.feed(b"<?wake ;?>")
        except etree.XMLSyntaxError as error:
            fault = error
        for event, element in self._parser.read_events():
            if self._record is None:
                self._record, self._parents = element, list(element.iterancestors())
            elif element is self._record:
                yield self.held[0].line, element
                self._record, self.held = None, [piece]
                self._forget(element)
            elif event == "start" and element.tag == self._record.tag:
                cause = f"not well-formed XML: <{self.held[0].tag}> is never closed."
                raise _BrokenError(cause, self.held[0].line)
        if fault and piece.tag == _ROOT:
            cause = "the XML ends before its elements are closed. Is it truncated?"
            raise _BrokenError(cause, self.held[0].line)
        if fault:
            raise _BrokenError(_cause(fault.msg), piece.line + fault.lineno - self._line)
        self._line += piece.markup.count("\n")

    def envelope(self) -> str:
        """The start tags of the elements that stood around the last record."""
        tags = []
        for parent in reversed(self._parents[:-1]):
            name = ":".join(filter(None, (parent.prefix, local_name(parent))))
            spaces = (f' xmlns:{prefix}="{uri}"' for prefix, uri in parent.nsmap.items() if prefix)
            tags.append(f"<{name}{''.join(spaces)}>")
        return "".join(tags)

    def _forget(self, record: Element) -> None:
        for element in (record, *self._parents[:-1]):
            while element.getprevious() is not None:
                del element.getparent()[0]


@cache
def _opening() -> bytes:
    """What publishers' DTDs define: the standard named characters, and two namespaces."""
    entities = "".join(
        f'<!ENTITY {name[:-1]} "{"".join(f"&#38;#{ord(each)};" for each in characters)}">'
        for name, characters in html5.items()
        if name.endswith(";") and name not in ("amp;", "lt;", "gt;", "quot;", "apos;")
    )
    return (
        f'<!DOCTYPE {_ROOT} [{entities}]><{_ROOT} xmlns:mml="http://www.w3.org/1998/Math/MathML" '
        'xmlns:xlink="http://www.w3.org/1999/xlink">'
    ).encode()


def _without_prolog(markup: str) -> str:
    """Without the file's own DOCTYPE, nothing can be fetched and no custom entity is defined."""
    if "<?xml" not in markup and "<!DOCTYPE" not in markup:
        return markup
    return _PROLOG.sub(lambda found: found[1] or "\n" * found[0].count("\n"), markup)


def _cause(message: str) -> str:
    """Word the parser's complaint without its line numbers, which count from elsewhere."""
    detail = re.sub(r",? line \d+(, column \d+)?", "", message).strip()
    if entity := re.match(r"Entity '(.*)' not defined", detail):
        return f"the custom entity &{entity[1]}; is not expanded. Replace it with its text."
    return f"not well-formed XML: {detail}."
