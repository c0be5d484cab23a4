"""Cutting a stream of records into batches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..readers.document import Record

MAX_CHARACTERS = 8_000_000
MIN_CHARACTERS = 250_000
MAX_RECORDS = 100_000
# Stands for the index of a document where a PMID is deleted.
DELETION = -1


@dataclass
class Batch:
    """Consecutive records of a shard."""

    number: int
    texts: list[str] = field(default_factory=list)
    characters: int = 0
    records: int = 0
    # By the file's place in the shard: (PMID, index in `texts` or DELETION), in reading order.
    pmids: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    # How much of the shard had been read when the batch was closed.
    position: int = 0

    def add(self, file: int, record: Record) -> None:
        if record.pmid is not None:
            index = DELETION if record.deleted else len(self.texts)
            self.pmids.setdefault(file, []).append((record.pmid, index))
        if not record.deleted:
            self.texts.append(record.text)
            self.characters += len(record.text)
        self.records += 1


def cut_batches(records: Iterable[tuple[int, Record]], spread: int) -> Iterator[Batch]:
    """Group (file, record) pairs; the same records and `spread` always give the same batches.

    A stream's length is unknown until it ends. To share out a short one, batches start small and
    grow: each holds one part in `spread` of all that came before it. With 0 all are of full size.
    """
    batch = Batch(0)
    earlier = 0
    limit = _size_after(earlier, spread)
    for file, record in records:
        overflows = batch.characters and batch.characters + len(record.text) > limit
        if overflows or batch.records == MAX_RECORDS:
            yield batch
            earlier += batch.characters
            limit = _size_after(earlier, spread)
            batch = Batch(batch.number + 1)
        batch.add(file, record)
    if batch.records:
        yield batch


def _size_after(earlier: int, spread: int) -> int:
    if not spread:
        return MAX_CHARACTERS
    return min(max(earlier // spread, MIN_CHARACTERS), MAX_CHARACTERS)
