import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Document, read_corpus
from spacy_acromine.jobs.progress import Progress
from spacy_acromine.jobs.runner import Runner
from spacy_acromine.jobs.scanning import scan_corpus
from tests.jobs import steps
from tests.jobs.corpora import live_texts, make_texts, part_texts, scan, step_calls, write_jsonl

FROM_STDIN = """
import sys
from spacy_acromine import read_corpus
from tests.jobs.corpora import live_texts, scan
result = scan(read_corpus([sys.argv[2]]), sys.argv[1], jobs=2)
print(len(set(live_texts(result))), result.reused_files)
"""


class RecordedProgress(Progress):
    def start(self, stage, total, unit):
        self.total, self.unit, self.amounts, self.documents = total, unit, [], 0

    def advance(self, amount, documents=0):
        self.amounts.append(amount)
        self.documents += documents


class RepeatingRunner(Runner):
    """Runs every task twice, as Dask may."""

    @property
    def workers(self):
        return 2

    def map(self, function, items, *, on_wait=None):
        for item in items:
            function(item)
            yield function(item)


@pytest.mark.parametrize("sizes", [[1500], [50] * 6, [1500, 5, 5]])
def test_every_document_is_stepped_once(tmp_path, engine, sizes):
    texts = []
    for n, size in enumerate(sizes):
        texts += write_jsonl(tmp_path / "in" / f"{n}.jsonl", make_texts(n, size))
    progress = RecordedProgress()
    result = scan(read_corpus([tmp_path / "in"]), tmp_path / "work", progress=progress, **engine)
    assert live_texts(result) == sorted(texts)
    assert (result.scanned_files, result.reused_files, result.skipped) == (len(sizes), 0, 0)
    stored = sum(path.stat().st_size for path in (tmp_path / "in").iterdir())
    assert (progress.total, sum(progress.amounts), progress.unit) == (stored, stored, "bytes")
    assert progress.documents == len(texts)


def test_a_callers_own_texts_are_scanned(tmp_path, engine):
    texts = make_texts("own", 900)
    mixed = (Document("id", text) if n % 2 else text for n, text in enumerate(texts))
    progress = RecordedProgress()
    assert live_texts(scan(mixed, tmp_path, progress=progress, **engine)) == sorted(texts)
    assert (progress.total, progress.documents) == (None, 900)
    assert live_texts(scan(["other"], tmp_path, **engine)) == ["other"]


def test_no_texts_give_no_parts(tmp_path):
    result = scan([], tmp_path, jobs=2)
    assert (result.parts, result.documents) == ([], 0)


def test_one_modest_file_is_shared_out_and_advances_in_steps(tmp_path):
    write_jsonl(tmp_path / "a.jsonl", make_texts("a", 3500))
    progress = RecordedProgress()
    result = scan(read_corpus([tmp_path / "a.jsonl"]), tmp_path, progress=progress, jobs=2)
    assert len(result.parts) >= 8
    assert max(progress.amounts) < progress.total / 2


def test_batches_are_bounded_and_a_larger_document_stands_alone(tmp_path):
    texts = ["a" * 3_000_000] * 3 + ["b" * 9_000_000, "c"]
    assert [len(part_texts(part)) for part in scan(texts, tmp_path).parts] == [2, 1, 1, 1]


def test_many_small_files_share_parts(tmp_path):
    texts = []
    for n in range(400):
        texts += write_jsonl(tmp_path / "in" / f"{n}.jsonl", [f"Text {n}."])
    result = scan(read_corpus([tmp_path / "in"]), tmp_path / "work", jobs=2)
    assert live_texts(result) == sorted(texts)
    assert 2 <= len(result.parts) <= 20


@pytest.mark.slow
@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_standard_input_is_never_reused(tmp_path, name):
    for count in (900, 800):
        write_jsonl(tmp_path / "a.jsonl", make_texts("a", count))
        with open(tmp_path / "a.jsonl") as stdin:
            output = subprocess.check_output(
                [sys.executable, "-c", FROM_STDIN, tmp_path / "work", name],
                stdin=stdin,
                cwd=Path(__file__).parents[2],
            )
        assert output.split() == [b"%d" % count, b"0"]


def test_a_named_pipe_is_never_reused(tmp_path):
    pipe = tmp_path / "pipe.jsonl"
    os.mkfifo(pipe)
    for text in ("First.", "Other."):
        threading.Thread(target=write_jsonl, args=(pipe, [text]), daemon=True).start()
        assert live_texts(scan(read_corpus([pipe]), tmp_path / "work", jobs=2)) == [text]


@pytest.mark.parametrize(
    "texts",
    ["one text", b"bytes", Path("a.txt"), Document("1", "text"), {"1": "text"}, None],
)
def test_what_is_no_collection_of_texts_is_refused(tmp_path, texts):
    with pytest.raises(AcromineError, match="collection of texts"):
        scan(texts, tmp_path)


@pytest.mark.parametrize("item", [None, b"bytes", ("id", "text"), Document("1", None)])
def test_an_item_that_is_no_text_is_refused(tmp_path, item):
    with pytest.raises(AcromineError, match="Text 1 "):
        scan(["fine", item], tmp_path)


def test_a_full_disk_names_the_work_directory_and_leaves_no_half_part(tmp_path, engine):
    with pytest.raises(AcromineError, match=f"{tmp_path}.*No space left"):
        scan(["text"], tmp_path, steps.fill_disk, **engine)
    assert not list(tmp_path.rglob("half"))


def test_a_broken_record_stops_the_run_with_file_and_line(tmp_path, engine):
    for n in range(5):
        write_jsonl(tmp_path / "in" / f"{n}.jsonl", make_texts(n, 3))
    with open(tmp_path / "in" / "2.jsonl", "a") as file:
        file.write("{broken\n")
    with pytest.raises(AcromineError, match=r"2\.jsonl, line 4"):
        scan(read_corpus([tmp_path / "in"]), tmp_path / "work", **engine)


def test_a_killed_local_worker_ends_the_run(tmp_path):
    with pytest.raises(AcromineError, match="killed"):
        scan(make_texts("a", 900), tmp_path, steps.die, jobs=2)


@pytest.mark.slow
def test_a_killed_dask_worker_is_survived(tmp_path, scheduler):
    texts = []
    for n in range(6):
        texts += write_jsonl(tmp_path / "in" / f"{n}.jsonl", make_texts(n, 200))
    step = partial(steps.keep_texts_but_die_once, tmp_path / "died")
    result = scan(read_corpus([tmp_path / "in"]), tmp_path / "work", step, scheduler=scheduler)
    assert (tmp_path / "died").exists()
    assert live_texts(result) == sorted(texts)
    assert len(step_calls(tmp_path / "work")) == len(result.parts)


@pytest.mark.parametrize("files", [1, 6])
def test_a_task_that_runs_twice_counts_once(tmp_path, files):
    texts = []
    for n in range(files):
        texts += write_jsonl(tmp_path / "in" / f"{n}.jsonl", make_texts(n, 600 // files))
    result = scan_corpus(
        read_corpus([tmp_path / "in"]),
        steps.keep_texts,
        settings={},
        runner=RepeatingRunner(),
        work_dir=tmp_path / "work",
        progress=Progress(),
    )
    assert live_texts(result) == sorted(texts)
    assert len(step_calls(tmp_path / "work")) == len(result.parts)


@pytest.mark.slow
def test_a_cluster_on_this_machine_needs_no_work_directory(scheduler):
    assert scan(make_texts("a", 600), None, scheduler=scheduler).documents == 600


@pytest.mark.slow
def test_a_worker_that_cannot_see_the_work_directory_says_so(tmp_path, scheduler):
    def texts():
        (tmp_path / "work").rename(tmp_path / "elsewhere")
        yield "text"

    with pytest.raises(AcromineError, match="same paths on every machine"):
        scan(texts(), tmp_path / "work", scheduler=scheduler)
