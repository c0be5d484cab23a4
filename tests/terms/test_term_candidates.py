import os
from importlib.util import find_spec

import pytest
import spacy

from spacy_acromine import AcromineError, rank_terms


@pytest.fixture(scope="module")
def model():
    if folder := os.environ.get("ACROMINE_TEST_MODEL"):
        return folder
    if find_spec("en_core_web_sm") is None:
        pytest.skip("en_core_web_sm is absent; install it or set ACROMINE_TEST_MODEL")
    return "en_core_web_sm"


def phrases(*texts, **options):
    """Give the paper's candidates."""
    terms = rank_terms(
        texts, measure="frequency", min_frequency=1, min_documents=1, jobs=1, **options
    )
    return {term.term: term.frequency for term in terms}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We measured the blood pressure of these 20 rats.", ["blood pressure"]),
        ("They received 5 mg folic acid.", ["folic acid"]),
        ("A G protein inhibits adenylate cyclase.", ["G protein", "adenylate cyclase"]),
        ("heart rate and blood pressure", ["heart rate", "blood pressure"]),
        ("A trial of vitamin A in type 2 diabetes.", ["vitamin A", "type 2 diabetes"]),
        ("A randomized controlled trial.", ["randomized controlled trial"]),
        ("The drug markedly lowered.", []),
        ("It is an enzyme-linked immunosorbent assay.", ["enzyme-linked immunosorbent assay"]),
        ("Heart rate\nBlood pressure", ["Heart rate", "Blood pressure"]),
        ("the blood\npres-\nsure of rats", ["blood pressure"]),
        ("the heart rate(HR),blood pressure", ["heart rate", "blood pressure"]),
        ("rat bone marrow stem cell", []),
    ],
)
def test_the_chunker_finds_noun_phrases(text, expected):
    assert set(phrases(text)) == set(expected)


@pytest.mark.parametrize(
    ("usual", "variant"),
    [
        ("stem cells", "Stem cell"),
        ("nude mice", "nude mouse"),
        ("inclusion criteria", "inclusion criterion"),
        ("rat thymocytes", "rat thymocyte"),
        ("brain tumor", "brain tumours"),
        ("Parkinson's disease", "Parkinson disease"),
        ("TNF-α receptor", "TNF-alpha receptor"),
    ],
)
def test_variants_count_together_under_the_usual_wording(usual, variant):
    assert phrases(variant, usual, usual) == {usual: 3}


def test_a_gerund_is_not_its_verb():
    assert phrases("blood test", "blood testing") == {"blood test": 1, "blood testing": 1}


def test_other_languages_use_their_own_stop_words_and_lemmas():
    texts = ["La resonancia magnética de las resonancias magnéticas."]
    assert phrases(*texts, lang="es") == {"resonancia magnética": 2}


def test_function_words_can_be_replaced():
    assert phrases("the quality of life", function_words=["the"]) == {"quality of life": 1}


def test_the_tagger_tells_verbs_from_nouns(model):
    text = "The new drug increases blood pressure in elderly patients."
    assert set(phrases(text, model=model)) == {"new drug", "blood pressure", "elderly patients"}
    assert "blood pressure" not in phrases(text)


def test_the_tagger_path_filters_coordinations_measures_and_determiners(model):
    text = "We treated acute and chronic renal failure with 5 mg folic acid in these nude mice."
    assert set(phrases(text, model=model)) == {"folic acid", "nude mice"}


def test_the_tagger_keeps_its_place_in_a_long_text(model):
    text = "We  measured the blood pressure.\n\n" * 200 + "It was an enzyme-linked assay."
    assert phrases(text, "", model=model) == {"blood pressure": 200, "enzyme-linked assay": 1}


def test_the_tagger_path_finds_terms_with_function_words(model):
    texts = ["We measured the quality of life in nausea or vomiting.", "It is quality of life."] * 2
    found = {term.term for term in rank_terms(texts, model=model, min_documents=1, jobs=1)}
    assert "quality of life" in found
    assert "nausea or vomiting" not in found


def test_a_missing_model_is_named():
    with pytest.raises(AcromineError, match="Cannot load the model 'no_such_model'"):
        phrases("text", model="no_such_model")


@pytest.mark.parametrize(("lang", "cause"), [("en", "no parts of speech"), ("de", "language 'de'")])
def test_an_unfit_model_is_refused(tmp_path, lang, cause):
    spacy.blank(lang).to_disk(tmp_path)
    with pytest.raises(AcromineError, match=cause):
        phrases("text", model=tmp_path)
