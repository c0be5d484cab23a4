"""A whole mining run: scan, count, reduce, survey, describe, write."""

import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..detect.weights import WeightsSource, load_weights
from ..dictionary.dictionary import Dictionary
from ..dictionary.entries import Provenance, Record
from ..dictionary.writing import check_target, write_bytes, write_file
from ..errors import AcromineError
from ..io.atomic import refuse_overwriting
from ..io.corpus import Corpus
from ..io.document import Document
from ..jobs.progress import Progress
from ..jobs.runner import Runner, open_runner
from ..jobs.scanning import Scan, scan_corpus
from ..jobs.workdir import open_work_dir, work_dir_errors
from ..lang.function_words import FunctionWords, load_language
from ..paper.validation import Judgement
from ..text.form import form_of
from .contexts import Description, read_items
from .paper import judge_candidates
from .passages import count_words, settle_counts
from .reduce import Reduction
from .scan import scan_batch
from .settings import THRESHOLD, Settings
from .site_files import BUCKETS, bucket_of, open_site_table
from .survey import Findings, Survey

Texts = Corpus | Iterable[str | Document]
Item = TypeVar("Item")
Result = TypeVar("Result")

_DOCUMENTS_PER_SMALL_TASK = 400
_DOCUMENTS_PER_LARGE_TASK = 10_000


class Mined(NamedTuple):
    dictionary: Dictionary
    scan: Scan


def mine(
    texts: Texts,
    *,
    output: str | PathLike[str] | None = None,
    method: str = "default",
    threshold: float = THRESHOLD,
    lang: str = "en",
    function_words: FunctionWords | None = None,
    weights: WeightsSource = None,
    jobs: int | None = None,
    work_dir: str | PathLike[str] | None = None,
    scheduler: str | None = None,
    domain: str | None = None,
) -> Dictionary:
    """Learn a dictionary from strings, documents or the result of `read_corpus`.

    The dictionary is held in memory, unless `output` names a file for it. `domain` names the
    corpus's field, for which its senses then count.
    """
    settings = make_settings(method, threshold, lang, function_words, weights, domain)
    target = None if output is None else Path(output)
    files = [Path(each) for each in (function_words, weights) if isinstance(each, str | PathLike)]
    refuse_overwriting(target, files)
    return run_mining(texts, settings, target, jobs, work_dir, scheduler, Progress()).dictionary


def make_settings(
    method: str,
    threshold: float,
    lang: str,
    function_words: FunctionWords | None,
    weights: WeightsSource = None,
    domain: str | None = None,
) -> Settings:
    loaded = None if weights is None else load_weights(weights)
    return Settings(method, threshold, load_language(lang, function_words), loaded, domain=domain)


def run_mining(
    texts: Texts,
    settings: Settings,
    output: Path | None,
    jobs: int | None,
    work_dir: str | PathLike[str] | None,
    scheduler: str | None,
    progress: Progress,
) -> Mined:
    """Do what `mine` does, with progress reports and the figures for a summary."""
    if output is not None:
        check_target(output, texts.paths if isinstance(texts, Corpus) else ())
    with open_work_dir(work_dir) as folder, open_runner(jobs, scheduler) as runner:
        scan = scan_sites(texts, settings, runner, folder, progress)
        provenance = Provenance(
            settings.method,
            settings.language.lang,
            tuple(sorted(settings.language.function_words)),
            scan.documents,
            settings.of_dictionary(),
        )
        with _scratch(folder) as scratch:
            entries = _entries(scan, settings, runner, scratch, progress)
            return Mined(_write(entries, provenance, output, scratch), scan)


def _write(
    entries: Iterable[Record], provenance: Provenance, output: Path | None, scratch: Path
) -> Dictionary:
    # What goes into a pipe cannot be read back.
    if output is None or str(output) == "-" or (output.exists() and not output.is_file()):
        dictionary = Dictionary.from_bytes(write_bytes(entries, provenance))
        if output is not None:
            dictionary.save(output)
        return dictionary
    # Not beside the output, where a killed run would leave it half written.
    write_file(scratch / "dictionary", entries, provenance)
    Dictionary.open(scratch / "dictionary").save(output)
    return Dictionary.open(output)


def scan_sites(
    texts: Texts, settings: Settings, runner: Runner, folder: Path, progress: Progress
) -> Scan:
    # Forked workers inherit what is loaded here.
    settings.language.load()
    step = partial(
        scan_batch,
        settings=Settings(settings.method, 0, settings.language, None, settings.only_key),
    )
    return scan_corpus(
        texts, step, settings=settings.of_scan(), runner=runner, work_dir=folder, progress=progress
    )


def _entries(
    scan: Scan, settings: Settings, runner: Runner, scratch: Path, progress: Progress
) -> Iterator[Record]:
    def run(stage: str, task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        progress.start(stage, len(items), "steps")
        for result in runner.map(task, items):
            yield result
            progress.advance(1)

    language, word_counts = settings.language, scratch / "word-counts.npy"
    survey = Survey(scratch, language.lang)
    with work_dir_errors(scratch.parent):
        counts = run("Counting", count_words, scan.parts)
        words = settle_counts(counts, scan.documents, language, word_counts)
        stems = frozenset(map(language.long_key, [*words.words, *language.function_words]))
        reduction = Reduction(scan.parts, word_counts, words.short_forms, stems, scratch, settings)
        reduced = list(run("Scoring", reduction, _bucket_ranges(scan.documents, runner.workers)))
        survey.prepare((each.patterns for each in reduced), words)
        findings = Findings.join(survey, run("Surveying", survey, list(enumerate(scan.parts))))
    for path in run("Describing", Description(findings), [each.drafts for each in reduced]):
        yield from read_items(path)
        path.unlink()


def _bucket_ranges(documents: int, workers: int) -> list[range]:
    # Every task opens every part, so a modest corpus gets only enough to keep the workers level.
    tasks = max(16 * workers, documents // _DOCUMENTS_PER_LARGE_TASK)
    width = max(1, BUCKETS // max(1, min(tasks, documents // _DOCUMENTS_PER_SMALL_TASK)))
    return [range(BUCKETS)[first : first + width] for first in range(0, BUCKETS, width)]


@contextmanager
def _scratch(work_dir: Path) -> Iterator[Path]:
    for left_over in work_dir.glob("reduce*"):
        shutil.rmtree(left_over, ignore_errors=True)
    # A new name, since a cluster's workers remember what they read from the last run's folder.
    folder = work_dir / f"reduce-{uuid.uuid4().hex}"
    with work_dir_errors(work_dir):
        folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


EXPLAINED_METHODS = ("pm+sh", "pm", "cv+sh", "fq+sh")


def explain(
    short_form: str, texts: Texts, settings: Settings, jobs: int | None, progress: Progress
) -> list[Judgement]:
    """Judge every candidate of a short form, best score first."""
    if settings.method not in EXPLAINED_METHODS:
        raise AcromineError(
            f"The method {settings.method!r} gives no verdicts on a candidate tree. "
            f"Use one of: {', '.join(EXPLAINED_METHODS)}."
        )
    key = form_of(short_form).key
    settings = replace(settings, only_key=key)
    buckets = range(bucket_of(key), bucket_of(key) + 1)
    with open_work_dir(None) as folder, open_runner(jobs) as runner:
        scan = scan_sites(texts, settings, runner, folder, progress)
        with (
            work_dir_errors(folder),
            open_site_table(scan.parts, buckets, folder / "sites") as table,
        ):
            judged = judge_candidates(table, key, settings, hopeless_too=True)
    return [judgement for judgement, _ in judged]
