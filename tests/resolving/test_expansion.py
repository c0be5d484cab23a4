import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_acromine import AcromineError, Resolver, expand
from spacy_acromine.resolving import expansion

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
    assert expansion.expand(text, resolver(text), style="both").text == (
        "Heart rate (HR) rose. Heart rate (HR) fell after a magnetic resonance imaging (MRI) "
        "of two regions of interest (ROIs)."
    )


def test_an_unknown_style_is_refused():
    with pytest.raises(AcromineError, match="'replace' or 'both'"):
        expansion.expand("", [], style="all")
