import io
import pickle
import subprocess
import sys

import pytest

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.io.corpus import read_records
from spacy_acromine.io.document import ReadOptions


def test_corpus_can_be_read_again_and_pickled(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(name.upper())
    corpus = read_corpus(tmp_path)
    copy = pickle.loads(pickle.dumps(corpus))
    assert list(corpus) == list(corpus) == list(copy) == [("a", "A"), ("b", "B")]


def test_second_pass_over_stdin_is_an_error_and_not_empty(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Text.")))
    corpus = read_corpus("-")
    assert list(corpus) == [("stdin", "Text.")]
    with pytest.raises(AcromineError, match="only once"):
        list(corpus)


def test_unreadable_file_is_skipped_for_the_next(tmp_path, caplog):
    (tmp_path / "a.xml").write_text("<html>")
    (tmp_path / "b.txt").write_text("Text.")
    assert list(read_corpus(tmp_path, skip_errors=True)) == [("b", "Text.")]
    assert "a.xml" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text\n"),
        ("a.txt", " \n"),
        ("a.json", '{"count": 0, "documents": []}'),
        ("a.xml", '<?xml version="1.0"?><PubmedArticleSet></PubmedArticleSet>'),
    ],
)
def test_file_without_text_is_mentioned(read, caplog, name, content):
    assert read(content, name) == []
    assert f"{name}: the file holds no documents" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<nav>It rose.</nav>"),
        ("a.xml", "<PubmedArticleSet><Other>It rose.</Other></PubmedArticleSet>"),
        ("a.csv", "1,It rose.\nid,text\n"),
        *((f"a.{kind}", "It rose.") for kind in ("ris", "nbib", "enw", "bib", "pubtator")),
    ],
)
def test_file_with_text_but_no_document_is_an_error(read, name, content):
    with pytest.raises(AcromineError, match=name):
        read(content, name)


@pytest.mark.parametrize("options", [{"format": "xls"}, {"encoding": "utf-9"}, {"max_length": 0}])
def test_bad_option_is_refused_even_when_skipping(tmp_path, options):
    with pytest.raises(AcromineError, match=str(*options.values())):
        read_corpus(tmp_path, skip_errors=True, **options)


def test_progress_is_complete_for_a_file_that_is_given_up(tmp_path):
    (tmp_path / "a.json").write_text("[?" + " " * 300_000)
    skips, steps = [], []
    options = ReadOptions(skip_errors=True)
    records = read_records(
        tmp_path / "a.json", options, on_skip=skips.append, on_progress=steps.append
    )
    assert (list(records), len(skips), sum(steps)) == ([], 1, 300_002)


def test_failure_of_a_callback_is_not_skipped_as_the_files_fault(tmp_path):
    def fail(size):
        raise AcromineError("The work directory is full.")

    (tmp_path / "a.txt").write_text("Text.")
    with pytest.raises(AcromineError, match=r"^The work directory is full\.$"):
        list(read_records(tmp_path / "a.txt", ReadOptions(skip_errors=True), on_progress=fail))


def test_text_formats_need_no_heavy_library(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,Text.\n")
    (tmp_path / "b.jsonl").write_text('{"text": "Text."}')
    script = (
        "import sys; from spacy_acromine.io.corpus import read_corpus;"
        "print(len(list(read_corpus(sys.argv[1]))), {'lxml', 'pyarrow', 'spacy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path]).strip() == b"2 set()"


def test_real_exports_give_their_counts(shared_data):
    folder = shared_data / "formats"
    expected = dict(line.split("\t") for line in (folder / "records.tsv").read_text().splitlines())
    del expected["file"]
    counts = {
        name: str(sum(1 for _, text in read_corpus(folder / name) if text)) for name in expected
    }
    assert counts == expected
