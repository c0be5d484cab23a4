import json
import re

import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app

# Model-written.
SENTENCES = [
    *(f"{word} adriamycin (ADM) helped." for word in "Oral Daily Weekly Free Less More".split()),  # noqa: SIM905
    "We used automated digital microscopy (ADM).",
]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text("\n".join(SENTENCES))
    return path


def explain(*arguments):
    return CliRunner().invoke(app, ["explain", *map(str, arguments), "--jobs", "1"])


def test_every_candidate_is_printed_best_first(corpus):
    rows = [re.split(r"  +", line) for line in explain("ADM", corpus).stdout.splitlines()]
    assert rows[:2] == [
        ["Candidate", "Length", "Frequency", "Score", "Verdict"],
        ["adriamycin", "1", "6", "5.0", "valid"],
    ]
    assert ["Oral adriamycin", "2", "1", "1.0", "expansion"] in rows
    assert ["automated digital microscopy", "3", "1", "0.0", "letter match"] in rows


def test_the_method_and_the_threshold_decide_the_verdicts(corpus):
    output = explain("ADM", corpus, "--method", "pm", "--threshold", "6").stdout
    assert all(line.endswith("below threshold") for line in output.splitlines()[1:])
    assert "adriamycin" in output


def test_a_table_gives_the_reasons_too(corpus, tmp_path):
    explain("ADM", corpus, "-o", tmp_path / "out.jsonl")
    explain("ADM", corpus, "-o", tmp_path / "out.csv")
    first = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert first == {
        "candidate": "adriamycin",
        "length": 1,
        "frequency": 6,
        "score": 5.0,
        "verdict": "valid",
        "reason": "its score reaches the threshold and it holds every letter",
    }
    lines = (tmp_path / "out.csv").read_text().splitlines()
    assert lines[:2] == [",".join(first), ",".join(map(str, first.values()))]


def test_a_short_form_with_no_sites_gets_a_message_and_no_file(corpus, tmp_path):
    result = explain("MRI", corpus, "-o", tmp_path / "tree.html")
    assert (result.exit_code, (tmp_path / "tree.html").exists()) == (1, False)
    assert "'MRI' has no candidates" in result.output


def test_mistakes_are_named(corpus, tmp_path):
    for options, message in [
        (("--method", "default"), "Use one of: pm+sh"),
        (("-o", tmp_path / "out.docx"), "cannot be written as 'docx'"),
        (("-o", corpus), "the output is also an input"),
    ]:
        result = explain("ADM", corpus, *options)
        assert result.exit_code == 1
        assert message in result.output
