"""Bytes to text. chardet guesses the encoding, and a wrong guess is an error, not garbled text."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import AcromineError, file_error, logger

# A Unicode noncharacter, which stands where bytes could not be decoded.
UNDECODABLE = "\ufdd0"
UNDECODABLE_CAUSE = (
    "some bytes do not fit the file's encoding: it is damaged, mixes encodings, or is in one "
    "that cannot be recognised. Save it as UTF-8, or name the encoding with --encoding."
)
_MARK_ERRORS = "acromine-mark"
codecs.register_error(_MARK_ERRORS, lambda error: (UNDECODABLE, error.end))

_GUESSED = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")
# chardet overrules a mark if one byte is damaged. UTF-32's mark starts with UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be")
_DECLARATION = re.compile(
    rb"""(?is)\s*(?:<\?xml[^>]*?encoding|(?=<).*?<meta[^<>]*?charset)\s*=\s*["']?([\w.:-]+)"""
)
_NOT_TEXT = {
    rb"PK\x03\x04|(?s:.{257})ustar[\x00 ]": "a zip, tar or Office file, and not text.",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Office file. Save it as plain .docx or .xlsx.",
    rb"%PDF-": "a PDF file, and not text.",
    rb"\{\\rtf": "an RTF file. Save it as .docx or plain text.",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard. Decompress it, or use gzip, bzip2 or xz.",
    rb"SQLite format 3\x00": "a database, such as a mined dictionary, and not text.",
}
# Nearly any bytes decode as Windows-1252, so no decoder objects when that guess is wrong.
# These do. Not every valid UTF-8 sequence counts: „groß“ and «été » hold one by accident.
_UTF8 = re.compile(
    rb"[\xc2-\xc5\xce\xcf][\x80-\xbf]|[\xe1\xe2\xef][\x80-\xbf]{2}|\xf0[\x90-\xbf][\x80-\xbf]{2}"
    rb"|(?:[\xc6-\xdf][\x80-\xbf]){2}|(?:[\xe0-\xef][\x80-\xbf]{2}){2}"
)
# Runs of accents are Cyrillic or Asian letters; a word that ends in Ž or Õ is Mac Roman.
_NOT_WESTERN = re.compile(
    _UTF8.pattern + rb"|[\xc0-\xff]{4,}|(?:[\x82-\x83][\x40-\xfc]){3,}"
    rb"|[a-z][\x8a\x8e\x9f\xd0-\xd3\xd5]"
)
# Where another Latin code page has letters, Windows-1252 has signs, and the other way round.
_MISPLACED = re.compile(
    r"(?<=[A-Za-z])[‚ƒ„†‡ˆ‰‹›˜¡¢£¤¥¦§¨©¬¯¶¸¹³¼½¾¿](?=[a-z])|(?<=[a-z])[À-ÖØ-ÞŒ](?=[a-z])"
    r"|(?<=[\d ])[ÐÑñ](?=[\d ])|(?<=\d)[øæ]"
)
_NOT_ASCII = bytes(range(128, 256))


def decode_blocks(
    path: Path, head: bytes, blocks: Iterator[bytes], encoding: str | None
) -> Iterator[str]:
    """Yield text without byte-order marks, and with UNDECODABLE for bytes that do not fit."""
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, head):
            raise file_error(path, f"this is {kind}")
    codec = _evident_codec(path, head[:4096], encoding and codec_name(encoding))
    if codec:
        chunks: Iterator[str] = codecs.iterdecode(blocks, codec, _MARK_ERRORS)
    else:
        chunks = _guessing(path, _at_whole_characters(blocks))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    last = "\n"
    for chunk in itertools.chain(chunks, [None]):
        if text := newlines.decode(chunk or "", final=chunk is None):
            # Files that were joined with `cat` have a mark at the start of each part.
            yield re.sub("\n\ufeff+", "\n", last + text)[1:] if "\ufeff" in text else text
            last = text[-1]


def codec_name(encoding: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise AcromineError(
            f"Unknown encoding {encoding!r}. Examples: utf-8, utf-16, cp1252, shift_jis."
        ) from None
    return codecs.lookup(encoding).name


def _evident_codec(path: Path, head: bytes, given: str | None) -> str | None:
    """The codec that the file's start or the user gives, if any."""
    for codec in _MARKED:
        if head.startswith("\ufeff".encode(codec)):
            return codec
    if given and given != "utf-16":
        return given
    # For a stray NUL or NUL padding, too, chardet says UTF-16, and the text comes out as Chinese.
    may_be_wide = head.count(0) >= max(2, len(head) // 20) and b"\0\0\0\0" not in head
    if may_be_wide and (guess := _guess(head)).startswith("utf-16"):
        return guess
    if given:
        return "utf-16-le"
    # chardet calls a short text binary for one stray control character.
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", head)) > max(3, len(head) // 50):
        raise file_error(path, "this is not text. If it is, name its encoding with --encoding.")
    declaration = _DECLARATION.match(head)
    try:
        codec = codec_name(declaration[1].decode()) if declaration else "utf-8"
    except AcromineError as error:
        raise file_error(path, f"{error} Name it with --encoding.", 1) from None
    # Editors change among these and leave the declaration alone, so the bytes must decide.
    return None if codec.startswith(("utf", "ascii", "cp1252")) or codec == "iso8859-1" else codec


def _guess(sample: bytes) -> str:
    import chardet

    return codec_name(chardet.detect(sample, include_encodings=_GUESSED)["encoding"] or "cp1252")


def _guessing(path: Path, blocks: Iterator[bytes]) -> Iterator[str]:
    """Settle on UTF-8 or Windows-1252 at the first block beyond ASCII, and hold to it."""
    for block in blocks:
        if not block.isascii():
            break
        yield block.decode()
    else:
        return
    rest = itertools.chain([block], blocks)
    if _is_utf8(block):
        yield from codecs.iterdecode(rest, "utf-8", _MARK_ERRORS)
    elif _is_other_code_page(block):
        yield from codecs.iterdecode(rest, "ascii", _MARK_ERRORS)
    else:
        if not _NOT_WESTERN.search(block):
            notice = "not UTF-8, so read as Windows-1252. If that is wrong, use --encoding."
            logger.warning("%s", file_error(path, notice))
        # 0x81 is a byte that Windows-1252 leaves undefined.
        yield from (_NOT_WESTERN.sub(b"\x81", each).decode("cp1252", _MARK_ERRORS) for each in rest)


def _is_utf8(block: bytes) -> bool:
    """One damaged byte makes chardet say Windows-1252, which would lose the sound records."""
    if UNDECODABLE not in block.decode("utf-8", _MARK_ERRORS):
        return True
    return 2 * sum(map(len, _UTF8.findall(block))) >= _count_beyond_ascii(block)


def _is_other_code_page(block: bytes) -> bool:
    """Whether the text looks wrong as Windows-1252, or chardet clearly prefers other letters."""
    import chardet

    text = block.decode("cp1252", "replace")
    if 5 * len(_MISPLACED.findall(text)) >= _count_beyond_ascii(block):
        return True
    best = chardet.detect(block)
    western = chardet.detect(block, include_encodings=["cp1252"])
    if not best["encoding"] or best["confidence"] < max(0.1, 1.25 * western["confidence"]):
        return False
    return block.decode(best["encoding"], "replace") != text


def _count_beyond_ascii(block: bytes) -> int:
    return len(block) - len(block.translate(None, _NOT_ASCII))


def _at_whole_characters(blocks: Iterator[bytes]) -> Iterator[bytes]:
    held = b""
    for block in blocks:
        block = held + block
        end = len(block.rstrip(_NOT_ASCII)) if len(block) < 1 << 20 else len(block)
        held = block[end:]
        yield block[:end]
    yield held
