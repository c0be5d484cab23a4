"""Knowing a file that this program wrote, by its content."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import AcromineError, import_extra
from .file_names import extension
from .source import BLOCK_SIZE, open_source, take

# The zip comment of `check`'s Word copy. Saving drops it, so an edited copy is its editor's.
CHECKED_COPY = b"Comments by spacy-acromine"
# The first columns of each table. A glossary's `short_form,long_form` alone are not among them.
_COLUMNS = (
    "id short_form start_char end_char long_form",
    "id kind short_form long_form",
    "short_form long_form mentions source",
    "short_form long_form count score kind",
    "term length frequency score short_forms",
    "candidate length frequency score verdict",
    "precision recall f1",
)
_HEADER = "|".join(each.replace(" ", "[\t,]") for each in _COLUMNS)
_OBJECT = "|".join('"' + each.replace(" ", r'": .*?,\s+"') + '": ' for each in _COLUMNS)
_OURS = re.compile(
    "|".join(
        [
            r"\s*\[\s*\]\s*\Z",
            _HEADER,
            rf"(\[\s)?\{{\s*(?:{_OBJECT})",
            r'\{"id": .*?, "text": .*, "acronyms": \[(\]|\{"short_form": )',
            r'\{("version":\s?\d+,\s?"threshold":|"inference":\[\[\[)',  # Weights.
            r"SQLite format 3\0(?s:.{52})ACRO",
            # Lists, to their ends, since a chapter may open with one.
            r"\| Abbreviation \| Meaning \|\n\| --- \| --- \|\n(\| .* \|\n)*+\Z",
            r"(\\providecommand\\acrominechar.*\n)?"
            r"\\begin\{description\}\n(\\item\[\{.*\n)++\\end\{description\}\n\Z",
            r'<!DOCTYPE html>\n(.*\n){1,6}?<meta http-equiv="Content-Security-Policy" content="'
            r"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src d",
            r"# Synonyms written by spacy-acromine",
            r"<\?xml(?s:.{,1000})<dc:title>Matplotlib|%PDF(?s:.*)/Creator \(Matplotlib",
            r"\x89PNG(?s:.{,100})Software\0Matplotlib",
        ]
    ).encode()
)
_WORD_TEXT = re.compile(rb"<w:t(?: [^>]*)?>([^<]*)")


def is_ours(path: Path, most_bytes: int = BLOCK_SIZE) -> bool:
    """Judge a package by its parts, and any other file by its first `most_bytes`."""
    try:
        if judge := _BINARY.get(extension(path)):
            return judge(path)
        with open_source(path) as source:
            return bool(_OURS.match(take(source.blocks, most_bytes, b"")[0]))
    except Exception:  # Each library has its own errors for a file that is not of its kind.
        return False


def is_blank(path: Path) -> bool:
    """Whether a file, once unpacked, holds only white space, as our JSON Lines without rows do."""
    with suppress(AcromineError), open_source(path) as source:
        return not any(block.strip() for block in source.blocks)
    return not path.stat().st_size


def _has_our_columns(names: Iterable[object]) -> bool:
    return " ".join(map(str, names)).startswith(_COLUMNS)


def _is_our_parquet(path: Path) -> bool:
    import pyarrow.parquet

    with open_source(path) as source:
        return _has_our_columns(pyarrow.parquet.read_schema(source.seekable).names)


def _is_our_workbook(path: Path) -> bool:
    with open_source(path) as source:
        book = import_extra("openpyxl", path).load_workbook(source.seekable, read_only=True)
        return len(book.worksheets) == 1 and _has_our_columns(next(book.active.values))


def _is_our_word_file(path: Path) -> bool:
    """Ours is a checked copy, or one table with our headings and no text around it."""
    with open_source(path) as source, zipfile.ZipFile(source.seekable) as archive:
        if archive.comment == CHECKED_COPY:
            return True
        with archive.open("word/document.xml") as body:
            start = body.read(BLOCK_SIZE)
            if _WORD_TEXT.findall(start)[:2] != [b"Abbreviation", b"Meaning"]:
                return False
            before, _, after = re.split(rb"</?w:tbl>", start + body.read())
    return not _WORD_TEXT.search(before + after)


def _is_our_docbin(path: Path) -> bool:
    """Ours has no Docs, or gives them a span group of our name. MessagePack spells both so."""
    inflate, last = zlib.decompressobj(), b""
    with open_source(path) as source:
        for block in source.blocks:
            last = last[-32:] + inflate.decompress(block)
            if b"\xa4name\xa8acronyms" in last or b"\xa6tokens\xc6\0\0\0\0" in last:
                return True
    return False


_BINARY: dict[str, Callable[[Path], bool]] = {
    "parquet": _is_our_parquet,
    "xlsx": _is_our_workbook,
    "docx": _is_our_word_file,
    "spacy": _is_our_docbin,
}
