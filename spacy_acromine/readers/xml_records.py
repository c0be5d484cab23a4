"""Safe, streaming XML: the elements with given names, one small tree at a time.

Each record is cut from the text and parsed alone, without the file's DOCTYPE. So nothing can be
fetched, no custom entity is ever defined, and a broken record does not spoil those after it.
"""

import re
from collections.abc import Collection, Iterator
from html.entities import html5
from pathlib import Path
from typing import Any

from lxml import etree

from .source import Source, open_source
from .window import Window
from .xml_outline import Outline, xml_cause

Element = Any  # lxml ships no type information.

_OPAQUE_ENDS = {
    "<!--": re.compile("-->"),
    "<![CDATA[": re.compile(r"\]\]>"),
    "<?": re.compile(r"\?>"),
}
_TAG_END = re.compile(">")
_DOCTYPE_STEP = re.compile(r"[\[>]")
_SUBSET_END = re.compile(r"\]\s*>")
# No marker that is searched for is longer, so one that a chunk's end cuts is found next time.
_OVERLAP = 200


def read_xml(
    path: Path, tags: Collection[str], *, encoding: str | None = None
) -> Iterator[tuple[int, Element]]:
    """Yield the first line and the tree of each outermost element that is named in `tags`."""
    with open_source(path, encoding=encoding) as source:
        yield from xml_records(source, tags)


def xml_records(source: Source, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Like `read_xml`, for a source that is open already."""
    names = "|".join(map(re.escape, tags))
    start = re.compile(rf"<(?:!--|!\[CDATA\[|\?|!DOCTYPE|((?:[\w.-]+:)?(?:{names}))(?=[\s/>]))")
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True,
        remove_pis=True, collect_ids=False,
    )  # fmt: skip
    if source.head.strip() and not source.head.lstrip().startswith("<"):
        raise source.error(f"this is not XML: it starts with {source.head.lstrip()[:30]!r}.", 1)
    window = Window(source)
    outline = Outline(source)
    while found := _next_start(window, start, outline):
        line = window.line
        end = _record_end(window, found[1], source) if found[1] else _opaque_end(window, 0, source)
        if end is None:
            raise source.error(f"the file ends inside {found[0]}…>. Is it truncated?", line)
        markup = window.text[window.position : window.position + end]
        window.position += end
        if found[1]:
            try:
                record = _parse(f"<record {outline.namespaces}>{markup}</record>", parser)
            except etree.XMLSyntaxError as error:
                if f"</{found[1]}" in markup or markup.endswith("/>"):
                    source.reject(xml_cause(error), min(line + error.lineno - 1, window.line))
                else:
                    source.reject(f"not well-formed XML: <{found[1]}> is never closed.", line)
            else:
                yield line, record
    outline.close(window.line)


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _next_start(window: Window, start: re.Pattern[str], outline: Outline) -> re.Match[str] | None:
    """Move to the next record or opaque markup, and show the outline what lies before it."""
    ended = False
    while True:
        found = start.search(window.text, window.position)
        stop = found.start() if found else len(window.text)
        if not found and not ended:
            # The last tag may be cut short.
            last_tag = window.text.rfind("<", max(window.position, stop - 100 * _OVERLAP))
            stop = last_tag if last_tag >= 0 else stop
        outline.feed(window.text[window.position : stop], window.line)
        window.position = stop
        if found or ended:
            return found
        ended = not window.extend()


def _record_end(window: Window, tag: str, source: Source) -> int | None:
    """The record's length. If it lacks its end tag, it stops before the next one starts."""
    opened = _search(window, _TAG_END, 0, source)
    if opened is None:
        return None
    offset = opened[1]
    if window.text[window.position + offset - 2] == "/":
        return offset
    name = re.escape(tag)
    marker = re.compile(rf"<(?:/{name}\s*>|{name}[\s>]|!--|!\[CDATA\[|\?)")
    while span := _search(window, marker, offset, source):
        kind = window.text[window.position + span[0] + 1]
        if kind not in "!?":
            return span[1] if kind == "/" else span[0]
        end = _opaque_end(window, span[0], source)
        if end is None:
            break
        offset = end
    return None


def _opaque_end(window: Window, offset: int, source: Source) -> int | None:
    """Where a comment, CDATA section, instruction or DOCTYPE ends. Tags in them are no tags."""
    for opener, closer in _OPAQUE_ENDS.items():
        if window.text.startswith(opener, window.position + offset):
            span = _search(window, closer, offset + len(opener), source)
            break
    else:
        span = _search(window, _DOCTYPE_STEP, offset, source)
        if span and window.text[window.position + span[0]] == "[":
            span = _search(window, _SUBSET_END, span[1], source)
    return span[1] if span else None


def _search(
    window: Window, pattern: re.Pattern[str], offset: int, source: Source
) -> tuple[int, int] | None:
    """Search on through the file. Offsets count from the window's position, which stays put."""
    while not (found := pattern.search(window.text, window.position + offset)):
        if window.pending > source.record_limit:
            raise source.oversize_error(window.line)
        offset = max(offset, window.pending - _OVERLAP)
        if not window.extend():
            return None
    return found.start() - window.position, found.end() - window.position


def _parse(markup: str, parser: etree.XMLParser) -> Element:
    try:
        return etree.fromstring(markup.encode("utf-8", "replace"), parser)[0]
    except etree.XMLSyntaxError:
        # Publishers use the standard named characters, such as &alpha;, that their DTDs define.
        spelled_out = re.sub(r"(?s)<!\[CDATA\[.*?\]\]>|&(\w+;)", _standard_character, markup)
        return etree.fromstring(spelled_out.encode("utf-8", "replace"), parser)[0]


def _standard_character(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]
