import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_acromine import Dictionary, mine
from spacy_acromine.cli.app import app

SAVED = Path(__file__).parents[1] / "dictionary" / "saved" / "version-1.acromine"


def run(*arguments, dictionary=SAVED, charset="utf-8"):
    arguments = [*arguments, "-d", str(dictionary)]
    return CliRunner(charset).invoke(app, arguments, catch_exceptions=False)


def rows(result):
    return [re.split(r"  +", line.strip()) for line in result.stdout.splitlines()]


def test_synonyms_are_shown_apart_from_senses():
    assert rows(run("lookup", "adm")) == [
        ["Short form", "Count", "Score", "Long form"],
        ["ADM", "9", "0.90", "adriamycin"],
        ["Short form", "Count", "Score", "Synonym"],
        ["ADM", "5", "0.50", "doxorubicin"],
    ]


def test_variants_and_unmatched_letters_are_shown():
    assert ["1 x tumour necrosis factor alpha (TNF-alpha)"] in rows(run("lookup", "TNFα"))
    assert "thyroxine (letters do not match)" in run("lookup", "T4").stdout


@pytest.mark.parametrize("query", [["ADM"], ["--long", "Adriamycins"]])
def test_json_lists_senses_in_both_directions(query):
    pair = {"short_form": "ADM", "long_form": "adriamycin", "count": 9}
    expected = pair | {"score": 0.9, "variants": [pair], "kind": "match"}
    concept = Dictionary.open(SAVED).lookup("ADM")[0].concept
    expected |= {"domains": [], "origin": "corpus", "concept": concept}
    assert json.loads(run("lookup", *query, "--json").stdout) == [expected]


def test_json_lists_synonyms_on_request():
    senses = json.loads(run("lookup", "ADM", "--json", "--synonyms").stdout)
    assert [sense["kind"] for sense in senses] == ["match", "synonym"]


@pytest.mark.parametrize("short_form", ["XYZ", ""])
def test_an_unknown_form_is_no_error(short_form):
    result = run("lookup", short_form)
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == f"'{short_form}' is not in the dictionary.\n"
    assert json.loads(run("lookup", short_form, "--json").stdout) == []


@pytest.mark.parametrize("query", [[], ["ADM", "--long", "adriamycin"]])
def test_lookup_takes_exactly_one_form(query):
    result = run("lookup", *query)
    assert (result.exit_code, "either" in result.stderr) == (1, True)


@pytest.mark.parametrize("charset", ["ascii", "cp1252"])
def test_a_character_that_the_output_lacks_is_escaped(charset):
    heading, first, *_ = run("lookup", "TNF-alpha", charset=charset).stdout.splitlines()
    assert first.endswith("tumor necrosis factor \\u03b1")
    assert first.index("tumor") == heading.index("Long form")


def test_escape_codes_from_a_corpus_never_reach_the_terminal(tmp_path):
    mine(["heart \x1b[31m rate (HR)"], method="sh", output=tmp_path / "x.acromine", jobs=1)
    assert "heart  [31m rate" in run("lookup", "HR", dictionary=tmp_path / "x.acromine").stdout


def test_info_describes_the_dictionary():
    assert ["Documents", "21"] in rows(run("info"))
    assert json.loads(run("info", "--json").stdout)["function_words"] == ["of", "the"]


def test_info_finds_damage_that_opening_does_not(tmp_path):
    damaged = tmp_path / "damaged.acromine"
    damaged.write_bytes(SAVED.read_bytes()[:-4096] + bytes(4096))
    assert run("lookup", "ADM", dictionary=damaged).exit_code == 0
    result = run("info", dictionary=damaged)
    assert (result.exit_code, "is damaged" in result.stderr) == (1, True)


def test_a_table_shows_markup_and_long_cells_as_they_are(tmp_path):
    long_form = "[bold]:smile: " + "very " * 60 + "long[/bold]"
    (tmp_path / "t.json").write_text(json.dumps({"VL": long_form}))
    CliRunner().invoke(app, ["import", str(tmp_path / "t.json"), "-o", str(tmp_path / "d")])
    assert rows(run("lookup", "VL", dictionary=tmp_path / "d"))[1][-1].startswith(long_form)


def test_export_says_what_it_wrote_unless_quiet(tmp_path):
    assert run("export", "-o", str(tmp_path / "a.tsv")).stderr.startswith("Wrote ")
    quiet = run("export", "-o", str(tmp_path / "b.tsv"), "-q")
    assert (quiet.exit_code, quiet.output) == (0, "")
