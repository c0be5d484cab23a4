"""The `terms` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import AcromineError
from ..io.document import MAX_LENGTH
from . import options
from .console import ProgressBar, count, print_table, say, showing_progress
from .outputs import guard_output

if TYPE_CHECKING:
    from ..evaluation.terms import Curve, Evaluation
    from ..terms.lists import Term
    from ..terms.measures import Explanation
    from ..terms.run import Rankings

_Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="A .tsv, .csv, .jsonl, .json or .parquet file."),
]
_Measure = Annotated[str, Option(help="default, pmod, cvalue, ttest or frequency.")]
_Lengths = Annotated[
    list[int] | None,
    Option("--length", help="Words in a term, 1 to 6. Repeatable.", show_default="2, 3 and 4"),
]
_MinFrequency = Annotated[
    str | None,
    Option(
        metavar="N",
        help="The cut-off, or one for each length, as in 10,8,6.",
        show_default="by the corpus's size",
    ),
]
_MinDocuments = Annotated[
    int,
    Option(
        min=1,
        metavar="N",
        help="So many documents must hold a term's uncommon words, which may be private names.",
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
    min_documents: _MinDocuments = 5,
    top: _Top = None,
    model: _Model = None,
    explain: _Explain = None,
    terminology: _Terminology = None,
    plot: _Plot = None,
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
    """Rank a corpus's terms.

    Example: spacy-acromine terms abstracts/ -o terms.tsv
    """
    from ..evaluation.terms import evaluate_terms
    from ..io.tables import table_format
    from ..pages.plots import plot_curves, plot_format
    from ..terms.lists import read_terminology, write_terms
    from ..terms.measures import explain_phrase, words_to_explain
    from ..terms.run import MEASURES, check_measure, make_settings, open_scan, rank_scan
    from ..terms.survey import LENGTHS, ScannedCorpus

    if explain is not None and (output or terminology):
        raise AcromineError("--explain prints one phrase; leave out -o and --terminology.")
    if plot and not terminology:
        raise AcromineError("--plot draws precision and recall, so it needs --terminology.")
    cut_offs = _parse_min_frequency(min_frequency, lengths or LENGTHS)
    settings = make_settings(
        lengths or LENGTHS, cut_offs, lang, function_words, model, min_documents
    )
    check_measure(measure, settings)
    words = None if explain is None else words_to_explain(explain)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length, output
    )
    # Mistakes are found before the long scan.
    table_format(output)
    if plot:
        plot_format(plot)
    for target in (output, plot):
        guard_output(target, [*corpus.paths, terminology, function_words], force)
    true_terms = read_terminology(terminology, lang) if terminology else None

    with (
        showing_progress(quiet) as progress,
        open_scan(corpus, settings, jobs, work_dir, scheduler, progress) as scan,
    ):
        progress.report_scan(scan)
        if words:
            explanation = explain_phrase(ScannedCorpus(scan, progress, 1), words, settings.language)
        else:
            rankings = rank_scan(scan, settings, MEASURES if true_terms else [measure], progress)
    if words:
        _print_explanation(explanation)
        return
    ranked = rankings.terms[measure]
    if output:
        write_terms(output, ranked[:top])
    if true_terms:
        evaluations = evaluate_terms(rankings, true_terms, lang)
        _print_evaluations(evaluations)
        if plot:
            plot_curves(evaluations, plot)
    elif not output:
        _print_terms(ranked[:top])
    _summarise(rankings, len(ranked), scan.documents, progress)


def _parse_min_frequency(text: str | None, lengths: Sequence[int]) -> int | dict[int, int] | None:
    """Read `5` as one cut-off for all lengths, and `10,8,6` as one for each."""
    if text is None:
        return None
    ordered = sorted(set(lengths))
    try:
        numbers = [int(number) for number in text.split(",")]
        return numbers[0] if len(numbers) == 1 else dict(zip(ordered, numbers, strict=True))
    except ValueError:
        raise AcromineError(
            "--min-frequency takes one whole number, or one for each length "
            f"({','.join(map(str, ordered))}), not {text!r}."
        ) from None


def _summarise(rankings: "Rankings", found: int, documents: int, progress: ProgressBar) -> None:
    cut_offs = rankings.cut_offs.values()
    if rankings.private:
        progress.note(
            f"Left out {count(rankings.private, 'term')} with a word that few documents hold. "
            "--min-documents 1 keeps them."
        )
    elif not found and rankings.words and max(cut_offs) > 1:
        say("No noun phrase reaches its cut-off. Try a lower --min-frequency.")
    progress.summarise(
        f"Ranked {count(found, 'term')} (--min-frequency {','.join(map(str, cut_offs))}) "
        f"from {count(documents, 'document')}",
        documents,
    )


def _print_terms(ranked: Sequence["Term"]) -> None:
    print_table(
        ["Term", "Length", "Frequency", "Score", "Short forms"],
        [(t.term, t.length, t.frequency, t.score, ", ".join(t.short_forms)) for t in ranked],
    )


def _print_explanation(found: "Explanation") -> None:
    print(f"Phrase: {found.phrase}")
    print(f"Frequency: {found.frequency:,} ({found.total_frequency:,} with nested occurrences)")
    short_forms = f" ({', '.join(found.short_forms)})" if found.short_forms else ""
    print(f"Definitions: {found.definitions:,}{short_forms}\n")
    print_table(["k", "Selection", "Frequency", "Modifiability"], found.selections, digits=6)
    print()
    for k, modifiability in found.modifiabilities.items():
        print(f"mod_{k} = {modifiability:.4g}")
    print(f"P-Mod = {found.p_mod:.4g} (score {found.log_p_mod:.2f}, its natural logarithm)")


def _print_evaluations(evaluations: Sequence["Evaluation"]) -> None:
    from ..evaluation.terms import PERCENTAGES

    for each in evaluations:
        sizes, own = _sizes(each.reference), _sizes(each.curves.get("default", each.reference))
        aside = "" if own == sizes else f" (default: {own})"
        print(f"{count(each.length, 'word')}, frequency {each.cut_off} or more: {sizes}{aside}\n")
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


def _sizes(curve: "Curve") -> str:
    return f"{count(curve.candidates, 'candidate')}, {count(curve.true_terms, 'true term')}"
