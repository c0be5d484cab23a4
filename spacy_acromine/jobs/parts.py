"""Batches of records: cutting them, storing what a step makes of them, and settling versions.

A record may have a key, under which a later record replaces or deletes it. Each version of a key
is replaced or deleted by itself, and the highest that remains is the one that counts.
"""

import json
import os
import shutil
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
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
_KEYS = "keys.json"

_MAX_CHARACTERS = 8_000_000
_MIN_CHARACTERS = 250_000
_MAX_RECORDS = 100_000
_DELETION = -1
# A version's last word is that of the last file, and in one file of the last record.
_LAST_WORDS = """CREATE TABLE records (
    key, version, rank, batch, place, PRIMARY KEY (key, version)) WITHOUT ROWID"""
_NOTE = """INSERT INTO records VALUES (?1, max(?2, 1), ?3, ?4, ?5)
    ON CONFLICT (key, version) DO UPDATE SET rank = ?3, batch = ?4, place = ?5 WHERE ?3 >= rank"""
_LIVE = f"SELECT batch, place, max(version) FROM records WHERE place != {_DELETION} GROUP BY key"


@dataclass
class Batch:
    """Consecutive records of a shard."""

    number: int
    texts: list[str] = field(default_factory=list)
    characters: int = 0
    records: int = 0
    # The file's place in the shard, the key, the version, and the text's index or _DELETION.
    keys: list[tuple[int, int, int, int]] = field(default_factory=list)
    # How much of the shard had been read when the batch was closed.
    position: int = 0

    def add(self, file: int, record: Record) -> None:
        if record.key is not None:
            index = _DELETION if record.deleted else len(self.texts)
            self.keys.append((file, record.key, record.version, index))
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
    """The summary of a stored batch."""

    documents: int
    position: int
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
    return Receipt(**json.loads((folder / _RECEIPT).read_bytes()))


def is_intact(folder: Path) -> bool:
    """Tell whether a stored batch still has all its files, as it may not after a power cut."""
    try:
        return read_receipt(folder).file_sizes.items() <= _file_sizes(folder).items()
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _fill(folder: Path, step: Step, batch: Batch) -> None:
    if batch.texts:
        (folder / _OUTPUT).mkdir()
        step(batch.texts, folder / _OUTPUT)
    (folder / _KEYS).write_text(json.dumps(batch.keys))
    receipt = Receipt(len(batch.texts), batch.position, _file_sizes(folder))
    (folder / _RECEIPT).write_text(json.dumps(receipt._asdict()))


def _file_sizes(folder: Path) -> dict[str, int]:
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size if path.is_file() else 0
        for path in folder.rglob("*")
    }


def settle_parts(shards: Iterable[tuple[Path, Sequence[int]]]) -> list[Part]:
    """Give the parts of complete shards, each a folder with its files' ranks in the corpus."""
    batches = [(each, ranks) for shard, ranks in shards for each in stored_batches(shard).values()]
    superseded = [np.zeros(read_receipt(folder).documents, bool) for folder, _ in batches]
    # With no name, SQLite spills into a file that vanishes with the process.
    with closing(sqlite3.connect("")) as table:
        table.execute(_LAST_WORDS)
        for batch, (folder, ranks) in enumerate(batches):
            keys = json.loads((folder / _KEYS).read_bytes())
            rows = [(key, version, ranks[file], batch, place) for file, key, version, place in keys]
            table.executemany(_NOTE, rows)
            superseded[batch][[place for *_, place in keys if place != _DELETION]] = True
        for batch, place, _ in table.execute(_LIVE):
            superseded[batch][place] = False
    return [
        Part(folder / _OUTPUT, len(flags), np.packbits(flags).tobytes() if flags.any() else b"")
        for (folder, _), flags in zip(batches, superseded, strict=True)
        if len(flags)
    ]
