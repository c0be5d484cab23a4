"""Deciding which kept shards still hold, and sharing out the other files."""

import hashlib
import json
import math
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path, PurePath
from typing import Any

from .. import __version__
from ..readers.document import ReadOptions
from .parts import UNFINISHED
from .shards import Shard
from .sources import Source

LAYOUT_VERSION = 1
SHARDS_PER_WORKER = 4
# So few files keep a shard each, and a change to one of them leaves the others alone.
MIN_SHARDS = 16
MAX_GROUP_BYTES = 8_000_000
MAX_GROUP_FILES = 5_000
# About as many workers as one process can keep busy by reading for them.
WORKERS_PER_READER = 8
# Streaming has its costs, so a file must be clearly more than a worker's share.
TOLERATED_IMBALANCE = 1.25


@dataclass(frozen=True)
class Plan:
    """The shards of a corpus: done earlier, for a worker to read, or for the main process to."""

    reused: list[Shard]
    delegated: list[Shard]
    streamed: list[Shard]


def plan_scan(folder: Path, sources: list[Source], fingerprint: str, workers: int) -> Plan:
    """Remove from the scan's folder all that no longer holds, and give every source a shard."""
    reused: list[Shard] = []
    pending: list[Shard] = []
    unclaimed = {str(source.path): source for source in sources}
    for shard in _reopen_shards(folder, unclaimed, fingerprint):
        (reused if shard.is_complete() else pending).append(shard)
    (folder / UNFINISHED).mkdir()

    total = sum(shard.size for shard in pending) + sum(s.size for s in unclaimed.values())
    share = TOLERATED_IMBALANCE * total / min(workers, WORKERS_PER_READER)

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
    return 0 if workers == 1 else SHARDS_PER_WORKER * workers


def make_fingerprint(settings: Mapping[str, Any], options: ReadOptions) -> str:
    """Sum up everything but the files that a scan's result depends on."""
    facts = [LAYOUT_VERSION, __version__, settings, options]
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=_plain).encode()).hexdigest()


def _plain(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, PurePath):
        return str(value)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    raise TypeError(f"A scan's settings must be plain data, not {type(value).__name__}.")


def _reopen_shards(folder: Path, unclaimed: dict[str, Source], fingerprint: str) -> Iterator[Shard]:
    """Yield the shards that hold, taking their files out of `unclaimed`, and delete the others."""
    folder.mkdir(parents=True, exist_ok=True)
    for child in sorted(child for child in folder.iterdir() if child.is_dir()):
        shard = Shard.reopen(child, unclaimed, fingerprint)
        if shard is None:
            shutil.rmtree(child)
            continue
        for source in shard.sources:
            del unclaimed[str(source.path)]
        shard.discard_damaged_batches()
        yield shard


def _group_files(sources: list[Source], workers: int) -> Iterator[tuple[Source, ...]]:
    """Join small files, leaving enough shards for every worker."""
    yield from ((source,) for source in sources if source.stamp is None)
    files = [source for source in sources if source.stamp is not None]
    shards = max(MIN_SHARDS, SHARDS_PER_WORKER * workers)
    most_files = min(math.ceil(len(files) / shards), MAX_GROUP_FILES)
    most_bytes = min(sum(file.size for file in files) // workers, MAX_GROUP_BYTES)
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
