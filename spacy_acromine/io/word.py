"""Word files, a paragraph at a time. python-docx holds a whole file, and refuses Strict ones."""

import itertools
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .archives import zip_kind
from .document import ReadOptions, Record, Records, too_long
from .source import Source
from .typography import from_symbol_font, raised, tidy
from .xml_records import Element, local_name

# The body, then the notes.
PARTS = (r"word/document\d*\.xml", r"word/footnotes\d*\.xml", r"word/endnotes\d*\.xml")
BLOCKS = ("{*}p", "{*}tc", "{*}tr")

# Deleted and moved text, a drawing's second copy, and reading aids above Asian words.
_UNSEEN = ("del", "moveFrom", "Fallback", "rt", "phant")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# What an equation draws before a part: a fraction's bar, a root, the gap after "sin".
_DRAWN = {"den": "/", "rad": "√", "mr": " ", "oMathPara": " "}
_PROPERTIES = frozenset({
    "rStyle", "rFonts", "vanish", "vertAlign", "position", "caps", "smallCaps", "chr", "begChr",
    "sepChr", "endChr",
})  # fmt: skip
_OFF = ("0", "false", "off", None)

# A run's formatting by property name; a style's is under its id.
Format = dict[str, str]


class Piece(NamedTuple):
    """Text, and the run that it comes from. Line ends, tabs and drawn signs have none."""

    text: str
    run: Element = None
    is_raised: bool = False


def read_word(source: Source, options: ReadOptions) -> Records:
    """Yield the body, with its tables and text boxes and its changes accepted, then the notes."""
    from lxml import etree

    if zip_kind(source) != "docx":
        raise source.error("this is not a Word file.")

    def blocks(name: str) -> Iterator[Element]:
        for _, block in etree.iterparse(package.open(name), tag=BLOCKS, resolve_entities=False):
            yield block
            if next(block.iterancestors("{*}p"), None) is None:
                block.clear()
                while block.getprevious() is not None:
                    del block.getparent()[0]

    texts, size = [], 0
    with source.blaming("Word file"), zipfile.ZipFile(source.seekable) as package:
        names, styles = package.namelist(), {}
        if "word/styles.xml" in names:
            parser = etree.XMLParser(resolve_entities=False)
            styles = read_styles(etree.parse(package.open("word/styles.xml"), parser).getroot())
        for name in (name for part in PARTS for name in names if re.fullmatch(part, name)):
            for pieces in block_pieces(blocks(name), styles):
                texts.append("".join(piece.text for piece in pieces))
                if (size := size + len(texts[-1])) > 2 * options.max_length:
                    raise source.error(too_long(options))
    if text := tidy("".join(texts)):
        yield None, Record("", text)


def read_styles(root: Element) -> dict[str, Format]:
    """Give the run formatting of each style, with what it inherits."""
    styles = {_values(style).get("styleId", ""): style for style in root.iterchildren("{*}style")}

    def inherited(name: str, depth: int = 0) -> Format:
        if name not in styles or depth > 20:
            return {}
        base = _values(styles[name].find("{*}basedOn")).get("val", "")
        return inherited(base, depth + 1) | _format(styles[name].find("{*}rPr"))

    return {name: inherited(name) for name in styles}


def block_pieces(blocks: Iterable[Element], styles: dict[str, Format]) -> Iterator[list[Piece]]:
    """Yield the text of the `BLOCKS` of one part, which must come in the order of their ends."""
    boxed: list[Piece] = []
    line_end = ""
    for block in blocks:
        around = {local_name(each) for each in block.iterancestors()}
        if not around.isdisjoint(_UNSEEN):
            continue
        if local_name(block) == "p":
            pieces = [Piece(line_end), *_paragraph(block, styles)]
            # A paragraph whose mark was deleted runs on into the next.
            line_end = "\n" * (block.find("{*}pPr/{*}rPr/{*}del") is None)
        else:
            pieces, line_end = [Piece("\t" if local_name(block) == "tc" else "\n")], ""
        if "p" in around:
            # A text box may be anchored in the middle of a sentence, so it follows its paragraph.
            boxed += pieces
        else:
            yield [*pieces, Piece("\n"), *boxed] if boxed else pieces
            boxed = []
    yield [Piece("\n")]


def _paragraph(paragraph: Element, styles: dict[str, Format]) -> Iterator[Piece]:
    style = styles.get(_values(paragraph.find("{*}pPr/{*}pStyle")).get("val", ""), {})
    before = ""
    pieces = (piece for piece in _inline(paragraph, style, styles) if piece.text)
    for is_raised, stretch in itertools.groupby(pieces, lambda piece: piece.is_raised):
        texts, runs, _ = zip(*stretch, strict=True)
        yield from map(Piece, raised(texts, before) if is_raised else texts, runs)
        before = "".join(texts)


def _inline(parent: Element, base: Format, styles: dict[str, Format]) -> Iterator[Piece]:
    for child in parent:
        name = local_name(child)
        if name == "r":
            yield from _run(child, base, styles)
        elif name == "d":  # An equation's brackets, which are round unless it names others.
            signs = {"begChr": "(", "sepChr": "|", "endChr": ")"} | _format(child.find("{*}dPr"))
            for number, part in enumerate(child.iterchildren("{*}e")):
                yield Piece(signs["sepChr" if number else "begChr"])
                yield from _inline(part, base, styles)
            yield Piece(signs["endChr"])
        elif name == "nary":
            yield Piece(_format(child.find("{*}naryPr")).get("chr", "∫"))
            yield from _inline(child, base, styles)
        elif len(child) and name not in _UNSEEN and not name.endswith("Pr"):
            yield Piece(_DRAWN.get(name, ""))
            yield from _inline(child, base, styles)
            yield Piece(" " * (name == "fName"))


def _run(run: Element, base: Format, styles: dict[str, Format]) -> Iterator[Piece]:
    children = [(local_name(child), child) for child in run]
    own = _format(next((child for name, child in children if name == "rPr"), None))
    own = styles.get(own.get("rStyle", ""), {}) | own
    format = base | own
    if format.get("vanish") not in _OFF:
        return
    text = ""
    for name, child in children:
        if name == "t":
            text += (child.text or "").replace("\n", " ")
        elif name == "sym":
            symbol = _values(child)
            character = chr(int(symbol.get("char", "20"), 16))
            text += from_symbol_font(character) if symbol.get("font") == "Symbol" else character
        elif name == "ruby":
            text += "".join(piece.text for piece in _inline(child, base, styles))
        else:
            text += _CHARACTERS.get(name, "")
    if format.get("rFonts") == "Symbol":
        text = from_symbol_font(text)
    # Typesetters write a word in lower case to have all its letters in small capitals.
    elif own.get("smallCaps", own.get("caps")) not in _OFF and re.fullmatch("[a-z0-9]+", text):
        text = text.upper()
    is_lifted = re.match("[3-9]|[1-9][0-9]", own.get("position", ""))  # In half points.
    is_raised = format.get("vertAlign") == "superscript" or bool(is_lifted)
    yield Piece(re.sub("[\uf020-\uf0ff]", " ", text), run, is_raised)


def _format(properties: Element) -> Format:
    format = {}
    for each in () if properties is None else properties:
        if (name := local_name(each)) in _PROPERTIES:
            values = _values(each)
            format[name] = values.get("val", values.get("ascii", values.get("hAnsi", "1")))
    return format


def _values(element: Element) -> dict[str, str]:
    """An element's attributes without their namespace, which differs in Strict files."""
    attributes = () if element is None else element.items()
    return {name.rpartition("}")[2]: value for name, value in attributes}
