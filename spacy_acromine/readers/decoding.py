"""Blocks of bytes to chunks of text, with nothing garbled on the quiet."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import file_error, logger
from .blocks import DamagedFileError, peek
from .encodings import choose_encoding

# A Unicode noncharacter, which stands where bytes could not be decoded.
UNDECODABLE = "\ufdd0"
UNDECODABLE_CAUSE = (
    "some bytes do not fit the file's encoding: it is damaged, mixes encodings, or is in one "
    "that cannot be recognised. Save it as UTF-8, or name the encoding with --encoding."
)
_MARK_ERRORS = "acromine-mark"
codecs.register_error(_MARK_ERRORS, lambda error: (UNDECODABLE, error.end))

# Not every valid sequence counts: Windows-1252's „groß“ and «été » hold one by accident.
_LIKELY_UTF8 = re.compile(
    rb"[\xc2-\xc5\xce\xcf][\x80-\xbf]|[\xe1\xe2\xef][\x80-\xbf]{2}|\xf0[\x90-\xbf][\x80-\xbf]{2}"
    rb"|(?:[\xc6-\xdf][\x80-\xbf]){2}|(?:[\xe0-\xef][\x80-\xbf]{2}){2}"
)
# Western text has no long runs of accents, as Cyrillic and Asian code pages would give, and no
# Š, Ž, Ÿ or Õ inside a word, which are Mac Roman's ä, é, ü and apostrophe.
_NOT_WESTERN = re.compile(
    rb"[\xc0-\xff]{4,}|(?:[\x82-\x83][\x40-\xfc]){3,}|[a-z][\x8a\x8e\x9f\xd5]"
)
_NOT_WINDOWS_1252 = re.compile(_LIKELY_UTF8.pattern + b"|" + _NOT_WESTERN.pattern)
_ASCII = bytes(range(128))
_NOT_ASCII = bytes(range(128, 256))


def decode_blocks(
    path: Path, blocks: Iterator[bytes], encoding: str | None = None, *, mark_errors: bool = False
) -> Iterator[str]:
    """Yield text without byte-order marks and with "\\n" for every kind of line end.

    Bytes that cannot be decoded are an error, or with `mark_errors` become UNDECODABLE.
    """
    line = 1
    try:
        head, blocks = peek(blocks, 4096, b"")
        codec = choose_encoding(path, head, encoding)
        decoder = codecs.getincrementaldecoder(codec)(_MARK_ERRORS) if codec else _Guesser(path)
        at_line_start = True
        for chunk in _chunks(blocks, io.IncrementalNewlineDecoder(decoder, translate=True)):
            if "\ufeff" in chunk:
                # Files that were joined with `cat` have a mark at the start of each part.
                chunk = chunk.replace("\n\ufeff", "\n")
                chunk = chunk.lstrip("\ufeff") if at_line_start else chunk
            if not mark_errors and UNDECODABLE in chunk:
                sound = chunk[: chunk.index(UNDECODABLE)]
                yield sound
                raise file_error(path, UNDECODABLE_CAUSE, line + sound.count("\n"))
            if chunk:
                line += chunk.count("\n")
                at_line_start = chunk.endswith("\n")
                yield chunk
    except DamagedFileError as error:
        raise file_error(path, error.cause, line) from error


def _chunks(blocks: Iterator[bytes], decoder: io.IncrementalNewlineDecoder) -> Iterator[str]:
    for block in blocks:
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)


class _Guesser(codecs.IncrementalDecoder):
    """Settles on UTF-8 or Windows-1252 at the first bytes beyond ASCII, and holds to it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._is_utf8: bool | None = None
        self._utf8 = codecs.getincrementaldecoder("utf-8")(_MARK_ERRORS)
        self._held = b""

    def decode(self, input: bytes, final: bool = False) -> str:  # type: ignore[override]
        if self._is_utf8:
            return self._utf8.decode(input, final)
        data, self._held = self._held + input, b""
        if not final and len(data) < 1 << 20:
            # A block may end in the middle of a character.
            end = len(data.rstrip(_NOT_ASCII))
            data, self._held = data[:end], data[end:]
        if data.isascii():
            return data.decode("ascii")
        if self._is_utf8 is None:
            valid = UNDECODABLE not in data.decode("utf-8", _MARK_ERRORS)
            self._is_utf8 = valid or _mostly_utf8(data)
            if self._is_utf8:
                return self._utf8.decode(data + self._held, final)
            if not _NOT_WINDOWS_1252.search(data):
                notice = "not UTF-8, so read as Windows-1252. If that is wrong, use --encoding."
                logger.warning("%s", file_error(self._path, notice))
        # 0x81 is a byte that Windows-1252 leaves undefined.
        return _NOT_WINDOWS_1252.sub(b"\x81", data).decode("cp1252", _MARK_ERRORS)


def _mostly_utf8(data: bytes) -> bool:
    fitting = sum(map(len, _LIKELY_UTF8.findall(data)))
    return 2 * fitting >= len(data.translate(None, _ASCII))
