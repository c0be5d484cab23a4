"""A whole ranking run: scan, count, score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Integral
from os import PathLike, fspath
from typing import NamedTuple

from ..errors import AcromineError
from ..io.corpus import Corpus
from ..io.document import Document
from ..jobs.progress import Progress
from ..jobs.runner import open_runner
from ..jobs.scanning import Scan, scan_corpus
from ..jobs.workdir import open_work_dir, work_dir_errors
from ..lang.function_words import FunctionWords, load_language
from .default import default_terms
from .lists import Term
from .measures import PAPER_MEASURES, survey_corpus
from .privacy import MIN_DOCUMENTS, private_terms
from .scan import describe_scan, scan_batch
from .survey import LENGTHS, ScannedCorpus, Settings
from .words import MAX_LENGTH

Texts = Corpus | Iterable[str | Document]
MinFrequency = int | Mapping[int, int] | None

MEASURES = ("default", *PAPER_MEASURES)


class Rankings(NamedTuple):
    """The terms by measure, best first, with the cut-offs by length and the corpus's words."""

    terms: dict[str, list[Term]]
    cut_offs: dict[int, int]
    words: int
    # The terms that were left out for a word that too few documents hold.
    private: int = 0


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
    min_documents: int = MIN_DOCUMENTS,
) -> list[Term]:
    """Rank the terms of strings, documents or the result of `read_corpus`, best first.

    `lengths` are numbers of words, of which only the `default` measure takes 1.
    `min_frequency` is one cut-off, or a mapping from length to cut-off; by default it suits the
    corpus's size. `model` names a spaCy model whose tagger finds the noun phrases. A term is left
    out if fewer than `min_documents` hold one of its words, unless that is public or in a pair.
    """
    settings = make_settings(lengths, min_frequency, lang, function_words, model, min_documents)
    check_measure(measure, settings)
    with open_scan(texts, settings, jobs, work_dir, scheduler, Progress()) as scan:
        return rank_scan(scan, settings, [measure], Progress()).terms[measure]


def make_settings(
    lengths: int | Iterable[int] = LENGTHS,
    min_frequency: MinFrequency = None,
    lang: str = "en",
    function_words: FunctionWords | None = None,
    model: str | PathLike[str] | None = None,
    min_documents: int = MIN_DOCUMENTS,
) -> Settings:
    chosen = list(lengths) if isinstance(lengths, Iterable) else [lengths]
    if min_frequency is not None and not isinstance(min_frequency, Mapping):
        min_frequency = dict.fromkeys(range(1, MAX_LENGTH + 1), min_frequency)
    cut_offs = dict(min_frequency or {})
    if not chosen:
        raise AcromineError(f"Give at least one length, from 1 to {MAX_LENGTH} words.")
    for length in [*chosen, *cut_offs]:
        if not (isinstance(length, Integral) and 1 <= int(length) <= MAX_LENGTH):
            raise AcromineError(f"A length must be from 1 to {MAX_LENGTH} words, not {length!r}.")
    for cut_off in cut_offs.values():
        if not (isinstance(cut_off, Integral) and int(cut_off) >= 1):
            raise AcromineError(
                f"A minimum frequency must be a whole number, 1 or more, not {cut_off!r}."
            )
    if not (isinstance(min_documents, Integral) and min_documents >= 1):
        raise AcromineError(
            f"`min_documents` must be a whole number, 1 or more, not {min_documents!r}."
        )
    if not isinstance(model, str | PathLike | None):
        raise AcromineError(f"`model` must be a spaCy model's name or folder, not {model!r}.")
    return Settings(
        tuple(sorted(set(map(int, chosen)))),
        cut_offs,
        load_language(lang, function_words),
        None if model is None else fspath(model),
        min_documents,
    )


def check_measure(measure: str, settings: Settings) -> None:
    if measure not in MEASURES:
        raise AcromineError(f"Unknown measure {measure!r}. Use one of: {', '.join(MEASURES)}.")
    if measure != "default" and 1 in settings.lengths:
        raise AcromineError(
            f"With {measure!r}, a length must be from 2 to {MAX_LENGTH} words. "
            "Only the measure 'default' ranks one-word terms."
        )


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
    description = describe_scan(settings.language, settings.model)
    step = partial(scan_batch, language=settings.language, model=settings.model)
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


def rank_scan(
    scan: Scan, settings: Settings, measures: Sequence[str], progress: Progress
) -> Rankings:
    """Rank by each measure that takes any of the lengths. Ties go by frequency, then alphabet."""
    papers = [each for each in measures if each != "default" and settings.lengths != (1,)]
    hides = settings.min_documents > 1
    corpus = ScannedCorpus(scan, progress, 3 * (("default" in measures) + bool(papers)) + hides)
    found = {"default": list(default_terms(corpus, settings))} if "default" in measures else {}
    if papers:
        survey = survey_corpus(corpus, settings)
        found |= {measure: list(survey.terms(measure)) for measure in papers}
    wordings = (term.term for terms in found.values() for term in terms)
    private = private_terms(wordings, corpus, settings) if hides else set()
    ranked = {
        measure: sorted(
            (term for term in terms if term.term not in private),
            key=lambda term: (-term.score, -term.frequency, term.term.casefold()),
        )
        for measure, terms in found.items()
    }
    cut_offs = settings.cut_offs(corpus.words)
    used = {length: cut_offs[length] for length in settings.lengths}
    return Rankings(ranked, used, corpus.words, len(private))
