"""A PDF's text layer. PDFium gives printed lines, which are joined into paragraphs here."""

import itertools
import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ..errors import import_extra, logger
from .archives import blaming_file, check_unpacking
from .document import ReadOptions, Record, Records, too_long
from .source import Source

# PDFium must not be entered by two threads at once, even for different files.
_PDFIUM_LOCK = threading.Lock()
# It puts this for a hyphen at a line's end, and no line break after it.
_END_HYPHEN = "\x02"
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_SENTENCE_END = re.compile(r"[.?!:][\"”’)\]]?$")
_GOES_ON = re.compile(r"\((?!\w\))|[a-zß-ÿ]+\b(?![.)] )")
_PAGE_NUMBER = re.compile(r"(?i)(page|of|[\W0])+")


class _Line(NamedTuple):
    """A printed line, with its place in points."""

    text: str
    page: int
    left: float
    right: float
    bottom: float
    height: float


def read_pdf(source: Source, options: ReadOptions) -> Records:
    """Yield the file as one document, a line for each paragraph."""
    pdfium = import_extra("pypdfium2", source.path)
    content = source.seekable.read()
    _check_streams(source, content)
    pages: list[list[_Line]] = []
    size = 0
    with _PDFIUM_LOCK, blaming_file(source, "PDF"), closing(pdfium.PdfDocument(content)) as pdf:
        for number, page in enumerate(pdf):
            with closing(page), closing(page.get_textpage()) as layer:
                size += layer.count_chars()
                if size > 2 * options.max_length:
                    raise source.error(too_long(options))
                pages.append(list(_lines(pdfium.raw, layer, number)))
    if not any(pages):
        raise source.error("the PDF has no text layer. If it is a scan, run OCR on it first.")
    if blank := [str(number) for number, lines in enumerate(pages, 1) if not lines]:
        notice = f"no text layer on page {', '.join(blank[:10])}. If that is a scan, run OCR on it."
        logger.warning("%s", source.error(notice))
    yield None, Record("", _joined(list(_without_running_heads(pages))))


def _check_streams(source: Source, content: bytes) -> None:
    """PDFium unpacks a page's content into memory, whatever its size. Pictures it leaves alone."""
    unpacked = 0
    for found in _STREAM.finditer(content):
        if b"/Image" in content[max(0, found.start() - 500) : found.start()].split(b" obj")[-1]:
            continue
        inflater = zlib.decompressobj()
        with suppress(zlib.error):
            for start in range(found.end(), len(content), 8192):
                unpacked += len(inflater.decompress(content[start : start + 8192]))
                check_unpacking(source, unpacked, len(content))
                if inflater.eof:
                    break


def _lines(raw: Any, layer: Any, page: int) -> Iterator[_Line]:
    # The text of a whole page leaves characters out, so its offsets would not fit the boxes.
    codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    for line in _LINE.finditer("".join(chr(min(code, 0x10FFFF)) for code in codes)):
        places = line.start(), (line.start() + line.end() - 1) // 2, line.end() - 1
        lefts, bottoms, rights, tops = zip(
            *(layer.get_charbox(place, loose=True) for place in places), strict=True
        )
        # The middle one of three, as any may be a superscript or a symbol.
        height = sorted(top - bottom for top, bottom in zip(tops, bottoms, strict=True))[1]
        text = line[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield _Line(text, page, lefts[0], rights[-1], sorted(bottoms)[1], max(height, 1))


def _without_running_heads(pages: list[list[_Line]]) -> Iterator[_Line]:
    """Page numbers and running heads would land in the middle of a sentence."""
    shapes = {}
    for lines in pages:
        levels = sorted(line.bottom for line in lines)
        for line in lines if len(lines) > 4 else ():
            if not levels[0] + 2 < line.bottom < levels[-1] - 2:
                shapes[line] = re.sub(r"\d+", "0", line.text), round(line.bottom)
    counts = Counter(shapes.values())
    for line in itertools.chain.from_iterable(pages):
        shape = shapes.get(line)
        if not shape or counts[shape] < (2 if _PAGE_NUMBER.fullmatch(shape[0]) else 3):
            yield line


def _joined(lines: list[_Line]) -> str:
    steps = sorted(step for step in map(_step, lines, lines[1:]) if step > 0.5)
    # The usual step from line to line. The larger ones are between paragraphs.
    leading = steps[len(steps) // 4] if steps else 1
    words = Counter(re.findall(r"\w+(?:-\w+)?", " ".join(line.text for line in lines).lower()))
    parts = []
    for index, (line, following) in enumerate(itertools.pairwise(lines)):
        if line.text.endswith(_END_HYPHEN):
            parts.append(line.text[:-1] + "-" * _is_compound(line.text, following.text, words))
        elif _ends_paragraph(line, following, lines[max(0, index - 4) : index + 6], leading):
            parts.append(f"{line.text}\n")
        else:
            parts.append(line.text if re.search(r"\w[-–]$", line.text) else f"{line.text} ")
    return "".join(parts + [line.text.replace(_END_HYPHEN, "-") for line in lines[-1:]])


def _step(line: _Line, following: _Line) -> float:
    """How far down the next line is, in line heights; below 0 for a new column or page."""
    if line.page != following.page:
        return -1
    return (line.bottom - following.bottom) / following.height


def _is_compound(before: str, after: str, words: Counter[str]) -> bool:
    """Whether the hyphen at a line's end belongs to the word, going by the rest of the file."""
    first, second = re.split(r"\W", before[:-1])[-1], re.split(r"\W", after)[0]
    whole = first + second
    if words[whole.lower()]:
        return False
    if len(first) < 2 or not (whole.isalpha() and whole[1:].islower()):
        return True
    # Each half has been counted once, here.
    return min(words[first.lower()], words[second]) > 1 or f"{first.lower()}-{second}" in words


def _ends_paragraph(line: _Line, following: _Line, near: list[_Line], leading: float) -> bool:
    step = _step(line, following)
    if abs(step) < 0.5:
        return False  # The next cell of a table.
    ends_sentence = _SENTENCE_END.search(line.text)
    if not ends_sentence and _GOES_ON.match(following.text):
        return step > 2.5 * leading
    resized = abs(line.height / following.height - 1)
    if step > 1.25 * leading or resized > 0.2 or following.text[0] in "•▪◦":
        return True
    column = [other for other in near if abs(other.left - line.left) < 5 * line.height]
    if ends_sentence and (
        resized > 0.1
        or (step > 0 and following.left - line.left > line.height / 2)
        or all(_SENTENCE_END.search(other.text) for other in column)
    ):
        return True
    # A line that had room for the next word was ended on purpose.
    word = (following.right - following.left) * len(following.text.split()[0]) / len(following.text)
    return max(other.right for other in column) - line.right > 1.3 * word + line.height
