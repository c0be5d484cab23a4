"""A whole annotation run: read, resolve on workers, and write in input order."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..atomic import refuse_overwriting
from ..jobs.progress import Progress
from ..jobs.runner import open_runner
from ..readers.corpus import Corpus
from .batching import Batches
from .formats import choose_format
from .settings import Settings
from .step import Step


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
    refuse_overwriting(target, [*corpus.paths, *settings.files()])
    step = Step(settings, format)
    # Here first, so that a bad setting fails before any work, and forked workers inherit it all.
    annotator, _ = step.prepare()
    batches = Batches(corpus, annotator.max_length)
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
