import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Dictionary, Document, mine, read_corpus
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.mining.run import make_settings, run_mining
from spacy_acromine.mining.settings import METHODS
from tests.dask_cluster import dask_cluster, engine, scheduler
from tests.jobs.corpora import write_pubmed
from tests.mining.corpora import abstracts, write_jsonl

__all__ = ["dask_cluster", "engine", "scheduler"]

# Enough for several reduce tasks, and for senses with more sites than a profile samples.
TEXTS = abstracts(1400)


@pytest.fixture(scope="module")
def expected():
    return {method: mine(TEXTS, method=method, jobs=1).to_bytes() for method in METHODS[:2]}


@pytest.fixture
def corpus(tmp_path):
    for number in range(4):
        write_jsonl(tmp_path / "corpus" / f"{number}.jsonl", TEXTS[number::4])
    return tmp_path / "corpus"


class Hook(Progress):
    """Calls `action` at the first progress of each of these stages."""

    def __init__(self, action, *stages):
        self._action, self.waiting = action, set(stages)

    def start(self, stage, total, unit):
        self._stage = stage

    def advance(self, amount, documents=0):
        if amount and self._stage in self.waiting:
            self.waiting.remove(self._stage)
            self._action()


def run(corpus, work_dir, progress=None, *, method="default", output=None, scheduler=None):
    settings = make_settings(method, 4, "en", None)
    return run_mining(
        read_corpus(corpus), settings, output, 1, work_dir, scheduler, progress or Progress()
    )


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("method", METHODS[:2])
def test_every_engine_and_order_gives_the_same_bytes(corpus, expected, engine, method):
    assert mine(read_corpus(corpus), method=method, **engine).to_bytes() == expected[method]


@pytest.mark.slow
def test_a_file_holds_what_memory_does_and_repeats_byte_for_byte(corpus, expected, tmp_path):
    written = mine(TEXTS, output=tmp_path / "one.acromine", jobs=1)
    mine(read_corpus(corpus), output=tmp_path / "two.acromine", jobs=3)
    assert (tmp_path / "one.acromine").read_bytes() == (tmp_path / "two.acromine").read_bytes()
    in_memory = Dictionary.from_bytes(expected["default"])
    assert list(store_of(written).entries()) == list(store_of(in_memory).entries())


@pytest.mark.slow
def test_killed_dask_workers_change_nothing(corpus, expected, dask_cluster, tmp_path):
    victims = [nanny.pid for nanny in dask_cluster.workers.values()]
    hook = Hook(lambda: os.kill(victims.pop(), signal.SIGKILL), "Scanning", "Scoring")
    mined = run(corpus, tmp_path, hook, scheduler=dask_cluster.scheduler_address)
    assert not victims
    assert mined.dictionary.to_bytes() == expected["default"]


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["Scanning", "Scoring"])
def test_an_interrupted_run_writes_nothing_and_resumes(corpus, expected, tmp_path, stage):
    (tmp_path / "out").mkdir()
    with pytest.raises(KeyboardInterrupt):
        run(corpus, tmp_path, Hook(interrupt, stage), output=tmp_path / "out" / "x.acromine")
    assert not any((tmp_path / "out").iterdir())
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("sites.parquet")}
    assert len(kept) == (4 if stage == "Scoring" else 1)
    assert run(corpus, tmp_path).dictionary.to_bytes() == expected["default"]
    assert {path: path.stat().st_mtime_ns for path in kept} == kept


def test_only_added_files_are_scanned(corpus, expected, tmp_path):
    run(sorted(corpus.iterdir())[1:], tmp_path)
    dictionary, scan = run(corpus, tmp_path)
    assert (scan.scanned_files, scan.reused_files) == (1, 3)
    assert dictionary.to_bytes() == expected["default"]


@pytest.mark.slow
def test_the_papers_methods_share_a_scan_which_the_default_does_not(corpus, expected, tmp_path):
    run(corpus, tmp_path, method="sh")
    for method, reused in [("pm+sh", 4), ("default", 0)]:
        dictionary, scan = run(corpus, tmp_path, method=method)
        assert (scan.reused_files, dictionary.to_bytes()) == (reused, expected[method])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sites.parquet", "passages.parquet"])
def test_a_spoilt_scan_file_is_named_and_can_be_replaced(corpus, expected, tmp_path, name):
    run(corpus, tmp_path)
    path = next(tmp_path.rglob(name))
    path.write_bytes(bytes(path.stat().st_size))
    with pytest.raises(AcromineError, match="Delete this folder") as caught:
        run(corpus, tmp_path)
    assert str(caught.value).startswith(f"{path.parents[1]}: ")
    path.parents[1].rename(tmp_path / "deleted")
    assert run(corpus, tmp_path).dictionary.to_bytes() == expected["default"]


@pytest.mark.parametrize("method", METHODS[:2])
def test_replaced_and_deleted_pmids_leave_no_trace(tmp_path, method):
    old, new = abstracts(120, seed=1), abstracts(30, seed=2)
    old[40] = "A withdrawn paper on bogus finding (BF) and heart rate (HR)."
    deletions = [(pmid, None) for pmid in range(31, 51)]
    write_pubmed(tmp_path / "pubmed" / "1.xml", enumerate(old, 1))
    write_pubmed(tmp_path / "pubmed" / "2.xml", [*enumerate(new, 1), *deletions])
    updated = mine(read_corpus(tmp_path / "pubmed"), method=method, jobs=1)
    assert any(store_of(updated).profiles("hr"))
    assert updated.to_bytes() == mine(new + old[50:], method=method, jobs=1).to_bytes()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("texts", [[], ["", "No brackets.", "(HR)", "of the (HR)", "\ud800 ()"]])
def test_a_corpus_without_definitions_gives_an_empty_dictionary(method, texts):
    dictionary = mine(texts, method=method, jobs=1)
    assert (list(dictionary), dictionary.info()["documents"]) == ([], len(texts))


def test_documents_and_generators_are_mined_as_strings_are():
    documents = (Document("same id", text) for text in TEXTS[:20])
    assert mine(documents, jobs=1).to_bytes() == mine(TEXTS[:20], jobs=1).to_bytes()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "best"}, "Unknown method"),
        ({"threshold": -1}, "threshold"),
        ({"threshold": float("nan")}, "threshold"),
        ({"threshold": "4"}, "threshold"),
        ({"lang": "english"}, "Unknown language"),
        ({"jobs": 0}, "jobs"),
        ({"output": "missing/x.acromine"}, "does not exist"),
        ({"output": "."}, "is a folder"),
        ({"output": "pairs.tsv"}, "export"),
        ({"output": "x.acromine.gz"}, "not a .gz file"),
        ({"output": "words.txt", "function_words": "words.txt"}, "also an input"),
    ],
)
def test_mistakes_are_refused_before_any_text_is_read(tmp_path, monkeypatch, settings, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("of\n")
    texts = iter(TEXTS)
    with pytest.raises(AcromineError, match=message):
        mine(texts, **settings)
    assert next(texts) == TEXTS[0]
    assert os.listdir() == ["words.txt"]


def test_a_work_directory_of_the_first_release_is_scanned_anew(tmp_path):
    # Written once, from model-written texts. It stands for users' old folders.
    shutil.unpack_archive(Path(__file__).parent / "saved" / "work-dir-1.zip", tmp_path)
    corpus = tmp_path.resolve() / "corpus.jsonl"
    status = corpus.stat()
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    (plan,) = tmp_path.rglob("plan.json")
    plan.write_text(json.dumps(json.loads(plan.read_text()) | {"files": [[str(corpus), stamp]]}))
    dictionary, scan = run(corpus, tmp_path)
    assert (scan.scanned_files, scan.reused_files) == (1, 0)
    assert [sense.count for sense in dictionary.lookup("HR")] == [2, 1]
    assert dictionary.to_bytes() == mine(read_corpus(corpus), jobs=1).to_bytes()
