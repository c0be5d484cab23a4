"""No command replaces someone's text, and each can be run again."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_acromine import read_corpus
from spacy_acromine.cli.app import app
from spacy_acromine.editing.latex_text import PREAMBLE, as_latex
from spacy_acromine.io.own_files import is_ours
from spacy_acromine.io.tables import write_table

TEXT = "We took the heart rate (HR). The heart rate (HR) rose, and HR fell.\n"
OPTIONS = {"annotate": ["-d", "none", "-j", "1"], "mine": ["-j", "1"], "terms": ["-j", "1"]}
OUTPUTS = [
    *(("annotate", f"out.{each}") for each in ("jsonl", "jsonl.gz", "tsv", "csv", "xlsx", "parquet", "spacy", "html")),
    *(("terms", f"out.{each}") for each in ("tsv", "json", "jsonl")),
    ("annotate", "out"),
    ("mine", "out.db"),
    ("mine", "out.acromine"),
]  # fmt: skip


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TEXT)


def run(command, *arguments):
    return CliRunner().invoke(app, [command, *arguments, *OPTIONS.get(command, ())])


def save_own(name):
    """Save someone's text in the format that the name says."""
    suffix = Path(name).suffix
    if suffix == ".docx":
        document = docx.Document()
        document.add_paragraph(TEXT)
        row = document.add_table(1, 2).rows[0]
        row.cells[0].text, row.cells[1].text = "Abbreviation", "Meaning"
        document.save(name)
    elif suffix == ".spacy":
        DocBin(docs=[spacy.blank("xx")("Some acronyms")]).to_disk(name)
    elif suffix in (".jsonl", ".gz", ".json", ".xlsx", ".parquet"):
        write_table(Path(name), ["id", "text"], [["1", TEXT]])
    else:
        starts = {
            ".csv": "short_form,long_form\n",
            ".md": "| Abbreviation | Meaning |\n| --- | --- |\n| A | B |\n\n",
            ".tex": "\\begin{description}\n\\item[{A}] B\n\\end{description}\n",
            ".html": '<!DOCTYPE html>\n<html lang="en">\n<head>\n',
        }
        Path(name).write_text(starts.get(suffix, "") + TEXT)
    return Path(name).read_bytes()


@pytest.mark.parametrize(("command", "name"), OUTPUTS)
def test_someones_file_is_replaced_only_by_force_and_then_is_ours(command, name):
    own = save_own(name)
    refused = run(command, "in.txt", "-o", name)
    assert (refused.exit_code, "--force" in refused.stderr) == (1, True)
    assert Path(name).read_bytes() == own
    assert run(command, "in.txt", "-o", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != own
    assert run(command, "in.txt", "-o", name).exit_code == 0


@pytest.mark.parametrize(("command", "name"), OUTPUTS)
def test_an_output_with_no_findings_is_ours_too(command, name):
    Path("in.txt").write_text("Nothing.")
    assert [run(command, "in.txt", "-o", name).exit_code for _ in range(2)] == [0, 0]


def test_force_does_not_replace_an_input():
    assert "also an input" in run("mine", "in.txt", "-o", "in.txt", "--force").stderr


def test_a_page_in_the_input_folder_is_kept_unless_it_is_the_last_runs():
    Path("in").mkdir()
    shutil.move("in.txt", "in")
    own = save_own("in/b.html")
    assert run("annotate", "in", "-o", "in/b.html").exit_code == 1
    assert Path("in/b.html").read_bytes() == own
    pages = []
    for _ in range(2):
        assert run("annotate", "in", "-o", "in/out.html").exit_code == 0
        pages.append(Path("in/out.html").read_bytes())
    assert pages[0] == pages[1]


@pytest.mark.parametrize("name", ["out.spacy", "out.parquet", "out.xlsx", "out.jsonl"])
def test_the_last_runs_output_in_the_input_folder_is_no_input(name):
    for _ in range(2):
        assert "in 1 document " in run("annotate", ".", "-o", name).stderr


@pytest.mark.parametrize(
    ("command", "name"),
    [("annotate", "a.parquet"), ("annotate", "a.spacy"), ("list", "a.md"), ("list", "a.tex"), ("list", "a.docx")],
)  # fmt: skip
def test_another_commands_output_in_a_folder_is_no_document(command, name):
    assert run(command, "in.txt", "-d", "none", "-o", name).exit_code == 0
    assert [document.id for document in read_corpus(".")] == ["in"]


@pytest.mark.parametrize("name", ["a.md", "a.tex", "a.docx"])
def test_a_chapter_that_holds_a_list_is_a_document(name):
    save_own(name)
    assert [document.id for document in read_corpus(".")] == ["a", "in"]


def test_annotated_documents_that_are_named_as_an_input_are_kept():
    run("annotate", "in.txt", "-o", "out.jsonl")
    assert "also an input" in run("annotate", "in.txt", "out.jsonl", "-o", "out.jsonl").stderr


@pytest.mark.parametrize("name", ["list.tex", "list.md", "list.docx", "list.csv"])
def test_a_list_keeps_a_chapter_and_replaces_an_earlier_list(name):
    own = save_own(name)
    assert run("list", "in.txt", "-d", "none", "-o", name).exit_code == 1
    assert Path(name).read_bytes() == own
    assert run("list", "in.txt", "-d", "none", "-o", name, "--force").exit_code == 0
    assert run("list", "in.txt", name, "-d", "none", "-o", name).exit_code == 0


def test_latex_spells_what_pdflatex_lacks():
    assert as_latex("TNF-α ≤ 5 µm, cafe\u0301") == r"TNF-$\alpha$ $\leq$ 5 {\textmu}m, caf{\'e}"
    assert as_latex("ą").isascii()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
def test_pdflatex_compiles_any_character():
    characters = [chr(code) for code in (*range(0x20, 0x7F), *range(0xA0, 0x2800), 0x4E2D, 0x1F600)]
    items = (rf"\item[{{{as_latex(each)}}}] x{as_latex(2 * each)}y" for each in characters)
    lines = [r"\documentclass{article}\begin{document}", PREAMBLE, r"\begin{description}", *items]
    Path("all.tex").write_text("\n".join([*lines, r"\end{description}\end{document}"]), "utf-8")
    result = subprocess.run(["pdflatex", "-draftmode", "-interaction=nonstopmode", "all"], capture_output=True)  # fmt: skip
    assert [line for line in result.stdout.splitlines() if line.startswith(b"!")] == []
    assert result.returncode == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on files")
@pytest.mark.parametrize(("command", "name"), [("list", "out.docx"), ("list", "out.xlsx")])
def test_a_full_disk_gets_one_message(command, name):
    import resource

    result = subprocess.run(
        [sys.executable, "-B", "-m", "spacy_acromine", command, "in.txt", "-d", "none", "-o", name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert result.stderr == f"Error: {name}: cannot be written: File too large\n"
    assert os.listdir() == ["in.txt"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on files")
@pytest.mark.parametrize("name", ["plot.pdf", "plot.png"])
def test_a_plot_replaces_only_a_plot_and_survives_a_full_disk(name):
    import resource

    pytest.importorskip("matplotlib")
    Path("true.txt").write_text("heart rate\n")
    arguments = "terms", "in.txt", "--terminology", "true.txt", "--plot", name
    save_own(name)
    assert "--force" in run(*arguments).stderr
    assert run(*arguments, "--force").exit_code == 0
    drawn, limits = Path(name).read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(drawn) // 2, limits[1]))
    try:
        result = run(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert f"{name}: cannot be written" in result.stderr
    assert Path(name).read_bytes() == drawn


def test_weights_of_the_first_release_are_ours():
    saved = Path(__file__).parents[1] / "pipeline" / "saved" / "pipeline-1" / "acromine"
    assert is_ours(saved / "weights.json.gz")
