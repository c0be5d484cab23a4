import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import mine, read_corpus
from tests.jobs.corpora import live_texts, make_texts, scan, write_jsonl, write_pubmed


def test_the_last_word_on_a_pmid_stands(tmp_path, engine):
    inputs = tmp_path / "in"
    write_pubmed(inputs / "1.xml", [(1, "One old"), (2, "Two"), (3, "Three old"), (4, "Four old")])
    write_pubmed(inputs / "2.xml", [(1, "One newer"), (1, "One newest"), (2, None), (3, None)])
    write_pubmed(inputs / "3.xml", [(4, None), (99, None)])
    write_pubmed(inputs / "4.xml", [(3, "Three again")])
    (inputs / "5.jsonl").write_text('{"id": 1, "text": "Other"}\n' * 2)
    result = scan(read_corpus([inputs]), tmp_path / "work", **engine)
    assert live_texts(result) == ["One newest", "Other", "Other", "Three again"]
    assert result.superseded == 5
    assert pickle.loads(pickle.dumps(result.parts)) == result.parts


@pytest.mark.parametrize(
    ("update", "expected"),
    [
        ([((1, 1), "The heart rate (HR) fell.")], ["hazard ratio"]),
        ([((1, 1), None)], ["hazard ratio"]),
        ([((1, 2), None)], ["heart rate"]),
        ([((1, 2), "The hormone receptor (HR) fell.")], ["hormone receptor"]),
        ([((1, 1), None), ((1, 2), None)], []),
    ],
)
def test_the_highest_version_that_is_not_deleted_is_mined(tmp_path, update, expected):
    first, second = "The heart rate (HR) rose.", "The hazard ratio (HR) rose."
    write_pubmed(tmp_path / "a.xml", [((1, 2), second), ((1, 1), first)])
    write_pubmed(tmp_path / "b.xml", update)
    senses = mine(read_corpus(tmp_path), jobs=1).lookup("HR")
    assert [sense.long_form for sense in senses] == expected


def test_later_means_sorted_order_whatever_the_order_given(tmp_path):
    write_pubmed(tmp_path / "a.xml", [(1, "Old")])
    write_pubmed(tmp_path / "b.xml", [(1, "New")])
    corpus = read_corpus([tmp_path / "b.xml", tmp_path / "a.xml"])
    assert live_texts(scan(corpus, tmp_path / "work")) == ["New"]


def test_versions_are_settled_across_the_batches_of_one_file(tmp_path):
    titles = make_texts("title", 1200)
    write_pubmed(tmp_path / "a.xml", [(1 + n % 500, title) for n, title in enumerate(titles)])
    result = scan(read_corpus([tmp_path / "a.xml"]), tmp_path / "work", jobs=2)
    assert len(result.parts) > 2
    assert live_texts(result) == sorted(titles[-500:])


def test_removing_an_update_revives_what_it_replaced(tmp_path):
    inputs = tmp_path / "in"
    write_pubmed(inputs / "1.xml", [(1, "Old"), (2, "Deleted")])
    write_pubmed(inputs / "2.xml", [(1, "New"), (2, None)])
    write_jsonl(inputs / "3.jsonl", ["Other"])
    assert live_texts(scan(read_corpus([inputs]), tmp_path / "work")) == ["New", "Other"]
    (inputs / "2.xml").unlink()
    assert live_texts(scan(read_corpus([inputs]), tmp_path / "work")) == ["Deleted", "Old", "Other"]


PMID = st.tuples(st.sampled_from([7, 8, 40_000_000, 2**28]), st.sampled_from([1, 1, 2, 3]))
EVENT = st.tuples(PMID, st.booleans())


@given(st.lists(st.lists(EVENT, min_size=1, max_size=4), min_size=1, max_size=6))
def test_incremental_scans_agree_with_replaying_the_files(tmp_path_factory, files):
    folder = tmp_path_factory.mktemp("replay")
    latest = {}
    paths = [folder / f"{n}.xml" for n in range(len(files))]
    for path, events in zip(paths, files, strict=True):
        records = [
            (pmid, None if deleted else f"File {path.stem} record {n}")
            for n, (pmid, deleted) in enumerate(events)
        ]
        write_pubmed(path, records)
        latest.update(records)
    scan(read_corpus(paths[::2]), folder / "work")
    result = scan(read_corpus(paths), folder / "work")
    highest = {pmid: title for (pmid, _), title in sorted(latest.items()) if title}
    assert live_texts(result) == sorted(highest.values())


def test_files_added_between_grouped_ones_take_their_sorted_place(tmp_path):
    inputs = tmp_path / "in"
    for parity in (0, 1):
        for n in range(parity, 100, 2):
            write_pubmed(inputs / f"{n:02}.xml", [(n + 1, f"Last {n}"), (n + 2, f"Early {n}")])
        result = scan(read_corpus([inputs]), tmp_path / "work")
    assert (result.scanned_files, result.reused_files) == (50, 50)
    assert live_texts(result) == sorted(["Early 99", *(f"Last {n}" for n in range(100))])
