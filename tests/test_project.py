import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    for name in ("assets", "configs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("external"))
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def run_spacy(folder, *arguments):
    command = [sys.executable, "-m", "spacy", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_demo_mines_assembles_annotates_and_evaluates(project):
    run_spacy(project, "project", "run", "demo")
    lines = (project / "outputs/annotated.jsonl").read_text(encoding="utf-8").splitlines()
    mentions = [mention for line in lines for mention in json.loads(line)["acronyms"]]
    senses = {mention["canonical"] for mention in mentions if mention["short_form"] == "ER"}
    assert senses == {"estrogen receptor", "endoplasmic reticulum"}
    assert json.loads((project / "outputs/scores.json").read_text())["f1"] > 0.8


def test_the_terms_workflow_ranks_terms(project):
    run_spacy(project, "project", "run", "terms", ".", "--vars.output", "elsewhere")
    assert "chronic kidney disease" in (project / "elsewhere/terms.tsv").read_text()


def test_the_corpus_config_assembles_a_pipeline_that_stands_alone(project):
    run_spacy(project, "assemble", "configs/corpus.cfg", "pipeline")
    shutil.rmtree(project / "assets")
    doc = spacy.load(project / "pipeline")("The estrogen receptor(ER) was absent.")
    (span,) = doc.spans["acronyms"]
    assert (span.text, span._.acronym.source) == ("ER", "dictionary")


@pytest.mark.skipif(shutil.which("make") is None, reason="needs make")
def test_the_demos_venv_has_what_packaging_needs(tmp_path):
    command = ["make", "--dry-run", "demo", f"VENV={tmp_path / 'venv'}"]
    steps = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert any("pip install" in step and "build" in step.split() for step in steps)
