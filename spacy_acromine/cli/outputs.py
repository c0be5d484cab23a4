"""Keeping an output from replacing someone's text, as `-o *.tex` would.

A file that this program wrote is known by its content, so running a command again just works.
"""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from ..errors import file_error, import_extra
from ..io.atomic import check_output, is_stored, output_format, refuse_overwriting
from ..io.source import open_source, take

# A line of annotations holds its document before it shows what it is.
_MOST_BYTES = 1 << 26
_NO_TEXT = ("acromine", "png")
# Annotated documents are a corpus in their own right, and may be the only copy of their texts.
_CORPORA = ("", "jsonl", "ndjson", "spacy")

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
            r"\s*(\[\s*\]\s*)?\Z",
            _HEADER,
            rf"(\[\s)?\{{\s*(?:{_OBJECT})",
            r'\{"id": .*?, "text": .*, "acronyms": \[(\]|\{"short_form": )',
            r'\{"version":\s?\d+,\s?"threshold":',  # Weights.
            r"SQLite format 3\0(?s:.{52})ACRO",
            # Lists, to their ends, since a chapter may open with one.
            r"\| Abbreviation \| Meaning \|\n\| --- \| --- \|\n(\| .* \|\n)*+\Z",
            r"(\\providecommand\\acrominechar.*\n)?"
            r"\\begin\{description\}\n(\\item\[\{.*\n)++\\end\{description\}\n\Z",
            r'<!DOCTYPE html>\n(.*\n){1,6}?<meta http-equiv="Content-Security-Policy" content="'
            r"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src d",
            r"# Synonyms written by spacy-acromine",
            r"<\?xml(?s:.{,1000})<dc:title>Matplotlib|%PDF(?s:.*)/Creator \(Matplotlib",
        ]
    ).encode()
)


def guard_output(target: Path | None, inputs: Iterable[Path | None], force: bool) -> None:
    """Refuse, before the work starts, an output that is an input, unwritable or someone's text."""
    check_output(target, filter(None, inputs))
    if target is not None and is_stored(target) and not force and not _is_ours(target):
        raise file_error(
            target,
            "this file exists, and is not one that spacy-acromine wrote. "
            "Choose another output, or replace it with --force.",
        )


def without_earlier_output(paths: list[Path], named: list[str], target: Path | None) -> list[Path]:
    """Leave out what the last run wrote, which a second `*.tex -o list.tex` takes for an input."""
    if target is None or not is_stored(target):
        return paths
    if output_format(target) in _CORPORA:
        refuse_overwriting(target, map(Path, named))
    others = [path for path in paths if not (path.is_file() and path.samefile(target))]
    return others if 0 < len(others) < len(paths) and _is_ours(target) else paths


def _is_ours(path: Path) -> bool:
    format = output_format(path)
    if format in _NO_TEXT or not path.stat().st_size:
        return True
    try:
        return _BINARY.get(format, _is_our_text)(path)
    except Exception:  # Each library has its own errors for a file that is not of its kind.
        return False


def _is_our_text(path: Path) -> bool:
    with open_source(path) as source:
        return bool(_OURS.match(take(source.blocks, _MOST_BYTES, b"")[0]))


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
        # Word drops this comment on saving, so a copy that someone has worked on is theirs.
        if archive.comment == b"Comments by spacy-acromine":
            return True
        before, table, after = re.split(rb"</?w:tbl>", archive.read("word/document.xml"))
    text = re.compile(rb"<w:t(?: [^>]*)?>([^<]*)")
    return text.findall(table)[:2] == [b"Abbreviation", b"Meaning"] and not text.search(
        before + after
    )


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
