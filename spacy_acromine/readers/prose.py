"""Files that are one document each: plain text, HTML, Word and PDF. A paragraph becomes a line."""

import itertools
import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ..errors import import_extra, logger
from ..file_names import short_name
from .archives import blaming_file, check_unpacking, zip_kind
from .document import ReadOptions, Record, Records, join_parts, too_long
from .source import BLOCK_SIZE, Source, take
from .xml_records import Element, local_name

_HTML_UNSEEN = frozenset(
    {"head", "script", "style", "template", "noscript", "nav", "svg", "select", "annotation"}
)
_HTML_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5",
    "h6", "header", "hr", "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table",
    "tr", "ul",
})  # fmt: skip
# Deleted and moved text, a drawing's second copy, and properties such as tab stops.
_WORD_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr"})
_WORD_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWXY£³", "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥"
)
_PDF_STREAM = re.compile(rb"(?<!end)stream\r?\n")
# PDFium must not be entered by two threads at once, even for different files.
_PDFIUM_LOCK = threading.Lock()


class _PrintedLine(NamedTuple):
    """A line of a PDF page, with its place in points."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float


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
        return text or "" if is_preformatted else re.sub(r"[ \t\n\f]+", " ", text or "")

    parts = [shown(element.text)]
    for child in element:
        parts += _html_text(child, is_preformatted), shown(child.tail)
    text = "".join(parts)
    if element.tag in ("td", "th"):
        return _table_cell(text)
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
        values = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
        if values.get("font") != "Symbol" or not re.fullmatch(
            "(?i)[0-9a-f]+", values.get("char", "")
        ):
            return " "
        return chr(int(values["char"], 16) & 0xFF).translate(_SYMBOL_FONT)
    if name == "txbxContent":
        return ""  # It may be anchored in the middle of a sentence, so it follows its paragraph.
    text = _WORD_CHARACTERS.get(name) or "".join(map(_word_text, element))
    if name == "p":
        boxes = element.xpath("*/*/*[local-name() != 'Fallback']//*[local-name() = 'txbxContent']")
        return f"{text}\n" + "".join(_word_text(child) for box in boxes for child in box)
    return _table_cell(text) if name == "tc" else f"{text}\n" if name == "tr" else text


def read_pdf(source: Source, options: ReadOptions) -> Records:
    """Yield the text layer, with its printed lines joined into paragraphs."""
    pdfium = import_extra("pypdfium2", source.path)
    content = source.seekable.read()
    _check_pdf_streams(source, content)
    pages: list[list[_PrintedLine]] = []
    size = 0
    with (
        _PDFIUM_LOCK,
        blaming_file(source, "PDF file"),
        closing(pdfium.PdfDocument(content)) as pdf,
    ):
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as layer:
                size += layer.count_chars()
                if size > 2 * options.max_length:
                    raise source.error(too_long(options))
                pages.append(list(_printed_lines(pdfium.raw, layer)))
    if not any(pages):
        raise source.error("the PDF has no text layer. If it is a scan, run OCR on it first.")
    if blank := [str(number) for number, lines in enumerate(pages, 1) if not lines]:
        notice = f"no text layer on page {', '.join(blank[:10])}. If that is a scan, run OCR on it."
        logger.warning("%s", source.error(notice))
    yield from _whole_file(_pdf_text(list(_without_running_heads(pages))))


def _check_pdf_streams(source: Source, content: bytes) -> None:
    """PDFium unpacks a page's content into memory, whatever its size. Pictures it leaves alone."""
    unpacked = 0
    for found in _PDF_STREAM.finditer(content):
        if b"/Image" in content[max(0, found.start() - 500) : found.start()].rpartition(b" obj")[2]:
            continue
        inflater = zlib.decompressobj()
        with suppress(zlib.error):
            for start in range(found.end(), len(content), BLOCK_SIZE // 8):
                unpacked += len(inflater.decompress(content[start : start + BLOCK_SIZE // 8]))
                check_unpacking(source, unpacked, len(content))
                if inflater.eof:
                    break


def _printed_lines(raw: Any, layer: Any) -> Iterator[_PrintedLine]:
    codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    characters = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    # PDFium puts U+0002 for a hyphen at a line's end, and no line break after it.
    for line in re.finditer(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?", characters):
        left, bottom, _, top = layer.get_charbox(line.start(), loose=True)
        right = layer.get_charbox(line.end() - 1, loose=True)[2]
        _, low, _, high = layer.get_charbox((line.start() + line.end() - 1) // 2, loose=True)
        text = line[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield _PrintedLine(text, left, right, top, bottom, max(top - bottom, high - low, 1))


def _without_running_heads(pages: list[list[_PrintedLine]]) -> Iterator[_PrintedLine]:
    """Page numbers and running heads would land in the middle of a sentence."""

    def at_edge(lines: list[_PrintedLine]) -> dict[_PrintedLine, tuple[str, int]]:
        edges = [max(line.top for line in lines), min(line.top for line in lines)] if lines else []
        return {
            line: (re.sub(r"\d+", "0", line.text), round(line.top / 10))
            for line in lines
            if any(abs(line.top - edge) < 2 for edge in edges) and len(lines) > 1
        }

    edges = list(map(at_edge, pages))
    counts = Counter(key for edge in edges for key in set(edge.values()))
    for lines, edge in zip(pages, edges, strict=True):
        for line in lines:
            key = edge.get(line)
            least = 2 if key and re.fullmatch(r"(?i)(page|of|[\W0])+", key[0]) else 3
            if not key or counts[key] < max(least, len(pages) / 3):
                yield line


def _pdf_text(lines: list[_PrintedLine]) -> str:
    if not lines:
        return ""
    steps = [(a.bottom - b.bottom) / b.size for a, b in itertools.pairwise(lines)]
    # The usual step between lines, in line heights. The larger ones are between paragraphs.
    downward = sorted(step for step in steps if step > 0.5)
    leading = downward[len(downward) // 4] if downward else 1
    printed = set(re.findall(r"\w+-\w+", " ".join(line.text for line in lines).lower()))
    parts = [lines[0].text]
    for index, (before, line) in enumerate(itertools.pairwise(lines)):
        if before.text.endswith("\x02"):
            halves = re.split(r"\W", before.text[:-1])[-1], re.split(r"\W", line.text)[0]
            is_compound = "-".join(halves).lower() in printed or not all(
                half[1:].islower() and half.isalpha() for half in halves
            )
            parts[-1] = before.text[:-1] + "-" * is_compound
        elif _ends_paragraph(before, line, lines[max(0, index - 3) : index + 5], leading):
            parts.append("\n")
        else:
            parts.append("" if re.search(r"\w-$", before.text) else " ")
        parts.append(line.text)
    return "".join(parts).replace("\x02", "-")


def _ends_paragraph(
    line: _PrintedLine, following: _PrintedLine, near: list[_PrintedLine], leading: float
) -> bool:
    step = (line.bottom - following.bottom) / following.size
    if abs(step) < 0.5:
        return False  # A superscript, or the next cell of a table.
    if step > 1.25 * leading or abs(line.size / following.size - 1) > 0.2:
        return not following.text[0].islower() or step > 2 * leading
    # A line that had room for the next word was ended on purpose.
    margin = max(other.right for other in near if abs(other.left - line.left) < 4 * line.size)
    word = (following.right - following.left) * len(following.text.split()[0]) / len(following.text)
    if margin - line.right > 1.3 * word + line.size:
        return True
    is_indented = step > 0 and following.left - line.left > line.size / 2
    return is_indented and line.text.endswith((".", "?", "!", ":"))


def _table_cell(text: str) -> str:
    """A row is a line, unless a cell holds several paragraphs, as in a table used for layout."""
    return f"{_tidy(text)}\t"


def _tidy(text: str) -> str:
    return join_parts(re.sub(r" *\t *", "\t", re.sub("  +", " ", text)).split("\n"))


def _whole_file(text: str) -> Records:
    if text:
        yield None, Record("", text)
