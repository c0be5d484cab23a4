import json

import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app
from tests.jobs.corpora import write_jsonl

TEXTS = ["bone marrow (BM)"] * 6 + ["rat marrow"] * 4 + ["bone density"] * 2


@pytest.fixture
def terms(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl(tmp_path / "corpus.jsonl", TEXTS)
    (tmp_path / "true.txt").write_text("Bone Marrow\nBone Densities\nHeart Rate\n")
    return lambda *options: CliRunner().invoke(app, ["terms", "corpus.jsonl", "-j", "1", *options])


def lines(result):
    assert result.exit_code == 0, result.output
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_terms_are_shown_on_screen(terms):
    result = terms("--measure", "frequency", "--top", "2")
    assert lines(result) == [
        "Term Length Frequency Score Short forms",
        "bone marrow 2 6 6.00 BM",
        "rat marrow 2 4 4.00",
    ]
    assert "Ranked 3 terms (--min-frequency 2,2,2) from 12 documents" in result.stderr


def test_terms_are_written_as_json_lines(terms, tmp_path):
    assert not lines(terms("-o", "out.jsonl", "--measure", "cvalue", "--min-frequency", "5,1,1"))
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {
        "term": "bone marrow",
        "length": 2,
        "frequency": 6,
        "score": 6.0,
        "short_forms": ["BM"],
    }


def test_an_empty_ranking_suggests_a_lower_cut_off(terms):
    assert "Try a lower --min-frequency" in terms("--length", "3").stderr


def test_explain_shows_selections_and_modifiabilities(terms):
    shown = lines(terms("--explain", "bone marrow"))
    assert "Definitions: 6 (BM)" in shown
    assert shown[5:] == [
        "1 _ marrow 10 0.600000",
        "1 bone _ 8 0.750000",
        "2 _ _ 12 0.500000",
        "",
        "mod_1 = 0.45",
        "mod_2 = 0.5",
        "P-Mod = 0.225 (score -1.49, its natural logarithm)",
    ]


def test_a_terminology_scores_every_measure(terms):
    shown = lines(terms("--terminology", "true.txt"))
    assert shown[0] == "2 words, frequency 2 or more: 3 candidates, 2 true terms"
    assert shown[2] == "default pmod cvalue ttest frequency baseline"
    # By frequency the true terms come first and third.
    by_frequency = {row.rsplit(" ", 6)[0]: row.split()[-2:] for row in shown[3:] if row}
    assert by_frequency["Average precision"] == ["0.833", "0.667"]
    assert by_frequency["Precision at 50%"] == ["0.500", "0.667"]
    assert by_frequency["Recall at 50%"] == ["0.500", "0.500"]
    assert by_frequency["Recall at 100%"] == ["1.000", "1.000"]


def test_lone_words_are_scored_by_default_alone(terms, tmp_path):
    write_jsonl(tmp_path / "corpus.jsonl", [*TEXTS, *["apoptosis", "patients"] * 2])
    (tmp_path / "true.txt").write_text("Apoptosis\n")
    shown = lines(terms("--terminology", "true.txt", "--length", "1", "--length", "2"))
    assert shown[0] == "1 word, frequency 2 or more: 3 candidates, 1 true term"
    assert shown[2] == "default baseline"
    assert "default pmod cvalue ttest frequency baseline" in shown


def test_a_phrase_with_a_function_word_is_explained_and_counted_apart(terms, tmp_path):
    write_jsonl(tmp_path / "corpus.jsonl", ["quality of life", "bone marrow cell"] * 2)
    assert "1 _ of life 2 1.000000" in lines(terms("--explain", "quality of life"))
    heading = lines(terms("--terminology", "true.txt"))[0]
    assert heading.endswith("1 candidate, 0 true terms (default: 2 candidates, 0 true terms)")


@pytest.mark.slow
def test_the_curves_are_drawn(terms, tmp_path):
    pytest.importorskip("matplotlib")
    assert lines(terms("--terminology", "true.txt", "--plot", "curves.svg"))
    drawing = (tmp_path / "curves.svg").read_text()
    assert all(label in drawing for label in ("2 words: 3 candidates", "pmod", "baseline"))


def test_a_kept_scan_serves_other_measures_and_outlives_mining(terms):
    terms("--work-dir", "work")
    mining = ["mine", "corpus.jsonl", "-o", "pairs.acromine", "-j", "1", "--work-dir", "work"]
    assert CliRunner().invoke(app, mining).exit_code == 0
    again = terms("--work-dir", "work", "--measure", "pmod")
    assert "Scanned 0 files and reused 1" in again.stderr
    assert lines(again) == lines(terms("--measure", "pmod"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--measure", "best"], "Unknown measure"),
        (["--length", "0"], "from 1 to 6"),
        (["--length", "1", "--measure", "pmod"], "Only the measure 'default'"),
        (["--min-frequency", "3,2"], "one for each length (2,3,4)"),
        (["-o", "corpus.jsonl"], "also an input"),
        (["-o", "true.txt", "--terminology", "true.txt"], "also an input"),
        (["-o", "terms.ods"], "cannot be written as 'ods'"),
        (["-o", "absent/terms.tsv"], "does not exist"),
        (["--plot", "curves.png"], "needs --terminology"),
        (["--terminology", "true.txt", "--plot", "curves.doc"], "png, svg, pdf"),
        (["--terminology", "absent.txt"], "absent.txt"),
        (["--explain", "marrow"], "2 to 6 words"),
        (["--explain", "heart rate"], "never a whole noun phrase"),
        (["--explain", "bone marrow", "-o", "out.tsv"], "leave out -o"),
    ],
)
def test_a_mistake_gets_one_message(terms, options, cause):
    result = terms(*options)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: ")
    assert cause in result.stderr
