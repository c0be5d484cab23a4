"""Applying a step to every batch of a corpus, and keeping what it writes for later runs."""

import shutil
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field
from functools import partial
from operator import call
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import AcromineError, logger
from ..io.corpus import Corpus
from ..io.document import Document, ReadOptions, Record
from .parts import (
    UNFINISHED,
    Part,
    Step,
    cut_batches,
    read_receipt,
    settle_parts,
    store_batch,
    stored_batches,
)
from .progress import Progress
from .runner import Runner
from .shards import Plan, Shard, make_fingerprint, plan_scan, stamp_sources, stream_spread
from .workdir import check_visible, work_dir_errors

_STAGE = "Scanning"
_POLL_SECONDS = 0.25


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
    `settings`, which are plain data. They include the number of its format, so that raising it
    has kept scans redone. A work directory holds one scan: give another a subfolder. Batches may
    be cut differently from run to run.
    """
    lone = isinstance(texts, str | bytes | PathLike | Document | Mapping)
    if lone or not isinstance(texts, Iterable):
        raise AcromineError(
            f"Expected a collection of texts, not one {type(texts).__name__}. "
            "Pass a list such as [text], or read_corpus(paths) for files."
        )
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


@dataclass
class _Tracker:
    """Reports each batch of a shard once, whichever process or machine stored it."""

    shard: Shard
    progress: Progress
    reported: set[int] = field(default_factory=set)
    position: int = 0
    updated_at: float = 0.0

    def update(self) -> None:
        with work_dir_errors(self.shard.folder.parents[1]):
            stored = stored_batches(self.shard.folder)
            receipts = [read_receipt(stored[n]) for n in stored if n not in self.reported]
        self.reported.update(stored)
        self.updated_at = time.monotonic()
        for receipt in receipts:
            self._move(receipt.position, receipt.documents)

    def finish(self) -> None:
        self.update()
        self._move(self.shard.size, 0)

    def _move(self, position: int, documents: int) -> None:
        amount = max(position - self.position, 0)
        self.position += amount
        if amount or documents:
            self.progress.advance(amount, documents)


def _scan_files(
    plan: Plan, options: ReadOptions, step: Step, runner: Runner, progress: Progress
) -> None:
    for shard in plan.reused:
        _log_skips(shard)
    pending = plan.delegated + plan.streamed
    is_sized = all(shard.sources[0].stamp for shard in pending)
    progress.start(_STAGE, sum(shard.size for shard in pending) if is_sized else None, "bytes")
    delegated = [_Tracker(shard, progress) for shard in plan.delegated]
    streamed = [_Tracker(shard, progress) for shard in plan.streamed]
    # For each task under way, its shard's tracker and whether it reads the whole shard.
    under_way: deque[tuple[_Tracker, bool]] = deque()

    def tasks() -> Iterator[Callable[[], None]]:
        for tracker in delegated:
            under_way.append((tracker, True))
            yield partial(_scan_shard, step, tracker.shard, options)
        for tracker in streamed:
            for batch in tracker.shard.missing_batches(options, _log_skip):
                under_way.append((tracker, False))
                yield partial(store_batch, step, batch, tracker.shard.folder)

    def poll() -> None:
        for tracker, _ in under_way:
            if time.monotonic() - tracker.updated_at >= _POLL_SECONDS:
                tracker.update()

    for _ in runner.map(call, tasks(), on_wait=poll):
        tracker, is_whole = under_way.popleft()
        if is_whole:
            tracker.finish()
            _log_skips(tracker.shard)
        else:
            tracker.update()
    for tracker in streamed:
        tracker.finish()


def _scan_shard(step: Step, shard: Shard, options: ReadOptions) -> None:
    for path in (shard.folder, *(source.path for source in shard.sources)):
        check_visible(path)
    for batch in shard.missing_batches(options):
        store_batch(step, batch, shard.folder)


def _scan_texts(
    texts: Iterable[str | Document], shard: Shard, step: Step, runner: Runner, progress: Progress
) -> None:
    progress.start(_STAGE, len(texts) if isinstance(texts, Sized) else None, "documents")
    records = ((0, _as_record(text, index)) for index, text in enumerate(texts))
    sizes: deque[int] = deque()

    def tasks() -> Iterator[Callable[[], None]]:
        for batch in cut_batches(records, shard.spread):
            sizes.append(len(batch.texts))
            yield partial(store_batch, step, batch, shard.folder)

    for _ in runner.map(call, tasks()):
        size = sizes.popleft()
        progress.advance(size, size)


def _as_record(item: object, index: int) -> Record:
    text = item.text if isinstance(item, Document) else item
    if not isinstance(text, str):
        raise AcromineError(
            f"Text {index} (counting from 0) is of type {type(text).__name__}, not a string or a "
            "Document. Pass doc.text for a spaCy Doc, and read_corpus(paths) for files."
        )
    return Record("", text)


def _log_skips(shard: Shard) -> None:
    for message in shard.skips():
        _log_skip(message)


def _log_skip(message: str) -> None:
    logger.warning("Skipped %s", message)


def _summarise(plan: Plan) -> Scan:
    scanned = plan.delegated + plan.streamed
    shards = sorted(plan.reused + scanned, key=lambda shard: shard.sources[:1])
    parts = settle_parts((each.folder, [source.rank for source in each.sources]) for each in shards)
    superseded = sum(len(part.superseded()) for part in parts)
    return Scan(
        parts=parts,
        documents=sum(part.documents for part in parts) - superseded,
        skipped=sum(1 for shard in shards if shard.sources for _ in shard.skips()),
        superseded=superseded,
        scanned_files=sum(len(shard.sources) for shard in scanned),
        reused_files=sum(len(shard.sources) for shard in plan.reused),
    )
