"""A document's pieces through a pipeline. The texts are model-written."""

import pytest
import spacy
from spacy.language import Language

from spacy_acromine import AcromineError, Resolver, expand, pipe_together
from tests.pipeline.examples import pairs, pipeline

PIECES = [
    "We study chronic kidney disease (CKD).",
    "",
    "Early CKD is silent.",
    "We screen for CKD.",
]


@Language.component("count_mentions")
def count_mentions(doc):
    doc.cats["mentions"] = len(doc._.acronyms)
    return doc


@pytest.mark.parametrize("n_process", [1, 2])
def test_pieces_get_what_the_whole_gets_and_other_components_run_in_order(n_process):
    nlp = pipeline(spans_key="acronyms")
    nlp.add_pipe("sentencizer", first=True)
    nlp.add_pipe("count_mentions")
    docs = pipe_together(nlp, iter(PIECES), n_process=n_process, batch_size=1)
    assert [doc.text for doc in docs] == PIECES
    assert [doc._.acronyms for doc in docs] == Resolver().together(PIECES)
    assert [doc.cats["mentions"] for doc in docs] == [1, 0, 1, 1]
    assert [span.label_ for span in docs[2].spans["acronyms"]] == ["chronic kidney disease"]
    assert docs[2].has_annotation("SENT_START")


def test_no_definition_leaks_into_the_next_document(nlp):
    pipe_together(nlp, PIECES)
    assert [pairs(doc) for doc in pipe_together(nlp, PIECES[2:])] == [[], []]
    assert pairs(nlp(PIECES[2])) == []


def test_docs_are_annotated_in_place(nlp):
    docs = list(map(nlp.make_doc, PIECES))
    assert pipe_together(nlp, docs) == docs
    assert pairs(docs[3]) == [("CKD", "chronic kidney disease")]
    assert pipe_together(nlp, []) == []


def test_a_piece_is_expanded_in_either_style(nlp):
    doc = pipe_together(nlp, PIECES)[3]
    assert expand(doc).text == "We screen for chronic kidney disease."
    both = "We screen for chronic kidney disease (CKD)."
    assert expand(doc, style="both").text == both
    assert expand(doc.text, doc._.acronyms, style="both").text == both


def test_mistakes_are_explained(nlp):
    with pytest.raises(AcromineError, match="not one string"):
        pipe_together(nlp, PIECES[0])
    with pytest.raises(AcromineError, match="add_pipe"):
        pipe_together(spacy.blank("en"), PIECES)
