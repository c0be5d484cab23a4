"""The `terms` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import AcromineError, file_error
from ..readers.document import MAX_LENGTH
from . import options
from .console import ProgressBar, count, print_table, say, showing_progress

if TYPE_CHECKING:
    from ..jobs.scanning import Scan
    from ..terms.survey import Survey

_Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="A .tsv, .csv, .jsonl, .json or .parquet file."),
]
_Measure = Annotated[str, Option(help="default, pmod, cvalue, ttest or frequency.")]
_Lengths = Annotated[
    list[int] | None,
    Option("--length", help="Words in a term. Repeatable.", show_default="2, 3 and 4"),
]
_MinFrequency = Annotated[
    str | None,
    Option(
        metavar="N",
        help="The cut-off, or one for each length, as in 10,8,6.",
        show_default="by the corpus's size",
    ),
]
_Top = Annotated[int | None, Option(min=1, metavar="N", help="Give only the best N terms.")]
_Model = Annotated[
    str | None, Option(metavar="NAME", help="A spaCy model whose tagger finds the noun phrases.")
]
_Explain = Annotated[
    str | None, Option(metavar="PHRASE", help="Show a phrase's selections and modifiabilities.")
]
_Terminology = Annotated[
    Path | None, Option(metavar="FILE", help="Score every measure against these true terms.")
]
_Plot = Annotated[
    Path | None, Option(metavar="FILE", help="Draw those scores' curves as .png, .svg or .pdf.")
]


def terms(
    inputs: options.Inputs,
    output: _Output = None,
    measure: _Measure = "default",
    lengths: _Lengths = None,
    min_frequency: _MinFrequency = None,
    top: _Top = None,
    model: _Model = None,
    explain: _Explain = None,
    terminology: _Terminology = None,
    plot: _Plot = None,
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
    """Rank a corpus's multi-word terms.

    Example: spacy-acromine terms abstracts/ -o terms.tsv
    """
    from ..evaluation.terms import evaluate_terms
    from ..terms.lists import read_terminology, write_terms
    from ..terms.measures import explain_phrase, get_measure, rank, words_to_explain
    from ..terms.run import open_scan
    from ..terms.settings import LENGTHS, make_settings, parse_min_frequency
    from ..terms.survey import survey_corpus
    from ..writers.plots import plot_curves

    if explain is not None and (output or terminology):
        raise AcromineError("--explain prints one phrase; leave out -o and --terminology.")
    if plot and not terminology:
        raise AcromineError("--plot draws precision and recall, so it needs --terminology.")
    scorer = get_measure(measure)
    cut_offs = parse_min_frequency(min_frequency, lengths or LENGTHS)
    settings = make_settings(lengths or LENGTHS, cut_offs, lang, function_words, model)
    words = None if explain is None else words_to_explain(explain)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length
    )
    _check_outputs(output, plot, [*corpus.paths, *filter(None, (terminology, function_words))])
    true_terms = read_terminology(terminology, lang) if terminology else None

    with (
        showing_progress(quiet) as progress,
        open_scan(corpus, settings, jobs, work_dir, scheduler, progress) as scan,
    ):
        progress.report_scan(scan)
        if words:
            explanation = explain_phrase(scan, words, lang, progress)
        else:
            survey = survey_corpus(scan, settings, progress)
    if words:
        print_explanation(explanation)
        return
    if output:
        write_terms(output, rank(survey, scorer)[:top])
    if true_terms:
        evaluations = evaluate_terms(survey, true_terms)
        print_evaluations(evaluations)
        if plot:
            plot_curves(evaluations, plot)
    elif not output:
        print_terms(rank(survey, scorer)[:top])
    _summarise(survey, scan, progress)


def _check_outputs(output: Path | None, plot: Path | None, inputs: list[Path]) -> None:
    """Find mistakes before the long scan."""
    from ..atomic import refuse_overwriting
    from ..readers.tables import table_format
    from ..writers.plots import plot_format

    table_format(output)
    if plot:
        plot_format(plot)
    for target in filter(None, (output, plot)):
        refuse_overwriting(target, inputs)
        if not target.parent.is_dir():
            raise file_error(
                target, f"cannot be written: the folder {target.parent} does not exist"
            )


def _summarise(survey: "Survey", scan: "Scan", progress: ProgressBar) -> None:
    found = sum(len(survey.counts[length].keys) for length in survey.lengths)
    cut_offs = [survey.cut_offs[length] for length in survey.lengths]
    if not found and survey.words and max(cut_offs) > 1:
        say("No noun phrase reaches its cut-off. Try a lower --min-frequency.")
    progress.summarise(
        f"Ranked {count(found, 'term')} (--min-frequency {','.join(map(str, cut_offs))}) "
        f"from {count(scan.documents, 'document')}",
        scan.documents,
    )


if TYPE_CHECKING:
    from ..evaluation.terms import Evaluation
    from ..terms.lists import Term
    from ..terms.measures import Explanation


def print_terms(ranked: Sequence["Term"]) -> None:
    print_table(
        ["Term", "Length", "Frequency", "Score", "Short forms"],
        [(t.term, t.length, t.frequency, t.score, ", ".join(t.short_forms)) for t in ranked],
    )


def print_explanation(found: "Explanation") -> None:
    print(f"Phrase: {found.phrase}")
    print(f"Frequency: {found.frequency:,} ({found.total_frequency:,} with nested occurrences)")
    short_forms = f" ({', '.join(found.short_forms)})" if found.short_forms else ""
    print(f"Definitions: {found.definitions:,}{short_forms}\n")
    print_table(["k", "Selection", "Frequency", "Modifiability"], found.selections, digits=6)
    print()
    for k, modifiability in found.modifiabilities.items():
        print(f"mod_{k} = {modifiability:.4g}")
    print(f"P-Mod = {found.p_mod:.4g} (score {found.log_p_mod:.2f}, its natural logarithm)")


def print_evaluations(evaluations: Sequence["Evaluation"]) -> None:
    from ..evaluation.terms import PERCENTAGES

    for each in evaluations:
        print(
            f"{each.length} words, frequency {each.cut_off} or more: "
            f"{count(each.candidates, 'candidate')}, {count(each.true_terms, 'true term')}\n"
        )
        curves = each.curves.values()
        rows = [("Average precision", *(c.average_precision for c in curves), each.baseline)]
        rows += [
            (f"Precision at {share}%", *(c.at(share)[0] for c in curves), each.baseline)
            for share in PERCENTAGES
        ]
        rows += [
            (f"Recall at {share}%", *(c.at(share)[1] for c in curves), share / 100)
            for share in PERCENTAGES
        ]
        print_table(["", *each.curves, "baseline"], rows, digits=3)
        print()
