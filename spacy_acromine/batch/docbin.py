"""Annotated Docs as one DocBin. `DocBin.merge` would hold them all, so parts are joined on disk."""

import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import srsly
from spacy.tokens import DocBin

from ..errors import file_error
from ..io.atomic import open_binary_output
from ..io.source import BLOCK_SIZE
from ..pipeline.extensions import write_span_group
from .annotators import Annotated

SPANS_KEY = "acronyms"

# The fields that grow with the Docs, and MessagePack's marks for their types with a 4-byte size.
_BINARY, _ARRAY = b"\xc6", b"\xdd"
_GROWING = {
    **dict.fromkeys(("tokens", "spaces", "lengths"), _BINARY),
    **dict.fromkeys(("strings", "cats", "flags", "span_groups", "user_data"), _ARRAY),
}
_LARGEST_SIZE = 2**32 - 1
# A string that is written twice does no harm, so those already written may be forgotten.
_REMEMBERED_STRINGS = 500_000


def docbin_part(batch: Iterable[Annotated], *, tokens_only: bool) -> bytes:
    """Serialise a batch as a DocBin of its own. `tokens_only` leaves out a model's attributes."""
    part = DocBin(["ORTH"], store_user_data=True) if tokens_only else DocBin(store_user_data=True)
    for record, mentions, doc in batch:
        assert doc is not None
        doc.user_data["id"] = record.id
        # Only now, as a model's later components may merge tokens.
        write_span_group(doc, mentions, SPANS_KEY)
        part.add(doc)
    return part.to_bytes()


def write_docbin(target: Path, parts: Iterable[bytes]) -> None:
    """Join DocBins that have the same attributes."""
    with open_binary_output(target) as stream, ExitStack() as stack:
        spools = {name: stack.enter_context(tempfile.TemporaryFile()) for name in _GROWING}
        sizes: Counter[str] = Counter()
        fields = _unpack(docbin_part((), tokens_only=True))
        seen: set[str] = set()
        pack = srsly.msgpack.Packer(use_bin_type=True).pack
        for part in parts:
            fields = _unpack(part)
            fields["strings"] = [string for string in fields["strings"] if string not in seen]
            if len(seen) > _REMEMBERED_STRINGS:
                seen.clear()
            seen.update(fields["strings"])
            for name, mark in _GROWING.items():
                value = fields[name]
                sizes[name] += len(value)
                spools[name].writelines([value] if mark == _BINARY else map(pack, value))
            if max(sizes.values()) > _LARGEST_SIZE:
                cause = "a DocBin holds at most 4 GB of tokens. Annotate the corpus in parts."
                raise file_error(target, cause)
        compressor = zlib.compressobj()
        stream.writelines(map(compressor.compress, _message(fields, spools, sizes)))
        stream.write(compressor.flush())


def _message(
    fields: dict[str, Any], spools: Mapping[str, IO[bytes]], sizes: Counter[str]
) -> Iterator[bytes]:
    packer = srsly.msgpack.Packer(use_bin_type=True)
    yield packer.pack_map_header(len(fields))
    for name, value in fields.items():
        yield packer.pack(name)
        if name not in _GROWING:
            yield packer.pack(value)
            continue
        yield _GROWING[name] + sizes[name].to_bytes(4)
        spools[name].seek(0)
        while block := spools[name].read(BLOCK_SIZE):
            yield block


def _unpack(part: bytes) -> dict[str, Any]:
    return srsly.msgpack_loads(zlib.decompress(part))
