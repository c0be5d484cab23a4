"""JATS, the XML of PubMed Central's full texts."""

import re
from collections.abc import Iterator

from .document import ReadOptions, Record, Records, join_parts
from .source import Source
from .xml_records import Element, local_name, xml_records
from .xml_text import inline_piece, inline_text

_LEFT_OUT = frozenset({
    "ref-list", "ack", "bio", "object-id", "permissions", "alt-text", "long-desc", "sec-meta",
    "processing-meta", "label",
})  # fmt: skip
# These may sit in the middle of a sentence, so they are put after their paragraph.
_FLOATS = frozenset({
    "fig", "fig-group", "table-wrap", "table-wrap-group", "boxed-text", "supplementary-material",
    "fn", "media",
})  # fmt: skip
_BLOCKS = frozenset({"p", "list", "def-list", "disp-quote", "array", "statement", "glossary"})
_PARAGRAPHS = frozenset({"p", "title", "term", "disp-formula", "preformat", "attrib", "verse-line"})
_ABOUT_ABBREVIATIONS = re.compile(r"abbreviation|acronym", re.IGNORECASE)


def read_jats(source: Source, options: ReadOptions) -> Records:
    """Yield each article's title, abstracts, body, captions and abbreviation lists."""
    for line, article in xml_records(source, ["article"]):
        if article.find("{*}front") is None and article.find("{*}body") is None:
            source.reject("this <article> is not JATS: it has no <front> and no <body>.", line)
        else:
            yield line, Record(_identifier(article), join_parts(_lines(article)))


def _identifier(article: Element) -> str:
    elements = article.iterfind("{*}front/{*}article-meta/{*}article-id")
    ids = {element.get("pub-id-type"): inline_text(element) for element in elements}
    if pmcid := ids.get("pmcid") or ids.get("pmc"):
        return "PMC" + pmcid.removeprefix("PMC")
    return ids.get("pmid") or ids.get("doi") or ""


def _lines(element: Element) -> Iterator[str]:
    name = local_name(element)
    if name in _LEFT_OUT:
        return
    if name in ("front", "front-stub"):
        yield from _front(element)
    elif name in _PARAGRAPHS:
        yield from _paragraph(element)
    elif name == "def-list":
        yield from _definition_list(element)
    elif name == "tr":
        yield "\t".join(map(inline_text, element))
    elif name in ("array", "table") and (rows := _glossary_rows(element)):
        yield _abbreviation_line(rows)
    else:
        for child in element:
            if not _is_list_heading(child):
                yield from _lines(child)


def _front(front: Element) -> Iterator[str]:
    meta = next(front.iterchildren("{*}article-meta"), front)
    yield inline_text(meta.find("{*}title-group/{*}article-title"))
    yield from map(inline_text, meta.iterfind("{*}title-group/{*}subtitle"))
    for abstract in meta.iterchildren("{*}abstract"):
        yield from _lines(abstract)
    notes = front.iterchildren("{*}notes", "{*}glossary", "{*}def-list")
    for note in (*meta.iterfind("{*}author-notes/{*}fn"), *notes):
        lines = list(_lines(note))
        if note.get("fn-type") == "abbr" or _ABOUT_ABBREVIATIONS.search(" ".join(lines)):
            yield from lines


def _paragraph(paragraph: Element) -> Iterator[str]:
    pieces = [paragraph.text or ""]
    floats = []
    for child in paragraph:
        name = local_name(child)
        if name in _BLOCKS:
            yield " ".join("".join(pieces).split())
            yield from _lines(child)
            pieces = []
        elif name in _FLOATS:
            floats.append(child)
            pieces.append(" " if (child.tail or "")[:1].isalnum() else "")
        else:
            pieces.append(inline_piece(child))
        pieces.append(child.tail or "")
    yield " ".join("".join(pieces).split())
    for child in floats:
        yield from _lines(child)


def _definition_list(element: Element) -> Iterator[str]:
    pairs = [
        (inline_text(item.find("{*}term")), " ".join(map(inline_text, item.iterfind("{*}def"))))
        for item in element.iterchildren("{*}def-item")
    ]
    if pairs:
        yield _abbreviation_line(pairs)
    for inner in element.iterchildren("{*}def-list"):
        yield from _definition_list(inner)


def _glossary_rows(table: Element) -> list[tuple[str, str]]:
    """The rows of a two-column table, if it is how a glossary is laid out."""
    if next(table.iterancestors("{*}glossary"), None) is None:
        return []
    rows = [list(map(inline_text, row)) for row in table.iter("{*}tr")]
    return [(row[0], row[1]) for row in rows] if all(len(row) == 2 for row in rows) else []


def _abbreviation_line(pairs: list[tuple[str, str]]) -> str:
    entries = (f"{term.rstrip(' ,:=')}, {meaning.strip(' ,;:=.')}" for term, meaning in pairs)
    return "Abbreviations: " + "; ".join(entries)


def _is_list_heading(element: Element) -> bool:
    """A heading that the line of abbreviations beneath it would only repeat."""
    following = element.getnext()
    return (
        local_name(element) == "title"
        and following is not None
        and local_name(following) == "def-list"
        and bool(_ABOUT_ABBREVIATIONS.search(inline_text(element)))
    )
