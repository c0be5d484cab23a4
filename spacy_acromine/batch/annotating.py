"""A whole annotation run: read in batches, resolve on workers, and write in input order."""

import pickle
import threading
import uuid
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AcromineError, file_error, logger
from ..io.corpus import Corpus, read_records
from ..io.document import Record
from ..io.source import STDIN
from ..jobs.progress import Progress
from ..jobs.runner import open_runner
from .annotators import Annotator, DocAnnotator, Pieces, Settings, TextAnnotator
from .formats import Format, choose_format

# Large enough to outweigh the cost of a task, and small enough to keep all workers busy.
BATCH_CHARACTERS = 250_000
BATCH_DOCUMENTS = 2_000


class Batches:
    """One pass over a corpus. `model_limit` is the most characters that the model takes."""

    def __init__(self, corpus: Corpus, group_by: str | None, model_limit: int | None) -> None:
        self._corpus = corpus
        self._group_by = group_by
        self._model_limit = model_limit
        self._bytes_read = 0
        self.skipped = 0
        # For each batch that was handed out, in order: the bytes of input read to make it.
        self.sizes: deque[int] = deque()

    def total_size(self) -> int | None:
        """Give the bytes to be read, unless a pipe hides them."""
        paths = self._corpus.paths
        if all(path != STDIN and path.is_file() for path in paths):
            return sum(path.stat().st_size for path in paths)
        return None

    def __iter__(self) -> Iterator[list[Pieces]]:
        batch: list[Pieces] = []
        characters = 0
        # A record without a value belongs with no other.
        for _, records in groupby(self._records(), lambda record: record.group or object()):
            if characters >= BATCH_CHARACTERS or len(batch) == BATCH_DOCUMENTS:
                yield self._close(batch)
                batch, characters = [], 0
            batch.append(list(records))
            characters += sum(len(record.text) for record in batch[-1])
        if batch:
            yield self._close(batch)

    def _records(self) -> Iterator[Record]:
        options, limit = self._corpus.options, self._model_limit
        for path in self._corpus.paths:
            for record in read_records(
                path,
                options,
                group_field=self._group_by,
                on_skip=self._skip,
                on_progress=self._read,
            ):
                if limit is not None and len(record.text) > limit:
                    cause = (
                        f"document {record.id[:80]} has more than {limit:,} characters, the "
                        "model's limit. Split the document, or leave out --model."
                    )
                    self._skip(file_error(path, cause))
                elif not record.deleted:
                    yield record

    def _close(self, batch: list[Pieces]) -> list[Pieces]:
        self.sizes.append(self._bytes_read)
        self._bytes_read = 0
        return batch

    def _read(self, size: int) -> None:
        self._bytes_read += size

    def _skip(self, error: AcromineError) -> None:
        if not self._corpus.options.skip_errors:
            raise error
        self.skipped += 1
        logger.warning("Skipped %s", error)


# By thread, since a Dask worker may have several and a pipeline serves one at a time.
_latest = threading.local()


class Part(NamedTuple):
    """A batch in the form that its output format writes."""

    content: Any
    documents: int
    mentions: int


class Step:
    """Annotates and renders a batch. Each worker builds its annotator once a run."""

    def __init__(self, settings: Settings, format: Format) -> None:
        self._run = uuid.uuid4().hex
        self._format = format
        # Packed once: a large glossary would otherwise be taken apart again for every batch.
        self._settings = pickle.dumps(settings.portable())

    def __call__(self, documents: list[Pieces]) -> Part:
        annotator, settings = self.prepare()
        batch = annotator(documents)
        mentions = sum(len(each.mentions) for pieces in batch for each in pieces)
        return Part(self._format.render(batch, settings), len(batch), mentions)

    def prepare(self) -> tuple[Annotator, Settings]:
        if getattr(_latest, "run", None) != self._run:
            settings = pickle.loads(self._settings)
            annotator = self._make_annotator(settings)
            _latest.prepared = annotator, replace(settings, lang=annotator.lang)
            _latest.run = self._run
        return _latest.prepared

    def _make_annotator(self, settings: Settings) -> Annotator:
        if settings.model is None and not self._format.needs_docs:
            return TextAnnotator(settings)
        return DocAnnotator(settings)


@dataclass
class Totals:
    documents: int = 0
    mentions: int = 0
    skipped: int = 0


def run_annotation(
    corpus: Corpus,
    settings: Settings,
    output: Path | None,
    progress: Progress,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Totals:
    """Annotate a corpus into a file, or onto standard output."""
    target = output or Path("-")
    format = choose_format(target, settings)
    settings.check_paths()
    step = Step(settings, format)
    # Here first, so that a bad setting fails before any work, and forked workers inherit it all.
    annotator, _ = step.prepare()
    batches = Batches(corpus, settings.group_by, annotator.max_length)
    totals = Totals()
    with open_runner(jobs, scheduler) as runner:

        def contents() -> Iterator[Any]:
            for part in runner.map(step, batches):
                yield part.content
                totals.documents += part.documents
                totals.mentions += part.mentions
                progress.advance(batches.sizes.popleft(), part.documents)

        progress.start("Annotating", batches.total_size(), "bytes")
        format.write(target, contents())
    totals.skipped = batches.skipped
    return totals
