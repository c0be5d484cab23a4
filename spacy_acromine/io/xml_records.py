"""Safe, streaming XML: the elements with given names, one small tree at a time.

lxml's `iterparse` cannot go on after a broken record, and its `recover` mode drops text without a
word. So the file is cut at its records, and lxml parses each, and what stands around them.
"""

import re
from collections.abc import Collection, Iterator
from html.entities import html5
from pathlib import Path
from typing import Any

from .source import Source, open_source, take

Element = Any  # lxml ships no type information.

# NLM's DTDs declare these, so files may leave them out.
_NAMESPACES = {"mml": "http://www.w3.org/1998/Math/MathML", "xlink": "http://www.w3.org/1999/xlink"}
_NAMESPACE = re.compile(r"""xmlns:([\w.-]+)\s*=\s*["']([^"'<&]*)""")
# Tags do not count inside these. Each may be cut short by the end of what has been read.
_INERT = r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?.*?(?:\?>|\Z)"
_DOCTYPE = r"<!DOCTYPE[^\[<>]*+(?:\[.*?(?:\]\s*>|\Z)|>)?"
_NAMED_CHARACTER = re.compile(r"(?s)<!\[CDATA\[.*?\]\]>|&(\w+;)")
_TRUNCATED = "the XML ends before its elements are closed. Is it truncated?"


class _NoTree:
    """A parser's target that keeps nothing."""

    def close(self) -> None:
        pass


def read_xml(
    path: Path, tags: Collection[str], *, encoding: str | None = None
) -> Iterator[tuple[int, Element]]:
    """Yield the first line and the tree of each outermost element that is named in `tags`."""
    with open_source(path, encoding=encoding) as source:
        yield from xml_records(source, tags)


def xml_records(source: Source, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Like `read_xml`, for a source that is open already."""
    from lxml import etree

    if source.head.strip() and not source.head.lstrip().startswith("<"):
        raise source.error(f"this is not XML: it starts with {source.head.lstrip()[:30]!r}.", 1)
    # No parser sees the DOCTYPE, so nothing can be fetched and no custom entity is defined.
    parser = etree.XMLParser(
        huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    # A root of our own makes one document of downloads that were appended to each other.
    envelope = etree.XMLParser(target=_NoTree())
    envelope.feed("<file>")
    namespaces = dict(_NAMESPACES)
    line = 1
    for line, markup, is_record, is_last in _pieces(source, tags):
        try:
            if is_record:
                declared = "".join(f' xmlns:{name}="{uri}"' for name, uri in namespaces.items())
                tree = f"<file{declared}>{_with_characters(markup)}</file>"
                yield line, etree.fromstring(tree.encode(), parser)[0]
            elif envelope and (is_last or not markup.startswith(("<!", "<?"))):
                namespaces.update(_NAMESPACE.findall(markup))
                envelope.feed(markup.replace("&", "").encode())
        except etree.XMLSyntaxError as error:
            is_cut = is_last and error.lineno > markup.count("\n")
            envelope = envelope if is_record and not is_last else None
            at_start = is_cut or not is_record or " and file" in error.msg
            cause = _TRUNCATED if is_cut else _cause(error.msg)
            source.reject(cause, line if at_start else line + error.lineno - 1)
    try:
        if envelope:
            envelope.feed("</file>")
            envelope.close()
    except etree.XMLSyntaxError:
        source.reject(_TRUNCATED, line)


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]  # A comment's tag is a function.


def _pieces(source: Source, tags: Collection[str]) -> Iterator[tuple[int, str, bool, bool]]:
    """Cut the file into records and other tags. A record that is not closed ends at the next."""
    piece = re.compile(
        rf"(?s)<((?:[\w.-]+:)?(?:{'|'.join(tags)}))(?=[\s/>])"
        rf"(?:[^<>]*/>|(?:[^<]++|<(?![!?]|/?\1[\s/>])|{_INERT})*+(?:</\1\s*>?|<![^<]*)?)"
        rf"|{_INERT}|{_DOCTYPE}|<?[^<]+|<"
    )
    chunks, text, line, more = source.chunks(), "", 1, "start"
    while more:
        if len(text) > source.record_limit:
            raise source.oversize_error(line)
        # Doubling keeps the work linear in the size of a long record.
        more, chunks = take(chunks, max(1, len(text)), "")
        text = text + more if more else text.rstrip()
        for found in piece.finditer(text):
            is_last = found.end() == len(text)
            if is_last and more:
                text = found[0]
                break
            yield line, found[0], bool(found[1]), is_last
            line += found[0].count("\n")


def _with_characters(markup: str) -> str:
    """Turn the standard names that publishers' DTDs define, such as &alpha;, into numbers."""
    if not re.search(r"&(?!#|amp;|lt;|gt;|quot;|apos;)", markup):
        return markup
    return _NAMED_CHARACTER.sub(
        lambda found: "".join(f"&#{ord(each)};" for each in html5.get(found[1], "")) or found[0],
        markup,
    )


def _cause(message: str) -> str:
    """Word the parser's complaint without its line numbers, which count from elsewhere."""
    detail = re.sub(r",? line \d+(, column \d+)?", "", message).strip()
    if entity := re.match(r"Entity '(.*)' not defined", detail):
        return f"the custom entity &{entity[1]}; is not expanded. Replace it with its text."
    if unclosed := re.search(r"mismatch: (.*) and file$", detail):
        detail = f"<{unclosed[1]}> is never closed"
    return f"not well-formed XML: {detail}."
