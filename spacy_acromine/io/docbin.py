"""spaCy's DocBin. `DocBin.from_disk` holds a whole file in memory, so its layout is read here."""

import zlib
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Any

from .document import ReadOptions, Record, Records
from .source import BLOCK_SIZE, Source, as_file

# MessagePack's three types of binary, and the bytes in which each gives its size.
_SIZE_WIDTHS = {b"\xc4": 1, b"\xc5": 2, b"\xc6": 4}


def read_docbin(source: Source, options: ReadOptions) -> Records:
    """Yield each Doc's text, with the id in its user data if it has one."""
    import numpy as np

    # The tokens come before the strings that they refer to, so they wait on disk.
    with source.blaming("DocBin"), TemporaryFile() as tokens, TemporaryFile() as spaces:
        fields = _unpack(source, {"tokens": tokens, "spaces": spaces}, options.id_field or "id")
        strings, attrs = fields["strings"], fields["attrs"]
        ids = iter(fields.get("user_data", ()))
        for length in np.frombuffer(fields["lengths"], dtype="int32").tolist():
            array = np.frombuffer(tokens.read(8 * len(attrs) * length), dtype="uint64")
            words = array[:: len(attrs)].tolist()  # ORTH is always the first attribute.
            pairs = zip(words, spaces.read(length), strict=True)
            text = "".join(strings[word] + " " * space for word, space in pairs)
            yield None, Record(next(ids, ""), text)


def _unpack(source: Source, spools: dict[str, IO[bytes]], id_field: str) -> dict[str, Any]:
    from spacy.strings import StringStore
    from srsly import msgpack

    stream = as_file(_inflated(source.blocks))
    unpacker = msgpack.Unpacker(stream, raw=False, read_size=BLOCK_SIZE, max_buffer_size=0)
    fields: dict[str, Any] = {}
    for _ in range(unpacker.read_map_header()):
        key = unpacker.unpack()
        if key in spools:
            _copy_binary(unpacker, spools[key])
        elif key in ("version", "attrs", "lengths"):
            fields[key] = unpacker.unpack()
        else:
            members = (unpacker.unpack() for _ in range(unpacker.read_array_header()))
            if key == "strings":
                fields[key] = StringStore(members)
            elif key == "user_data":
                fields[key] = [_identifier(member, id_field) for member in members]
            else:
                for _ in members:
                    pass
    stream.read()  # The checksum is at the very end.
    return fields


def _identifier(packed: bytes | None, id_field: str) -> str:
    from srsly import msgpack_loads

    data = msgpack_loads(packed, use_list=False) if packed else {}
    # The second key is where spaCy keeps `doc._.id`.
    value = data.get(id_field, data.get(("._.", id_field, None, None)))
    return "" if value is None else str(value)


def _copy_binary(unpacker: Any, spool: IO[bytes]) -> None:
    size = int.from_bytes(unpacker.read_bytes(_SIZE_WIDTHS[bytes(unpacker.read_bytes(1))]), "big")
    while size:
        block = unpacker.read_bytes(min(size, BLOCK_SIZE))
        if not block:
            raise ValueError("it ends early")
        size -= spool.write(block)
    spool.seek(0)


def _inflated(blocks: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for block in blocks:
        yield inflater.decompress(block)
    if not inflater.eof:
        raise ValueError("it ends early")
