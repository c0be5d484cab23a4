"""Term ranking: average precision on MEDLINE, GENIA and ACTER, speed and memory."""

import os
import tempfile
from importlib.util import find_spec
from pathlib import Path

from spacy_acromine import read_corpus
from spacy_acromine.evaluation.terms import Evaluation, evaluate_terms
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.pages.plots import plot_curves
from spacy_acromine.terms.lists import read_terminology
from spacy_acromine.terms.run import MEASURES, Rankings, make_settings, open_scan, rank_scan

from .measuring import JOBS, measure_command, print_table

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ACTER_FIELDS = {"corp": "corruption", "htfl": "heart failure"}


def run(data: Path) -> None:
    """Print the term tables of docs/benchmarks.md, and redraw their curves."""
    medline, lists = data / "medline", data / "terms"
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The timed run leaves its scan in the work directory, for the evaluation to reuse.
        seconds, peak = measure_command(
            "terms", medline, "-o", folder / "terms.tsv", "--work-dir", folder
        )
        rankings = _rank(medline, work_dir=folder)
    row = [f"{rankings.words:,}", f"{seconds:.0f} s", f"{peak:.0f} MB"]
    print_table(
        f"`terms` on MEDLINE, {JOBS} jobs", ["Words", "Wall time", "Peak memory a process"], [row]
    )
    _report_top(rankings)

    results = {"MEDLINE against MeSH": _evaluate(rankings, lists / "mesh.txt.gz")}
    texts, terms = lists / "genia-texts.jsonl.gz", lists / "genia-terms.txt.gz"
    results["GENIA"] = _evaluate(_rank(texts), terms)
    plot_curves(
        results["MEDLINE against MeSH"], IMAGES / "terms-medline.png", "MEDLINE against MeSH"
    )
    plot_curves(results["GENIA"], IMAGES / "terms-genia.png", "GENIA")
    if model := _find_model():
        results["GENIA, en_core_web_sm"] = _evaluate(_rank(texts, model=model), terms)
    else:
        print("No tagger figures: install en_core_web_sm, or set ACROMINE_TEST_MODEL.\n")
    for name, field in ACTER_FIELDS.items():
        texts, terms = (
            lists / "acter" / f"{name}-{end}.gz" for end in ("texts.jsonl", "terms.txt")
        )
        results[f"ACTER, {field}"] = _evaluate(_rank(texts), terms)
    headings = [
        "Corpus",
        "Words",
        "Candidates",
        "Of `default`",
        "Baseline",
        *(f"`{name}`" for name in MEASURES),
        "Gain",
    ]
    rows = [[corpus, *_row(each)] for corpus, found in results.items() for each in found]
    print_table("Average precision", headings, rows)


def _find_model() -> str | None:
    installed = "en_core_web_sm" if find_spec("en_core_web_sm") else None
    return os.environ.get("ACROMINE_TEST_MODEL") or installed


def _rank(corpus: Path, model: str | None = None, work_dir: Path | None = None) -> Rankings:
    settings = make_settings(model=model)
    with open_scan(read_corpus([corpus]), settings, JOBS, work_dir, None, Progress()) as scan:
        return rank_scan(scan, settings, MEASURES, Progress())


def _evaluate(rankings: Rankings, terminology: Path) -> list[Evaluation]:
    return evaluate_terms(rankings, read_terminology(terminology, "en"), "en")


def _row(evaluation: Evaluation) -> list[object]:
    curves = evaluation.curves
    own, *others = (curves[name].average_precision for name in MEASURES)
    sizes = (f"{curve.candidates:,}" for curve in (evaluation.reference, curves["default"]))
    gain = f"{own / max(others) - 1:+.0%}" if max(others) else ""
    return [evaluation.length, *sizes, evaluation.baseline, own, *others, gain]


def _report_top(rankings: Rankings) -> None:
    rows = []
    for name, terms in rankings.terms.items():
        place = 1 + [term.term for term in terms].index("breast cancer")
        rows.append([f"`{name}`", place, sum(bool(term.short_forms) for term in terms[:100])])
    headings = ["Measure", "Rank of `breast cancer`", "Of the top 100, ever abbreviated"]
    print_table("The top of MEDLINE's list", headings, rows)
