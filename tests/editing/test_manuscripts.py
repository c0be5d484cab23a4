"""`check` and `list`, on model-written manuscripts."""

import csv
import json
from functools import partial

import docx
import pytest
from typer.testing import CliRunner

from spacy_acromine.cli.app import app
from tests.editing import commands
from tests.editing.commands import DEFINED, USED, listed

run = partial(commands.run, dictionary="builtin")
findings = partial(commands.findings, dictionary="builtin")
kinds = partial(commands.kinds, dictionary="builtin")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{DEFINED} {USED}", []),
        (f"{USED} It was the lowest of all ZKAs.", ["undefined"]),
        (f"{USED} {DEFINED}", ["used-before-definition"]),
        (DEFINED, ["unused"]),
        (f"{DEFINED} {USED}\n\nZorblat kinase activities (ZKAs) vary.", ["repeated"]),
        (f"{DEFINED} {USED} So did zorblat-kinase activity (ZKA).", ["repeated"]),
        (f"{DEFINED} {USED} We ran a zinc knockout assay (ZKA).", ["conflicting"]),
    ],
)
def test_each_kind_of_finding(saved, text, expected):
    assert [kind for kind, _ in kinds(saved(text))] == expected


@pytest.mark.parametrize(
    "text",
    [
        "We cloned ZORB12 into pZQX, and cut it at GATCC.",
        "The codon TTC (Phe) was changed.",
        "Cells were lysed in IGEPAL at 900 RPM.",
        "We washed them in salt and buffer (ZKQ) twice.",
        "It binds a kinase, also known as ZKQ, in the liver.",
        "We bred double mutants (hereafter, ZKQ animals).",
        "We washed them in ZKQ (20 mM Tris and salt) twice.",
        "Labels: a, aorta; ZKQ, upper lobe; v, vein.",
        "It has a ZKQ domain, and binds the protein ZQR in flies.",
        "The kinases ZKQA, ZKQB and ZKQC were silent.",
        "We added ZKQ (Brightwell) and used a CoolView ZQ camera.",
        "We propose ZKQ, a tool for proofs, and a solver called ZQR.",
        "It was signed by SUZANA E. MORATI at 4:30 PM ET.",
        "The cells were lysed in IGEPAL and stained with anti-ZKQ antibody.",
        "We fitted it in ZKQ 4.2, and then in ZQR (version 3).",
        "The primer was GAT TCG CAG TT.",
        "The tag follows the ATG of the gene, which is its first codon.",
        "The lysis buffer held salts and NaF, which inhibits phosphatases.",
        "Liver levels of Cyp7a1 and of Srebp-1c rose with cholesterol.",
        "Embryos were stained with X-Gal for galactosidase, and β-Actin served as a control.",
        "The gene zorblat kinase (Zka) is short. Mice lack Zka, and people need ZKA to see.",
    ],
)
def test_symbols_sequences_and_introduced_names_are_not_undefined(saved, text):
    assert kinds(saved(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "We deleted Zka2 in mice. The gene zorblat kinase 2 (Zka2) is short.",
        f"We weighed the mice (ZKA) first. {DEFINED} {USED}",
    ],
)
def test_symbols_and_introduced_names_are_not_used_too_early(saved, text):
    assert kinds(saved(text)) == []


@pytest.mark.parametrize(
    ("short_form", "one", "other"),
    [
        ("LAI", "leaf area index", "leaf angle index"),
        ("AML", "acute myeloid leukemia", "acute monocytic leukemia"),
        ("MAP", "mean arterial pressure", "mean airway pressure"),
        ("MAP", "mean arterial blood pressure", "mean airway pressure"),
    ],
)
def test_one_word_of_difference_is_a_conflict(saved, short_form, one, other):
    text = f"We studied {one} ({short_form}). The {short_form} rose. So did {other} ({short_form})."
    assert kinds(saved(text)) == [("conflicting", short_form)]


@pytest.mark.parametrize(
    ("definition", "later", "expected"),
    [
        ("quality of life (QoL)", "In all QOL fell, and QOL rose", ["QOL"]),
        ("quality of life (QoL)", "Then quality of life (QOL) fell, and QoL rose", ["QOL"]),
        ("monoclonal antibodies (mAbs)", "The mAb and two MAbs bound", ["MAbs"]),
        ("interleukin-6 (IL-6)", "Serum IL6 fell", ["IL6"]),
        ("tumour necrosis factor alpha (TNF-α)", "Serum TNF-alpha fell", ["TNF-alpha"]),
        ("the World Health Organization (WHO)", "The W.H.O. agreed", ["W.H.O."]),
        ("phosphocreatine (PCr)", "Muscle PCr fell, and we ran a PCR", []),
        ("microRNA (miRNA)", "MiRNAs are short, as any miRNA is", []),
        ("zorblat kinase (Zka)", "Mice lack Zka, and people need ZKA to see", []),
        ("zorblat kinase (ZoK)", "The ZoK and the zinc oxide kit (ZOK) and ZOK fell", []),
    ],
)
def test_a_second_spelling_is_inconsistent_at_its_first_use(saved, definition, later, expected):
    found = kinds(saved(f"We studied {definition}. {later}."), "--skip", "repeated,undefined")
    assert found == [("inconsistent", each) for each in expected]


def test_a_long_form_after_its_definition_is_reported_on_request(saved):
    text = f"""Zorblat kinase activity varies. {DEFINED} {USED}

## Zorblat kinase activity

Zorblat kinase activity rose. Some zorblat-kinase activities fell, as did zorblat kinase. Activity
ended. We took high zorblat kinase activity (HZKA), and HZKA fell. Was high zorblat kinase activity low?
"""
    assert kinds(saved(text)) == []
    found = [(each["kind"], each["short_form"], each["line"]) for each in findings(saved(text), "--all")]  # fmt: skip
    assert found == [("spelled-out", "ZKA", 5)] * 2 + [("spelled-out", "HZKA", 6)]


def test_kinds_can_be_skipped(saved):
    path = saved(f"{DEFINED} The QRZ fell.")
    assert kinds(path, "--skip", "unused") == [("undefined", "QRZ")]
    assert kinds(path, "--skip", "unused", "--skip", "undefined") == []
    result = run("check", path, "--skip", "unsued")
    assert (result.exit_code, "Use one of: undefined" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "A server SHOULD NOT answer a PUT or PATCH request, and it is REQUIRED to WARN the user.",
        "Use SELECT with a JOIN, or else the value is NULL and the flag is FALSE by then.",
        "See the CHANGELOG and the LICENSE for more. FIXME: this is VERY slow, so NEVER wait.",
    ],
)
def test_words_in_capitals_are_no_acronyms(saved, text):
    assert kinds(saved(text)) == kinds(saved(text), "-d", "none") == []


@pytest.mark.parametrize("form", ["O&M", "M&E", "USAID", "UNOPS", "ZORATU"])
def test_forms_with_an_ampersand_or_that_read_as_a_word_are_reported(saved, form):
    for padding in (0, 500):
        text = "All went well that day. " * padding + f"The budget for {form} rose last year."
        assert kinds(saved(text)) == [("undefined", form)]


def test_layers_and_a_domain_steer_the_guess(saved, tmp_path):
    table = saved("short_form,long_form\nZKA,zorblat kinase activity\n", "ours.csv")
    arguments = ["import", str(table), "-o", str(tmp_path / "ours.acromine")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    options = "-d", tmp_path / "ours.acromine", "-d", "builtin", "--domain", "biomedical"
    path = saved(USED)
    assert '"zorblat kinase activity"' in findings(path, *options)[0]["message"]
    assert listed(path, "--infer", *options)["ZKA"] == "zorblat kinase activity"
    assert run("check", path, "--domain", "astrology").exit_code == 1


def test_a_german_list_has_base_forms_with_their_capitals(saved):
    text = "Magnetresonanztomographie (MRT) ist Sache des Bundesamtes für Strahlenschutz (BfS)."
    assert listed(saved(text), "--lang", "de") == {
        "BfS": "Bundesamt für Strahlenschutz",
        "MRT": "Magnetresonanztomographie",
    }


def test_in_a_whole_paper_an_unknown_form_is_reported_where_it_stands_in_a_sentence(saved):
    assert kinds(saved("All went well that day. " * 500 + USED)) == [("undefined", "ZKA")]


def test_findings_are_printed_as_a_compiler_would(saved):
    path = saved(f"# Results\n\nIn *all* mice,\nthe **ZKA** fell.\n\n{DEFINED}\n")
    result = run("check", path)
    message = "ZKA is used before its definition at 6:38"
    assert result.stdout == f"{path}:4:7: {message} [used-before-definition]\n"
    assert findings(path) == [
        {"kind": "used-before-definition", "short_form": "ZKA", "id": "paper", "file": str(path), "line": 4, "column": 7, "message": message}
    ]  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        "\n\nWe saw é.\nAnd é ZKA fell.".encode(),
        "\r\n\r\nWe saw é.\r\nAnd é ZKA fell.\r\n".encode("utf-8-sig"),
        "\n\nWe saw é.\nAnd é ZKA fell.".encode("utf-16"),
    ],
)
def test_positions_are_the_files_own_however_it_was_saved(saved, content):
    assert [(each["line"], each["column"]) for each in findings(saved(content))] == [(4, 7)]


def test_other_formats_count_paragraphs(saved, tmp_path):
    document = docx.Document()
    for paragraph in ("A study", "All went well.", USED):
        document.add_paragraph(paragraph)
    document.save(tmp_path / "paper.docx")
    assert run("check", tmp_path / "paper.docx").stdout.startswith(f"{tmp_path}/paper.docx:3:5:")
    records = [{"id": "a", "text": f"{DEFINED} {USED}"}, {"id": "b", "text": f"Well.\n{USED}"}]
    path = saved("\n".join(map(json.dumps, records)), "papers.jsonl")
    assert run("check", path).stdout.startswith(f"{path}[b]:2:5: ZKA is never defined")
    path = saved(f"{DEFINED} {USED}\n\n{USED}", "lines.txt")
    assert run("check", path, "--format", "lines").stdout.startswith(f"{path}:3:5:")


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.md", "# A study\n\n## Abstract\n\n{0}\n\n## Approach\n\n{0}\n\n{1}"),
        ("a.txt", "A study\n{0}\nIntroduction\n{0}\n{1}"),
        ("a.txt", "A study\n\nAbstract: {0}\n\n{0}\n\n{1}"),
        ("a.txt", "A study\nBackground\n{0}\nConclusions\nIt works.\nBackground\n{0}\n{1}"),
        ("a.tex", "\\begin{{abstract}}\n{0}\n\\end{{abstract}}\n\\section{{Approach}}\n{0}\n\n{1}"),
    ],
)
def test_the_body_may_define_again_what_the_abstract_did_but_only_once(saved, name, template):
    both = f"{DEFINED} {USED}"
    assert kinds(saved(template.format(both, "It ended."), name)) == []
    assert kinds(saved(template.format(both, both), name)) == [("repeated", "ZKA")]


@pytest.mark.parametrize(
    "text",
    [
        f"# ZKA in mice\n\n{DEFINED} {USED}",
        f"{DEFINED} {USED}\n\nFigure 1. Zorblat kinase activity (ZKA) by day, and heart rate (HR).",
        f"{USED}\n\n## Abbreviations\n\nZKA, zorblat kinase activity\n",
        f"{DEFINED} {USED}\n\n## Abbreviations\n\nZKA, zorblat kinase activity\n",
        "# MATERIALS AND METHODS\n\nIn phase III we gave 5 mM at 20 kHz and 2 Gy.",
        "It ended.\n\n## Author contributions\n\nJKL and MN wrote the paper.",
        "It ended, as Smith JK et al. said.\n\n## References\n\n1. Doe AB. JZKA 2001;3:4.",
        f"Gene\tPlace\nat 4 ZKA, zorblat kinase activity 51.0\n\n{DEFINED} {USED}",
        "Arrows show the lv and the aorta. The left ventricle (lv) is small, and the lv is thin.",
        "All went well that day. " * 500 + "We asked ZQ about it.",
        "All went well that day. " * 500 + "They were ZKQ (P06754) and 4 (ZKR 7).",
        "The species are hs (Homo sapiens) and mm (Mus musculus).",
        "Dr. Roe, Ph.D., saw some, e.g. in Jan. or Feb., i.e. w/o help, at 5 p.m. in the U.S.",
        "The genes oskar (osk) and bicoid (bcd) act early. Later, bicoid (bcd) fades.",
        "It has a zinc finger cluster domain (ZnF). The ZnF is zinc-finger rich (ZnF).",
        f"{DEFINED} {USED}\n\n## Zorblat kinase activity (ZKA)\n\nIt ended.",
        "We used a microscope (Leica, Bensheim, FRG) at night.",
        "The gene for transketolase (tktA) is short.",
        "The line LH9 grew. We sowed Luohan 9 (LH9) in May.",
        "Group\tZKA\nMice\t4\n\nBW, body weight; ZKA, zorblat kinase activity; LW, lung weight.",
        "We gave tumor necrosis factor (TNF) to mice. Then TNFα rose.",
        "The cells made UDP-xylose, as panels C-F show for samples coated with Au-Pd.",
        "The RNA integrity number was high (RIN above 7) in all samples that we sequenced.",
        "We crossed C57BL/6 mice and stained Zorb9.",
        "See `ZKA` at https://example.org/ZKA for more.",
    ],
)
def test_what_an_editor_would_let_stand(saved, text):
    assert kinds(saved(text)) == []


def test_an_undefined_form_gets_its_likely_long_form(saved):
    (found,) = findings(saved("Patients with COPD smoke, and COPD harms their lungs and airways."))
    assert found["message"] == (
        'COPD is never defined (used 2 times); it may stand for "chronic obstructive pulmonary disease"'
    )


def test_common_knowledge_is_passed_over_unless_asked_for(saved):
    path = saved("We sequenced the DNA of each gene.")
    assert kinds(path) == []
    assert kinds(path, "--all") == kinds(path, "-d", "none") == [("undefined", "DNA")]


def test_ignored_forms_get_no_findings(saved):
    ignore = saved("# house style\r\nZKAs\r\n\r\nHR  # known\r\n".encode("utf-8-sig"), "ignore.txt")
    path = saved(f"{USED} The heart rate (HR) rose with QRZ.")
    assert kinds(path, "--ignore", ignore) == [("undefined", "QRZ")]


def test_a_missing_file_is_an_error_and_no_finding(saved, tmp_path):
    assert run("check", tmp_path / "none.md").exit_code == 1
    assert run("check", saved(USED), "--ignore", tmp_path / "none.txt").exit_code == 1


def test_the_list_is_sorted_with_one_row_a_sense(saved):
    first = saved(
        "Single nucleotide polymorphisms (SNPs) alter *heart rate* (HR). HR rose.", "a.md"
    )
    second = saved("The hazard ratio (HR) of a single-nucleotide polymorphism (SNP).", "b.md")
    assert run("list", first, second).stdout.splitlines() == [
        "| Abbreviation | Meaning |",
        "| --- | --- |",
        "| HR | hazard ratio |",
        "| HR | heart rate |",
        "| SNP | single nucleotide polymorphism |",
    ]


def test_inferred_rows_come_on_request_and_are_pointed_out(saved, tmp_path):
    path = saved(f"{DEFINED} Patients with COPD smoke, which harms their lungs and airways.")
    assert "COPD" not in run("list", path).output
    assert "worth a look: COPD" in run("list", path, "--infer", "-o", tmp_path / "l.csv").stderr
    with (tmp_path / "l.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["short_form", "long_form", "mentions", "source"],
            ["COPD", "chronic obstructive pulmonary disease", "1", "context"],
            ["ZKA", "zorblat kinase activity", "1", "letters"],
        ]


def test_text_stays_text_in_every_format(saved, tmp_path):
    meaning = r"=<b>50% *of* [x](y) | \input{z} & β_1"
    glossary = saved(json.dumps({"R&D": meaning}), "glossary.json")
    arguments = "list", saved("Our R&D grew."), "--glossary", glossary, "-o"
    for name in ("l.md", "l.tex", "l.docx", "l.tsv"):
        assert run(*arguments, tmp_path / name).exit_code == 0
    assert (tmp_path / "l.md").read_text("utf-8").splitlines()[2] == (
        r"| R\&D | =\<b\>50% \*of\* \[x\](y) \| \\input{z} \& β\_1 |"
    )
    assert (tmp_path / "l.tex").read_text("utf-8").splitlines()[1] == (
        r"\item[{R\&D}] =\textless{}b\textgreater{}50\% *of* [x](y) \textbar{} "
        r"\textbackslash{}input\{z\} \& $\beta$\_1"
    )
    assert [cell.text for cell in docx.Document(tmp_path / "l.docx").tables[0].rows[1].cells] == ["R&D", meaning]  # fmt: skip
    assert f"\t'{meaning}\t" in (tmp_path / "l.tsv").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "message"), [("l.pdf", "md, tex, docx"), ("paper.md", "an input")]
)
def test_a_bad_output_is_refused(saved, tmp_path, name, message):
    result = run("list", saved(DEFINED), "-o", tmp_path / name)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert (tmp_path / "paper.md").read_text() == DEFINED


@pytest.mark.parametrize(
    "text",
    [
        "We took RNA from roots (RT), stems (ST) and flower buds (FLB) of each plant.",
        "The grain held little copper (Cu).",
        "The x-axis is the zorblat kinase activity (ZKA). It fell with age in all groups.",
        "So ZKA = 2 x dose, where ZKA is the zorblat kinase activity. The ZKA fell.",
        "We found the molecular ion (M) at 751. Then the molecular ion (M) was at 449. M fell.",
        "Groups were compared by ANOVA (one-way analysis of variance, with a correction).",
        "We used a HeNe laser.",
    ],
)
def test_labels_formulas_and_glosses_get_no_finding(saved, text):
    assert kinds(saved(text)) == []
