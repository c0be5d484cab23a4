import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, Mention, Resolver, expand

GLOSSARY = {
    "ROI": "region of interest",
    "MRI": "magnetic resonance imaging",
    "PD": "Parkinson's disease",
}


@pytest.fixture(scope="module")
def resolver():
    return Resolver(None, glossary=GLOSSARY)


@pytest.mark.parametrize(
    ("definition", "rest", "expected"),
    [
        (
            "We saw chronic kidney disease (CKD).",
            "CKD is common.",
            "Chronic kidney disease is common.",
        ),
        ("Heart rate (HR) was logged.", "Later HR rose.", "Later heart rate rose."),
        ("Crohn disease (CD) is rare.", "We treat CD.", "We treat Crohn disease."),
        (
            "World Health Organization (WHO) data.",
            "Ask the WHO.",
            "Ask the World Health Organization.",
        ),
        ("We saw a randomized trial (RT).", "Two RTs ran.", "Two randomized trials ran."),
        ("We saw adverse events (AEs).", "One AE was mild.", "One adverse event was mild."),
        ("We saw adverse events (AE).", "Each AE was mild.", "Each adverse event was mild."),
        ("We ran a network analysis (NA).", "Both NAs agree.", "Both network analyses agree."),
        (
            "We made monoclonal antibodies (MAs).",
            "Each MA bound.",
            "Each monoclonal antibody bound.",
        ),
        (
            "We saw reactive oxygen species (ROS).",
            "Then ROS rose.",
            "Then reactive oxygen species rose.",
        ),
        (
            "We cut micro RNA (miRNA).",
            "See LPS. miRNA-rich cells.",
            "See LPS. Micro RNA-rich cells.",
        ),
        ("We saw magnetic reso-\nnance (MR).", "So MR works.", "So magnetic resonance works."),
        (
            "We measured high-density lipoprotein (HDL) and HDL cholesterol (HDL-C).",
            "Then HDL-C fell.",
            "Then high-density lipoprotein cholesterol fell.",
        ),
        (
            "We begin.",
            "Three ROIs in an MRI of PD.",
            "Three regions of interest in a magnetic resonance imaging of Parkinson's disease.",
        ),
    ],
)
def test_plurals_capitals_and_articles_come_out_right(resolver, definition, rest, expected):
    text = f"{definition} {rest}"
    assert expand(text, resolver(text)).text.endswith(f". {expected}")


@pytest.mark.parametrize(
    "text",
    [
        "We saw chronic kidney disease (CKD) twice.",
        "We saw CKD (chronic kidney disease) twice.",
        "We drew each region of interest (ROI).",
        "We drew a region of interest, or ROI, twice.",
        "We drew a region of interest, ROI, twice.",
        "We drew an ROI, or region-of-interest, twice.",
        "Key. ROI: region of interest.",
    ],
)
def test_a_definition_is_not_doubled(resolver, text):
    assert resolver(text)
    assert expand(text, resolver(text)).text == text


@pytest.mark.parametrize(
    ("short_form", "long_form", "expected"),
    [
        ("Lep-/-", "leptin", "leptin-/-"),
        ("Lep+/-", "leptin", "leptin+/-"),
        ("Lep-/-", "leptin-deficient", "leptin-deficient"),
        ("Lep-/-", "leptin-/-", "leptin-/-"),
    ],
)
def test_a_genotype_is_not_lost(short_form, long_form, expected):
    text = f"The {short_form} mice ate."
    mentions = Resolver(None, glossary={short_form: long_form})(text)
    assert expand(text, mentions).text == f"The {expected} mice ate."


def test_a_clause_that_opens_with_the_short_form_is_no_definition(resolver):
    text = "In Parkinson's disease, PD drugs help."
    assert expand(text, resolver(text)).text.endswith(", Parkinson's disease drugs help.")


@pytest.mark.parametrize(
    ("long_form", "expected"),
    [
        ("adverse events", "adverse event"),
        ("type 2 diabetes", "type 2 diabetes"),
        ("early childhood caries", "early childhood caries"),
        ("pharmacokinetics", "pharmacokinetics"),
        ("measles", "measles"),
        ("National Institutes of Health", "National Institutes of Health"),
    ],
)
def test_only_a_countable_plural_is_made_singular(long_form, expected):
    text = "We saw each XY case."
    mentions = Resolver(None, glossary={"XY": long_form})(text)
    assert expand(text, mentions).text == f"We saw each {expected} case."


def test_offsets_map_both_ways(resolver):
    text = "Heart rate (HR) rose, and HR fell later."
    result = expand(text, resolver(text))
    old = text.rindex("HR"), text.rindex("HR") + 2
    assert result.text[slice(*result.to_new(*old))] == "heart rate"
    rate = result.text.rindex("rate")
    assert result.to_old(rate, rate + 4) == old
    assert result.text[slice(*result.to_new(text.index("later"), len(text)))] == "later."


@given(
    st.lists(st.sampled_from(["MRI", "ROIs", "an", "a", "PD", "word", ".", "(", ")"]), max_size=25)
)
def test_all_that_is_not_replaced_keeps_its_text(resolver, words):
    text = " ".join(words)
    result = expand(text, resolver(text))
    replaced = {place for each in result.replacements for place in range(*each[:2])}
    for place in set(range(len(text))) - replaced:
        new = result.to_new(place, place + 1)
        assert result.text[slice(*new)] == text[place]
        assert result.to_old(*new) == (place, place + 1)


def test_a_doc_expands_by_its_own_mentions():
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine")
    assert str(expand(nlp("The heart rate (HR) rose. HR fell."))).endswith("Heart rate fell.")


def test_a_string_needs_its_own_mentions(resolver):
    with pytest.raises(AcromineError, match="mentions too"):
        expand("An MRI.")
    with pytest.raises(AcromineError, match="not of this text"):
        expand("Another text.", resolver("An MRI."))


def test_both_keeps_the_short_form_for_search(resolver):
    text = "Heart rate (HR) rose. HR fell after an MRI of two ROIs."
    assert expand(text, resolver(text), style="both").text == (
        "Heart rate (HR) rose. Heart rate (HR) fell after a magnetic resonance imaging (MRI) "
        "of two regions of interest (ROIs)."
    )


def test_an_unknown_style_is_refused():
    with pytest.raises(AcromineError, match="'replace' or 'both'"):
        expand("", [], style="all")


def expanded(text, glossary=None, **options):
    return expand(text, Resolver(None, glossary=glossary)(text), **options).text


@pytest.mark.parametrize(
    ("long_form", "text", "expected"),
    [
        ("human herpes virus", "The XY virus spread.", "The human herpes virus spread."),
        ("human herpes virus", "Both XY viruses spread.", "Both human herpes viruses spread."),
        ("human herpes virus", "A human XY spread.", "A human herpes virus spread."),
        ("human herpes virus", "Human XY spread.", "Human herpes virus spread."),
        ("embryonic stem cells", "We grew XY stem cells.", "We grew embryonic stem cells."),
        ("embryonic stem cells", "An XY cell line.", "An embryonic stem cell line."),
        ("interleukin", "The interleukin XY-6 rose.", "The interleukin XY-6 rose."),
        ("heart rate", "The XY rated poorly.", "The heart rate rated poorly."),
        ("heart rate", "It fell with XY. Rate matters.", "It fell with heart rate. Rate matters."),
        ("Acme Inc.", "We asked XY.", "We asked Acme Inc."),
        ("herpes virus", "<p>The <b>XY</b> virus</p>", "<p>The <b>herpes</b> virus</p>"),
    ],
)
def test_no_word_is_doubled(long_form, text, expected):
    assert expanded(text, {"XY": long_form}) == expected


def test_no_word_is_doubled_between_two_long_forms_or_beside_a_kept_short_form():
    glossary = {"ER": "estrogen receptor", "RE": "receptor element"}
    assert expanded("The ER RE binds.", glossary) == "The estrogen receptor element binds."
    assert expanded("The ER receptor.", glossary, style="both") == "The estrogen receptor (ER)."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Take it b.i.d.", "Take it twice a day."),
        ("Take it b.i.d. Rest well.", "Take it twice a day. Rest well."),
        ("Take it b.i.d.\n\nrest", "Take it twice a day.\n\nrest"),
        ("Take it b.i.d. with food.", "Take it twice a day with food."),
        ("Take it (b.i.d.).", "Take it (twice a day)."),
        ("Made in the U.S. Patients paid.", "Made in the United States. Patients paid."),
        ("Ask the U.S. Army.", "Ask the United States Army."),
        ("Ask the U.S. Forest Service.", "Ask the United States Forest Service."),
    ],
)
def test_a_full_stop_that_ends_the_sentence_stays(text, expected):
    assert expanded(text, {"b.i.d.": "twice a day", "U.S.": "United States"}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We compared content management systems (CMSes). Our CMS won.",
            "Our content management system won.",
        ),
        ("Pick an operating system (OS). Mixed OSes fail.", "Mixed operating systems fail."),
        ("We grew stem cells (SC). The SC were pale.", "The stem cells were pale."),
        ("We grew stem cells (SC). The SC was pale.", "The stem cell was pale."),
        ("We grew stem cells (SC). See SC-derived tissue.", "See stem cell-derived tissue."),
        ("We saw renal glomeruli (RGs). The RG shrank.", "The renal glomerulus shrank."),
    ],
)
def test_the_long_form_takes_the_short_forms_number(text, expected):
    assert expanded(text).endswith(f". {expected}")


def test_a_glossarys_plural_is_not_given_for_its_singular():
    assert expanded("No AE occurred.", {"AEs": "adverse events"}) == "No adverse event occurred."


def test_a_piece_is_expanded_as_the_whole_would_be(resolver):
    pieces = [
        "Adverse events (AEs) were logged. Crohn disease (CD) is rare.",
        "In CD, no AE led to death, but two AEs were severe.",
    ]
    assert expand(pieces[1], resolver.together(pieces)[1]).text == (
        "In Crohn disease, no adverse event led to death, but two adverse events were severe."
    )


@pytest.mark.parametrize(
    ("definition", "rest", "expected"),
    [
        (
            "<p>We use <i>magnetic resonance imaging</i> (<b>MRI</b>).</p>",
            '<p>MRI works: an <a href="/MRI/x" title="MRI">MRI</a>, <code>MRI</code>.</p>',
            '<p>Magnetic resonance imaging works: a <a href="/MRI/x" title="MRI">magnetic '
            "resonance imaging</a>, <code>MRI</code>.</p>",
        ),
        (
            "<p>We gave prostaglandin E<sub>2</sub> (PGE<sub>2</sub>).</p>",
            "<p>Then PGE<sub>2</sub> rose.</p>",
            "<p>Then prostaglandin E<sub>2</sub> rose.</p>",
        ),
        (
            "<p>It is <b>known for research</b> &amp; development (R&amp;D).</p>",
            "<p>Fund R&amp;D now.</p>",
            "<p>Fund research &amp; development now.</p>",
        ),
        (
            "We use a [web application](https://example.org/a) firewall (WAF).",
            " See `WAF`, https://example.org/WAF and the **WAF**.\n\n```\nWAF on\n```\n",
            " See `WAF`, https://example.org/WAF and the **web application firewall**.\n\n```\n"
            "WAF on\n```\n",
        ),
        (
            "We use a web application firewall (WAF).",
            " See [WAF].\n\n[WAF]: https://example.org",
            " See [WAF].\n\n[WAF]: https://example.org",
        ),
        (
            r"We gave tumor necrosis factor-$\alpha$ (TNF-$\alpha$).",
            r" Then TNF-$\alpha$ rose~\cite{TNF}.",
            r" Then tumor necrosis factor-$\alpha$ rose~\cite{TNF}.",
        ),
        (
            r"We use a finite~\cite{a} element method (FEM).",
            r" The \emph{FEM} in \ref{fig:FEM} is \ac{FEM}, $FEM$.",
            r" The \emph{finite element method} in \ref{fig:FEM} is \ac{FEM}, $FEM$.",
        ),
    ],
)
def test_markup_addresses_and_code_stay_intact(definition, rest, expected):
    assert expanded(definition + rest) == definition + expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Go to AE.", "Go to accident & emergency."),
        ("<p>Go to AE.</p>", "<p>Go to accident &amp; emergency.</p>"),
        (r"Go to \emph{AE}.", r"Go to \emph{accident \& emergency}."),
    ],
)
def test_a_glossarys_words_stay_text_in_markup(text, expected):
    assert expanded(text, {"AE": "accident & emergency"}) == expected


@pytest.mark.parametrize(
    ("lang", "definition", "rest", "expected"),
    [
        (
            "de",
            "Die Daten des Bundesamtes für Strahlenschutz (BfS) liegen vor. ",
            "Das BfS prüft. Ein Bericht des BfS folgt.",
            "Das Bundesamt für Strahlenschutz prüft. "
            "Ein Bericht des Bundesamtes für Strahlenschutz folgt.",
        ),
        ("de", "Magnetresonanztomographie (MRT) hilft. ", "Die MRT", "Die Magnetresonanztomographie"),
        ("zh", "我们使用卷积神经网络（CNN）。", "两个CNNs更好。", "两个卷积神经网络更好。"),
        ("ja", "磁気共鳴画像法（MRI）を行った。", "MRIでは異常がない。", "磁気共鳴画像法では異常がない。"),
        ("es", "Es la presión arterial (PA). ", "Va a PA y las PAs.", "Va a presión arterial y las presión arterial."),
    ],
)  # fmt: skip
def test_other_languages_get_their_own_forms(lang, definition, rest, expected):
    text = definition + rest
    assert expand(text, Resolver(None, lang=lang)(text), lang=lang).text == definition + expected


def test_a_script_without_spaces_gets_none():
    text = "用XRD测量，两个XRDs更好。"
    mentions = Resolver(None, lang="zh", glossary={"XRD": "X射线衍射"})(text)
    assert expand(text, mentions).text == "用X射线衍射测量，两个X射线衍射更好。"
    both = expand(text, mentions, lang="zh", style="both")
    assert both.text.startswith("用X射线衍射（XRD）测量")


@pytest.mark.parametrize(
    ("text", "short_form", "long_form", "expected"),
    [
        (
            "All labs WNL today.",
            "WNL",
            "within normal limits",
            "All labs within normal limits today.",
        ),
        ("We saw Dr. Lewis.", "Dr.", "doctor", "We saw Doctor Lewis."),
    ],
)
def test_an_inferred_long_form_keeps_its_number_and_a_title_its_capital(
    text, short_form, long_form, expected
):
    start = text.index(short_form)
    places = short_form, start, start + len(short_form), long_form, None, None
    assert expand(text, [Mention(*places, long_form, False, "context", 0.9)]).text == expected
