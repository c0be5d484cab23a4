"""A PDF's text layer. PDFium gives printed lines, which are joined into paragraphs here."""

import itertools
import re
import threading
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, NamedTuple

from ..errors import import_extra, logger
from .archives import check_unpacking
from .document import ReadOptions, Record, Records, too_long
from .source import Source
from .typography import raised

# PDFium must not be entered by two threads at once, even for different files.
_PDFIUM_LOCK = threading.Lock()
# It puts this for a hyphen at a line's end, and no line break after it.
_END_HYPHEN = "\x02"
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_SENTENCE_END = re.compile(r"[.?!:][\"”’)\]]?$")
_GOES_ON = re.compile(r"\((?!\w\))|[a-zß-ÿ]+\b(?![.)] )")
_PAGE_NUMBER = re.compile(r"(?i)(page|of|[\W0])+")
_MARGINS = (
    ("left", min, re.compile(r"^(\d{1,4})(?:\s+|$)")),
    ("right", max, re.compile(r"(?:^|\s)(\d{1,4})$")),
)
# Tried at every digit, as the citation of `6¹²` follows one.
_MAY_BE_RAISED = re.compile(r"(?<=[\w).,;])(?=\s*(\d[\d+–-]*(?:, ?\d[\d–-]*)*|[a-h]\b)(\s*))")
_GAP = re.compile(" +")
# Holds the place of a character that is dropped, so that the others still fit their boxes.
_DROPPED = "\ufdd1"
# TeX sets an accent as a character of its own, beside its letter.
_ACCENTED = re.compile(r"[cCsSae][¸˛]|(?:[¨ˆ˜¯˘˙˚˝ˇ¸˛]|´(?!s\b)|(?<=\w)`)[A-Za-zı]")
_COMBINING = "\u0308\u0301\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328\u0300"
_ACCENTS = str.maketrans("¨´ˆ˜¯˘˙˚˝ˇ¸˛`ı", _COMBINING + "i")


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
    source.seekable.seek(0)
    content = source.seekable.read()
    _check_streams(source, content)
    pages: list[list[_Line]] = []
    size = 0
    with _PDFIUM_LOCK, source.blaming("PDF"), closing(pdfium.PdfDocument(content)) as pdf:
        for number, page in enumerate(pdf):
            with closing(page), closing(page.get_textpage()) as layer:
                size += layer.count_chars()
                if size > 2 * options.max_length:
                    raise source.error(too_long(options))
                pages.append(_without_line_numbers(list(_lines(pdfium.raw, layer, number))))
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
    box = partial(layer.get_charbox, loose=True)
    # The text of a whole page leaves characters out, so its offsets would not fit the boxes.
    codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    characters = _with_superscripts("".join(chr(min(code, 0x10FFFF)) for code in codes), box)
    for line in _LINE.finditer(characters):
        places = line.start(), (line.start() + line.end() - 1) // 2, line.end() - 1
        lefts, bottoms, rights, tops = zip(*map(box, places), strict=True)
        # The middle one of three, as any may be a superscript or a symbol.
        height = max(1, sorted(top - bottom for top, bottom in zip(tops, bottoms, strict=True))[1])
        spaces = _GAP.finditer(characters, *line.span())
        # The space after a sentence is stretched the most.
        gaps = [
            (box(x.end())[0] - box(x.start() - 1)[2]) / (1 + (characters[x.start() - 1] in ".:"))
            for x in spaces
        ]
        # The gaps of a justified line may be wide too, but all alike.
        widest = max(1.15 * height, 1.5 * min(gaps) if gaps[1:] else 0)
        marks = ["\t" if gap > widest else " " for gap in gaps]
        text = "".join(map("".join, zip(_GAP.split(line[0]), [*marks, ""], strict=True)))
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _ACCENTED.sub(_accented, text.replace(_DROPPED, ""))
        yield _Line(text, page, lefts[0], rights[-1], sorted(bottoms)[1], height)


def _with_superscripts(text: str, box: Callable[[int], Sequence[float]]) -> str:
    """Raise the small numbers that stand high after a word. PDFium may give each its own line."""
    characters = list(text)
    for found in _MAY_BE_RAISED.finditer(text):
        (first, last), start, stop = found.span(1), found.start(), found.end(2)
        (_, floor, end, ceiling), (left, bottom, _, top) = box(start - 1), box(first)
        size = ceiling - floor
        is_high = 0.2 * size < bottom - floor < 0.8 * size and ceiling < top < bottom + 0.9 * size
        if is_high and abs(left - end) < 0.15 * size and characters[first] == text[first]:
            mark = next(raised([found[1]], text[start - 3 : start]))
            gap = box(stop)[0] - box(last - 1)[2] if last < stop < len(text) else 0
            space = " " * (gap > 0.15 * size) if -size < gap < 2 * size else found[2]
            characters[start:stop] = mark.ljust(stop - start - len(space), _DROPPED) + space
    return "".join(characters)


def _accented(found: re.Match[str]) -> str:
    letter_first = sorted(found[0].translate(_ACCENTS), key=unicodedata.combining)
    joined = unicodedata.normalize("NFC", "".join(letter_first))
    return joined if len(joined) == 1 else found[0]


def _without_line_numbers(lines: list[_Line]) -> list[_Line]:
    """A manuscript's lines are numbered in its margin, each one or every fifth."""
    for side, outermost, pattern in _MARGINS:
        edge = outermost((getattr(line, side) for line in lines), default=0)
        outer = [line for line in lines if abs(getattr(line, side) - edge) < line.height]
        found = {line: int(number[1]) for line in outer if (number := pattern.search(line.text))}
        counted = sum(b - a in (1, 5) for a, b in itertools.pairwise(sorted(found.values())))
        if counted > max(0, 0.7 * (len(outer) - 1)):
            lines = [x._replace(text=pattern.sub("", x.text)) if x in found else x for x in lines]
    return [line for line in lines if line.text]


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
    # One wide gap makes no table.
    for index, line in enumerate(lines):
        if sum("\t" in near.text for near in lines[max(0, index - 4) : index + 5]) == 1:
            lines[index] = line._replace(text=line.text.replace("\t", " "))
    parts = []
    for index, (line, following) in enumerate(itertools.pairwise(lines)):
        if line.text[-1] in ("-", _END_HYPHEN) and re.match(r"-[^\W\d]", following.text):
            parts.append(line.text[:-1])  # Some languages repeat a compound's hyphen.
        elif line.text.endswith(_END_HYPHEN):
            parts.append(line.text[:-1] + "-" * _is_compound(line.text, following.text, words))
        elif _ends_paragraph(line, following, lines[max(0, index - 4) : index + 6], leading):
            parts.append(f"{line.text}\n")
        elif abs(_step(line, following)) < 0.5 and following.left - line.right > line.height:
            parts.append(f"{line.text}\t")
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
    if "\t" in following.text or ("\t" in line.text and following.left < line.left + line.height):
        return True  # A table's row, unless its last cell goes on beneath.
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
