"""Files that are one document each: plain text, HTML and Word. A paragraph becomes a line."""

import re
from collections.abc import Iterator

from ..errors import import_extra
from .archives import blaming_file, zip_kind
from .document import ReadOptions, Record, Records, join_parts, too_long
from .file_names import short_name
from .source import Source, take
from .xml_records import Element, local_name

# Stands before a superscript until the words around it are known.
_RAISED = "\ufdd1"
# A citation would turn "CKD" into "CKD12". Shorter words are units and ions: cm2, Ca2+.
_CITATION = re.compile(rf"(?<=[^\W\d_]{{3}}){_RAISED}(?=\d++(?![+−]))")

_HTML_UNSEEN = frozenset(
    {"head", "script", "style", "template", "noscript", "nav", "svg", "select", "annotation"}
)
_HTML_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5",
    "h6", "header", "hr", "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table",
    "tr", "ul",
})  # fmt: skip
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_RAISED = f"{_WORD}rPr/{_WORD}vertAlign[@{_WORD}val='superscript']"
# Deleted and moved text, a drawing's second copy, and properties such as tab stops.
_WORD_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr"})
_WORD_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWXY£³", "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥"
)


def read_text(source: Source, options: ReadOptions) -> Records:
    """Yield the whole file as one document, unless it is blank."""
    chunks = []
    size = 0
    for chunk in source.chunks():
        chunks.append(chunk)
        size += len(chunk)
        # Line ends at the very end do not count.
        if size > source.record_limit or (
            chunk.strip() and size - len(chunk) + len(chunk.rstrip()) > options.max_length
        ):
            source.reject(f"{too_long(options)} For a document a line, use --format lines.")
            return
    yield from _whole_file("".join(chunks).rstrip())


def read_lines(source: Source, options: ReadOptions) -> Records:
    """Yield each line that is not blank, named after the file and the line's number."""
    stem = short_name(source.path)
    for number, line in source.lines():
        if text := line.rstrip():
            yield number, Record(f"{stem}:{number}", text)


def read_html(source: Source, options: ReadOptions) -> Records:
    """Yield the text that a browser would show, less the page's navigation."""
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    markup, _ = take(source.chunks(), source.record_limit + 1, "")
    if len(markup) > source.record_limit:
        raise source.oversize_error(1)
    # libxml2 drops what follows these, which browsers show.
    markup = re.sub(r"(?i)</(body|html)\s*>", "", markup)
    page = etree.fromstring(markup.encode(), parser) if markup.strip() else None
    if page is not None:
        yield from _whole_file(_tidy(_html_text(page, is_preformatted=False)))


def _html_text(element: Element, is_preformatted: bool) -> str:
    if element.tag in _HTML_UNSEEN or element.get("hidden") is not None:
        return ""
    is_preformatted = is_preformatted or element.tag == "pre"

    def shown(text: str | None) -> str:
        return (text or "") if is_preformatted else re.sub(r"[ \t\n\f]+", " ", text or "")

    parts = [shown(element.text)]
    for child in element:
        parts += _html_text(child, is_preformatted), shown(child.tail)
    text = "".join(parts)
    if element.tag == "sup":
        return _RAISED + text
    if element.tag in ("td", "th"):
        return f"{_tidy(text)}\t"
    # A term stays on one line with its meaning, as in a table.
    if element.tag == "dt" and getattr(element.getnext(), "tag", "") == "dd":
        return f"\n{_tidy(text)}\t"
    if element.tag == "dd" and getattr(element.getprevious(), "tag", "") == "dt":
        return f"{_tidy(text)}\n"
    return f"\n{text}\n" if element.tag in _HTML_BLOCKS else text


def read_word(source: Source, options: ReadOptions) -> Records:
    """Yield the body, with its tables and text boxes and its changes accepted, then the notes."""
    if zip_kind(source) != "docx":
        raise source.error("this is not a Word file.")
    docx = import_extra("docx", source.path)
    with blaming_file(source, "Word file"):
        document = docx.Document(source.seekable)
        notes = [
            docx.oxml.parse_xml(relation.target_part.blob)
            for kind in ("/footnotes", "/endnotes")
            for relation in document.part.rels.values()
            if relation.reltype.endswith(kind)
        ]
    yield from _whole_file(_tidy("".join(map(_word_text, [document.element.body, *notes]))))


def _word_text(element: Element) -> str:
    """python-docx's own `text` lacks tracked insertions, content controls and symbols."""
    name = local_name(element) if isinstance(element.tag, str) else "del"
    if name in _WORD_UNSEEN:
        return ""
    if name == "t":
        return (element.text or "").replace("\n", " ")
    if name == "sym":
        code = element.get(f"{_WORD}char", "")[-2:]
        is_known = element.get(f"{_WORD}font") == "Symbol" and re.fullmatch("[0-9A-Fa-f]+", code)
        return chr(int(code, 16)).translate(_SYMBOL_FONT) if is_known else " "
    if name == "txbxContent":
        return ""  # It may be anchored in the middle of a sentence, so it follows its paragraph.
    text = _WORD_CHARACTERS.get(name) or "".join(map(_word_text, element))
    if name == "p":
        return f"{text}\n" + "".join(map(_word_text, _boxed_paragraphs(element)))
    if name == "r" and element.find(_WORD_RAISED) is not None:
        return _RAISED + text
    return f"{_tidy(text)}\t" if name == "tc" else f"{text}\n" if name == "tr" else text


def _boxed_paragraphs(paragraph: Element) -> Iterator[Element]:
    for box in paragraph.iter("{*}txbxContent"):
        if _WORD_UNSEEN.isdisjoint(map(local_name, box.iterancestors())):
            yield from box


def _tidy(text: str) -> str:
    text = _CITATION.sub(" ", text).replace(_RAISED, "")
    return join_parts(re.sub(r" *\t *", "\t", re.sub("  +", " ", text)).split("\n"))


def _whole_file(text: str) -> Records:
    if text:
        yield None, Record("", text)
