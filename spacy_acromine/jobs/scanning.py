"""Applying a step to every batch of a corpus, and keeping what it writes for later runs."""

import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from ..errors import logger
from ..readers.corpus import Corpus
from ..readers.document import Document, ReadOptions
from .base import Runner
from .feeding import ShardReader, batch_texts, check_texts
from .parts import UNFINISHED, Part, Step, store_batch
from .planning import Plan, make_fingerprint, plan_scan, stream_spread
from .progress import Progress
from .shards import Shard
from .sources import stamp_sources
from .tracking import Tracker
from .versions import settle_parts
from .workdir import check_visible, work_dir_errors

__all__ = ["Part", "Scan", "scan_corpus"]

STAGE = "Scanning"


@dataclass(frozen=True)
class Scan:
    """The parts of a corpus. `documents` counts the live ones, without the `superseded`."""

    parts: list[Part]
    documents: int
    skipped: int
    superseded: int
    scanned_files: int
    reused_files: int


def scan_corpus(
    texts: Corpus | Iterable[str | Document],
    step: Step,
    *,
    settings: Mapping[str, Any],
    runner: Runner,
    work_dir: Path,
    progress: Progress,
) -> Scan:
    """Call `step(texts, folder)` on batches of the corpus, except those that `work_dir` holds.

    The step is picklable, writes only into its empty folder, and depends only on its texts and on
    `settings`, which are plain data. A work directory holds one scan: give another a subfolder.
    Batches may be cut differently from run to run.
    """
    check_texts(texts)
    work_dir = Path(work_dir).absolute()
    folder = work_dir / "scan"
    if isinstance(texts, Corpus):
        sources = stamp_sources(texts.paths)
        fingerprint = make_fingerprint(settings, texts.options)
        with work_dir_errors(work_dir):
            plan = plan_scan(folder, sources, fingerprint, runner.workers)
        _scan_files(plan, texts.options, step, runner, progress)
    else:
        # Nothing tells whether a caller's own texts are the same as before.
        with work_dir_errors(work_dir):
            plan = plan_scan(folder, [], "", runner.workers)
            plan.streamed.append(Shard.create(folder, (), stream_spread(runner.workers), ""))
        _scan_texts(texts, plan.streamed[0], step, runner, progress)
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
    with work_dir_errors(work_dir):
        return _summarise(plan)


def _scan_files(
    plan: Plan, options: ReadOptions, step: Step, runner: Runner, progress: Progress
) -> None:
    for shard in plan.reused:
        _log_skips(shard)
    pending = plan.delegated + plan.streamed
    is_sized = all(shard.sources[0].stamp for shard in pending)
    progress.start(STAGE, sum(shard.size for shard in pending) if is_sized else None, "bytes")
    tracker = Tracker(progress)
    # What to do as each task returns; they return in order.
    follow_ups: deque[Callable[[], None]] = deque()

    def finish_delegated(shard: Shard) -> None:
        tracker.finish(shard)
        _log_skips(shard)

    def tasks() -> Iterator[Callable[[], None]]:
        for shard in plan.delegated:
            tracker.begin(shard)
            follow_ups.append(partial(finish_delegated, shard))
            yield partial(_scan_shard, step, shard, options)
        for shard in plan.streamed:
            tracker.begin(shard)
            for batch in ShardReader(shard, options, _log_skip):
                follow_ups.append(partial(tracker.update, shard))
                yield partial(store_batch, step, batch, shard.folder)

    for _ in runner.map(call, tasks(), on_wait=tracker.poll):
        follow_ups.popleft()()
    for shard in plan.streamed:
        tracker.finish(shard)


def _scan_texts(
    texts: Iterable[str | Document], shard: Shard, step: Step, runner: Runner, progress: Progress
) -> None:
    progress.start(STAGE, len(texts) if isinstance(texts, Sized) else None, "documents")
    tracker = Tracker(progress)
    tracker.begin(shard)
    store = partial(store_batch, step, shard_folder=shard.folder)
    for _ in runner.map(store, batch_texts(texts, shard.spread)):
        tracker.update(shard)


def _scan_shard(step: Step, shard: Shard, options: ReadOptions) -> None:
    for path in (shard.folder, *(source.path for source in shard.sources)):
        check_visible(path)
    for batch in ShardReader(shard, options):
        store_batch(step, batch, shard.folder)


def _log_skips(shard: Shard) -> None:
    for message in shard.skips():
        _log_skip(message)


def _log_skip(message: str) -> None:
    logger.warning("Skipped %s", message)


def _summarise(plan: Plan) -> Scan:
    scanned = plan.delegated + plan.streamed
    shards = sorted(plan.reused + scanned, key=lambda shard: shard.sources[:1])
    parts = settle_parts(shards)
    superseded = sum(len(part.superseded()) for part in parts)
    return Scan(
        parts=parts,
        documents=sum(part.documents for part in parts) - superseded,
        skipped=sum(1 for shard in shards if shard.sources for _ in shard.skips()),
        superseded=superseded,
        scanned_files=sum(len(shard.sources) for shard in scanned),
        reused_files=sum(len(shard.sources) for shard in plan.reused),
    )
