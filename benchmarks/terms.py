"""Term ranking: average precision on MEDLINE and GENIA, speed and memory."""

import os
import tempfile
from importlib.util import find_spec
from pathlib import Path

from spacy_acromine import read_corpus
from spacy_acromine.evaluation.terms import Evaluation, evaluate_terms
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.terms.lists import read_terminology
from spacy_acromine.terms.measures import MEASURES
from spacy_acromine.terms.run import open_scan
from spacy_acromine.terms.settings import MinFrequency, make_settings
from spacy_acromine.terms.survey import survey_corpus
from spacy_acromine.writers.plots import plot_curves

from .measuring import JOBS, measure_command, print_table

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MEDLINE_CUT_OFFS = {2: 10, 3: 8, 4: 6}


def run(data: Path) -> None:
    """Print the tables of docs/terms.md, and redraw its curves."""
    medline, lists = data / "medline", data / "terms"
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The timed run leaves its scan in the work directory, for the evaluation to reuse.
        _report_speed(medline, folder)
        mesh = _evaluate(medline, lists / "mesh.txt.gz", MEDLINE_CUT_OFFS, work_dir=folder)
    _report("MEDLINE against MeSH, no model", mesh, "terms-medline.png")

    genia = lists / "genia-texts.jsonl.gz", lists / "genia-terms.txt.gz"
    _report("GENIA, no model", _evaluate(*genia), "terms-genia.png")
    if model := _find_model():
        _report("GENIA, en_core_web_sm", _evaluate(*genia, model=model), "terms-genia-tagger.png")
    else:
        print("No tagger figures: install en_core_web_sm, or set ACROMINE_TEST_MODEL.\n")


def _find_model() -> str | None:
    installed = "en_core_web_sm" if find_spec("en_core_web_sm") else None
    return os.environ.get("ACROMINE_TEST_MODEL") or installed


def _evaluate(
    corpus: Path,
    terminology: Path,
    min_frequency: MinFrequency = None,
    model: str | None = None,
    work_dir: Path | None = None,
) -> list[Evaluation]:
    settings = make_settings(min_frequency=min_frequency, model=model)
    with open_scan(read_corpus([corpus]), settings, JOBS, work_dir, None, Progress()) as scan:
        survey = survey_corpus(scan, settings, Progress())
    return evaluate_terms(survey, read_terminology(terminology, "en"))


def _report(title: str, evaluations: list[Evaluation], image: str) -> None:
    rows = []
    for each in evaluations:
        precisions = {name: curve.average_precision for name, curve in each.curves.items()}
        best_other = max(value for name, value in precisions.items() if name != "default")
        rows.append(
            [
                *(f"{number:,}" for number in (each.length, each.cut_off, each.candidates)),
                *(f"{value:.3f}" for value in (each.baseline, *precisions.values())),
                f"{precisions['default'] / best_other - 1:+.0%}",
            ]
        )
    measures = [f"`{name}`" for name in MEASURES]
    headings = ["Words", "Cut-off", "Candidates", "Baseline", *measures, "Gain"]
    print_table(f"{title}: average precision", headings, rows)
    plot_curves(evaluations, IMAGES / image, title)


def _report_speed(corpus: Path, folder: Path) -> None:
    costs = {
        command: measure_command(command, corpus, "-o", folder / output, "--work-dir", folder)
        for command, output in (("mine", "pairs.acromine"), ("terms", "terms.tsv"))
    }
    rows = [
        [f"`{command}`", f"{seconds:.0f} s", f"{seconds / costs['mine'][0]:.2f}", f"{peak:.0f} MB"]
        for command, (seconds, peak) in costs.items()
    ]
    headings = ["Command", "Wall time", "Ratio to `mine`", "Peak memory a process"]
    print_table(f"MEDLINE, no model, {JOBS} jobs", headings, rows)
