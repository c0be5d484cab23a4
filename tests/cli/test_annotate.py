import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_acromine import mine
from spacy_acromine.cli.app import app

TEXT = "We used magnetic resonance imaging (MRI). The MRI showed the ZQ."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TEXT)
    Path("own.csv").write_text("short_form,long_form\nZQ,zebra quota\n")


def annotate(*arguments, stdin=None):
    return CliRunner().invoke(app, ["annotate", *arguments], input=stdin)


def sources(*arguments):
    result = annotate("in.txt", *arguments)
    assert result.exit_code == 0, result.output
    return [mention["source"] for mention in json.loads(result.stdout)["acronyms"]]


def test_data_goes_to_stdout_and_the_summary_to_stderr():
    result = annotate("-", stdin=TEXT)
    assert list(json.loads(result.stdout)) == ["id", "text", "acronyms"]
    assert "2 mentions in 1 document" in result.stderr
    assert annotate("in.txt", "-q").stderr == ""


def test_options_reach_the_resolver():
    assert sources() == ["dictionary"] * 2
    assert sources("-d", "none") == ["letters"] * 2
    assert sources("--lang", "es") == ["letters"] * 2
    assert sources("-d", "none", "--min-score", "1") == []
    assert sources("--glossary", "own.csv")[-1] == "glossary"


def test_infer_resolves_undefined_short_forms():
    Path("in.txt").write_text("Viral DNA was amplified by PCR with specific primers.")
    assert sources() == []
    assert set(sources("--infer", "--min-inference-score", "0")) == {"context"}


def test_expand_adds_the_new_text_and_its_map():
    record = json.loads(annotate("in.txt", "--expand").stdout)
    assert "The magnetic resonance imaging showed" in record["expanded"]
    last = record["replacements"][-1]
    assert TEXT[last["start_char"] : last["end_char"]] == "MRI"


@pytest.mark.parametrize("flags", [[], ["--expand"]])
def test_the_style_both_keeps_the_short_form(flags):
    record = json.loads(annotate("in.txt", "--expand-style", "both", *flags).stdout)
    assert "The magnetic resonance imaging (MRI) showed" in record["expanded"]


def test_group_by_resolves_and_expands_pieces_together():
    rows = ["doc,text", "1,We took the heart rate (HR).", "1,Then HR rose.", "2,Then HR fell."]
    Path("in.csv").write_text("\n".join(rows))
    lines = annotate("in.csv", "--group-by", "doc", "--expand").stdout.splitlines()
    expanded = [json.loads(line)["expanded"] for line in lines]
    assert expanded[1:] == ["Then heart rate rose.", "Then HR fell."]
    assert "article" in annotate("in.csv", "--group-by", "article").stderr


@pytest.mark.parametrize("model", [[], ["--model", "blank:en"]])
def test_ignore_case_reaches_the_glossary(model):
    Path("in.txt").write_text("The zq rose.")
    assert sources("--glossary", "own.csv", *model) == []
    assert sources("--glossary", "own.csv", "--ignore-case", *model) == ["glossary"]


def test_an_empty_glossary_gets_one_warning():
    Path("own.csv").write_text("short_form,long_form\n")
    assert annotate("in.txt", "--glossary", "own.csv", "-j", "1").stderr.count("no pairs") == 1


def test_html_output_is_a_page():
    assert annotate("in.txt", "-o", "out.html").exit_code == 0
    assert "magnetic resonance imaging" in Path("out.html").read_text(encoding="utf-8")


def test_a_models_own_component_is_used_under_the_given_options():
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", "own", config={"dictionary": None, "glossary": "own.csv"})
    nlp.to_disk("model")
    Path("own.csv").unlink()
    assert sources("--model", "model") == ["letters", "letters", "glossary"]
    assert sources("--model", "model", "-d", "builtin") == ["dictionary", "dictionary", "glossary"]
    assert sources("--model", "model", "--min-score", "1") == ["glossary"]


@pytest.mark.slow
def test_a_model_that_infers_takes_a_threshold_without_infer():
    Path("in.txt").write_text("Viral DNA was amplified by PCR with specific primers.")
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", config={"infer_undefined": True})
    nlp.to_disk("model")
    assert set(sources("--model", "model", "--min-inference-score", "0")) == {"context"}


def test_a_pipeline_given_as_a_dictionary_points_to_model():
    spacy.blank("en").to_disk("model")
    assert "Name it with --model" in annotate("in.txt", "-d", "model").stderr


def test_a_model_without_the_component_gets_one():
    assert sources("--model", "blank:en") == ["dictionary"] * 2


@pytest.mark.slow
def test_a_long_document_is_too_long_for_a_model_alone():
    Path("long.txt").write_text(f"{TEXT} {'-' * 500} " + f"{'x' * 999} " * 1000)
    assert annotate("long.txt", "-o", "out.spacy").exit_code == 0
    assert len(DocBin().from_disk("out.spacy")) == 1
    refused = annotate("long.txt", "--model", "blank:en")
    assert refused.exit_code == 1
    assert "long.txt: document long has more than 1,000,000 characters" in refused.stderr
    skipping = annotate("long.txt", "in.txt", "--model", "blank:en", "--skip-errors")
    assert json.loads(skipping.stdout)["id"] == "in"
    assert "Skipped 1 record" in skipping.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.docx"], "cannot be written as 'docx'"),
        (["-o", "out.tsv", "--expand"], "--expand needs JSONL"),
        (["--expand-style", "short"], "replace or both"),
        (["-o", "missing/out.jsonl"], "does not exist"),
        (["-o", "own.csv", "own.csv"], "also an input"),
        (["-o", "own.csv", "--glossary", "own.csv"], "also an input"),
        (["-d", "own.csv"], "not a spacy-acromine dictionary"),
        (["--weights", "own.csv"], "weights"),
        (["--function-words", "missing.txt"], "missing.txt"),
        (["--model", "missing_model"], "Cannot load the model missing_model"),
        (["--model", "blank:en", "--lang", "es"], "is for language 'en'"),
        (["--model", "blank:en", "--min-score", "2"], "from 0 to 1"),
        (["--model", "own.csv"], "Name a dictionary with -d"),
        (["--min-inference-score", "0.5"], "needs --infer"),
        (["--min-inference-score", "0.5", "-o", "out.spacy"], "needs --infer"),
        (["--infer", "-d", "none"], "--infer needs a dictionary"),
        (["--infer", "--lang", "es"], "--infer needs a dictionary"),
        (["--infer", "--model", "blank:es"], "--infer needs a dictionary"),
        (["--lang", "zzz", "-o", "out.spacy"], "zzz"),
        (["--jobs", "0"], "number of jobs"),
        (["--domain", "law"], "domain must be"),
        (["-d", "none", "-d", "builtin"], "cannot stand beside"),
    ],
)
def test_a_mistake_gets_one_message(arguments, cause):
    result = annotate("in.txt", *arguments)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: ")
    assert cause in result.stderr


def test_the_dictionary_is_never_overwritten():
    mine([TEXT], output="own", jobs=1)
    assert "also an input" in annotate("in.txt", "-d", "own", "-o", "own").stderr


def test_a_broken_record_leaves_the_earlier_output_whole():
    Path("in.jsonl").write_text(json.dumps({"text": TEXT}) + "\n{broken\n")
    Path("out.jsonl").write_text("earlier")
    assert "in.jsonl, line 2" in annotate("in.jsonl", "-o", "out.jsonl", "--force").stderr
    assert Path("out.jsonl").read_text() == "earlier"


@pytest.mark.slow
def test_spacy_is_not_imported_without_a_model():
    command = [sys.executable, "-X", "importtime", "-m", "spacy_acromine", "annotate", "in.txt"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "spacy_acromine.resolve.resolver" in modules
    assert "spacy" not in modules


@pytest.mark.slow
def test_spacy_runs_the_same_program():
    command = [sys.executable, "-m", "spacy", "acromine", "annotate", "in.txt", "-q"]
    assert subprocess.check_output(command, text=True) == annotate("in.txt").stdout


WRAPPED = "\r\n  Notes\r\rWe used magnetic\r\nresonance imaging (MRI).\r\nMRI was clear.\r\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "BOM"])
@pytest.mark.parametrize("name", ["in.txt", "in.csv", "in.jsonl"])
@pytest.mark.parametrize("output", ["out.csv", "out.tsv"])
def test_a_tables_offsets_fit_the_users_own_text(mark, name, output):
    content = {
        # Files that were joined each bring their BOM.
        "in.txt": WRAPPED.replace("\nMRI", f"\n{mark}MRI"),
        "in.csv": f'id,text\r\n1,"{WRAPPED}"\r\n',
        "in.jsonl": json.dumps({"text": WRAPPED}),
    }
    Path(name).write_bytes((mark + content[name]).encode())
    assert annotate(name, "-d", "none", "-o", output).exit_code == 0
    text = mark + content[name] if name == "in.txt" else WRAPPED
    with open(output, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="," if output == "out.csv" else "\t"))
    assert [text[int(row["start_char"]) : int(row["end_char"])] for row in rows] == ["MRI"] * 2
    for row in rows:
        long_form = text[int(row["long_start_char"]) : int(row["long_end_char"])]
        assert long_form == row["long_form"] == "magnetic\r\nresonance imaging"
        assert row["concept"]


@pytest.mark.parametrize("model", [[], ["--model", "blank:en"]])
def test_repeated_dictionaries_are_layers(model):
    mine(["The zebra quota (ZQ) rose."], output="own.acromine", jobs=1)
    Path("in.txt").write_text("The zebra quota (ZQ) and magnetic resonance imaging (MRI).")
    assert sources("-d", "own.acromine", *model) == ["dictionary", "letters"]
    assert sources("-d", "own.acromine", "-d", "builtin", *model) == ["dictionary"] * 2
