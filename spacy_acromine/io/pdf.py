"""A PDF's text layer. PDFium gives printed lines, which are joined into paragraphs here."""

import itertools
import re
import threading
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ..errors import import_extra, logger
from .archives import check_unpacking
from .document import ReadOptions, Record, Records, too_long
from .source import Source
from .typography import LOWER, RAISE, tidy

# PDFium must not be entered by two threads at once, even for different files.
_PDFIUM_LOCK = threading.Lock()
# It puts this for a hyphen at a line's end, and no line break after it.
_END_HYPHEN = "\x02"
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_SENTENCE_END = re.compile(r"[.?!:][\"”’)\]]?$")
_GOES_ON = re.compile(r"\((?!\w\))|[a-zß-ÿ]+\b(?![.)] )")
_PAGE_NUMBER = re.compile(r"(?i)(page|of|[\W0])+")
# TeX sets an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip(
        "¨´ˆ˜¯˘˙˚˝ˇ¸˛`",
        "\u0308\u0301\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328\u0300",
        strict=True,
    )
)
_ACCENTED = re.compile(
    r"(?P<letter>[cCsSae])(?P<below>[¸˛])|([¨ˆ˜¯˘˙˚˝ˇ¸˛]|´(?!s\b)|(?<=\w)`)([A-Za-zı])"
)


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
    yield (
        None,
        Record("", _ACCENTED.sub(_accented, tidy(_joined(list(_without_running_heads(pages)))))),
    )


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
        marked = "".join(_marked(layer, line, height))
        text = marked.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield _Line(text, page, lefts[0], rights[-1], sorted(bottoms)[1], max(height, 1))


def _marked(layer: Any, line: re.Match[str], height: float) -> Iterator[str]:
    """Yield a line's characters, with a tab for a gap between cells and marks on raised ones."""
    base = None
    for index, character in enumerate(line[0], line.start()):
        if character == " " and line.string[index - 1] != " ":
            following = (
                index
                + len(line.string[index : index + 200])
                - len(line.string[index : index + 200].lstrip(" "))
            )
            gap = layer.get_charbox(following, True)[0] - layer.get_charbox(index - 1, True)[2]
            yield "\t" if gap > 1.5 * height else " "
        elif index > line.start() and (character.isdigit() or (base and character in ",–-")):
            _, bottom, _, top = layer.get_charbox(index, True)
            level = base or layer.get_charbox(index - 1 - (line.string[index - 1] == " "), True)
            is_raised = bottom - level[1] > height / 5 and top - bottom < 0.9 * (
                level[3] - level[1]
            )
            base = level if is_raised else None
            yield RAISE + character + LOWER if is_raised else character
        else:
            base = None
            yield character


def _accented(found: re.Match[str]) -> str:
    accent, letter = found["below"] or found[3], found["letter"] or found[4].replace("ı", "i")
    joined = unicodedata.normalize("NFC", letter + _ACCENTS[accent])
    return joined if len(joined) == 1 else found[0]


def _without_line_numbers(lines: list[_Line]) -> list[_Line]:
    """A manuscript's lines are numbered in its margin, each one or every fifth."""
    for side, outermost in (("left", min), ("right", max)):
        edge = outermost((getattr(line, side) for line in lines), default=0)
        pattern = re.compile(r"^\d{1,4}(?:\s+|$)" if side == "left" else r"(?:^|\s)\d{1,4}$")
        found = {
            line: number
            for line in lines
            if abs(getattr(line, side) - edge) < line.height
            and (number := pattern.search(line.text))
        }
        steps = {int(b[0]) - int(a[0]) for a, b in itertools.pairwise(found.values())}
        if len(found) > 2 and steps in ({1}, {5}):
            lines = [
                line._replace(text=pattern.sub("", line.text)) if line in found else line
                for line in lines
            ]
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
