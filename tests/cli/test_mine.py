import json

import pytest
from typer.testing import CliRunner

from spacy_acromine import Dictionary
from spacy_acromine.cli.app import app
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.mining.settings import METHODS
from tests.jobs.corpora import write_pubmed
from tests.mining.corpora import abstracts, write_jsonl

BROKEN = '{"text": "The heart rate (HR)."}\n{"text": oops}\n{"text": "The heart rate (HR)."}\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl(tmp_path / "corpus.jsonl", abstracts(80))
    (tmp_path / "broken.jsonl").write_text(BROKEN)
    return tmp_path


def mine(line, **options):
    arguments = ["mine", "-o", "out.acromine", "--jobs", "1", *line.split()]
    return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_writes_a_dictionary_and_a_summary(method):
    result = mine(f"corpus.jsonl --method {method} --threshold 3")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "to out.acromine, from 80 documents" in result.stderr
    dictionary = Dictionary.open("out.acromine")
    assert "MRI" in dictionary
    assert (dictionary.info()["method"], dictionary.info()["settings"]["threshold"]) == (method, 3)


def test_a_dictionary_goes_from_a_pipe_to_a_pipe():
    result = mine("- -o - -q", input=json.dumps({"text": "The heart rate (HR) rose."}))
    assert (result.exit_code, result.stderr) == (0, "")
    assert "HR" in Dictionary.from_bytes(result.stdout_bytes)


def test_the_language_and_its_function_words_are_recorded(folder):
    (folder / "words.txt").write_text("De\nla # articles\n")
    mine("corpus.jsonl --lang es --function-words words.txt")
    facts = Dictionary.open("out.acromine").info()
    assert (facts["lang"], facts["function_words"]) == ("es", ["de", "la"])


def test_the_summary_tells_of_reused_files_and_superseded_records(folder):
    write_pubmed(folder / "1.xml", [(1, "One"), (2, "Two")])
    write_pubmed(folder / "2.xml", [(1, None)])
    mine("1.xml --work-dir work")
    messages = mine("1.xml 2.xml --work-dir work").stderr
    assert "Scanned 1 file and reused 1." in messages
    assert "Left out 1 superseded" in messages
    assert "Wrote 0 senses" in messages


def test_skipped_records_are_reported_even_when_quiet():
    result = mine("broken.jsonl --skip-errors -q")
    assert result.exit_code == 0
    assert "broken.jsonl, line 2" in result.stderr
    assert "Skipped 1 broken record." in result.stderr
    assert Dictionary.open("out.acromine").info()["documents"] == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("corpus.jsonl broken.jsonl", "broken.jsonl, line 2"),
        ("missing.jsonl", "no such file"),
        ("corpus.jsonl --max-length 10", "--max-length"),
        ("corpus.jsonl --method best", "Unknown method"),
        ("corpus.jsonl --function-words missing.txt", "missing.txt"),
        ("corpus.jsonl --weights broken.jsonl", "broken.jsonl"),
        ("corpus.jsonl --weights weights.gz --method pm", "uses no weights"),
        ("corpus.jsonl --work-dir broken.jsonl", "must be a folder"),
        ("corpus.jsonl -o ./corpus.jsonl", "also an input"),
        ("corpus.jsonl --weights weights.gz -o weights.gz", "also an input"),
        # The broken input would be named instead if the scan came first.
        ("broken.jsonl -o missing/out.acromine", "does not exist"),
        ("broken.jsonl -o " + "x" * 300, "cannot be written"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_no_file(folder, line, message):
    assert mine("corpus.jsonl --method sh").exit_code == 0
    (folder / "weights.gz").write_bytes(load_weights(None).to_bytes())
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = mine(line)
    (said,) = result.stderr.splitlines()
    assert (result.exit_code, said[:7], message in said) == (1, "Error: ", True), said
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
