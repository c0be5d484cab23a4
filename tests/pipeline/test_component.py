import os
import subprocess
import sys
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import ignore_error, registry

from spacy_acromine import AcromineError, Resolver
from tests.pipeline.examples import OWN_PAIRS, OWN_TEXT, PAIRS, TEXT, pairs, pipeline, span_pairs


def test_all_results_agree_with_the_resolver(nlp):
    doc = nlp(TEXT)
    assert doc._.acronyms == Resolver()(TEXT)
    assert span_pairs(doc) == PAIRS
    assert [span._.acronym for span in doc._.abbreviations] == doc._.acronyms
    assert not doc.spans


def test_other_spans_have_no_results(nlp):
    doc = nlp(TEXT)
    for span in (doc[:], doc[0:1], doc[5:8], doc[6:8], doc[7:8], doc[6:6]):
        assert (span._.acronym, span._.long_form) == (None, None)


@pytest.mark.parametrize("text", ["", " ", "\n\n", "No short forms.", f"  😀\t{TEXT}\u00a0 "])
def test_pipe_and_call_agree_on_any_text(nlp, text):
    (piped,) = nlp.pipe([text])
    assert piped._.acronyms == nlp(text)._.acronyms == Resolver()(text)


def test_pipe_keeps_order_across_batches(nlp):
    texts = [" " * number + TEXT for number in range(150)]
    assert [doc._.acronyms for doc in nlp.pipe(texts)] == list(Resolver().pipe(texts))


def test_running_twice_changes_nothing():
    nlp = pipeline(spans_key="acronyms")
    doc = nlp(TEXT)
    before = doc.to_bytes()
    assert nlp(doc).to_bytes() == before


def test_a_later_run_replaces_the_results(nlp, dictionary_file):
    doc = pipeline(dictionary=str(dictionary_file))(OWN_TEXT)
    assert pairs(doc) == OWN_PAIRS
    assert pairs(nlp(doc)) == []


def test_mentions_inside_one_token_are_all_kept(nlp):
    words = ["computed", "tomography", "(CT)", "magnetic", "resonance", "(MR)", "CT/MR"]
    doc = nlp(Doc(nlp.vocab, words=words))
    assert [mention.short_form for mention in doc._.acronyms] == ["CT", "MR", "CT", "MR"]
    assert [span.text for span in doc._.abbreviations] == ["(CT)", "(MR)", "CT/MR"]
    assert doc[6:]._.long_form.text == "computed tomography"


def test_the_span_group_labels_spans_with_long_forms_and_leaves_other_groups():
    nlp = pipeline(spans_key="found", glossary={"BT": "<b> tag"})
    doc = nlp.make_doc(f"{TEXT} A BT too.")
    doc.spans["other"] = [doc[:2]]
    labels = [(span.text, span.label_) for span in nlp(doc).spans["found"]]
    assert labels == [*PAIRS, ("BT", "‹b› tag")]
    assert list(doc.spans["other"]) == [doc[:2]]


def test_a_long_form_from_outside_the_document_is_no_abbreviation():
    doc = pipeline(glossary={"ZQ": "zebra quota"})("The ZQ rose.")
    assert doc[1:2]._.acronym.source == "glossary"
    assert (doc._.abbreviations, doc[1:2]._.long_form) == ([], None)


@pytest.mark.parametrize(
    "settings",
    [
        {"dictionary": None},
        {"letter_fallback": False},
        {"min_score": 1.0},
        {"glossary": {"pcr": "polymerase chain reaction"}, "ignore_case": True},
        {"infer_undefined": True},
        {"infer_undefined": True, "min_inference_score": 1.0},
    ],
)
def test_settings_reach_the_resolver(settings):
    text = f"{TEXT} The zebra quota (ZQ) rose. Viral DNA was amplified by PCR with two primers."
    assert pipeline(**settings)(text)._.acronyms == Resolver(**settings)(text)


def test_other_languages_run_without_the_built_in_dictionary():
    doc = pipeline("es")("La Organización Mundial de la Salud (OMS) lo dijo.")
    assert [mention.source for mention in doc._.acronyms] == ["letters"]


def test_a_dictionary_of_another_language_is_refused(dictionary_file):
    with pytest.raises(AcromineError, match="language"):
        pipeline("es", dictionary=str(dictionary_file))("Hola")


@pytest.mark.parametrize("setting", ["dictionary", "glossary", "function_words", "weights"])
def test_a_missing_file_is_named_at_first_use(setting):
    nlp = pipeline(**{setting: "missing.tsv"})
    with pytest.raises(AcromineError, match=r"missing\.tsv"):
        nlp(TEXT)


def test_a_bad_threshold_is_refused_at_once():
    with pytest.raises(AcromineError, match="min_score"):
        pipeline(min_score=7)


def test_the_error_handler_is_obeyed():
    nlp = pipeline(dictionary="missing.acromine")
    nlp.set_error_handler(ignore_error)
    assert list(nlp.pipe([TEXT])) == []


def test_unresolved_short_forms_are_spans_that_follow_the_mentions(nlp):
    text = f"{TEXT} Then the ZQX rose."
    doc = nlp(text)
    for each in (doc, Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        places = [(span.start_char, span.end_char) for span in each._.unresolved_acronyms]
        assert places == Resolver().unresolved(text) == [(len(text) - 9, len(text) - 6)]
    doc._.acronyms = doc._.acronyms[:1]
    assert [span.text for span in doc._.unresolved_acronyms] == ["MRI", "ZQX"]
    with pytest.raises(AcromineError, match="assign"):
        doc._.unresolved_acronyms = []


def test_results_can_be_assigned(nlp):
    doc = nlp(TEXT)
    first, second = doc._.acronyms
    doc._.abbreviations[0]._.acronym = None
    assert doc._.acronyms == [second]
    doc._.acronyms = [second, first]
    assert doc._.acronyms == [first, second]
    with pytest.raises(AcromineError, match="no 'CT'"):
        doc._.acronyms = [replace(first, short_form="CT")]


def test_the_scorer_compares_definitions(nlp):
    text = f"{TEXT} {OWN_TEXT}"
    reference = nlp(text)
    start = text.index("Q7")
    missed = replace(reference._.acronyms[0], short_form="Q7", start_char=start, end_char=start + 2)
    reference._.acronyms = [*reference._.acronyms, missed]
    scores = nlp.evaluate([Example(nlp.make_doc(text), reference)])
    assert (scores["acronyms_p"], scores["acronyms_r"]) == (1, 0.5)


def test_there_is_no_score_without_gold_definitions(nlp):
    assert nlp.evaluate([Example(nlp.make_doc(TEXT), nlp.make_doc(TEXT))])["acronyms_f"] is None


def test_the_tokenizer_callback_frees_short_forms_from_brackets(nlp):
    split = registry.callbacks.get("spacy_acromine.split_at_brackets.v1")()
    text = "androgen receptor(AR) by (PCR),and (TNF)-alpha"
    nlp(text)
    once = split(nlp).tokenizer.to_bytes(exclude=["vocab"])
    assert {"AR", "PCR", "TNF", "and", "alpha"} <= {token.text for token in nlp(text)}
    assert split(nlp).tokenizer.to_bytes(exclude=["vocab"]) == once


def test_it_works_after_a_tagger_parser_and_merges():
    if not (model := os.environ.get("ACROMINE_TEST_MODEL")):
        pytest.skip("ACROMINE_TEST_MODEL is not set")
    nlp = spacy.load(model)
    plain = nlp(TEXT).to_json()
    nlp.add_pipe("acromine")
    assert nlp(TEXT).to_json() == plain
    nlp.add_pipe("merge_noun_chunks")
    doc = nlp(TEXT)
    assert pairs(doc) == PAIRS
    assert all("resonance" in span._.long_form.text for span in doc._.abbreviations)


@pytest.mark.slow
def test_creating_a_pipeline_imports_nothing_heavy():
    script = (
        "import sys, spacy; before = set(sys.modules); spacy.blank('en');"
        "print(*set(sys.modules) - before)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "spacy_acromine.pipeline.factory" in loaded
    heavy = {"nltk", "pyarrow", "lxml", "dask", "spacy_acromine.dictionary", "spacy_acromine.text"}
    assert not loaded & heavy
