from math import isfinite

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_acromine import AcromineError, rank_terms, read_corpus
from tests.jobs.corpora import unpack_first_release, write_jsonl, write_pubmed

TEXTS = [
    "The heart rate (HR) rose with the body mass index (BMI).",
    "Heart rates (HRs) and the body mass index of the study group were low.",
    "The heart rate of the study group fell.",
]


def test_terms_come_best_first_with_their_short_forms():
    terms = rank_terms(TEXTS, jobs=1)
    assert {(t.term, t.length, t.frequency, t.short_forms) for t in terms} == {
        ("heart rate", 2, 3, ("HR",)),
        ("body mass index", 3, 2, ("BMI",)),
        ("study group", 2, 2, ()),
    }
    assert [t.score for t in terms] == sorted((t.score for t in terms), reverse=True)


def test_the_result_is_the_same_on_every_back_end(tmp_path, engine):
    for number, text in enumerate(TEXTS):
        write_jsonl(tmp_path / "in" / f"{number}.jsonl", [text])
    assert rank_terms(read_corpus([tmp_path / "in"]), **engine) == rank_terms(TEXTS, jobs=1)


def test_counts_add_up_over_many_batches():
    texts = [text + " the" * 30_000 for text in TEXTS * 2]
    terms = rank_terms(texts, jobs=2)
    assert terms == rank_terms(texts, jobs=1)
    assert sorted(t.frequency for t in terms) == [4, 4, 6]


@pytest.mark.parametrize("measure", ["default", "ttest"])
def test_superseded_and_deleted_records_are_left_out(tmp_path, measure):
    stale = "The heart rate (HTR) and the heart rate variability of the study group."
    write_pubmed(tmp_path / "a.xml", [(1, stale), (2, TEXTS[1]), (3, TEXTS[2]), (4, stale)])
    write_pubmed(tmp_path / "b.xml", [(1, TEXTS[0]), (4, None)])
    found = rank_terms(read_corpus([tmp_path]), measure=measure, jobs=1)
    assert found == rank_terms(TEXTS, measure=measure, jobs=1)


def test_cut_offs_can_differ_by_length():
    terms = rank_terms(TEXTS, min_frequency={2: 3, 3: 2}, jobs=1)
    assert {t.term for t in terms} == {"heart rate", "body mass index"}


def test_the_default_cut_off_rises_with_the_corpus():
    terms = rank_terms([*TEXTS, "the " * 100_000], jobs=1)
    assert [t.term for t in terms] == ["heart rate"]


def test_longer_terms_can_be_asked_for():
    terms = rank_terms(["rat bone marrow stem cell"] * 2, lengths=[5], jobs=1)
    assert [(t.term, t.length) for t in terms] == [("rat bone marrow stem cell", 5)]


@pytest.mark.parametrize("texts", [[], [""], ["...", "word"]])
def test_a_corpus_without_phrases_has_no_terms(texts):
    assert rank_terms(texts, jobs=1) == []


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([*"-\n \xad'’é\u0301\ud800²(.3", "cell", " rat", " of ", "s"]), max_size=30
    )
)
def test_odd_characters_never_part_a_term_from_its_counts(pieces):
    texts = ["bone marrow. " + "".join(pieces)]
    for term in [
        *rank_terms(texts, lengths=[1, 2, 3], min_frequency=1, jobs=1),
        *rank_terms(texts, measure="pmod", min_frequency=1, jobs=1),
    ]:
        assert isfinite(term.score)
        assert term.frequency >= 1
        assert len(term.term.split()) == term.length


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lengths": 0}, "from 1 to 6"),
        ({"lengths": [1, 2], "measure": "cvalue"}, "from 2 to 6"),
        ({"lengths": []}, "from 1 to 6"),
        ({"lengths": [2, 7]}, "not 7"),
        ({"min_frequency": 0}, "1 or more"),
        ({"min_frequency": {2: 1.5}}, "whole number"),
        ({"model": 3}, "name or folder"),
    ],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(AcromineError, match=cause):
        rank_terms(TEXTS, **options)


def test_a_work_directory_of_the_first_release_still_serves(tmp_path):
    corpus, work = unpack_first_release(tmp_path)
    terms = rank_terms(corpus, min_frequency=1, jobs=1, work_dir=work)
    assert terms == rank_terms(corpus, min_frequency=1, jobs=1)
    assert "blood pressure" in [term.term for term in terms]


@pytest.mark.parametrize("name", ["tokens.npz", "vocabulary.json", "definitions.json"])
def test_a_spoilt_scan_file_is_named(tmp_path, name):
    write_jsonl(tmp_path / "a.jsonl", TEXTS)
    rank_terms(read_corpus(tmp_path / "a.jsonl"), jobs=1, work_dir=tmp_path)
    (file,) = tmp_path.rglob(name)
    file.write_bytes(b"x" * file.stat().st_size)
    with pytest.raises(AcromineError, match="Delete this folder"):
        rank_terms(read_corpus(tmp_path / "a.jsonl"), jobs=1, work_dir=tmp_path)


def test_terms_are_ranked_in_the_clean_view():
    plain = ["The growth factor (GF) rose with the blood pressure."] * 2
    marked = [r"The <i>growth</i> factor (GF) rose with the \emph{blood}&nbsp;pressure."] * 2
    assert len(rank_terms(plain, jobs=1)) == 2
    assert rank_terms(marked, jobs=1) == rank_terms(plain, jobs=1)
