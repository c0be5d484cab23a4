from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Term
from spacy_acromine.terms.lists import read_term_scores, read_terminology, write_terms


@pytest.mark.parametrize("extension", ["tsv", "csv", "jsonl", "json", "parquet", "tsv.gz"])
def test_a_term_list_comes_back_as_written(tmp_path, extension):
    path = tmp_path / f"terms.{extension}"
    write_terms(path, [Term("heart rate", 2, 3, 1.5, ("HR", "fH")), Term("study group", 2, 2, -2)])
    assert read_term_scores(path) == [("heart rate", 1.5), ("study group", -2.0)]


@pytest.mark.parametrize("extension", ["tsv", "csv", "jsonl", "json", "parquet"])
def test_the_first_releases_term_lists_are_read(extension):
    scores = read_term_scores(Path(__file__).parent / "saved" / f"version-1.{extension}")
    assert scores == [
        ("body mass index", -0.9157911232063825),
        ("heart rate", -1.1013453409169243),
        ("study group", -2.34326357843316),
    ]


def test_no_cell_runs_as_a_formula(tmp_path):
    write_terms(tmp_path / "terms.csv", [Term("heart rate", 2, 3, -1.5, ("+HR",))])
    assert (tmp_path / "terms.csv").read_text().splitlines()[1] == "heart rate,2,3,-1.5,'+HR"


def test_a_term_list_may_have_been_through_a_spreadsheet(tmp_path):
    (tmp_path / "terms.csv").write_text("My terms\nScore;Term\n-1,25;heart rate\n;\n", "utf-16")
    assert read_term_scores(tmp_path / "terms.csv") == [("heart rate", -1.25)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("heart rate\thigh", "is no number"),
        ("heart rate\tnan", "is no number"),
        ("heart rate\t1,234", "decimals or thousands"),
        ("heart rate\t", "no `score`"),
        ("\t1", "no `term`"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, cause):
    (tmp_path / "terms.tsv").write_text(f"term\tscore\n{row}\n")
    with pytest.raises(AcromineError, match=f"line 2: .*{cause}"):
        read_term_scores(tmp_path / "terms.tsv")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "Heart Rates\nRate, Heart\n\nheart\n"),
        ("list.txt", "Birth, Term\nName, Family\nheart rate\n"),
        ("list.csv", 'term\r\n"heart rate"\r\n'),
        ("list.csv", "ID;Term\nD1;heart rate\n"),
        ("list.tsv", "Preferred Label\tnote\nheart rate\tblood pressure\n"),
        ("list.jsonl", '{"term": "heart rate"}\n'),
        ("list.json", '["heart rate", "heart"]'),
    ],
)
def test_a_terminology_is_a_list_or_a_table(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_terminology(tmp_path / name, "en") - {("heart",), ("term",)} == {("heart", "rate")}


@pytest.mark.parametrize(
    ("content", "cause"), [("", "no term found"), ("D1\theart rate\n", "line 1: .*no header")]
)
def test_an_unusable_terminology_is_refused(tmp_path, content, cause):
    (tmp_path / "list.txt").write_text(content)
    with pytest.raises(AcromineError, match=cause):
        read_terminology(tmp_path / "list.txt", "en")
