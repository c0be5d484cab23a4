"""The clean view. In the expected texts, `§` stands for what is hidden."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine.lang.language import get_language
from spacy_acromine.text.edits import OPAQUE
from spacy_acromine.text.view import clean_view


def shown(text):
    return clean_view(text, get_language()).text.replace(OPAQUE, "§").strip()


def traced(text, part):
    view = clean_view(text, get_language())
    start = view.text.index(part)
    return text[slice(*view.span(start, start + len(part)))]


@pytest.mark.parametrize(
    "text",
    [
        "A title.\nThe heart rate (HR) rose by 5% (p < 0.05; n > 3) at 2 mg/kg/day.",
        "If a<b and c>d, then List<T> holds R&D; and AT&T;",
        "HLA-B*27 and DRB1*04 (*P < 0.05, **P < 0.01)",
        "In $/QALY, the ratio was low (p = 0.1) but not in $/year.",
        "It cost $5 at first and $10 later (~5 times).",
        "[3H]thymidine, [Ca2+](i), pyrido[2,3-b][1,4]diazepine and [1,2]-dione",
        "Neuregulin1 (Nrg1), Stat1 (STAT), vitamin B12 (VB) and angiotensin (1-7) (Ang-(1-7))",
        "World Health Organization (WHO, 2009) and panels (A–C) – all",
        "LPS/saline/vehicle and/or b.i.d. in Node.js, i.e.so",
        "the `first' and `second' forms",
        "ÂME, Ångström, São Paulo × 2, «déjà»",
    ],
)
def test_clean_text_is_its_own_view(text):
    assert clean_view(text, get_language()).text is text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\xa0b\u2009c\u200bd\ufeff e\xadf  g", "a b cd ef g"),
        ("IL‑6 dose–response Ca−", "IL-6 dose-response Ca-"),
        ("ﬁbrosis ＭＲＩ PGE₂ Stent®", "fibrosis MRI PGE2 Stent"),
        ("NF-ÎºB, TNF-Î± and Sjögren, SjÃ¶grenâ€™s", "NF-κB, TNF-α and Sjögren, Sjögren’s"),
        ("50 Å²", "50 Å2"),
        ("T4  thyroxine\nh     hour\n\nIt  rose", "T4\tthyroxine\nh\thour\n\nIt rose"),
        ("用MRI检查", "用 MRI 检查"),
        ("R&amp;D&nbsp;of TNF&#8209;&alpha; &amp;beta; &notaname;", "R&D of TNF-α β &notaname;"),
        ('<h1>Title</h1><p class="a>b">A <EM>b</EM><br/>c <x-y>d</x-y></p>', "Title\n\nA b\nc d"),
        ("<tr><td>HR</td><td><p>heart rate</p></td></tr>", "HR\theart rate"),
        ("<dl><dt>HR</dt>\n<dd>heart rate</dd></dl>", "HR\theart rate"),
        ("a<!-- HR --> <code>HR</code> <script>HR</script> (<code>HR</code>)", "a § § (HR)"),
        (
            "Ca<sup>2+</sup>, m<sup>2</sup>, <sup>18</sup>F, <i>R</i><sup>2</sup>",
            "Ca2+, m2, 18F, R2",
        ),
        ("## A *b* __c__ ***d*** **M**agnetic ~~e~~ ##", "A b c d Magnetic e"),
        ("[a b](https://x.org/a_(b)) ![c](d.png) [ef][g] [h](#i)", "a b c ef h"),
        ("[a b] and [c d][EF], [g]\n\n[A b]: http://x.org\n[EF]: #e", "a b and c d, [g]"),
        (r"$F(T)$, $HR = 1$ and $M_{\rm BH}$", "§, § and §"),
        ("> a quoted\n> line", "a quoted line"),
        ("A | B\n--|--\nHR | heart rate", "A\tB\n\nHR\theart rate"),
        ("a `HR` b\n```py\nHR = 1\n```\nc (`HR`)", "a § b\n§\nc (HR)"),
        ("Run:\n\n    scan(MRI)\n\nDone.", "Run:\n\n§\n\nDone."),
        (r"\textbf{a \emph{b}} {\it c} \textsc{ner} 5\% Sj\"{o}gren", "a b c NER 5% Sjögren"),
        (r"NF-$\kappa$B, $\mathrm{CO}_2$, \(T_{2}\), $\Lambda$CDM", "NF-κB, CO2, T2, ΛCDM"),
        (r"\section{A}\label{s}B~\ref{HR} \href{http://x.org}{c} % HR", "A\nB § c"),
        (r"a $$HR$$ \verb|HR| \begin{equation}HR\end{equation} \gls{HR}", "a § § § §"),
        (r"\begin{tabular}{ll}HR & heart rate \\ \hline\end{tabular}", "HR\theart rate"),
        (r"a\footnote{b} c\footnote{d} (C)", "a (b) c (C)"),
    ],
)
def test_characters_and_markup(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "mark",
    [
        *[" [12]", "[1,2]", " [1–3, 7]", " [1], [2]", "[^note]", " [@okafor09]", " [Oka09]"],
        *["12", "12,13", "3-5", "¹²", "¹,²", " (12)", " (3, 4)", " (www.example.org)"],
        *["<sup>12</sup>", '<sup><a href="#r1">1</a>,<a href="#r2">2</a></sup>', " [3](#r3)"],
        *[r"~\cite{a}", r" \citep[see][p.~3]{a,b}", "$^{12}$", r"\textsuperscript{1,2}", r" \[4\]"],
        *[" (Okafor, 2009)", " (van der Berg et al. 2009a; Li & O'Neil, 2010)", " [Müller 1999]"],
        " (e.g., Okafor, Li, and McCoy, 2009, p. 4)",
    ],
)
def test_a_citation_before_a_bracket_is_dropped(mark):
    assert shown(f"resonance imaging{mark} (MRI) is") == "resonance imaging (MRI) is"


@pytest.mark.parametrize(
    "content", ["CRF [4]", "CRF, [4]", "CRF; Okafor, 2009", "Li et al., 2001; CRF", "CRF, Li 2001"]
)
def test_a_citation_inside_a_bracket_is_dropped(content):
    assert shown(f"field ({content}) is") == "field (CRF) is"


@pytest.mark.parametrize(
    "address",
    [
        *["https://example.org/a/MRI?x=1&y=MRI#z", "www.MRI.de/a", "MRI.org", "10.1000/MRI.12"],
        *["MRI@example.org", "a.b@MRI.example.org", "<https://example.org/MRI>"],
        *["/var/MRI/x", "~/MRI", "./MRI", "../MRI/a", "src/MRI/main.py", "docs/MRI/"],
        *[r"C:\Program Files\MRI\a", r"\\host\MRI", "MRI-12.pdf", "MRI.tar.gz", "MRI.CSV"],
        *["MRI_PATH", "scan.MRI()", "$MRI"],
    ],
)
def test_an_address_is_hidden_without_the_punctuation_after_it(address):
    assert shown(f"See {address}, or {address}. Then") == "See §, or §. Then"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("magnetic\r\n  resonance imaging\n(MRI)", "magnetic resonance imaging (MRI)"),
        ("Seen by the Food and Drug\nAdministration.", "Seen by the Food and Drug Administration."),
        ("A: kidney\n(K, n = 8), liver (L,\nn = 4)", "A: kidney (K, n = 8), liver (L, n = 4)"),
        ("Bank of\nEngland", "Bank of England"),
        ("<p>Bank\nRate</p>", "Bank Rate"),
        ("reso-\nnance and reso\xad\nnance", "resonance and resonance"),
        ("drug-\nresistant IL-\n6 anti-\nTNF", "drug-resistant IL-6 anti-TNF"),
        ("pre-\nand post", "pre- and post"),
        ("zor-blat or zor-\nblat, not qui-\nmble", "zor-blat or zor-blat, not quimble"),
        ("- a long item that is\n  wrapped\n- next", "- a long item that is wrapped\n- next"),
        (
            "ALT: alanine amino\ntransferase\nBMI: index",
            "ALT: alanine amino transferase\nBMI: index",
        ),
    ],
)
def test_wrapped_lines_are_joined(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "one paragraph\n\nand another",
        "Trials of memory\nResearch involving infants (MRI) is rare.",
        "Methods\nmagnetic resonance imaging was used",
        "The ZKA fell\nIntroduction\nWe begin here",
        "Abbreviations\nDSP\ndigital signal processor\nbp base pair",
        "A Study Of Magnetic Things\nResonance imaging was what we used here.",
        "A title that is as long as the line below it\nThe text starts with a sentence of its own.",
        "A title without a full stop\n" + "Long paragraphs are not wrapped. " * 6 + "End.",
        "1. the first item of the list\n2. the second item of the list",
        "wt: wild type of the strain\nbp: base pair of the strand",
        "NPV net present value\nIRR internal rate of return",
        "HR\theart rate\nbp\tbase pair",
        "kb: kilobase\nbp: base pair\nAuthors' contributions",
        "LOD, log of the odds\na " + "Footnotes are not wrapped. " * 6 + "End.",
    ],
)
def test_headings_paragraphs_and_list_lines_stay_apart(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("text", "part", "written"),
    [
        ("a <i>leaf area</i> (LA)", "leaf area", "leaf area"),
        ("(<b>PGE<sub>2</sub></b>)", "PGE2", "PGE<sub>2</sub>"),
        ("an <i>in vitro</i> test", "in vitro test", "<i>in vitro</i> test"),
        (r"(TNF-$\alpha$)", "TNF-α", r"TNF-$\alpha$"),
        (r"a $\beta$-cell", "β-cell", r"$\beta$-cell"),
        (r"(CO$_{2}$)", "CO2", "CO$_{2}$"),
        ("**M**agnetic **R**esonance", "Magnetic Resonance", "**M**agnetic **R**esonance"),
        ("x&nbsp;R&amp;D&nbsp;y", "R&D", "R&amp;D"),
        (r"a ${\bf S}$ky map", "Sky map", r"${\bf S}$ky map"),
        ("(\u200bMRI\u200b)", "MRI", "MRI"),
        ("ﬁne reso-\r\nnance [1] (FR)", "fine resonance", "ﬁne reso-\r\nnance"),
    ],
)
def test_a_stretch_leaves_out_the_markup_around_it_and_pairs_up_that_inside(text, part, written):
    assert traced(text, part) == written


PIECES = st.sampled_from(
    [
        *"()[]{}<>$\\*_`|#&;:.,/@~%-–\n\r\t \xa0\xad¹ﬁ中\ud800",
        *["<i>", "</i>", "<p>", "<sup>1</sup>", "<!--", "-->", "```", "&amp;", "Î²", "[1]", "12"],
        *[r"\emph{", r"\cite{a}", r"\item", r"\newacronym{a}{b}{c}", "Li, 2009", "a.pdf", "word"],
    ]
)


@given(st.lists(PIECES | st.just("Q"), max_size=60).map("".join))
def test_any_view_maps_back_in_order(text):
    view = clean_view(text, get_language())
    previous = 0
    for position, character in enumerate(view.text):
        start, end = view.span(position, position + 1)
        assert previous <= start <= end <= len(text)
        assert character != "Q" or "Q" in text[start:end].upper()
        previous = start
