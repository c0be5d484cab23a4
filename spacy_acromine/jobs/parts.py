"""Batches of records: cutting them, storing what a step makes of them, and settling versions.

A record may have a key, under which a later record replaces or deletes it. Each version of a key
is replaced or deleted by itself, and the highest that remains is the one that counts.
"""

import json
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..io.document import Record
from .workdir import check_visible, work_dir_errors

Step = Callable[[list[str], Path], None]

UNFINISHED = "unfinished"
_OUTPUT = "output"
_RECEIPT = "receipt.json"
_KEYS = "keys.npy"

_MAX_CHARACTERS = 8_000_000
_MIN_CHARACTERS = 250_000
_MAX_RECORDS = 100_000
# `index` is that of the record's text in its batch, or _DELETION.
_KEY_ROW = np.dtype([("key", np.int64), ("version", np.int64), ("index", np.int32)])
_DELETION = -1
# Keys below this take one bit each. The 32 MB are taken only where they are written to.
_BITMAP_SIZE = 2**28


@dataclass
class Batch:
    """Consecutive records of a shard."""

    number: int
    texts: list[str] = field(default_factory=list)
    characters: int = 0
    records: int = 0
    # By the file's place in the shard, its rows of _KEY_ROW in reading order.
    keys: dict[int, list[tuple[int, int, int]]] = field(default_factory=dict)
    # How much of the shard had been read when the batch was closed.
    position: int = 0

    def add(self, file: int, record: Record) -> None:
        if record.key is not None:
            index = _DELETION if record.deleted else len(self.texts)
            self.keys.setdefault(file, []).append((record.key, record.version, index))
        if not record.deleted:
            self.texts.append(record.text)
            self.characters += len(record.text)
        self.records += 1


@dataclass(frozen=True)
class Part:
    """The files that the step wrote for a batch of `documents` texts, superseded or not."""

    folder: Path
    documents: int
    # A bit a document, or empty where all are live.
    superseded_bits: bytes = field(default=b"", repr=False)

    def superseded(self) -> NDArray[np.intp]:
        """Give the sorted indexes of the texts that a later version or a deletion replaced."""
        return np.flatnonzero(np.unpackbits(np.frombuffer(self.superseded_bits, np.uint8)))


class Receipt(NamedTuple):
    """The summary of a stored batch. Its file is read by position."""

    documents: int
    position: int
    # (the file's place in the shard, its number of rows in the table of keys), in order.
    key_counts: list[tuple[int, int]]
    file_sizes: dict[str, int]


def cut_batches(records: Iterable[tuple[int, Record]], spread: int) -> Iterator[Batch]:
    """Group (file, record) pairs; the same records and `spread` always give the same batches.

    A stream's length is unknown until it ends. To share out a short one, batches start small and
    grow: each holds one part in `spread` of all that came before it. With 0 all are of full size.
    """
    batch = Batch(0)
    earlier = 0
    limit = _MIN_CHARACTERS if spread else _MAX_CHARACTERS
    for file, record in records:
        overflows = batch.characters and batch.characters + len(record.text) > limit
        if overflows or batch.records == _MAX_RECORDS:
            yield batch
            earlier += batch.characters
            if spread:
                limit = min(max(earlier // spread, _MIN_CHARACTERS), _MAX_CHARACTERS)
            batch = Batch(batch.number + 1)
        batch.add(file, record)
    if batch.records:
        yield batch


def store_batch(step: Step, batch: Batch, shard_folder: Path) -> None:
    """Run the step aside, and rename its folder into the shard's once it is whole."""
    scan_folder = shard_folder.parent
    check_visible(shard_folder)
    draft = scan_folder / UNFINISHED / uuid.uuid4().hex
    target = shard_folder / f"{batch.number:06}"
    try:
        with work_dir_errors(scan_folder.parent):
            draft.mkdir()
            _fill(draft, step, batch)
            try:
                draft.rename(target)
            except OSError:
                # Dask may run a task twice; the first to finish stands.
                if not target.exists():
                    raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def stored_batches(shard_folder: Path) -> dict[int, Path]:
    """Give the folders of a shard's batches by number, in order."""
    # Listed, not probed: a network file system remembers for a while that a name was absent.
    names = sorted(filter(str.isdecimal, os.listdir(shard_folder)), key=int)
    return {int(name): shard_folder / name for name in names}


def read_receipt(folder: Path) -> Receipt:
    return Receipt(*json.loads((folder / _RECEIPT).read_bytes()).values())


def is_intact(folder: Path) -> bool:
    """Tell whether a stored batch still has all its files, as it may not after a power cut."""
    try:
        receipt, sizes = read_receipt(folder), _file_sizes(folder)
        # The first release kept keys in another file, without their versions.
        has_keys = _KEYS in sizes or not receipt.key_counts
        return has_keys and receipt.file_sizes.items() <= sizes.items()
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _fill(folder: Path, step: Step, batch: Batch) -> None:
    if batch.texts:
        (folder / _OUTPUT).mkdir()
        step(batch.texts, folder / _OUTPUT)
    if batch.keys:
        rows = [row for file in batch.keys.values() for row in file]
        np.save(folder / _KEYS, np.array(rows, _KEY_ROW))
    counts = [(file, len(rows)) for file, rows in batch.keys.items()]
    receipt = Receipt(len(batch.texts), batch.position, counts, _file_sizes(folder))
    (folder / _RECEIPT).write_text(json.dumps(receipt._asdict()))


def _file_sizes(folder: Path) -> dict[str, int]:
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size if path.is_file() else 0
        for path in folder.rglob("*")
    }


class _KeyRun(NamedTuple):
    """One file's rows in one batch's table of keys. Runs sort into reading order."""

    file_rank: int
    batch: int
    folder: Path
    start: int
    stop: int

    def rows(self) -> NDArray[np.void]:
        return np.load(self.folder / _KEYS, mmap_mode="r")[self.start : self.stop]


def settle_parts(shards: Iterable[tuple[Path, Sequence[int]]]) -> list[Part]:
    """Give the parts of complete shards, each a folder with its files' ranks in the corpus."""
    documents: dict[Path, int] = {}
    runs: list[_KeyRun] = []
    for shard_folder, ranks in shards:
        for number, folder in stored_batches(shard_folder).items():
            receipt = read_receipt(folder)
            documents[folder] = receipt.documents
            start = 0
            for file, count in receipt.key_counts:
                runs.append(_KeyRun(ranks[file], number, folder, start, start + count))
                start += count
    bits: dict[Path, NDArray[np.uint8]] = {}
    for folder, indexes in _superseded(sorted(runs)):
        if len(indexes):
            flags = np.zeros(documents[folder], bool)
            flags[indexes] = True
            bits[folder] = np.packbits(flags) | bits.get(folder, np.uint8(0))
    return [
        Part(folder / _OUTPUT, count, bits[folder].tobytes() if folder in bits else b"")
        for folder, count in documents.items()
        if count
    ]


def _superseded(runs: list[_KeyRun]) -> Iterator[tuple[Path, NDArray[np.int32]]]:
    """Yield batches' folders with indexes of their texts that no longer count."""
    # Later versions are rare enough for a dict; first ones may be tens of millions.
    last_words: dict[tuple[int, int], tuple[Path, int]] = {}
    for run in runs:
        rows = run.rows()
        for key, version, index in rows[rows["version"] > 1].tolist():
            last_words[key, version] = run.folder, index
    highest = {
        key: (folder, index)
        for (key, _), (folder, index) in sorted(last_words.items())
        if index != _DELETION
    }
    seen = _KeySet()
    seen.add(np.array(list(highest), np.int64))
    # Walking backwards, the first sight of a key is its last word.
    for run in reversed(runs):
        rows = run.rows()[::-1]
        is_first = rows["version"] <= 1
        is_replaced = np.zeros(len(rows), bool)
        is_replaced[is_first] = seen.add(rows["key"][is_first])
        is_replaced[~is_first] = [
            highest.get(key) != (run.folder, index) for key, _, index in rows[~is_first].tolist()
        ]
        yield run.folder, rows["index"][is_replaced & (rows["index"] != _DELETION)]


class _KeySet:
    def __init__(self) -> None:
        self._bitmap = np.zeros(_BITMAP_SIZE // 8, np.uint8)
        self._outliers: set[int] = set()

    def add(self, keys: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Add the keys in order, and tell for each whether it was there already."""
        distinct, first = np.unique(keys, return_index=True)
        was_there = np.ones(len(keys), bool)
        fits = distinct < _BITMAP_SIZE
        places, masks = distinct[fits] >> 3, (1 << (distinct[fits] & 7)).astype(np.uint8)
        was_there[first[fits]] = (self._bitmap[places] & masks) != 0
        np.bitwise_or.at(self._bitmap, places, masks)
        outliers = distinct[~fits].tolist()
        was_there[first[~fits]] = [key in self._outliers for key in outliers]
        self._outliers.update(outliers)
        return was_there
