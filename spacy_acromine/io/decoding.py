"""Bytes to text. A wrong guess at the encoding is an error, not garbled text."""

import codecs
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import AcromineError, file_error, logger

# A Unicode noncharacter, which stands where bytes could not be decoded.
UNDECODABLE = "\ufdd0"
UNDECODABLE_CAUSE = (
    "some bytes do not fit the file's encoding: it is damaged, is not text, mixes encodings, or is "
    "in one that cannot be recognised. Save it as UTF-8, or name the encoding with --encoding."
)
_MARK_ERRORS = "acromine-mark"
codecs.register_error(_MARK_ERRORS, lambda error: (UNDECODABLE, error.end))

_MARKS = {
    b"\xff\xfe\0\0|\0\0\xfe\xff": "utf-32",
    b"\xff\xfe|\xfe\xff": "utf-16",
    b"\xef\xbb\xbf": "utf-8",
}
_NOT_TEXT = {
    rb"PK\x03\x04|(?s:.{257})ustar[\x00 ]": "a zip, tar or Office file, and not text.",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Office file. Save it as plain .docx or .xlsx.",
    rb"%PDF-": "a PDF file, and not text.",
    rb"\{\\rtf": "an RTF file. Save it as .docx or plain text.",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard. Decompress it, or use gzip, bzip2 or xz.",
    rb"SQLite format 3\x00": "a database, such as a mined dictionary, and not text.",
}
# Not every valid UTF-8 sequence: in Windows-1252, „groß“ and «été » hold one by accident.
_UTF8 = re.compile(
    rb"[\xc2-\xc5\xce\xcf][\x80-\xbf]|[\xe1\xe2\xef][\x80-\xbf]{2}|\xf0[\x90-\xbf][\x80-\xbf]{2}"
    rb"|(?:[\xc6-\xdf][\x80-\xbf]){2}|(?:[\xe0-\xef][\x80-\xbf]{2}){2}"
)
# Nearly any bytes decode as Windows-1252, so its decoder cannot object to a wrong guess. This
# does: to UTF-8, to runs of accents, and to a sign or an accented capital inside a word.
_NOT_WESTERN = re.compile(
    _UTF8.pattern + rb"|[\xc0-\xff]{4}|(?:[\x82\x83][\x40-\xfc]){3}|[a-z][\x8a\x8e\x9f\xd0-\xd5]"
    rb"|[a-z][\x82-\x84\x87-\x89\xa1-\xa5\xb3\xb9\xc0-\xcf][a-z]"
)


def decode_blocks(
    path: Path, head: bytes, blocks: Iterator[bytes], encoding: str | None
) -> Iterator[str]:
    """Yield the text, with UNDECODABLE for bytes that do not fit."""
    from w3lib.encoding import html_body_declared_encoding

    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, head):
            raise file_error(path, f"this is {kind}")
    declared = html_body_declared_encoding(head) if head.lstrip().startswith(b"<") else None
    # Editors change between these two and leave the declaration alone.
    declared = None if declared in ("utf-8", "cp1252") else declared
    marked = next((codec for mark, codec in _MARKS.items() if re.match(mark, head)), None)
    # Without a mark, "utf-16" does not say which byte comes first.
    given = encoding if encoding and codec_name(encoding) != "utf-16" else None
    if codec := marked or given or declared:
        yield from codecs.iterdecode(blocks, codec, _MARK_ERRORS)
        return
    # Plain ASCII says nothing of the encoding, so the guess waits for other bytes.
    for block in blocks:
        if not block.isascii() or b"\0" in block:
            block += next(blocks, b"") if block[-1] > 127 else b""
            codec, blocks = _guess(path, block), itertools.chain([block], blocks)
            if codec == "cp1252":
                blocks = (_NOT_WESTERN.sub(b"\x81", each) for each in blocks)  # 0x81 is undefined.
            yield from codecs.iterdecode(blocks, codec, _MARK_ERRORS)
            return
        yield block.decode()


def codec_name(encoding: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise AcromineError(
            f"Unknown encoding {encoding!r}. Examples: utf-8, utf-16, cp1252, shift_jis."
        ) from None
    return codecs.lookup(encoding).name


def _guess(path: Path, sample: bytes) -> str:
    """Give a codec for the sample: UTF, Windows-1252, or else ASCII, which will fail aloud."""
    import chardet

    # One damaged byte makes chardet doubt UTF-8, which would cost the sound records.
    if _UTF8.search(sample) and b"\0" not in sample:
        return "utf-8"
    guesses = chardet.detect_all(sample, True, encoding_era=chardet.EncodingEra.MODERN_WEB)
    best = guesses[0]["encoding"] or "utf-8"
    if best.lower().startswith(("utf", "ascii")):
        return "utf-8" if best == "ascii" else best
    western = sum(each["confidence"] for each in guesses if each["encoding"] == "Windows-1252")
    is_other = guesses[0]["confidence"] > max(0.1, 1.25 * western)
    if is_other and sample.decode(best, "replace") != sample.decode("cp1252", "replace"):
        return "ascii"
    if not _NOT_WESTERN.search(sample):
        notice = "not UTF-8, so read as Windows-1252. If that is wrong, use --encoding."
        logger.warning("%s", file_error(path, notice))
    return "cp1252"
