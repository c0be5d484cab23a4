"""Which encoding a file has, as far as its first bytes tell."""

import codecs
import re
from pathlib import Path

from ..errors import AcromineError, file_error

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_NOT_TEXT = {
    rb"PK\x03\x04": "a zip archive or an Office file. Unpack it, or save it as CSV or text.",
    rb"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or text.",
    rb"%PDF-": "a PDF file. Extract its text first.",
    rb"\{\\rtf": "an RTF file. Save it as plain text.",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard. Decompress it, or use gzip, bzip2 or xz.",
    rb"SQLite format 3\x00": "a database, such as a mined dictionary, and not text.",
    rb"(?s).{257}ustar[\x00 ]": "a tar archive. Unpack it and give the folder.",
}


def choose_encoding(path: Path, head: bytes, given: str | None) -> str | None:
    """The codec for a file that starts with `head`; None for "UTF-8 or else Windows-1252"."""
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, head):
            raise file_error(path, f"this is {kind}")
    codec = codec_name(given) if given else None
    for mark, marked in _MARKS.items():
        if head.startswith(mark):
            return marked
    wide = _unmarked_utf16(head)
    if codec:
        return (wide or "utf-16-le") if codec == "utf-16" else codec
    if wide:
        return wide
    controls = len(re.findall(rb"[\x00-\x08\x0e-\x19]", head[:4096]))
    if controls > max(3, len(head[:4096]) // 50):
        raise file_error(path, "this is not text. If it is, name its encoding with --encoding.")
    return _declared(path, head)


def codec_name(encoding: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise AcromineError(
            f"Unknown encoding {encoding!r}. Examples: utf-8, utf-16, cp1252, shift_jis."
        ) from None
    return codecs.lookup(encoding).name


def _unmarked_utf16(head: bytes) -> str | None:
    """Spaces, digits and Latin letters leave a zero in every other byte."""
    even, odd = head[0:4096:2].count(0), head[1:4096:2].count(0)
    enough = max(2, len(head[:4096]) // 20)
    if odd >= enough and odd > 4 * even:
        return "utf-16-le"
    if even >= enough and even > 4 * odd:
        return "utf-16-be"
    return None


def _declared(path: Path, head: bytes) -> str | None:
    declaration = _DECLARATION.match(head)
    if not declaration:
        return None
    try:
        codec = codec_name(declaration[1].decode())
    except AcromineError as error:
        raise file_error(path, str(error), 1) from None
    # Editors change among these and leave the declaration alone, so the bytes must decide.
    return None if codec.startswith(("utf", "ascii", "cp1252")) or codec == "iso8859-1" else codec
