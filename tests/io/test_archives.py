import gzip
import io
import tarfile
import zipfile

import pytest

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.io.corpus import read_records
from spacy_acromine.io.document import ReadOptions

ARTICLE = b"<article><body><p>From the XML.</p></body></article>"


def tar(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def tar_gz(files):
    return gzip.compress(tar(files), 1)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


every_kind = pytest.mark.parametrize("pack", [tar, tar_gz, zipped])


@every_kind
def test_archive_is_read_like_a_folder(read, monkeypatch, caplog, pack):
    content = pack({
        "./d/a.txt": b"One.",
        "./d/b.jsonl.gz": gzip.compress(b'{"id": 7, "text": "Two."}'),
        "./d/figure.png": b"\x89PNG",
        "./d/inner.zip": zipped({"c.txt": b"No."}),
        "__MACOSX/d/._a.txt": b"\0\5",
    })  # fmt: skip
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read(content) == list(read_corpus("-")) == [("a", "One."), ("7", "Two.")]
    assert "passed over 2 of 4 files" in caplog.text


@every_kind
def test_each_pmc_article_counts_once(read, pack):
    content = pack({
        "PMC1.1/PMC1.1.json": b'{"pmcid": "PMC1", "title": "A title"}',
        "PMC1.1/PMC1.1.txt": b"From the text.",
        "PMC1.1/PMC1.1.xml": ARTICLE,
        "PMC2/Table_S1.csv": b"gene,p\nTP53,0.1\n",
        "PMC2/pone.01.nxml": ARTICLE,
        "PMC3.1/PMC3.1.json": b'{"pmcid": "PMC3", "title": "A title"}',
        "PMC3.1/PMC3.1.txt": b"Only as text.",
    })  # fmt: skip
    assert [text for _, text in read(content)] == ["From the XML."] * 2 + ["Only as text."]


@every_kind
def test_format_picks_the_documents_in_an_archive(read, pack):
    assert read(pack({"a.html": b"<p>Page.", "b.txt": b"No."}), format="html") == [("a", "Page.")]


@every_kind
@pytest.mark.parametrize(
    "broken", [b"<article><p>", zipped({"c.txt": b"Inner."})], ids=["xml", "zip"]
)
def test_broken_member_is_named_and_alone_is_skipped(read, pack, broken):
    content = pack({"a.xml": broken, "b.txt": b"Text."})
    with pytest.raises(AcromineError, match=r"sample.a\.xml"):
        read(content)
    assert read(content, skip_errors=True) == [("b", "Text.")]


@pytest.mark.parametrize(
    ("pack", "end"), [(tar, 1024), (tar, 1100), (tar, 1538), (tar_gz, -5), (zipped, -5)]
)
def test_truncated_archive_is_refused(read, pack, end):
    with pytest.raises(AcromineError, match="truncated"):
        read(pack({"a.txt": b"One.", "b.txt": b"Two."})[:end])


def test_tar_gives_its_first_documents_before_the_rest_is_read(tmp_path):
    path = tmp_path / "bulk.tar"
    path.write_bytes(tar({f"PMC000xxxxxx/PMC{n}.xml": ARTICLE for n in range(500)}))
    steps = []
    records = read_records(path, ReadOptions(), on_progress=steps.append)
    next(records)
    assert sum(steps) < path.stat().st_size / 4
    assert (sum(1 for _ in records), sum(steps)) == (499, path.stat().st_size)


@pytest.mark.parametrize(
    ("pack", "name"),
    [
        (tar_gz, "a.txt"),
        (zipped, "a.txt"),
        (zipped, "word/document.xml"),
        (zipped, "xl/workbook.xml"),
    ],
)
def test_what_unpacks_past_the_limit_is_refused(read, pack, name):
    office = {"[Content_Types].xml": b""} if "/" in name else {}
    with pytest.raises(AcromineError, match="limit of 100,000,000 bytes"):
        read(pack({**office, name: bytes(101_000_000)}))


def test_other_office_files_are_no_archives(read):
    with pytest.raises(AcromineError, match=r"Save it as \.docx"):
        read(zipped({"mimetype": b"application/epub+zip", "a.xml": ARTICLE}))


@every_kind
def test_two_forms_of_one_text_count_once(read, pack):
    files = {"a.html": b"<p>It rose.", "a.txt": b"It rose.", "b.html": b"<p>One.", "b.txt": b"Two."}
    assert [text for _, text in read(pack(files))] == ["It rose.", "One.", "Two."]
