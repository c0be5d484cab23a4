"""One manuscript in many files. All texts are model-written."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_acromine import AcromineError, read_corpus
from spacy_acromine.editing.checking import Checker
from spacy_acromine.editing.manuscript import read_manuscripts
from tests.editing.commands import DEFINED, USED, findings, kinds, listed, places, run

HERE = Path(__file__).parent
CASES = list(map(json.loads, (HERE / "manuscripts.jsonl").read_text("utf-8").splitlines()))
EARLY = [("used-before-definition", "ZKA")]


def book(body):
    return f"\\documentclass{{book}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["inputs"][0])
def test_cases(case, tmp_path):
    shutil.copytree(HERE / "manuscripts", tmp_path, dirs_exist_ok=True)
    inputs = [*(tmp_path / name for name in case["inputs"]), "-d", "builtin"]
    assert places(*inputs, *case.get("flags", ())) == list(map(tuple, case["findings"]))
    if "listed" in case:
        assert listed(*inputs) == case["listed"]


@pytest.mark.parametrize(
    ("suffix", "include"),
    [
        ("tex", r"\input{parts/one}"),
        ("tex", r"\input{ parts/one.tex }"),
        ("tex", r"\input parts/one "),
        ("tex", r"\include{./parts/one}"),
        ("tex", r"\subfile{parts/one}"),
        ("tex", r"\import{parts/}{one}"),
        ("tex", r"\subimport{parts}{one.tex}"),
        ("tex", r"\newcommand{\folder}{parts}\input{\folder/one}"),
        ("tex", r"\def\input@path{{other/}{parts/}}\input{one}"),
        ("tex", r"We kept 5\% \input{parts/one}"),
        ("typ", '#include "parts/one.typ"'),
        ("typ", '#include("/parts/one.typ")'),
        ("typ", '#show: thesis.with(preface: include "parts/one.typ")'),
        ("qmd", "{{< include parts/one.qmd >}}"),
        ("qmd", '{{< include "/parts/one.qmd" >}}'),
    ],
)
def test_includes_are_read_in_their_place(saved, suffix, include):
    part = saved(f"It began.\n\n{USED}\n", f"parts/one.{suffix}")
    main = saved(f"{include}\n\n{DEFINED}\n", f"main.{suffix}")
    message = f"ZKA is used before its definition at {main}:3:38"
    assert run("check", main).stdout == f"{part}:3:5: {message} [used-before-definition]\n"


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("tex", r"It ended. % \input{none}"),
        ("tex", "\\iffalse\n\\input{none}\n\\fi"),
        ("tex", "\\begin{comment}\n\\input{none}\n\\end{comment}"),
        ("tex", "\\begin{verbatim}\n\\input{none}\n\\end{verbatim} \\verb|\\input{none}|"),
        ("tex", book("It ended.") + r"\input{none} The ZQR fell."),
        ("tex", r"\newcommand{\part}[1]{\input{#1}} \InputIfFileExists{none}{}{} \input{a.pgf}"),
        ("tex", r"\IfFileExists{none.tex}{\input{none}}{}"),
        ("typ", '#let glossary-style = (font: "Noto Sans")\nIt ended.'),
        ("typ", '// #include "none.typ"\n/* #include "none.typ" */ `#include "none.typ"`'),
        ("qmd", "<!-- {{< include none.qmd >}} -->\n\n`{{< include none.qmd >}}`"),
        ("qmd", "{{{< include none.qmd >}}}"),
    ],
)
def test_what_the_typesetter_would_not_include_is_not_missed(saved, suffix, text):
    result = run("check", saved(text, f"main.{suffix}"), "--quiet")
    assert (result.exit_code, result.output) == (0, "")


def test_latex_starts_from_the_main_file_and_typst_from_the_one_that_includes(saved):
    for name, text in [
        ("parts/one.tex", r"\input{parts/two}"),
        ("parts/two.tex", USED),
        ("parts/one.typ", '#include "two.typ"'),
        ("parts/two.typ", USED),
    ]:
        saved(text, name)
    latex = saved(book(r"\input{parts/one}"), "main.tex")
    for main in (latex, latex.parent / "parts/one.tex"):
        assert places(main) == [("undefined", "ZKA", "two.tex", 1)]
    assert places(saved('#include "parts/one.typ"', "main.typ")) == [("undefined", "ZKA", "two.typ", 1)]  # fmt: skip


def test_a_subfile_has_a_preamble_and_an_end_of_its_own(saved):
    preamble = "\\documentclass[../main]{subfiles}\n"
    part = saved(preamble + "\\begin{document}\nThe \\gls{qr} fell.\n\\end{document}", "a/one.tex")
    declared = "\\newacronym{qr}{QR}{quiet rate}\\newacronym{ls}{LS}{loud sound}"
    main = saved(book(f"{declared}\\subfile{{a/one}}\n\n{USED}"), "main.tex")
    assert kinds(main) == [("unused", "LS"), ("undefined", "ZKA")]
    assert kinds(part) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_included_file_keeps_its_positions_however_it_was_saved(saved, encoding):
    saved("% Née\r\nAu café\r\nthe \\emph{ZKA} fell.\r\n".encode(encoding), "one.tex")
    (found,) = findings(saved(book(r"\input{one}"), "main.tex"))
    assert (found["line"], found["column"]) == (3, 11)


@pytest.mark.parametrize("flags", [[], ["--together"]])
def test_a_chapter_that_is_also_an_input_counts_once(saved, tmp_path, flags):
    one, two = saved(USED, "a.tex"), saved(DEFINED, "z.tex")
    main = saved(book(r"\input{a}\input{z}\input{z}"), "main.tex")
    assert kinds(one, main, two, *flags) == EARLY
    run("list", one, main, two, "-o", tmp_path / "list.csv", *flags)
    assert "ZKA,zorblat kinase activity,2," in (tmp_path / "list.csv").read_text()


def test_a_missing_file_is_an_error_that_may_be_skipped(saved, tmp_path, caplog):
    main = saved(book(f"\\include{{gone}}\n\n{USED}"), "main.tex")
    message = f"{main}, line 3: the included file {tmp_path / 'gone.tex'} does not exist."
    for command in ("check", "list"):
        result = run(command, main)
        assert (result.exit_code, message in result.stderr) == (1, True)
    result = run("check", main, "--skip-errors")
    assert (result.exit_code, message in result.stderr + caplog.text) == (3, True)


def test_a_circle_is_named(saved):
    one, two = saved(r"\input{two}", "one.tex"), saved("\n\\input{one}", "two.tex")
    for inputs in ([one], [one, two]):
        result = run("check", *inputs)
        assert result.exit_code == 1
        assert f"{two}, line 2: the files include each other in a circle: {one} -> {two} -> {one}" in result.stderr  # fmt: skip


def test_includes_stay_inside_the_project(saved, tmp_path):
    outside = saved(USED, "notes.tex")
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/link.tex").symlink_to(outside)
    for name in ("link", outside, "../notes"):
        main = saved(book(f"\\input{{{name}}}"), "thesis/main.tex")
        result = run("check", main)
        assert (result.exit_code, result.stdout) == (1, "")
        assert "outside the project's folder" in result.stderr
    assert kinds(main, outside) == [("undefined", "ZKA")]
    (tmp_path / ".git").mkdir()
    assert kinds(main) == [("undefined", "ZKA")]


def test_a_list_that_the_manuscript_includes_is_written_afresh(saved, tmp_path):
    main = saved(book("\\chapter{Abbreviations}\n\\input{list}\n\\input{one}"), "main.tex")
    for text, present in [(DEFINED, True), ("The heart rate (HR) rose.", False)]:
        saved(f"\\chapter{{One}}\n{text}", "one.tex")
        assert run("list", main, "-o", tmp_path / "list.tex").exit_code == 0
        assert ("ZKA" in (tmp_path / "list.tex").read_text()) is present


def test_together_the_references_of_one_input_do_not_swallow_the_next(saved):
    one = saved("It began well.\nReferences\n1. Doe AB. A study. 2001.", "one.txt")
    two, three = saved(USED, "two.txt"), saved(DEFINED, "three.md")
    assert places(one, two, three, "--together") == [(*EARLY[0], "two.txt", 1)]
    assert kinds(two, three) == [("undefined", "ZKA"), ("unused", "ZKA")]
    assert kinds(three, two, "--together") == []


def test_settings_and_labels_are_no_text(saved):
    preamble = (
        "\\documentclass{book}\n\\definecolor{ink}{ZQR}{1,2}\n\\newcommand{\\x}{the ZQS is}\n"
    )
    latex = f"{preamble}\\abstract{{{DEFINED}}}\n\\begin{{document}}\n{DEFINED} {USED}"
    assert kinds(saved(latex, "a.tex")) == []
    typst = (
        '#set text(font: "the ZQR font")\n= The ZQS part <sec:ZQT>\nAs @ZQU shows. // the ZQV is'
    )
    assert kinds(saved(typst, "a.typ")) == []


MARKUP = r"""{ } [ ] ( ) , : = " % // /* ` $ ~ \ --- @a @a:pl \gls{a} \ac \acro{a} \newacronym{a}{AB} {a b}
\DeclareAcronym{a} \newglossaryentry{a} \input \input{a} \documentclass \begin{document} \abstract \title
\iffalse #init-acronyms( #register-glossary( #acr("a") "a": key: short: long: yaml("a") \acr{a}
acronyms: keys: fromfile: shortname: - {{< >}} include acr AB (AB)"""


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*MARKUP.split(), " ", "\n", "\n  ", "#let acronyms = "]), max_size=25
    ),
    st.sampled_from(["tex", "typ", "qmd"]),
    st.sampled_from(["", "---\nacronyms:\n  "]),
)
def test_broken_markup_gives_findings_in_the_file_or_an_error(
    tmp_path_factory, marks, suffix, head
):
    path = tmp_path_factory.getbasetemp() / f"broken.{suffix}"
    text = f"{head}{''.join(marks)}\n---\n\nIt ended."
    path.write_text(text)
    try:
        (manuscript,) = read_manuscripts(read_corpus(path))
    except AcromineError as error:
        assert path.name in str(error)
        return
    for finding in Checker(None, everything=True)(manuscript):
        _, line, column = manuscript.place(finding.start)
        assert column <= len(text.split("\n")[line - 1]) + 1
