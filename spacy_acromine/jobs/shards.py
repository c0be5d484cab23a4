"""Shards: input files that are read together, with their folder of batches in the work directory.

A plan keeps the shards of earlier runs that still hold, and shares out the other files.
"""

import hashlib
import json
import math
import shutil
import stat
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from .. import __version__
from ..errors import file_error
from ..io.corpus import read_records
from ..io.document import ReadOptions, Record
from ..io.source import STDIN
from .parts import UNFINISHED, Batch, cut_batches, is_intact, stored_batches
from .workdir import is_work_file, work_dir_errors

# Raise this when the files of a shard change, or when readers give other texts than before.
_LAYOUT_VERSION = 2
_PLAN = "plan.json"
# Written when the last record has been read, which may be before the last batch is stored.
_END = "end.json"
_SKIPS = "skips.jsonl"

_SHARDS_PER_WORKER = 4
# So few files keep a shard each, and a change to one of them leaves the others alone.
_MIN_SHARDS = 16
_MAX_GROUP_BYTES = 8_000_000
_MAX_GROUP_FILES = 5_000
# About as many workers as one process can keep busy by reading for them.
_WORKERS_PER_READER = 8
# Streaming has its costs, so a file must be clearly more than a worker's share.
_TOLERATED_IMBALANCE = 1.25


class Source(NamedTuple):
    """An input and its place in sorted order. One that can be read only once has no stamp.

    The stamp is a hash of the path and the state, so a kept scan does not show where a file lay.
    """

    rank: int
    path: Path
    size: int = 0
    stamp: str | None = None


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
        plan = {"fingerprint": fingerprint, "spread": spread, "files": [s.stamp for s in sources]}
        (folder / _PLAN).write_text(json.dumps(plan))
        return cls(folder, sources, spread)

    @classmethod
    def reopen(cls, folder: Path, inputs: dict[str, Source], fingerprint: str) -> "Shard | None":
        """Give an earlier run's shard, unless its files or the settings have changed since."""
        try:
            plan = json.loads((folder / _PLAN).read_bytes())
            sources = tuple(inputs[stamp] for stamp in plan["files"])
            if sources and plan["fingerprint"] == fingerprint:
                return cls(folder, sources, plan["spread"])
        except (OSError, ValueError, KeyError, TypeError):
            pass
        return None

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)

    def is_complete(self) -> bool:
        try:
            end = json.loads((self.folder / _END).read_bytes())
            skips = sum(1 for _ in self.skips())
        except (OSError, ValueError):
            return False
        stored = list(stored_batches(self.folder))
        return skips == end["skips"] and stored == list(range(end["batches"]))

    def skips(self) -> Iterator[str]:
        """Give the message of each record that was skipped in reading the shard."""
        with open(self.folder / _SKIPS, "rb") as lines:
            for file, message in map(json.loads, lines):
                yield str(self.sources[file].path).join(message)

    def missing_batches(
        self, options: ReadOptions, on_skip: Callable[[str], None] | None = None
    ) -> Iterator[Batch]:
        """Read the files, and yield the batches that are yet to be stored."""
        work_dir = self.folder.parents[1]
        # On disk, since every record of a huge file may be broken.
        skips_draft = self.folder.parent / UNFINISHED / uuid.uuid4().hex
        position = skips = batches = 0

        def advance(size: int) -> None:
            nonlocal position
            position += size

        def skip(file: int, reason: object) -> None:
            nonlocal skips
            skips += 1
            with work_dir_errors(work_dir), open(skips_draft, "a") as draft:
                message = str(reason).split(str(self.sources[file].path))
                print(json.dumps([file, message]), file=draft)
            if on_skip:
                on_skip(str(reason))

        records: Iterator[tuple[int, Record]] = (
            (file, record)
            for file, source in enumerate(self.sources)
            for record in read_records(
                source.path, options, on_skip=partial(skip, file), on_progress=advance
            )
        )
        with work_dir_errors(work_dir):
            stored = stored_batches(self.folder)
            skips_draft.touch()
        for batch in cut_batches(records, self.spread):
            batches += 1
            batch.position = position
            if batch.number not in stored:
                yield batch
        with work_dir_errors(work_dir):
            skips_draft.replace(self.folder / _SKIPS)
            (self.folder / _END).write_text(json.dumps({"batches": batches, "skips": skips}))


class Plan(NamedTuple):
    """The shards of a corpus: done earlier, for a worker to read, or for the main process to."""

    reused: list[Shard]
    delegated: list[Shard]
    streamed: list[Shard]


def plan_scan(folder: Path, sources: list[Source], fingerprint: str, workers: int) -> Plan:
    """Remove from the scan's folder all that no longer holds, and give every source a shard."""
    reused: list[Shard] = []
    pending: list[Shard] = []
    unclaimed = {source.stamp or str(source.rank): source for source in sources}
    for shard in _reopen_shards(folder, unclaimed, fingerprint):
        (reused if shard.is_complete() else pending).append(shard)
    (folder / UNFINISHED).mkdir()

    total = sum(shard.size for shard in pending) + sum(s.size for s in unclaimed.values())
    share = _TOLERATED_IMBALANCE * total / min(workers, _WORKERS_PER_READER)

    def is_streamed(group: tuple[Source, ...]) -> bool:
        return workers == 1 or group[0].stamp is None or sum(s.size for s in group) > share

    for group in _group_files(list(unclaimed.values()), workers):
        spread = stream_spread(workers) if is_streamed(group) else 0
        pending.append(Shard.create(folder, group, spread, fingerprint))
    pending.sort(key=lambda shard: shard.sources[0].rank)
    delegated = [shard for shard in pending if not is_streamed(shard.sources)]
    # Largest first, so that the workers finish together.
    delegated.sort(key=lambda shard: -shard.size)
    return Plan(reused, delegated, [shard for shard in pending if is_streamed(shard.sources)])


def stream_spread(workers: int) -> int:
    """Give the `spread` that keeps these workers busy with the batches of one stream."""
    return 0 if workers == 1 else _SHARDS_PER_WORKER * workers


def make_fingerprint(settings: Mapping[str, Any], options: ReadOptions) -> str:
    """Sum up everything but the files that a scan's result depends on."""
    return _digest([_LAYOUT_VERSION, __version__, settings, asdict(options)])


def _digest(facts: list[Any]) -> str:
    # Sets are the only values that JSON lacks.
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=sorted).encode()).hexdigest()


def stamp_sources(paths: Iterable[Path]) -> list[Source]:
    """Give the inputs by absolute path, in sorted order with standard input last."""
    # A link keeps its own name, whose extension may tell the format.
    resolve = cache(Path.resolve)
    absolute = {path if path == STDIN else resolve(path.parent) / path.name for path in paths}
    inputs = [path for path in absolute if not is_work_file(path)]
    inputs.sort(key=lambda path: (path == STDIN, path))
    return [_stamp(rank, path) for rank, path in enumerate(inputs)]


def _stamp(rank: int, path: Path) -> Source:
    # A descriptor's path means another file in every process.
    if path == STDIN or path.as_posix().startswith(("/dev/stdin", "/dev/fd/", "/proc/")):
        return Source(rank, path)
    try:
        status = path.stat()
    except OSError as error:
        raise file_error(path, f"cannot be read: {error.strerror}.") from error
    if not stat.S_ISREG(status.st_mode):
        return Source(rank, path)
    # The time of the last status change betrays a rewrite that kept both size and mtime.
    facts = [str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns]
    return Source(rank, path, status.st_size, _digest(facts))


def _reopen_shards(folder: Path, unclaimed: dict[str, Source], fingerprint: str) -> Iterator[Shard]:
    """Yield the shards that hold, taking their files out of `unclaimed`, and delete the others."""
    folder.mkdir(parents=True, exist_ok=True)
    for child in sorted(child for child in folder.iterdir() if child.is_dir()):
        shard = Shard.reopen(child, unclaimed, fingerprint)
        if shard is None:
            shutil.rmtree(child)
            continue
        for source in shard.sources:
            del unclaimed[str(source.stamp)]
        for batch_folder in stored_batches(child).values():
            if not is_intact(batch_folder):
                shutil.rmtree(batch_folder)
        yield shard


def _group_files(sources: list[Source], workers: int) -> Iterator[tuple[Source, ...]]:
    """Join small files, leaving enough shards for every worker."""
    yield from ((source,) for source in sources if source.stamp is None)
    files = [source for source in sources if source.stamp is not None]
    shards = max(_MIN_SHARDS, _SHARDS_PER_WORKER * workers)
    most_files = min(math.ceil(len(files) / shards), _MAX_GROUP_FILES)
    most_bytes = min(sum(file.size for file in files) // workers, _MAX_GROUP_BYTES)
    group: list[Source] = []
    size = 0
    for file in files:
        if group and (len(group) == most_files or size + file.size > most_bytes):
            yield tuple(group)
            group, size = [], 0
        group.append(file)
        size += file.size
    if group:
        yield tuple(group)
