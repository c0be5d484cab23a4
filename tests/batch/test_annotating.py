import json
import os
import signal
from dataclasses import asdict

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_acromine import AcromineError, Resolver, read_corpus
from spacy_acromine.batch.annotating import run_annotation
from spacy_acromine.batch.annotators import Settings
from spacy_acromine.io.tables import read_table
from spacy_acromine.jobs.progress import Progress

TEXTS = [
    f"Case {number} had magnetic resonance imaging (MRI). The MRI was clear." if number % 3 else "–"
    for number in range(40)
]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr("spacy_acromine.batch.annotating.BATCH_DOCUMENTS", 3)


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "in.jsonl"
    lines = (json.dumps({"id": f"d{number}", "text": text}) for number, text in enumerate(TEXTS))
    path.write_text("\n".join(lines))
    return read_corpus(path)


def expected_records():
    return [
        {"id": f"d{number}", "text": text, "acronyms": [asdict(each) for each in mentions]}
        for number, (text, mentions) in enumerate(zip(TEXTS, Resolver().pipe(TEXTS), strict=True))
    ]


def read_records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def read_docs(path):
    return list(DocBin().from_disk(path).get_docs(Vocab()))


def test_jsonl_is_in_input_order_on_every_back_end(corpus, tmp_path, engine):
    totals = run_annotation(corpus, Settings(), tmp_path / "out.jsonl", Progress(), **engine)
    assert read_records(tmp_path / "out.jsonl") == expected_records()
    assert (totals.documents, totals.mentions) == (40, 52)


def test_a_docbin_is_whole_on_every_back_end(corpus, tmp_path, engine):
    run_annotation(corpus, Settings(), tmp_path / "out.spacy", Progress(), **engine)
    docs = read_docs(tmp_path / "out.spacy")
    assert [doc._.acronyms for doc in docs] == list(Resolver().pipe(TEXTS))
    assert [span.text for span in docs[1].spans["acronyms"]] == ["MRI", "MRI"]
    assert list(read_corpus(tmp_path / "out.spacy")) == list(corpus)


# Neither a document's definitions nor those of a record without a value reach another document.
GROUPED = [
    ("a", "We took the heart rate (HR).", ["heart rate"]),
    *[("a", "Then HR rose.", ["heart rate"])] * 7,
    ("b", "Then HR fell.", []),
    ("a", "Then HR rose again.", []),
    (None, "We give the hazard ratio (HR).", ["hazard ratio"]),
    (None, "Its HR was high.", []),
    (0, "On HR", ["human resources"]),
    (0, "She works in human resources (HR).", ["human resources"]),
]


@pytest.mark.parametrize("model", [None, "blank:en"])
def test_grouped_records_are_one_document_on_every_back_end(tmp_path, engine, model):
    records = [{"meta": {"doc": group}, "text": text} for group, text, _ in GROUPED * 2]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    settings = Settings({"dictionary": None}, model=model, group_by="meta.doc")
    corpus, output = read_corpus(tmp_path / "in.jsonl"), tmp_path / "out.jsonl"
    run_annotation(corpus, settings, output, Progress(), **engine)
    assert [
        (record["text"], [mention["long_form"] for mention in record["acronyms"]])
        for record in read_records(output)
    ] == [row[1:] for row in GROUPED * 2]


def test_relative_paths_reach_workers_in_other_folders(corpus, tmp_path, engine, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.tsv").write_text("short_form\tlong_form\nCase\tpatient\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", config={"dictionary": None})
    nlp.to_disk("model")
    settings = Settings({"glossary": "own.tsv"}, model="model")
    run_annotation(corpus, settings, tmp_path / "out.jsonl", Progress(), **engine)
    sources = [each["source"] for each in read_records(tmp_path / "out.jsonl")[-2]["acronyms"]]
    assert sources == ["glossary", "letters", "letters"]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv.gz", "out.xlsx", "out.parquet"])
def test_a_table_has_a_row_a_mention(corpus, tmp_path, name):
    run_annotation(corpus, Settings(), tmp_path / name, Progress(), jobs=2)
    rows = [row.cells for row in read_table(tmp_path / name, known_columns=["short_form"])]
    assert [(row["id"], int(row["start_char"])) for row in rows] == [
        (record["id"], mention["start_char"])
        for record in expected_records()
        for mention in record["acronyms"]
    ]


@pytest.mark.slow
def test_renewing_the_pipeline_and_forgetting_strings_lose_nothing(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_acromine.batch.annotators.MOST_NEW_STRINGS", 20)
    monkeypatch.setattr("spacy_acromine.batch.docbin._REMEMBERED_STRINGS", 5)
    run_annotation(corpus, Settings(), tmp_path / "out.spacy", Progress(), jobs=1)
    assert [doc.text for doc in read_docs(tmp_path / "out.spacy")] == TEXTS


def test_a_docbin_keeps_a_models_annotations(corpus, tmp_path):
    if not (model := os.environ.get("ACROMINE_TEST_MODEL")):
        pytest.skip("ACROMINE_TEST_MODEL is not set")
    run_annotation(corpus, Settings(model=model), tmp_path / "out.spacy", Progress(), jobs=2)
    doc = read_docs(tmp_path / "out.spacy")[-2]
    assert (doc[2].lemma_, len(list(doc.sents)), len(doc._.abbreviations)) == ("have", 2, 2)


def test_an_empty_corpus_gives_an_empty_docbin(tmp_path):
    (tmp_path / "in.jsonl").touch()
    corpus = read_corpus(tmp_path / "in.jsonl")
    run_annotation(corpus, Settings(), tmp_path / "out.spacy", Progress())
    assert read_docs(tmp_path / "out.spacy") == []


def test_a_docbin_too_large_for_its_format_is_refused(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_acromine.batch.docbin._LARGEST_SIZE", 1000)
    with pytest.raises(AcromineError, match="in parts"):
        run_annotation(corpus, Settings(), tmp_path / "out.spacy", Progress(), jobs=1)
    assert os.listdir(tmp_path) == ["in.jsonl"]


def test_progress_adds_up_to_the_input(corpus, tmp_path):
    reports = []

    class Recorder(Progress):
        def start(self, stage, total, unit):
            reports.append((-total, -len(TEXTS)))

        def advance(self, amount, documents=0):
            reports.append((amount, documents))

    run_annotation(corpus, Settings(), tmp_path / "out.jsonl", Recorder(), jobs=2)
    assert [sum(column) for column in zip(*reports, strict=True)] == [0, 0]


@pytest.mark.slow
def test_a_dask_worker_killed_mid_run_changes_nothing(corpus, tmp_path, dask_cluster, scheduler):
    victims = [next(iter(dask_cluster.workers.values())).pid]

    class Killer(Progress):
        def advance(self, amount, documents=0):
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)

    run_annotation(corpus, Settings(), tmp_path / "out.jsonl", Killer(), scheduler=scheduler)
    assert not victims
    assert read_records(tmp_path / "out.jsonl") == expected_records()
