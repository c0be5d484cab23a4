import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from spacy_acromine import AcromineError
from spacy_acromine.io.tables import read_table, write_table

HEADER = ["PMID", "Title", "Abstract"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_rows_beneath_title_rows_are_documents(read):
    rows = [["Title", "My search"], [], HEADER, [7.0, "T", "A_x000D_\nB"], [], [8, "Only a title"]]
    expected = [("7", "T\nA\nB"), ("8", "Only a title")]
    assert read(workbook(a=rows), "export.xlsx") == read(workbook(a=rows)) == expected


def test_every_visible_sheet_with_the_columns_is_read(read, caplog):
    sheets = {name: [HEADER, [1, name]] for name in ("first", "hidden", "second")}
    content = workbook(cover=[["Title", "My search"], ["Date", "today"]], **sheets)
    assert read(content) == [("1", "first"), ("1", "second")]
    assert "passed over the sheet 'cover'" in caplog.text


def test_wrongly_stated_size_hides_no_rows(read):
    content = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(a=[HEADER, [1, "T", "A"]]))) as sound,
        zipfile.ZipFile(content, "w") as wrong,
    ):
        for name in sound.namelist():
            wrong.writestr(name, sound.read(name).replace(b'ref="A1:C2"', b'ref="A1"'))
    assert read(content.getvalue()) == [("1", "T\nA")]


def test_sheet_without_text_names_its_columns(read):
    content = workbook(a=[["Claim", "n"], ["A", 1]])
    with pytest.raises(AcromineError, match=r"'claim'.*--text-field"):
        read(content)
    assert read(content, text_fields=["claim"]) == [("sample:1", "A")]


@pytest.mark.parametrize("name", ["out.xlsx", "out.xlsx.gz"])
def test_written_text_comes_back_as_it_was(tmp_path, name):
    texts = ["=1+1", "+ve", "@HR", "#N/A", "007", "SEPT2", "a\x0bb", "_x000B_", "'tis", "<r>&</r>"]
    write_table(tmp_path / name, ["term"], [[text] for text in texts])
    assert [
        row.cells["term"] for row in read_table(tmp_path / name, known_columns=["term"])
    ] == texts


def test_text_is_written_as_text_and_numbers_as_numbers(tmp_path):
    write_table(tmp_path / "out.xlsx", list("abcd"), [["=1+1", 1.5, None, ["x"]]])
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in cells] == ["=1+1", 1.5, None, '["x"]']
    assert [cell.data_type for cell in cells[:2]] == ["s", "n"]


def test_cell_that_excel_would_cut_is_refused_and_leaves_no_file(tmp_path):
    with pytest.raises(AcromineError, match="32,767 characters"):
        write_table(tmp_path / "out.xlsx", ["text"], [["x" * 40_000]])
    assert not list(tmp_path.iterdir())


def test_missing_library_names_the_extra(read, tmp_path, monkeypatch):
    content = workbook(a=[HEADER])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    with pytest.raises(AcromineError, match=r"\[documents\]"):
        read(content)
    with pytest.raises(AcromineError, match=r"\[documents\]"):
        write_table(tmp_path / "out.xlsx", ["a"], [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("rows", [3, 5000])
def test_full_disk_gives_our_error_alone(tmp_path, rows):
    script = f"""
import gc, resource, sys
from spacy_acromine.io.tables import write_table
for room in (1000, 2500, 4900):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, -1))
    try: write_table(sys.argv[1], ['a'], [['text']] * {rows})
    except ValueError as error: print(error, file=sys.stderr)
    gc.collect()
"""
    target = tmp_path / "out.xlsx"
    run = subprocess.run([sys.executable, "-c", script, target], capture_output=True, text=True)
    assert run.stderr == f"{target}: cannot be written: File too large\n" * 3
    assert not target.exists()
