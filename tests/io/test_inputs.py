import zipfile
from pathlib import Path

import docx
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.cli.app import app
from spacy_acromine.io.inputs import find_inputs
from spacy_acromine.io.source import STDIN

ANNOTATED = '{"id": "1", "text": "Text.", "acronyms": []}\n'


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def create(*names, content="Text."):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)


def found(paths):
    return [str(path) for path in find_inputs(paths)]


def test_folder_is_sorted_and_recursive_without_hidden_files():
    create("d/b.txt", "d/a/z.txt", "d/.c.txt", "d/.git/x", "d/acromine-work/0.parquet")
    Path("d/a/loop").symlink_to("..")
    assert found("d") == found(Path("d")) == ["d/a/z.txt", "d/b.txt"]


def test_order_is_kept_and_a_file_is_listed_once():
    create("a.txt", "b.txt", "d/e/c.txt", "x[1].txt")
    Path("link").symlink_to("b.txt")
    assert found(["b.txt", "-", "x[1].txt", "**/?.txt", "link"]) == [
        "b.txt",
        str(STDIN),
        "x[1].txt",
        "a.txt",
        "d/e/c.txt",
    ]


@pytest.mark.parametrize("name", ["d", "d/*"])
def test_what_lies_beside_a_download_is_passed_over_aloud(caplog, name):
    create("d/n1.xml.gz", "d/n1.xml.gz.md5", "d/README.txt", "d/figure.png")
    create("d/mined", content="SQLite format 3\0")
    create("d/out.jsonl", content=ANNOTATED)
    create("d/pairs.tsv", content="short_form\tlong_form\n")
    assert found(name) == ["d/n1.xml.gz"]
    assert "passed over 6 of 7 files" in caplog.text


def test_file_that_is_named_is_always_read():
    create("README.txt")
    assert found("README.txt") == ["README.txt"]


def test_annotated_documents_alone_are_a_corpus():
    create("d/out.jsonl", content=ANNOTATED)
    assert found("d") == ["d/out.jsonl"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.txt", "no such file"), ("*.xml", "no file matches"), ("d", r"only a\.pdf")],
)
def test_input_that_gives_nothing_is_an_error(name, cause):
    create("a.txt", "d/a.pdf")
    with pytest.raises(AcromineError, match=cause):
        find_inputs(["a.txt", name])


def test_folder_gives_every_document_once(caplog):
    paper = "We measured the heart rate of eighty rowers every night."
    create("d/a.txt", "d/~$paper.docx", "d/paper.aux", "d/a_files/frame.html", "d/out/b.txt")
    create("d/a.html", content="<p>Another text of the same name.")
    create("d/paper.html", content=f"<p>{paper}")
    create("d/figure.pdf", content="%PDF-1.4 no type")
    document = docx.Document()
    document.add_paragraph(paper)
    document.save("d/paper.docx")
    for name, rows in {
        "budget": [["Item", "Cost"], ["Pen", 1]],
        "notes": [["Text"], ["A."]],
    }.items():
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(f"d/{name}.xlsx")
    for name, member in {"out": "b.txt", "more": "c.txt"}.items():
        with zipfile.ZipFile(f"d/{name}.zip", "w") as archive:
            archive.writestr(member, "Text.")
    names = ["a.html", "a.txt", "more.zip", "notes.xlsx", "out/b.txt", "paper.docx"]
    assert read_corpus("d").paths == [Path("d", name) for name in names]
    assert "passed over 5 of 11 files" in caplog.text
    assert read_corpus("d", format="docx").paths == [Path("d/paper.docx")]
    assert found("d/*.docx") == ["d/paper.docx"]


def test_our_own_page_is_no_document_of_its_folder():
    create("d/a.txt", content="The heart rate (HR) rose.")
    for name in ("one", "two"):
        assert CliRunner().invoke(app, ["annotate", "d", "-o", f"d/{name}.html"]).exit_code == 0
    assert read_corpus("d").paths == [Path("d/a.txt")]


def test_pmc_article_counts_once_in_its_best_form(caplog, monkeypatch):
    create(*(f"d/PMC1.1/{name}" for name in ("PMC1.1.json", "PMC1.1.txt", "PMC1.1.xml", "S1.csv")))
    create("d/txt/PMC2.txt", "d/txt/PMC3.txt", "d/xml/PMC2.xml", "d/own.txt", "d/own.xml")
    kept = ["PMC1.1/PMC1.1.xml", "own.txt", "own.xml", "txt/PMC3.txt", "xml/PMC2.xml"]
    assert found("d") == [f"d/{name}" for name in kept]
    assert "passed over 4 of 9 files" in caplog.text
    monkeypatch.chdir("d/PMC1.1")
    assert found(".") == ["PMC1.1.xml"]


def test_pmc_folder_gives_one_document_from_the_xml():
    create("PMC1.1/PMC1.1.xml", content="<article><body><p>From the XML.</p></body></article>")
    create("PMC1.1/PMC1.1.txt", content="From the text.")
    create("PMC1.1/PMC1.1.json", content='{"pmcid": "PMC1", "title": "From the metadata."}')
    assert [document.text for document in read_corpus(".")] == ["From the XML."]


def test_parquet_folder_with_its_metadata_gives_each_row_once():
    table, groups = pa.table({"id": ["7"], "text": ["Text."]}), []
    pq.write_to_dataset(table, "d", metadata_collector=groups)
    pq.write_metadata(table.schema, "d/_common_metadata")
    pq.write_metadata(table.schema, "d/_metadata", metadata_collector=groups)
    assert list(read_corpus("d")) == [("7", "Text.")]


def test_underscore_files_are_passed_over_only_beside_parquet():
    create("_d/p/year=1/0.parquet", "_d/p/_metadata", "_d/p/_common_metadata", "_d/p/_committed_1")
    create("_d/p/_delta_log/0.json", "_d/p/_delta_log/0.checkpoint.parquet", "_d/t/_notes.txt")
    assert found("_d") == ["_d/p/year=1/0.parquet", "_d/t/_notes.txt"]
