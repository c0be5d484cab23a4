import csv
import io
import json

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError
from spacy_acromine.io.document import Row
from spacy_acromine.io.tables import read_table, unguard, write_table

COLUMNS = ["short_form", "long_form"]
PAIR = {"short_form": "HR", "long_form": "heart rate"}
CELLS = st.text("ab α,;|\t\n\"'=+-@")
ROWS = st.lists(st.tuples(CELLS.map("{}x".format), CELLS), max_size=5)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def read(folder, content, name="table.csv"):
    (folder / name).write_text(content, encoding="utf-8")
    return list(read_table(folder / name, known_columns=COLUMNS))


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("short_form,long_form\nHR,heart rate", 2),
        (" Short Form ;LONG-FORM\nHR;heart rate\n", 2),
        ("sep=;\nshort_form;long_form\nHR;heart rate\n", 3),
        ("short_form\tlong_form\t\n\n\t\t\nHR\theart rate\t\n", 4),
        ('My list,\nShort form,"of 2024\n\nshort_form,long_form\nHR, "heart rate"\n', 5),
        ("short_form,long_form\nshort_form,long_form\nHR,heart rate\n", 3),
        ('\n{"Short form": "HR", "long_form": "heart rate"}\n', 2),
        (f"[\n{json.dumps(PAIR)}]", 2),
        (f'{{"count": 1, "data": [\n{json.dumps(PAIR)}]}}', 2),
        (f'{{"my_pairs": [{json.dumps(PAIR)}]}}', 1),
    ],
)
def test_layouts_give_the_same_row(folder, content, line):
    assert read(folder, content) == [Row(line, PAIR)]


def test_huge_quoted_cell_keeps_its_lines_and_later_line_numbers(folder):
    cell = "a, b\n" * 100_000
    rows = read(folder, f'short_form,long_form\nA,"{cell}"\nHR,heart rate\n')
    assert rows == [Row(2, {"short_form": "A", "long_form": cell}), Row(100_003, PAIR)]


def test_stray_quotes_in_unquoted_tsv_are_text(folder):
    cells = ['"open', '"smart" drug', 'a 5"']
    rows = read(folder, "short_form\tlong_form\n" + "".join(f"A\t{cell}\n" for cell in cells))
    assert [row.cells["long_form"] for row in rows] == cells


def test_quotes_that_pair_up_across_tsv_rows_are_pointed_out(folder, caplog):
    rows = read(folder, 'short_form\tlong_form\nA\t"open\nB\tshut"\n')
    assert [row.cells["long_form"] for row in rows] == ["open\nB\tshut"]
    assert "line 2: lines that look like rows" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("HR,heart rate\n", "line 1: no header"),
        ("short_form,Short Form\n", "line 1: two columns"),
        ("short_form,long_form\nHR,rate, heart\n", "line 2: the row has 3 cells"),
        ('short_form,long_form\nHR,"heart\nra', "line 2: a quote is never closed"),
        ("short_form,long_form\nHR,heart rate\nB", "line 3: .*truncated"),
        (f"[{json.dumps(PAIR)},\n{json.dumps(PAIR)}", "line 2: .*truncated"),
    ],
)
def test_bad_table_is_refused_with_its_line(folder, content, message):
    with pytest.raises(AcromineError, match=message):
        read(folder, content)


@given(ROWS, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_whatever_the_csv_module_writes_is_read(folder, rows, delimiter, quoting):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter, quoting=quoting).writerows([COLUMNS, *rows])
    found = [
        [cell.lstrip(" ") for cell in row.cells.values()]
        for row in read(folder, content.getvalue())
    ]
    assert found == [[cell.lstrip(" ") for cell in row] for row in rows]


@given(ROWS, st.sampled_from(["csv", "tsv.gz", "jsonl", "json", "parquet", "parquet.gz"]))
def test_written_rows_come_back(folder, rows, suffix):
    write_table(folder / f"out.{suffix}", COLUMNS, iter(rows))
    restore = unguard if "sv" in suffix else str
    found = read_table(folder / f"out.{suffix}", known_columns=COLUMNS)
    assert [tuple(map(restore, row.cells.values())) for row in found] == rows


@pytest.mark.parametrize("cell", ["=1+1", "+ve", "-ve", "@a", "\t=1", "\r=1", " =1", "'=1"])
def test_formulas_are_guarded_and_numbers_are_not(folder, cell):
    write_table(folder / "out.csv", ["a", "b", "c"], [[cell, -1.5, None]])
    with open(folder / "out.csv", newline="") as file:
        assert list(csv.reader(file))[1] == [f"'{cell}", "-1.5", ""]
    assert unguard(f"'{cell}") == cell


def test_apostrophe_of_an_ordinary_cell_stays():
    assert unguard("'tis") == "'tis"


def test_parquet_types_fit_values_that_come_late(folder):
    rows = [(None, 1)] * 20_000 + [(7, 0.5)]
    write_table(folder / "late.parquet", ["start", "score"], rows)
    assert pq.read_table(folder / "late.parquet").to_pylist()[-1] == {"start": 7, "score": 0.5}


def test_stdout_gets_tsv_unless_told_otherwise(capsys):
    write_table(None, ["a", "b"], [["α", 1]])
    write_table(None, ["a", "b"], [["α", 1]], format="jsonl")
    assert capsys.readouterr().out == 'a\tb\nα\t1\n{"a": "α", "b": 1}\n'


def test_unknown_output_format_is_refused(folder):
    with pytest.raises(AcromineError, match="cannot be written as 'ods'"):
        write_table(folder / "out.ods", COLUMNS, [])


@pytest.mark.parametrize("delimiter", ",\t")
def test_stray_quote_and_cell_of_several_lines_may_share_a_row(folder, delimiter):
    content = 'short_form|long_form\n"A" b|"c\nd" \nHR|heart rate\n'.replace("|", delimiter)
    assert read(folder, content) == [
        Row(2, {"short_form": '"A" b', "long_form": "c\nd"}),
        Row(4, PAIR),
    ]
