import os
from functools import partial

import pytest

from spacy_acromine import AcromineError, read_corpus
from tests.jobs import steps
from tests.jobs.corpora import (
    live_texts,
    make_texts,
    scan,
    step_calls,
    unpack_first_release,
    write_jsonl,
)


@pytest.fixture
def inputs(tmp_path):
    for name in "abcde":
        write_jsonl(tmp_path / "in" / f"{name}.jsonl", [f"Text {name}."])
    return tmp_path / "in"


@pytest.fixture
def work(tmp_path):
    return tmp_path / "work"


def files(result):
    return result.scanned_files, result.reused_files


def test_a_second_run_steps_nothing(inputs, work, engine):
    first = scan(read_corpus([inputs]), work, jobs=2)
    second = scan(read_corpus([inputs]), work, steps.fill_disk, **engine)
    assert second.parts == first.parts
    assert files(second) == (0, 5)


def test_only_added_files_are_scanned_and_removed_ones_are_forgotten(inputs, work):
    scan(read_corpus([inputs]), work)
    write_jsonl(inputs / "bb.jsonl", ["Text bb."])
    (inputs / "d.jsonl").unlink()
    result = scan(read_corpus([inputs]), work)
    assert files(result) == (1, 4)
    assert live_texts(result) == [f"Text {name}." for name in ("a", "b", "bb", "c", "e")]
    assert len(step_calls(work)) == 5


def test_a_rewrite_that_keeps_size_and_mtime_is_noticed(inputs, work):
    scan(read_corpus([inputs]), work)
    path = inputs / "a.jsonl"
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        write_jsonl(path, ["Text z."])
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    result = scan(read_corpus([inputs]), work)
    assert files(result) == (1, 4)
    assert live_texts(result) == [f"Text {name}." for name in "bcdez"]


def test_changed_settings_options_or_version_rescan_everything(inputs, work, monkeypatch):
    def rescan(words, **options):
        return files(scan(read_corpus([inputs], **options), work, settings={"words": words}))

    assert rescan({"of", "the"}) == (5, 0)
    assert rescan(frozenset(["the", "of"])) == (0, 5)
    assert rescan({"of"}) == (5, 0)
    assert rescan({"of"}, encoding="latin-1") == (5, 0)
    monkeypatch.setattr("spacy_acromine.jobs.shards.__version__", "99")
    assert rescan({"of"}, encoding="latin-1") == (5, 0)
    assert len(step_calls(work)) == 5


def test_a_change_among_many_small_files_rescans_only_its_group(inputs, work):
    for n in range(200):
        write_jsonl(inputs / f"{n}.jsonl", [f"Text {n}."])
    before = live_texts(scan(read_corpus([inputs]), work))
    (inputs / "77.jsonl").unlink()
    result = scan(read_corpus([inputs]), work)
    assert live_texts(result) == [text for text in before if text != "Text 77."]
    assert result.scanned_files < 20


@pytest.mark.parametrize("neighbours", [0, 4])
def test_a_run_resumes_inside_a_file(tmp_path, work, engine, neighbours):
    texts = write_jsonl(tmp_path / "in" / "a.jsonl", make_texts("a", 300, length=10_000))
    stopping = partial(steps.keep_texts_until, "a 290 ")
    with pytest.raises(AcromineError, match="stopped"):
        scan(read_corpus([tmp_path / "in"]), work, stopping, jobs=2)
    finished = {path.read_text() for path in work.glob("*/scan/*/[0-9]*/output/call")}
    finished -= {path.read_text() for path in work.glob("*/scan/unfinished/*/output/call")}
    # With enough neighbours, a worker reads the rest of what the main process began.
    for n in range(neighbours):
        texts += write_jsonl(tmp_path / "in" / f"{n}.jsonl", make_texts(n, 100, length=10_000))
    result = scan(read_corpus([tmp_path / "in"]), work, **engine)
    assert live_texts(result) == sorted(texts)
    assert finished
    assert finished < step_calls(work)


@pytest.mark.parametrize("name", ["texts.json", "receipt.json", "plan.json", "end.json"])
def test_a_file_emptied_by_a_crash_is_made_again(inputs, work, name):
    before = live_texts(scan(read_corpus([inputs]), work))
    next(work.rglob(name)).write_text("")
    result = scan(read_corpus([inputs]), work)
    assert live_texts(result) == before
    assert files(result) == (1, 4)


def test_skips_are_counted_and_logged_on_every_run(inputs, work, engine, caplog):
    (inputs / "c.jsonl").write_text('{"text": "Text c."}\n{broken\n')
    for _ in range(2):
        caplog.clear()
        result = scan(read_corpus([inputs], skip_errors=True), work, **engine)
        assert (result.documents, result.skipped) == (5, 1)
        assert caplog.text.count("c.jsonl, line 2") == 1


def test_the_work_directory_may_be_the_input_folder(inputs):
    (inputs / "scan").mkdir()
    write_jsonl(inputs / "scan" / "mine.jsonl", ["My own."])
    first = live_texts(scan(read_corpus([inputs]), inputs))
    second = scan(read_corpus([inputs]), inputs)
    assert live_texts(second) == first
    assert files(second) == (0, 6)


def test_an_earlier_releases_scan_is_made_anew(tmp_path):
    corpus, work = unpack_first_release(tmp_path)
    result = scan(corpus, work, settings={"words": {"of", "the"}})
    assert files(result) == (3, 0)
    assert live_texts(result) == live_texts(scan(corpus, tmp_path / "fresh"))


def test_a_kept_scan_holds_no_path(inputs, work):
    (inputs / "c.jsonl").write_text('{"text": "Text c."}\n{broken\n')
    assert scan(read_corpus([inputs], skip_errors=True), work).skipped == 1
    stored = b"".join(path.read_bytes() for path in work.rglob("*") if path.is_file())
    assert inputs.parent.name.encode() not in stored
