"""A shard: one or more input files that are read together, and their folder of batches."""

import json
import shutil
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .parts import batch_folder, is_intact, stored_batches
from .sources import Source

PLAN = "plan.json"
# Written when the last record has been read, which may be before the last batch is stored.
END = "end.json"
SKIPS = "skips.jsonl"


@dataclass(frozen=True)
class Shard:
    """`spread` is kept with the batches, so that any later run cuts them at the same places."""

    folder: Path
    sources: tuple[Source, ...]
    spread: int

    @classmethod
    def create(
        cls, scan_folder: Path, sources: tuple[Source, ...], spread: int, fingerprint: str
    ) -> "Shard":
        # A name is never used twice, so a straggling task of an earlier run cannot write here.
        folder = scan_folder / uuid.uuid4().hex
        folder.mkdir()
        files = [(str(source.path), source.stamp) for source in sources]
        plan = {"fingerprint": fingerprint, "spread": spread, "files": files}
        (folder / PLAN).write_text(json.dumps(plan))
        return cls(folder, sources, spread)

    @classmethod
    def reopen(cls, folder: Path, inputs: dict[str, Source], fingerprint: str) -> "Shard | None":
        """Give an earlier run's shard, unless its files or the settings have changed since."""
        try:
            plan = json.loads((folder / PLAN).read_bytes())
            sources = tuple(inputs[path] for path, _ in plan["files"])
            stamps = [stamp for _, stamp in plan["files"]]
            if plan["fingerprint"] != fingerprint or not sources or None in stamps:
                return None
            if stamps != [source.stamp for source in sources]:
                return None
            return cls(folder, sources, plan["spread"])
        except (OSError, ValueError, KeyError, TypeError):
            return None

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)

    def batch_folders(self) -> list[Path]:
        return [batch_folder(self.folder, n) for n in sorted(stored_batches(self.folder))]

    def discard_damaged_batches(self) -> None:
        for folder in self.batch_folders():
            if not is_intact(folder):
                shutil.rmtree(folder)

    def is_complete(self) -> bool:
        try:
            end = json.loads((self.folder / END).read_bytes())
            skips = sum(1 for _ in self.skips())
        except (OSError, ValueError):
            return False
        return skips == end["skips"] and stored_batches(self.folder) == set(range(end["batches"]))

    def skips(self) -> Iterator[str]:
        """Give the message of each record that was skipped in reading the shard."""
        with open(self.folder / SKIPS, "rb") as lines:
            yield from map(json.loads, lines)
