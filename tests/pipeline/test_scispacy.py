import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_acromine import register_extensions
from tests.pipeline.examples import PAIRS, TEXT, pipeline, span_pairs


@pytest.fixture(autouse=True)
def our_extensions_afterwards():
    yield
    register_extensions()


def register_plain_extensions():
    """Take the two names, as creating scispaCy's detector does."""
    Doc.set_extension("abbreviations", default=[], force=True)
    Span.set_extension("long_form", default=None, force=True)


def scispacy_pipeline(**config):
    pytest.importorskip("scispacy.abbreviation")
    nlp = spacy.blank("en")
    nlp.add_pipe("abbreviation_detector", config=config)
    return nlp


@pytest.mark.parametrize("n_process", [1, 2])
def test_names_that_were_taken_are_taken_back(nlp, n_process):
    register_plain_extensions()
    assert [span_pairs(doc) for doc in nlp.pipe([TEXT], n_process=n_process)] == [PAIRS]


def test_the_names_can_be_written_like_plain_extensions(nlp):
    doc = nlp.make_doc(TEXT)
    doc[6:7]._.long_form = doc[2:5]
    doc._.abbreviations.append(doc[6:7])
    assert span_pairs(doc) == PAIRS[:1]
    assert span_pairs(nlp(doc)) == PAIRS


def test_entities_give_the_linker_their_long_forms(nlp):
    doc = nlp(TEXT)
    doc.ents = [Span(doc, 6, 7, "TEST"), Span(doc, 12, 14, "TEST")]
    assert Doc.has_extension("abbreviations")
    assert [ent._.long_form for ent in doc.ents] == [doc[2:5], None]


@pytest.mark.parametrize("ours_first", [True, False])
def test_both_detectors_work_in_one_process(ours_first):
    if ours_first:
        ours, theirs = pipeline(), scispacy_pipeline()
    else:
        theirs, ours = scispacy_pipeline(), pipeline()
    docs = [theirs(TEXT), ours(TEXT), theirs(TEXT)]
    assert [span_pairs(doc) for doc in docs] == [PAIRS] * 3


@pytest.mark.parametrize("first", [True, False])
def test_both_detectors_work_in_one_pipeline(first):
    nlp = scispacy_pipeline()
    nlp.add_pipe("acromine", **{"first" if first else "last": True})
    assert span_pairs(nlp(TEXT)) == PAIRS


def test_scispacys_serialisable_mode_still_works():
    theirs = scispacy_pipeline(make_serializable=True)
    pipeline()
    assert [each["long_text"] for each in theirs(TEXT)._.abbreviations] == [PAIRS[0][1]] * 2
