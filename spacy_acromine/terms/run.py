"""A whole ranking run: scan, count, score."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike

from ..jobs.progress import Progress
from ..jobs.runner import open_runner
from ..jobs.scanning import Scan, scan_corpus
from ..jobs.workdir import open_work_dir, work_dir_errors
from ..readers.corpus import Corpus
from ..readers.document import Document
from ..readers.function_words import FunctionWords
from .lists import Term
from .measures import get_measure, rank
from .scan import describe_scan, scan_batch
from .settings import LENGTHS, MinFrequency, Settings, make_settings
from .survey import survey_corpus

Texts = Corpus | Iterable[str | Document]


def rank_terms(
    texts: Texts,
    *,
    measure: str = "default",
    lengths: int | Iterable[int] = LENGTHS,
    min_frequency: MinFrequency = None,
    model: str | PathLike[str] | None = None,
    lang: str = "en",
    function_words: FunctionWords | None = None,
    jobs: int | None = None,
    work_dir: str | PathLike[str] | None = None,
    scheduler: str | None = None,
) -> list[Term]:
    """Rank the multi-word terms of strings, documents or the result of `read_corpus`, best first.

    `min_frequency` is one cut-off, or a mapping from length to cut-off; by default it suits the
    corpus's size. `model` names a spaCy model whose tagger finds the noun phrases.
    """
    scorer = get_measure(measure)
    settings = make_settings(lengths, min_frequency, lang, function_words, model)
    with open_scan(texts, settings, jobs, work_dir, scheduler, Progress()) as scan:
        return rank(survey_corpus(scan, settings, Progress()), scorer)


@contextmanager
def open_scan(
    texts: Texts,
    settings: Settings,
    jobs: int | None,
    work_dir: str | PathLike[str] | None,
    scheduler: str | None,
    progress: Progress,
) -> Iterator[Scan]:
    """Scan the corpus. The scan's files last until the block ends."""
    description = describe_scan(settings.normaliser, settings.model)
    step = partial(scan_batch, normaliser=settings.normaliser, model=settings.model)
    with open_work_dir(work_dir) as parent:
        # A folder of its own, so that `mine` can keep its scan in the same work directory.
        folder = parent / "terms"
        with work_dir_errors(parent):
            folder.mkdir(exist_ok=True)
        with open_runner(jobs, scheduler) as runner:
            scan = scan_corpus(
                texts, step, settings=description, runner=runner, work_dir=folder, progress=progress
            )
        with work_dir_errors(parent):
            yield scan
