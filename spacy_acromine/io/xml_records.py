"""Safe, streaming XML: the elements with given names, one small tree at a time.

lxml's pull parser does the parsing. It cannot go on after a fault, and its `recover` mode drops
text without a word. So it is fed a record at a time, and started afresh after a broken one.
"""

import itertools
import re
from collections import deque
from collections.abc import Collection, Iterator
from html.entities import html5
from pathlib import Path
from typing import Any, NamedTuple

from .source import Source, open_source

Element = Any  # lxml ships no type information.

_ROOT = "acromine-file"
# NLM's DTDs declare these, so files may leave them out.
_ROOT_START = (
    f'<{_ROOT} xmlns:mml="http://www.w3.org/1998/Math/MathML" '
    'xmlns:xlink="http://www.w3.org/1999/xlink">'
)
_NEEDS_DTD = re.compile(
    r"(?s)<(?:!\[CDATA\[.*?(?:\]\]>|\Z)|(\?xml\s[^<>]*>|!DOCTYPE[^\[<>]*+(?:\[.*?\]\s*)?>))|&(\w+;)"
)
_NAMED_CHARACTER = re.compile(r"&(?!#|amp;|lt;|gt;|quot;|apos;)")


class _Piece(NamedTuple):
    """A stretch of the file. Pieces are cut before records' start tags and after their end tags."""

    line: int
    markup: str
    # The tags at its two ends, if any. They may stand in a comment, which only the parser knows.
    opens: str
    closes: str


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
    broken = ""  # The tag of a broken record whose end is still to come.
    while piece := again.popleft() if again else next(pieces, None):
        if broken and piece.opens != broken:
            broken = "" if piece.closes == broken else broken
            continue
        broken = ""
        try:
            yield from parser.feed(piece)
        except _BrokenError as error:
            source.reject(*error.args)
            # The parser may notice a fault some records later.
            held = list(itertools.dropwhile(lambda each: not each.opens, parser.held))
            if held and held[0].closes != held[0].opens:
                broken = held[0].opens
            again.extendleft(reversed(held[1:]))
            parser = _Parser(tags, parser.envelope())
        if parser.size > source.record_limit:
            raise source.oversize_error(parser.held[0].line)


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _pieces(source: Source, tags: Collection[str]) -> Iterator[_Piece]:
    name = rf"((?:[\w.-]+:)?(?:{'|'.join(map(re.escape, tags))}))"
    edge = re.compile(rf"<(?:{name}[\s/>]|/{name}\s*>)")
    line, opens, rest, size = 1, "", "", 0
    parts: list[str] = []
    for chunk in source.chunks():
        text = rest + chunk
        taken = searched = 0
        for found in edge.finditer(text):
            cut = found.start() if found[1] else found.end()
            markup = "".join([*parts, text[taken:cut]])
            yield _Piece(line, markup, opens, found[2] or "")
            line += markup.count("\n")
            opens, taken, searched, parts, size = found[1] or "", cut, found.end(), [], 0
        cut = max(searched, len(text) - 200)  # The chunk may end inside a tag.
        parts.append(text[taken:cut])
        rest = text[cut:]
        size += cut - taken
        if size > source.record_limit:
            raise source.oversize_error(line)
    markup = "".join([*parts, rest])
    yield _Piece(line, markup, opens, "")
    yield _Piece(line + markup.count("\n"), f"</{_ROOT}>", "", _ROOT)


class _Parser:
    """A pull parser inside a root of our own, so that appended downloads are one document."""

    def __init__(self, tags: Collection[str], envelope: str) -> None:
        from lxml import etree

        self._parser = etree.XMLPullParser(
            ("start", "end"), tag=[f"{{*}}{tag}" for tag in tags], resolve_entities="internal",
            no_network=True, huge_tree=True, remove_comments=True, remove_pis=True,
            collect_ids=False,
        )  # fmt: skip
        self._parser.feed((_ROOT_START + envelope).encode())
        self._line = 1
        self._envelope = envelope
        self._record: Element = None
        self._parents: list[Element] = []
        # What was fed since a record last started or ended, and its length.
        self.held: list[_Piece] = []
        self.size = 0

    def feed(self, piece: _Piece) -> Iterator[tuple[int, Element]]:
        """Yield the record that ends in this piece, if one does."""
        self.held.append(piece)
        self.size += len(piece.markup)
        fault = self._parse(piece)
        for event, element in self._parser.read_events():
            if self._record is None:
                self._record, self._parents = element, list(element.iterancestors())[:-1]
                if not fault:
                    self.held, self.size = [piece], len(piece.markup)
            elif fault:
                break  # The parser closes a broken record as best it can.
            elif element is self._record:
                yield self.held[0].line, element
                self._record, self.held, self.size = None, [], 0
                self._forget(element)
            elif event == "start" and element.tag == self._record.tag:
                cause = f"not well-formed XML: <{self.held[0].opens}> is never closed."
                raise _BrokenError(cause, self.held[0].line)
        if fault and piece.closes == _ROOT:
            cause = "the XML ends before its elements are closed. Is it truncated?"
            raise _BrokenError(cause, (piece if self._record is None else self.held[0]).line)
        if fault:
            message, line = fault
            raise _BrokenError(_cause(message), piece.line + line - self._line)
        self._line += piece.markup.count("\n")

    def envelope(self) -> str:
        """The start tags of the elements that stood around the last record."""
        tags = []
        for parent in reversed(self._parents):
            name = ":".join(filter(None, (parent.prefix, local_name(parent))))
            spaces = (f' xmlns:{prefix}="{uri}"' for prefix, uri in parent.nsmap.items() if prefix)
            tags.append(f"<{name}{''.join(spaces)}>")
        return "".join(tags) or self._envelope

    def _parse(self, piece: _Piece) -> tuple[str, int] | None:
        """Returns the parser's complaint and its line, if there is one."""
        from lxml import etree

        try:
            self._parser.feed(_without_dtd(piece.markup).encode())
            if piece.closes == _ROOT:
                self._parser.close()
            elif piece.markup.rfind("&") > piece.markup.rfind(";") and "<![" not in piece.markup:
                # After a bare "&" the parser would wait for a semicolon, however far off.
                self._parser.feed(b"<?wake ;?>")
        except etree.XMLSyntaxError as error:
            return error.msg, error.lineno
        # An undeclared prefix is only logged for now, and would be raised at the file's end.
        log = self._parser.feed_error_log
        return next(((e.message, e.line) for e in log if e.level >= etree.ErrorLevels.ERROR), None)

    def _forget(self, record: Element) -> None:
        for element in (record, *self._parents):
            while element.getprevious() is not None:
                del element.getparent()[0]


def _without_dtd(markup: str) -> str:
    """Drop the DOCTYPE, so that nothing can be fetched and no custom entity is defined.

    The standard named characters that publishers' DTDs define, such as &alpha;, become numbers.
    """

    def replacement(found: re.Match[str]) -> str:
        if found[1]:
            return "\n" * found[1].count("\n")
        return "".join(f"&#{ord(each)};" for each in html5.get(found[2], "")) or found[0]

    if not ("<?xml" in markup or "<!DOCTYPE" in markup or _NAMED_CHARACTER.search(markup)):
        return markup
    # The piece may start inside a CDATA section.
    start = max(0, markup.partition("<![CDATA[")[0].find("]]>"))
    return markup[:start] + _NEEDS_DTD.sub(replacement, markup[start:])


def _cause(message: str) -> str:
    """Word the parser's complaint without its line numbers, which count from elsewhere."""
    detail = re.sub(r",? line \d+(, column \d+)?", "", message).strip()
    if entity := re.match(r"Entity '(.*)' not defined", detail):
        return f"the custom entity &{entity[1]}; is not expanded. Replace it with its text."
    return f"not well-formed XML: {detail}."
