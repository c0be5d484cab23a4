"""Following a scan by the batches that appear in the work directory."""

import time
from dataclasses import dataclass, field

from .parts import batch_folder, read_receipt, stored_batches
from .progress import Progress
from .shards import Shard
from .workdir import work_dir_errors

POLL_SECONDS = 0.25


@dataclass
class _Reported:
    batches: set[int] = field(default_factory=set)
    position: int = 0


class Tracker:
    """Reports each batch of the shards under way once, whichever process or machine stored it."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._active: dict[str, tuple[Shard, _Reported]] = {}
        self._polled_at = -POLL_SECONDS

    def begin(self, shard: Shard) -> None:
        self._active[shard.folder.name] = shard, _Reported()

    def poll(self) -> None:
        if time.monotonic() - self._polled_at >= POLL_SECONDS:
            for shard, _ in self._active.values():
                self.update(shard)
            self._polled_at = time.monotonic()

    def update(self, shard: Shard) -> None:
        _, reported = self._active[shard.folder.name]
        with work_dir_errors(shard.folder.parents[1]):
            numbers = sorted(stored_batches(shard.folder) - reported.batches)
            receipts = [read_receipt(batch_folder(shard.folder, n)) for n in numbers]
        reported.batches.update(numbers)
        for receipt in receipts:
            self._move(reported, receipt.position, receipt.documents)

    def finish(self, shard: Shard) -> None:
        self.update(shard)
        _, reported = self._active.pop(shard.folder.name)
        self._move(reported, shard.size, 0)

    def _move(self, reported: _Reported, position: int, documents: int) -> None:
        amount = max(position - reported.position, 0)
        reported.position += amount
        if amount or documents:
            self._progress.advance(amount, documents)
