import json

import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app
from tests.evaluation.bioc import collection, passage

# Model-written.
FILES = {
    "right.xml": passage("The heart rate (HR) rose.", ("HR", "heart rate")),
    "wrong.xml": passage("The body mass index (BMI) rose.", ("BMI", "mass index")),
    "bare.xml": passage("The heart rate (HR) rose."),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        (tmp_path / name).write_text(collection(content))
    (tmp_path / "words.txt").write_text("the\n")
    return tmp_path


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_each_file_is_scored_and_then_all():
    lines = run("evaluate right.xml wrong.xml -d none").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines] == [
        "Gold Precision Recall F1 Right Found Expected",
        "right.xml 1.000 1.000 1.000 1 1 1",
        "wrong.xml 0.000 0.000 0.000 0 1 1",
        "all 0.500 0.500 0.500 1 2 2",
    ]


def test_scores_and_mistakes_are_written(folder):
    result = run("evaluate right.xml wrong.xml --json -o scores.json --errors errors.txt")
    report = json.loads(result.stdout)
    assert report == json.loads((folder / "scores.json").read_text())
    assert (report["f1"], report["files"]["right.xml"]["f1"]) == (0.5, 1)
    assert (folder / "errors.txt").read_text(encoding="utf-8-sig").splitlines() == [
        "id\tkind\tshort_form\tlong_form",
        "1\tmissed\tBMI\tmass index",
        "1\tspurious\tBMI\tbody mass index",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate bare.xml", "no definitions"),
        ("evaluate words.txt", "not XML"),
        ("evaluate right.xml -d words.txt", "not a spacy-acromine dictionary"),
        ("evaluate right.xml --min-score 7", "min_score"),
        ("evaluate right.xml -o right.xml", "also an input"),
        ("evaluate right.xml -o same.json --errors same.json", "a file each"),
        ("evaluate right.xml --errors errors.tsv -o missing/scores.json", "does not exist"),
        ("evaluate words.txt --errors errors.ods", "cannot be written as"),
        ("train bare.xml -o weights.gz", "no definitions"),
        ("train right.xml -o missing/weights.gz", "does not exist"),
        ("train right.xml --function-words words.txt -o words.txt", "also an input"),
        ("train right.xml --corpus words.txt -o words.txt", "also an input"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_no_file(folder, line, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = run(line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr.splitlines()[-1]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_saved_scores_hold_no_folder_of_this_machine(folder):
    run(f"evaluate {folder / 'right.xml'} {folder / 'wrong.xml'} -d none -o scores.json")
    assert list(json.loads((folder / "scores.json").read_text())["files"]) == [
        "right.xml",
        "wrong.xml",
    ]
