"""The commands that scan a corpus for short forms: `mine` and `explain`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import AcromineError
from ..io.document import MAX_LENGTH
from . import options
from .console import count, print_table, showing_progress
from .outputs import guard_output


def mine(
    inputs: options.Inputs,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The dictionary to write.")
    ],
    method: Annotated[str, Option(help="default, pm+sh, pm, cv+sh, fq+sh or sh.")] = "default",
    threshold: Annotated[
        float, Option(help="The score that a pair needs where no letter match vouches for it.")
    ] = 4.0,
    domain: Annotated[
        str | None, Option(help="The corpus's field, such as clinical, for which its senses count.")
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
    work_dir: options.WorkDir = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Learn a dictionary from a corpus.

    Example: spacy-acromine mine pubmed/ -o pubmed.acromine --work-dir work
    """
    from ..mining.run import make_settings, run_mining

    settings = make_settings(method, threshold, lang, function_words, weights, domain)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length, output
    )
    guard_output(output, [*corpus.paths, weights, function_words], force)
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


if TYPE_CHECKING:
    from ..paper.validation import Judgement

_COLUMNS = ("candidate", "length", "frequency", "score", "verdict", "reason")


def explain(
    short_form: Annotated[str, Argument(metavar="SHORT", help="A short form.")],
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .tsv, .csv, .xlsx, .jsonl, .json or .parquet table, or an .html tree.",
        ),
    ] = None,
    method: Annotated[str, Option(help="pm+sh, pm, cv+sh or fq+sh.")] = "pm+sh",
    threshold: Annotated[
        float, Option(help="The score that a candidate needs where no letter match vouches for it.")
    ] = 4.0,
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
) -> None:
    """Show every candidate long form of a short form, with its score and verdict.

    Example: spacy-acromine explain ADM pubmed/ -o tree.html
    """
    from ..io.tables import table_format, write_table
    from ..mining import run
    from ..pages.pages import is_page, write_tree_page

    if not is_page(output):
        table_format(output)  # A wrong extension should not wait for the scan to be refused.
    settings = run.make_settings(method, threshold, lang, function_words)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length, output
    )
    guard_output(output, [*corpus.paths, function_words], force)
    with showing_progress(quiet) as progress:
        judgements = run.explain(short_form, corpus, settings, jobs, progress)
    if not judgements:
        raise AcromineError(
            f"{short_form!r} has no candidates: the inputs never have it in brackets after a word. "
            "The paper's methods take short forms of 2 to 10 characters and one or two words."
        )
    rows = list(map(_row, judgements))
    if output is None:
        print_table([name.capitalize() for name in _COLUMNS[:-1]], [row[:-1] for row in rows], 1)
    elif is_page(output):
        write_tree_page(output, short_form, judgements, settings)
    else:
        write_table(output, _COLUMNS, rows)


def _row(judgement: "Judgement") -> tuple[str, int, int, float, str, str]:
    candidate = judgement.candidate
    figures = candidate.length, candidate.frequency, round(float(candidate.score), 3)
    return candidate.long_form, *figures, judgement.verdict, judgement.reason
