"""A short pass through the whole product. `.ci/environments` runs it beside other libraries."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy

from spacy_acromine import Dictionary, pipe_together, read_corpus

CORPUS = Path(__file__).parents[1] / "assets" / "corpus.jsonl"

pytestmark = pytest.mark.slow


def run(folder, *arguments, exit_code=0):
    command = [sys.executable, "-m", "spacy_acromine", *map(str, arguments)]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert result.returncode == exit_code, result.stdout + result.stderr
    return result.stdout


def inferring_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", config={"infer_undefined": True})
    return nlp


def test_the_commands_mine_annotate_and_rank(tmp_path):
    run(tmp_path, "mine", CORPUS, "-o", "ours.acromine", "--jobs", 2)
    senses = {each.long_form for each in Dictionary.open(tmp_path / "ours.acromine").lookup("ER")}
    assert senses == {"estrogen receptor", "endoplasmic reticulum"}
    run(tmp_path, "annotate", CORPUS, "-d", "ours.acromine", "-o", "found.parquet", "--jobs", 1)
    found = read_corpus(tmp_path / "found.parquet", text_fields=["canonical"])
    assert senses < {document.text for document in found}
    assert "chronic kidney disease" in run(tmp_path, "terms", CORPUS, "--jobs", 1)


def test_every_library_reads_its_format(tmp_path):
    text = "We weighed the café's zorblat kinase activity (ZKA) à la carte."
    (tmp_path / "a.json").write_text(json.dumps([{"text": text}]))
    (tmp_path / "b.csv").write_text(f"id,text\n1,{text}\n", encoding="cp1252")
    (tmp_path / "c.xml").write_text(
        f"<collection><document><id>1</id><passage><text>{text}</text></passage></document></collection>",
        encoding="utf-8",
    )
    assert [document.text for document in read_corpus(tmp_path)] == [text] * 3


def test_word_files_and_workbooks_are_written_and_read(tmp_path):
    pytest.importorskip("docx")
    pytest.importorskip("openpyxl")
    (tmp_path / "paper.md").write_text("The heart rate (HR) rose.")
    run(tmp_path, "list", "paper.md", "-o", "list.docx")
    assert "heart rate" in next(iter(read_corpus(tmp_path / "list.docx"))).text
    run(tmp_path, "list", "paper.md", "-o", "list.xlsx")
    run(tmp_path, "import", "list.xlsx", "-o", "ours.acromine")
    assert Dictionary.open(tmp_path / "ours.acromine").short_forms("heart rate") == ["HR"]


def test_a_pipeline_is_saved_and_loaded(tmp_path):
    inferring_pipeline().to_disk(tmp_path)
    pieces = [
        "Chronic kidney disease (CKD) is common.",
        "Patients with CKD and sepsis need the ICU.",
    ]
    _, doc = pipe_together(spacy.load(tmp_path), pieces)
    found = [mention.canonical for mention in doc._.acronyms]
    assert found == ["chronic kidney disease", "intensive care unit"]


def test_threads_that_share_a_pipeline_get_the_answers_of_one():
    pairs = [sense for sense, _ in zip(Dictionary.open(), range(400), strict=False)]
    texts = [f"The {each.long_form} ({each.short_form}) rose on MRI in the ICU." for each in pairs]
    expected = [doc._.acronyms for doc in inferring_pipeline().pipe(texts)]
    shared, interval = inferring_pipeline(), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(lambda text: shared(text)._.acronyms, texts)) == expected
    finally:
        sys.setswitchinterval(interval)
