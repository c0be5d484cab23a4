import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from spacy_acromine import AcromineError, Dictionary
from spacy_acromine.cli.app import app
from spacy_acromine.dictionary.pair_table import read_pairs

PAIRS = [("NA", "noradrenaline"), ("NULL", "no usable lab level"), ("SF", "San Francisco")]


def lines(template, header=""):
    return header + "".join(template % pair + "\n" for pair in PAIRS)


def listed(template):
    return ",\n".join(template % pair for pair in PAIRS)


def saved(folder, name, content):
    path = folder / name
    path.write_text(content, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", lines("%s,%s", "Abbreviation,Expansion\n")),
        ("t.csv", lines("%s;%s;x", "\ufeffOur glossary\n\nTerm;Definition;Notes\n")),
        ("t.csv", lines("%s,%s", "Acronym,Term\n")),
        ("t.csv", lines("%s,%s ,", "Abbreviation/Shorthand,Meaning,More Info\n")),
        ("t.csv", lines("%s,%s", "Acronym,What it is\n")),
        ("t.csv", lines('"%s", "%s",,')),
        ("t.csv", lines("%s,%s", "Our glossary\n\n")),
        ("t.tsv", lines("%s\t%s", "# ours, by hand\n")),
        ("t.tsv", "".join(f"{long}\t{short}\n" for short, long in PAIRS)),
        *(("t.txt", lines(f"%s{mark}%s")) for mark in (": ", " = ", "=", " - ", " – ", "—", "   ")),
        ("t.txt", lines("- %s: %s;", "Our glossary\n\n")),
        ("t.txt", "".join(f"{long} ({short})\n" for short, long in PAIRS)),
        ("t.yaml", lines('%s: "%s"', "# ours\nacronyms:\n")),
        ("t.md", lines("1. **%s**: %s", "# Glossary\n\n")),
        ("t.md", lines("*[%s]: %s")),
        ("t.md", lines("| %s | %s |", "Ours, by hand.\n\n| Acronym | Meaning |\n|:--|--|\n")),
        ("t.txt", lines("| %s | %s |", "| Acronym | Meaning |\n| --- | --- |\n")),
        ("t.tex", lines(r"\newacronym{key}{%s}{%s}")),
        ("t.tex", lines(r"\item[{%s}] %s", "\\begin{description}\n")),
        ("t.html", lines("<tr><td>%s<td>%s", "<h1>Ours</h1><table>")),
        ("t.csv", lines("%s,%s").replace("\nSF", "\nAbbreviation,Meaning\nSF")),
        ("t.csv", lines("%s,%s", "Author,Sam\nShort,Long\n") + "Acronym,Meaning\n"),
        (
            "t.csv",
            lines("%s,%s,Said in a sentence.", "Acronym,Term,Definition\n") + ",ward,A room.",
        ),
        ("t.jsonl", lines('{"Short": "%s", "Long": "%s"}')),
        ("t.jsonl", lines('{"SF": "%s", "LF": "%s"}')),
        ("t.jsonl", lines('["%s", "%s"]')),
        ("t.json", "{" + listed('"%s": "%s"') + "}"),
        ("t.json", "{" + listed('"%s": ["%s"]') + "}"),
        ("t.json", "{" + listed('"%s": {"definition": "%s"}') + "}"),
        ("t.json", "[" + listed('["%s", "%s"]') + "]"),
        ("t.json", '{"data": [' + listed('{"abbr": "%s", "meaning": "%s"}') + "]}"),
    ],
)
def test_tables_as_users_keep_them_give_the_same_pairs(tmp_path, name, content):
    assert [pair[:2] for pair in read_pairs(saved(tmp_path, name, content))] == PAIRS


@pytest.mark.parametrize("above", [[], [["Our glossary"], [], ["Acronym", "Meaning"]]])
def test_a_workbook_gives_the_same_pairs(tmp_path, above):
    workbook = openpyxl.Workbook()
    for row in [*above, *PAIRS]:
        workbook.active.append(row)
    workbook.save(tmp_path / "t.xlsx")
    assert [pair[:2] for pair in read_pairs(tmp_path / "t.xlsx")] == PAIRS


def test_a_public_inventory_is_read_as_it_is(shared_data):
    pairs = [pair[:2] for pair in read_pairs(shared_data / "inventories/medical-abbreviations.csv")]
    assert len(pairs) == 4438
    assert ("6MWD", "six-minute walking distance") in pairs


def test_parquet_with_missing_counts(tmp_path):
    columns = {"Acronym": ["NA", "CT"], "Full form": ["a", "b"], "Count": [3.0, float("nan")]}
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    pairs = [pair[:4] for pair in read_pairs(tmp_path / "t.parquet")]
    assert pairs == [("NA", "a", 3, 1), ("CT", "b", None, 2)]


@pytest.mark.parametrize(
    "cell", ["1234", "1,234", "1.234", "1 234", "1234.0", "1234,00", "1.234E+03"]
)
def test_counts_as_spreadsheets_write_them(tmp_path, cell):
    table = saved(tmp_path, "t.tsv", f"short\tlong\tcount\nCT\tcomputed tomography\t{cell}\n")
    assert [pair.count for pair in read_pairs(table)] == [1234]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "short,long\nCT,\n", "line 2: 'CT' has no long form"),
        ("t.csv", "short,long\n,tomography\n", "line 2: 'tomography' has no short form"),
        ("t.csv", "short,long,count\nCT,a,1.000\n", "line 2: the count '1.000'"),
        ("t.csv", "short,long,count\nCT,a,-1\n", "line 2: the count '-1'"),
        ("t.csv", "a,b,c\nCT,x,y\n", "line 1: cannot tell which columns"),
        ("t.csv", "acronym,count\nCT,12\n", "line 1: one of the two columns holds neither"),
        ("t.csv", "CT,12\nER,3\nHR,5\n", "line 1: one of the two columns holds neither"),
        ("t.csv", "CT,tomography\nMRI\n", "line 2: the row has 1 filled cell"),
        ("t.csv", "CT\nMRI\nER,emergency room\n", "line 1: the row has 1 filled cell"),
        ("t.json", '[{"a": "CT", "b": "x"}]', "line 1: cannot tell which columns"),
        ("t.jsonl", '{"a": "CT", "b": "x"}\n{"a": "ER", "b": "y"}', "line 1: cannot tell which"),
        ("t.json", '{"CT": "x",\n"ER": [["y"]]}', "a short or long form must be text, not .'y'"),
        ("t.json", '{"CT": "x", ', "not valid JSON"),
        ("t.xlsx", "PK\x03\x04", "the zip file is truncated"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(tmp_path, name, content, message):
    with pytest.raises(AcromineError, match=message):
        list(read_pairs(saved(tmp_path, name, content)))


def imported(folder, content, *options):
    table, target = saved(folder, "t.csv", content), folder / "new.acromine"
    result = CliRunner().invoke(app, ["import", str(table), "-o", str(target), *options])
    assert result.exit_code == 0, result.output
    return Dictionary.open(target), result.output


def test_import_joins_wordings_and_trusts_every_pair(tmp_path):
    dictionary, _ = imported(
        tmp_path,
        "short,long,count,score,kind\n"
        "CT,computerised tomography,2,0.1,device\nCT,computed tomography,5,,\n"
        "CT,calcitonin,,,\nPb,lead,,,\n",
    )
    assert [(s.long_form, s.count, s.score, len(s.variants), s.kind) for s in dictionary] == [
        ("computed tomography", 7, 1.0, 2, "match"),
        ("calcitonin", 1, 1.0, 1, "match"),
        ("lead", 1, 1.0, 1, "unmatched"),
    ]
    assert dictionary.info()["method"] == "import"


def test_import_takes_a_language(tmp_path):
    dictionary, _ = imported(tmp_path, "UE,Unión Europea\n", "--lang", "es")
    assert (dictionary.lang, dictionary.short_forms("unión europea")) == ("es", ["UE"])


def test_import_warns_of_a_date_that_it_cannot_turn_back(tmp_path):
    _, output = imported(tmp_path, "short,long\n2-Sep,septin 2\n")
    assert "line 2: the short form '2-Sep' looks like a spreadsheet's date" in output
