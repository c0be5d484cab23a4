import bz2
import gzip
import io
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError
from spacy_acromine.io.source import open_text

TEXT = "Sjögren’s syndrome (SS)\n5 µg – „groß“\n"
FILLER = b"plain line\n" * 20_000


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("opening") / "file"

    def read(data, encoding=None):
        path.write_bytes(data)
        with open_text(path, encoding) as file:
            return file.read()

    return read


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compression_is_recognised_by_content(read, module):
    assert read(module.compress(TEXT.encode()) * 2) == TEXT * 2


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_truncated_compression_is_reported_with_a_line(read, module):
    with pytest.raises(AcromineError, match=r"file, line \d+: .*truncated"):
        read(module.compress(FILLER)[:-5])


def test_stdin_is_decompressed(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"abc"))))
    with open_text("-") as file:
        assert file.read() == "abc"


def test_missing_file_fails_on_opening(tmp_path):
    with pytest.raises(AcromineError, match="gone: cannot be read"), open_text(tmp_path / "gone"):
        pytest.fail("the block must not run")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_give_the_same_text(read, encoding, newline):
    assert read(TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_windows_1252_that_shows_late_is_read_with_a_warning(read, caplog):
    assert read(FILLER + TEXT.encode("cp1252")).endswith(TEXT)
    assert "Windows-1252" in caplog.text


@pytest.mark.parametrize("gap", [b"", FILLER], ids=["near", "far"])
@pytest.mark.parametrize(("first", "second"), [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_mixed_encodings_are_refused(read, first, second, gap):
    with pytest.raises(AcromineError, match=r"line (1|3|20003): .*mixes encodings"):
        read(TEXT.encode(first) + gap + TEXT.encode(second))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zespół jest chorobą, która występuje często.", "cp1250"),
        ("Kalp atış hızı (KAH) hastaların çoğunda değişti ve yükseldi.", "cp1254"),
        ("La fréquence a été mesurée.", "cp850"),
        ("Синдром Шегрена", "cp1251"),
        ("シェーグレン症候群", "shift_jis"),
        ("Crohn’s", "mac_roman"),
    ],
)
def test_other_code_pages_must_be_named(read, text, encoding):
    with pytest.raises(AcromineError, match="--encoding"):
        read(text.encode(encoding))
    assert read(text.encode(encoding), encoding) == text


def test_xml_declaration_names_the_encoding(read):
    text = '<?xml version="1.0" encoding="ISO-8859-7"?><a>α</a>'
    assert read(text.encode("iso-8859-7")) == text


def test_marks_of_joined_files_are_dropped(read):
    assert read(TEXT.encode("utf-8-sig") * 2) == TEXT * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7", "PDF"), (b"PK\x03\x04", "zip"), (bytes(range(256)), "not text")],
)
def test_binary_files_are_refused(read, data, cause):
    with pytest.raises(AcromineError, match=cause):
        read(data)


@given(
    st.text("aé’€\n", min_size=1, max_size=3),
    st.integers(65_525, 65_540),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_block_edges_change_nothing(read, tail, padding, encoding):
    text = "x" * padding + tail + " end"
    assert read(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("padding", ["\0", "\0" * 30])
def test_nuls_do_not_make_text_utf16(read, padding):
    text = "Sjögren’s syndrome (SS) is dry.\n" * (2 * len(padding)) + padding
    assert read(text.encode()) == text


def test_damaged_byte_does_not_overrule_a_mark(read):
    with pytest.raises(AcromineError, match=r"line 3: .*--encoding"):
        read(TEXT.encode("utf-8-sig") + b"\xe9 ")
