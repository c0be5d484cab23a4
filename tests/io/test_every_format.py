import gzip
import io
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.io.corpus import read_records
from spacy_acromine.io.document import ReadOptions

ROWS = [("1", "Sjögren’s syndrome (SS)", 'SS, a "dry" disease; <5%.'), ("1", "Only a title", "")]
WORDS = st.text("abZ9αé中😀<>&\"',;|\\{}[]()-=", min_size=1, max_size=6)
TEXTS = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)
IDS = st.integers(1, 99).map(str)


def documents(rows):
    return [(id, f"{title}\n{abstract}".strip()) for id, title, abstract in rows]


@given(rows=st.lists(st.tuples(IDS, TEXTS, TEXTS | st.just("")), min_size=1, max_size=4))
def test_documents_come_back_from_a_file_without_extension(read, render, format, rows):
    assert read(render(format, rows)) == documents(rows)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_windows_files_read_like_clean_ones(read, render, format, encoding):
    content = render(format, ROWS).replace("\n", "\r\n").encode(encoding)
    assert read(content, "export.txt") == read(content, format=format) == documents(ROWS)


def test_compressed_stdin_is_recognised(monkeypatch, render, format):
    content = gzip.compress(render(format, ROWS).encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert list(read_corpus("-")) == documents(ROWS)


@pytest.mark.slow
@given(place=st.floats(0, 1), lost=st.integers(0, 400), junk=st.binary(max_size=3))
def test_damage_gives_our_error_or_is_skipped(read, render, format, place, lost, junk):
    content = render(format, ROWS * 2).encode()
    cut = int(place * len(content))
    damaged = content[:cut] + junk + content[cut + lost :]
    tolerant = read(damaged, skip_errors=True)
    try:
        assert read(damaged) == tolerant
    except AcromineError as error:
        assert "sample" in str(error)


def test_too_long_document_is_refused_or_skipped(read, render, format, caplog):
    content = render(format, [("7", "Long", "x" * 96), ("8", "Just fits", "x" * 90)])
    with pytest.raises(AcromineError, match=r"line \d+: document 7 .* 100 .*--max-length"):
        read(content, max_length=100)
    assert [id for id, _ in read(content, max_length=100, skip_errors=True)] == ["8"]
    assert "document 7" in caplog.text


@pytest.mark.slow
def test_ten_million_characters_are_read(read, render, format):
    (document,) = read(render(format, [("1", "Long", "word " * 1_999_998 + "ended")]))
    assert len(document.text) == 10_000_000


def test_undecodable_record_alone_is_skipped(read, render, format, caplog):
    content = render(format, [ROWS[0], ("2", "BAD", ""), ROWS[1]]).encode().replace(b"BAD", b"\xe9")
    with pytest.raises(AcromineError, match=r"line \d+: some bytes"):
        read(content)
    assert read(content, skip_errors=True) == documents(ROWS)
    assert len(caplog.records) == 1


def test_truncated_download_gives_its_whole_records_when_skipping(read, render, format, caplog):
    rows = [(str(number), f"Title {number}", "Text.") for number in range(1, 2000)]
    content = gzip.compress(render(format, rows).encode())
    with pytest.raises(AcromineError, match=r"sample, line \d+: .*truncated"):
        read(content[:-500])
    found = read(content[:-500], skip_errors=True)
    assert len(found) > 1500
    assert found == documents(rows)[: len(found)]
    assert "truncated" in caplog.text


@pytest.mark.slow
def test_large_file_is_streamed_with_progress(tmp_path, read, render, format):
    read(render(format, ROWS))  # Imports do not count.
    path = tmp_path / "large"
    path.write_text(render(format, [("1", "Title", "measurement " * 400)] * 1000))
    steps = []
    tracemalloc.start()
    try:
        count = sum(1 for _ in read_records(path, ReadOptions(), on_progress=steps.append))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (count, sum(steps)) == (1000, path.stat().st_size)
    assert len(steps) > 10
    assert peak < path.stat().st_size / 4
