"""Acronyms that a manuscript declares, and calls by key. All texts are model-written."""

import pytest

from tests.editing.commands import findings, kinds, listed, places, run

PAIR = {"ZKA": "zorblat kinase activity"}
GLOSSARIES = r"\newacronym{zka}{ZKA}{zorblat kinase activity}"
GLOSSARIUM = '#register-glossary(((key: "zka", short: "ZKA", long: "zorblat kinase activity"),))'
ACROSTICHE = '#init-acronyms(("ZKA": ("zorblat kinase activity", "zorblat kinase activities")))'
KEYS = "acronyms:\n  keys:\n    - shortname: ZKA\n      longname: zorblat kinase activity\n"
QUARTO = f"---\n{KEYS}---"

DECLARED = [
    ("tex", r"\gls{zka}", GLOSSARIES),
    ("tex", r"\gls{zka}", r"\newacronym[longplural={a [b], c}]{zka}{\textsc{zka}}{zorblat \emph{kinase}~activity}"),
    ("tex", r"\gls{zka}", "\\newabbreviation{zka}% The key.\n  {ZKA}\n  {zorblat kinase\n activity}"),
    ("tex", r"\gls{zka}", r"\newglossaryentry{zka}{type=\acronymtype, name={ZKA}, description={zorblat kinase activity}}"),
    ("tex", r"\gls{zka}", r"\newglossaryentry{zka}{name=ZKA, description={Of a cell}, first={zorblat kinase activity (ZKA)}}"),
    ("tex", r"\ac{zka}", "\\DeclareAcronym{zka}{\n long = zorblat kinase activity ,\n long-plural-form = {a, b},\n short = {ZKA} }"),
    ("tex", r"\ac{ZKA}", r"\DeclareAcronym{ZKA}{long = zorblat kinase activity}"),
    ("tex", r"\ac{ZKA}", r"\begin{acronym}[ZKA]\acro{ZKA}{zorblat kinase activity\acroextra{, rare}}\end{acronym}"),
    ("tex", r"\ac{zka}", r"\acrodef{zka}[ZKA]{zorblat kinase activity}"),
    ("typ", "@zka", GLOSSARIUM),
    ("typ", "@zka", '#let terms = (\n  (\n    key: "zka",\n    short: [ZKA], // As in (a.\n    long: [zorblat _kinase_ activity],\n    description: [A [b] :) c],\n  ),\n)\n#register-glossary(terms)'),
    ("typ", "@zka", '#print-glossary(((key: "zka", short: "ZKA", long: "zorblat kinase activity"),), show-all: true)'),
    ("typ", '#acr("ZKA")', ACROSTICHE),
    ("typ", '#acr("ZKA")', '#let mine = (ZKA: "zorblat kinase activity")\n#init-acronyms(mine)'),
    ("typ", '#acr("z")', '#init-acronyms(("z": (short: "ZKA", long: "zorblat kinase activity", long-pl: "b")))'),
    ("qmd", r"\acr{ZKA}", QUARTO),
    ("qmd", r"\acr{z}", "---\nacronyms:\n  keys:\n  - {key: z, shortname: ZKA, longname: 'zorblat kinase activity'}\nformat: pdf\n---"),
]  # fmt: skip
LATEX_CALLS = """gls Gls GLS glspl Glspl acrshort acrlong acrfull Acrlong acrshortpl acrfullpl glsfirst
glstext glsxtrshort glsxtrfull glsentryshort glsentrylong glsfmtshort glsadd gls* gls[format=textbf]
ac Ac acs acl acf acp acsp aclp acfp Acl iac Iac aca acsu acfi ac* acused"""
CALLS = [
    *[("tex", f"\\{name}{{zka}}", GLOSSARIES) for name in LATEX_CALLS.split()],
    ("tex", r"\glslink{zka}{activity}", GLOSSARIES),
    *[
        ("typ", call, GLOSSARIUM)
        for call in ("@Zka", "@zka:pl", "@zka:long", '#gls("zka", long: true)', '#glspl("zka")', '#gls-short("zka")', '#agls("zka")')
    ],
    *[
        ("typ", f'#{name}("ZKA")', ACROSTICHE)
        for name in ("acrpl", "acrfull", "acrcap", "ac", "acp", "acs", "acl", "acf", "display-def")
    ],
    ("typ", "#acr[ZKA]", ACROSTICHE),
    *[
        ("qmd", call, QUARTO)
        for call in (r"\acrs{ZKA}", r"\acr[style=long-long]{ZKA}", "{{< acr ZKA >}}", '{{< acronym "ZKA" first_use=true >}}')
    ],
]  # fmt: skip


@pytest.mark.parametrize(("suffix", "call", "declaration"), DECLARED)
def test_the_first_call_defines(saved, suffix, call, declaration):
    path = saved(f"{declaration}\n\nThe {call} rose. Then the ZKA fell.", f"a.{suffix}")
    assert kinds(path) == []
    assert listed(path) == PAIR


def test_each_way_to_call_is_a_mention(saved, tmp_path):
    paths = [
        saved(f"{declaration}\n\nThe {call} rose. Then the ZKA fell.", f"{number}.{suffix}")
        for number, (suffix, call, declaration) in enumerate(CALLS)
    ]
    assert places(*paths) == []
    run("list", *paths, "-o", tmp_path / "list.csv")
    assert f"ZKA,{PAIR['ZKA']},{2 * len(CALLS)}," in (tmp_path / "list.csv").read_text()


@pytest.mark.parametrize(("suffix", "call", "declaration"), DECLARED)
def test_what_is_never_called_is_unused_and_not_listed(saved, suffix, call, declaration):
    path = saved(f"{declaration}\n\nIt rose.", f"a.{suffix}")
    assert kinds(path) == [("unused", "ZKA")]
    assert listed(path) == {}
    assert "never called: ZKA" in run("list", path).stderr


@pytest.mark.parametrize(
    ("suffix", "call"),
    [("tex", r"\gls{qr}"), ("tex", r"\acp{qr}"), ("typ", '#acr("qr")'), ("qmd", "{{< acr qr >}}")],
)
def test_a_call_with_no_declaration_is_undefined_once(saved, suffix, call):
    (found,) = findings(saved(f"Well.\nThe {call} rose, and {call} fell.", f"a.{suffix}"))
    assert [found[key] for key in ("kind", "short_form", "line", "column")] == ["undefined", "qr", 2, 5]  # fmt: skip


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"The ZKA rose. The \gls{zka} fell.", ["used-before-definition"]),
        (r"The \gls{zka} rose. So did zorblat kinase activity (ZKA).", ["repeated"]),
        (r"The \gls{zka} rose. We ran a zinc knockout assay (ZKA).", ["conflicting"]),
        (r"\newacronym{z}{ZKA}{zinc knockout assay} The \gls{zka} and \gls{z}.", ["conflicting"]),
        (rf"{GLOSSARIES} The \gls{{zka}} rose.", ["repeated"]),
        (r"The \acrlong{zka} (\acrshort{zka}) rose, and \gls{zka} fell.", []),
        (r"The zorblat kinase activity (\acrshort{zka}) rose, and \gls{zka} fell.", []),
        (r"\newcommand{\z}{\gls{zka}}\newcommand{\g}[1]{\gls{#1}} It rose.", []),
        (
            r"\newglossaryentry{t}{name=ZQR, description={A tool}} \gls{zka}, \gls{t}. The ZQR is.",
            [],
        ),
        (r"\acrodefplural{zka}[ZKAs]{activities} The \ac{zka} rose.", []),
        (r"It rose. % \gls{zka}", ["unused"]),
    ],
)
def test_calls_and_typed_forms_are_checked_together(saved, body, expected):
    assert [kind for kind, _ in kinds(saved(f"{GLOSSARIES}\n\n{body}", "a.tex"))] == expected


@pytest.mark.parametrize(
    ("markup", "printed"),
    [("K8s", "K8s"), (r"$\mathrm{NO_x}$", "NOx"), (r"CO\textsubscript{2}", "CO2")],
)
def test_a_declared_short_form_is_listed_as_printed(saved, markup, printed):
    text = rf"\newacronym{{k}}{{{markup}}}{{a thing}} The \gls{{k}} rose."
    assert listed(saved(text, "a.tex")) == {printed: "a thing"}


def test_a_long_form_may_call_another(saved):
    text = GLOSSARIES + r"\newacronym{h}{H\&Z}{high \acrlong{zka}} The \gls{h} rose."
    assert listed(saved(text, "a.tex")) == {r"H\&Z": "high zorblat kinase activity", **PAIR}


@pytest.mark.parametrize(
    ("main", "text", "name", "declarations", "line"),
    [
        ("a.tex", "\\documentclass{book}\\input{b}\\begin{document}\\gls{zka}", "b.tex", GLOSSARIES + "\n\\newacronym{qr}{QR}{quiet rate}", 2),
        ("a.tex", r"\loadglsentries[main]{b} \gls{zka}", "b.tex", GLOSSARIES + "\n\\newacronym{qr}{QR}{quiet rate}", 2),
        ("a.tex", r"\usepackage{acro,b} \ac{zka}", "b.sty", GLOSSARIES + "\n\\newacronym{qr}{QR}{quiet rate}", 2),
        ("a.typ", '#import "b.typ": acronyms\n#init-acronyms(acronyms)\n#acr("ZKA")', "b.typ", '#let acronyms = (\n"ZKA": ("zorblat kinase activity"),\n"QR": ("quiet rate",),\n)', 3),
        ("a.typ", '#init-acronyms(yaml("b.yml"))\n#acr("ZKA")', "b.yml", "ZKA: zorblat kinase activity\nQR: quiet rate", 2),
        ("a.qmd", "---\nacronyms:\n  fromfile: b.yml\n---\n\\acr{ZKA}", "b.yml", KEYS + "    - shortname: QR\n      longname: quiet rate", 5),
    ],
)  # fmt: skip
def test_declarations_may_have_a_file_of_their_own(saved, main, text, name, declarations, line):
    saved(declarations, name)
    assert places(saved(text, main)) == [("unused", "QR", name, line)]
    assert listed(saved(text, main)) == PAIR


def test_bib2gls_entries_are_a_store_to_draw_on(saved):
    entries = '@acronym{zka, short = "ZKA", long = {zorblat kinase activity}}\n@abbreviation{q, short={QR}, long={quiet rate}}'  # fmt: skip
    saved(entries, "b.bib")
    path = saved(r"\GlsXtrLoadResources[src={b}] The \gls{zka} rose.", "a.tex")
    assert (kinds(path), listed(path)) == ([], PAIR)


def test_a_quarto_book_shares_its_acronyms_among_its_chapters(saved):
    saved(f"project:\n  type: book\n{KEYS}", "_quarto.yml")
    one, two = saved("It began.", "parts/one.qmd"), saved(r"The \acr{ZKA} rose.", "parts/two.qmd")
    assert kinds(one, two) == kinds(one, two, "--together") == []
    assert places(one, "--together") == [("unused", "ZKA", "_quarto.yml", 5)]


def test_a_list_takes_declarations_from_any_input(saved):
    assert listed(saved(r"The \gls{zka} rose.", "a.tex"), saved(GLOSSARIES, "b.tex")) == PAIR


def test_a_broken_header_is_named(saved):
    path = saved("---\nacronyms:\n  keys: [a\n---\nIt began.", "a.qmd")
    result = run("check", path)
    assert (result.exit_code, f"{path}: its acronyms cannot be read" in result.stderr) == (1, True)


def test_a_call_keeps_its_place_after_code_that_holds_a_latex_comment(saved):
    path = saved("\\section{One}\n\n```r\nx <- a %in% b\n```\n\nThe \\acr{qr} rose.\n", "a.qmd")
    assert [(each["line"], each["column"]) for each in findings(path)] == [(7, 5)]
