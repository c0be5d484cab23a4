"""What is kept of a batch: the step's files, the PMIDs, and a receipt."""

import json
import os
import shutil
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .batches import Batch
from .workdir import check_visible, work_dir_errors

Step = Callable[[list[str], Path], None]

OUTPUT = "output"
RECEIPT = "receipt.json"
UNFINISHED = "unfinished"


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


@dataclass(frozen=True)
class Receipt:
    """The summary of a stored batch."""

    documents: int
    position: int
    # (the file's place in the shard, its number of rows in the table of PMIDs), in order.
    pmid_counts: list[tuple[int, int]]
    file_sizes: dict[str, int]


def store_batch(step: Step, batch: Batch, shard_folder: Path) -> None:
    """Run the step aside, and rename its folder into the shard's once it is whole."""
    scan_folder = shard_folder.parent
    check_visible(shard_folder)
    draft = scan_folder / UNFINISHED / uuid.uuid4().hex
    target = batch_folder(shard_folder, batch.number)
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


def batch_folder(shard_folder: Path, number: int) -> Path:
    return shard_folder / f"{number:06}"


def stored_batches(shard_folder: Path) -> set[int]:
    # Listed, not probed: a network file system remembers for a while that a name was absent.
    return {int(name) for name in os.listdir(shard_folder) if name.isdecimal()}


def read_receipt(folder: Path) -> Receipt:
    return Receipt(**json.loads((folder / RECEIPT).read_bytes()))


def read_pmids(folder: Path) -> NDArray[np.int64]:
    """Give the batch's rows of (PMID, index of its text or DELETION)."""
    return np.load(folder / "pmids.npy", mmap_mode="r")


def is_intact(folder: Path) -> bool:
    """Tell whether a stored batch still has all its files, as it may not after a power cut."""
    try:
        return read_receipt(folder).file_sizes.items() <= _file_sizes(folder).items()
    except (OSError, ValueError, TypeError):
        return False


def _fill(folder: Path, step: Step, batch: Batch) -> None:
    if batch.texts:
        (folder / OUTPUT).mkdir()
        step(batch.texts, folder / OUTPUT)
    if batch.pmids:
        rows = [row for file in batch.pmids.values() for row in file]
        np.save(folder / "pmids.npy", np.array(rows, np.int64))
    counts = [(file, len(rows)) for file, rows in batch.pmids.items()]
    receipt = Receipt(len(batch.texts), batch.position, counts, _file_sizes(folder))
    (folder / RECEIPT).write_text(json.dumps(asdict(receipt)))


def _file_sizes(folder: Path) -> dict[str, int]:
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size if path.is_file() else 0
        for path in folder.rglob("*")
    }
