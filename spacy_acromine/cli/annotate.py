"""The `annotate` command."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..errors import AcromineError
from ..io.document import MAX_LENGTH
from . import options
from .console import count, say, showing_progress
from .outputs import guard_output


def annotate(
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .jsonl, .tsv, .csv, .xlsx, .parquet, .spacy or .html file.",
            show_default="JSONL on standard output",
        ),
    ] = None,
    dictionary: options.Dictionaries = None,
    infer: Annotated[
        bool, Option("--infer", help="Also resolve short forms that a document never defines.")
    ] = False,
    domain: options.Domain = "auto",
    expand: Annotated[
        bool, Option("--expand", help="Add the text with its short forms written out.")
    ] = False,
    expand_style: Annotated[
        str | None,
        Option(
            metavar="STYLE",
            help="replace, or both for `long form (SHORT)`. Implies --expand.",
            show_default="replace",
        ),
    ] = None,
    group_by: Annotated[
        str | None,
        Option(
            metavar="FIELD",
            help="Resolve consecutive records with one value in this field as one document.",
        ),
    ] = None,
    ignore_case: Annotated[
        bool,
        Option(
            "--ignore-case", help="The glossary and --infer also match short forms in another case."
        ),
    ] = False,
    glossary: Annotated[
        Path | None, Option(metavar="FILE", help="A table of your own short and long forms.")
    ] = None,
    min_score: Annotated[float | None, Option(help="Drop definitions that score lower.")] = None,
    min_inference_score: Annotated[
        float | None, Option(help="Drop inferences that score lower.")
    ] = None,
    model: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Run in this spaCy pipeline, a name or a folder, with its own dictionary.",
        ),
    ] = None,
    weights: options.WeightsFile = None,
    force: options.Force = False,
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
    scheduler: options.Scheduler = None,
) -> None:
    """Resolve the short forms of each document.

    Example: spacy-acromine annotate abstracts.jsonl -o acronyms.tsv --infer
    """
    from ..batch.annotating import run_annotation
    from ..batch.annotators import Settings
    from ..editing.expansion import STYLES

    if expand_style not in (None, *STYLES):
        raise AcromineError(f"--expand-style is {' or '.join(STYLES)}, not {expand_style!r}.")
    chosen = {
        "infer_undefined": infer or None,
        "ignore_case": ignore_case or None,
        "domain": None if domain == "auto" else domain,
        "glossary": glossary,
        "min_score": min_score,
        "min_inference_score": min_inference_score,
        "weights": weights,
        "function_words": function_words,
    }
    given: dict[str, Any] = {name: value for name, value in chosen.items() if value is not None}
    if dictionary:
        given["dictionary"] = options.dictionary_layers(dictionary)
    style = expand_style or ("replace" if expand else None)
    settings = Settings(given, lang, model, style, group_by)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length, output
    )
    guard_output(output, [*corpus.paths, *settings.files()], force)
    # A bar would be drawn into the data if both went to the terminal.
    with showing_progress(quiet or (output is None and sys.stdout.isatty())) as progress:
        totals = run_annotation(corpus, settings, output, progress, jobs=jobs, scheduler=scheduler)
        if totals.skipped:
            say(f"Skipped {count(totals.skipped, 'record')}.")
        progress.summarise(
            f"Found {count(totals.mentions, 'mention')} in {count(totals.documents, 'document')}",
            totals.documents,
        )
