"""The `mine` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..readers.document import MAX_LENGTH
from . import options
from .console import count, showing_progress


def mine(
    inputs: options.Inputs,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The dictionary to write.")
    ],
    method: Annotated[str, Option(help="default, pm+sh, pm, cv+sh, fq+sh or sh.")] = "default",
    threshold: Annotated[
        float, Option(help="The score that a pair needs where no letter match vouches for it.")
    ] = 4.0,
    weights: options.WeightsFile = None,
    quiet: options.Quiet = False,
    lang: options.Lang = "en",
    function_words: options.FunctionWordsFile = None,
    format: options.Format = None,
    encoding: options.Encoding = None,
    id_field: options.IdField = None,
    text_fields: options.TextFields = None,
    skip_errors: options.SkipErrors = False,
    max_length: options.MaxLength = MAX_LENGTH,
    jobs: options.Jobs = None,
    work_dir: options.WorkDir = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Learn a dictionary from a corpus.

    Example: spacy-acromine mine pubmed/ -o pubmed.acromine --work-dir work
    """
    from ..atomic import refuse_overwriting
    from ..mining.run import make_settings, run_mining

    refuse_overwriting(output, [path for path in (weights, function_words) if path])
    settings = make_settings(method, threshold, lang, function_words, weights)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length
    )
    with showing_progress(quiet) as progress:
        dictionary, scan = run_mining(corpus, settings, output, jobs, work_dir, scheduler, progress)
        sizes = dictionary.info()
        progress.report_scan(scan)
        progress.summarise(
            f"Wrote {count(sizes['senses'], 'sense')} "
            f"of {count(sizes['short_forms'], 'short form')} "
            f"to {output}, from {count(scan.documents, 'document')}",
            scan.documents,
        )
