"""The `acromine_entities` component. The texts are model-written."""

import os

import pytest
import spacy
from spacy.tokens import Span

from spacy_acromine import pipe_together

TEXT = "Severe chronic kidney disease (CKD) is common. The CKD clinic treats CKD."
LONG_FORM = ("chronic kidney disease", "DISEASE", "D1")
CKD = ("CKD", "DISEASE", "D1")


def ruled(*patterns, **config):
    """Make a pipeline from `(text, label)` or `(text, label, id)` patterns."""
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(
        [dict(zip(("pattern", "label", "id"), each, strict=False)) for each in patterns]
    )
    nlp.add_pipe("acromine", config={"dictionary": None})
    nlp.add_pipe("acromine_entities", config=config)
    return nlp


def entities(doc):
    return [(each.text, each.label_, each.id_)[: 2 + bool(each.id_)] for each in doc.ents]


@pytest.mark.parametrize("n_process", [1, 2])
def test_each_mention_gets_the_entity_of_its_long_form(n_process):
    (doc,) = ruled(LONG_FORM).pipe([TEXT], n_process=n_process)
    assert entities(doc) == [LONG_FORM, CKD, CKD, CKD]


def test_the_knowledge_base_id_is_passed_on(nlp):
    nlp.add_pipe("acromine_entities")
    doc = nlp.make_doc(TEXT)
    doc.set_ents([Span(doc, 1, 4, "DISEASE", kb_id="C1561643")], default="missing")
    assert [entity.kb_id_ for entity in nlp(doc).ents] == ["C1561643"] * 4
    assert doc[0].ent_iob_ == ""


@pytest.mark.parametrize("n_process", [1, 2])
def test_entities_cross_pieces_but_not_documents(n_process):
    nlp = ruled(LONG_FORM)
    nlp.add_pipe("sentencizer", before="acromine_entities")
    pieces = ["Living with CKD", "We study chronic kidney disease (CKD).", "Early CKD is silent."]
    docs = pipe_together(nlp, pieces, n_process=n_process)
    assert list(map(entities, docs)) == [[CKD], [LONG_FORM, CKD], [CKD]]
    assert entities(pipe_together(nlp, pieces[2:])[0]) == []


def test_by_default_no_entity_is_removed_or_changed():
    others = [("CKD clinic", "PLACE"), ("CKD", "ORG", "O1")]
    assert entities(ruled(LONG_FORM, *others)(TEXT)) == [LONG_FORM, others[1], *others]


@pytest.mark.parametrize("long_form", [LONG_FORM, LONG_FORM[:2]])
def test_overwrite_replaces_a_short_forms_entity_but_no_longer_one(long_form):
    nlp = ruled(long_form, ("CKD clinic", "PLACE"), ("CKD", "ORG", "O1"), overwrite=True)
    short_form = ("CKD", *long_form[1:])
    assert entities(nlp(TEXT)) == [long_form, short_form, ("CKD clinic", "PLACE"), short_form]


def test_overwrite_keeps_the_ids_of_an_entity_whose_label_is_right():
    assert entities(ruled(LONG_FORM[:2], CKD, overwrite=True)(TEXT))[1:] == [CKD] * 3


@pytest.mark.parametrize(
    ("pattern", "passed_on"),
    [
        ("the World Health Organization", ("WHO", "ORG", "O1")),
        ("World Health Organization (WHO", ("WHO", "ORG", "O1")),
        ("Ask the World Health Organization", ("WHO", "ORG")),
        ("World Health", None),
        ("Health Organization", None),
        ("World Health Organization (WHO) library", None),
    ],
)
def test_only_an_entity_that_names_the_long_form_is_passed_on(pattern, passed_on):
    doc = ruled((pattern, "ORG", "O1"))(
        "Ask the World Health Organization (WHO) library. WHO knows."
    )
    assert entities(doc)[1:][-1:] == ([passed_on] if passed_on else [])


@pytest.mark.parametrize(
    ("text", "parts", "joined"),
    [
        (
            "It is chronic kidney disease (CKD).",
            [("chronic kidney", "ORGAN", "A1"), ("disease", "DISEASE", "D0")],
            [("chronic kidney disease", "DISEASE"), ("CKD", "DISEASE")],
        ),
        (
            "Ask the Bank of England (BoE).",
            [("the Bank", "ORG", "B"), ("England", "GPE", "B")],
            [("the Bank of England", "ORG", "B"), ("BoE", "ORG", "B")],
        ),
        ("It is human kidney disease (HKD).", [("human", "SPECIES"), ("kidney", "ORGAN")], None),
    ],
)
def test_a_split_long_form_is_joined_on_request_under_its_heads_label(text, parts, joined):
    assert entities(ruled(*parts)(text)) == parts
    assert entities(ruled(*parts, join_long_forms=True)(text)) == (joined or parts)


def test_a_short_form_of_several_tokens_is_one_entity_and_one_inside_a_token_is_none():
    nlp = ruled(("interleukin 6", "GENE"))
    doc = nlp("We assayed interleukin 6 (IL-6). Then IL-6 rose, as IL-6,too.")
    assert len(doc._.acronyms) == 3
    assert [entity.text for entity in doc.ents] == ["interleukin 6", "IL-6", "IL-6"]


def test_the_settings_are_saved_with_the_pipeline(tmp_path):
    ruled(LONG_FORM, ("CKD", "ORG"), overwrite=True).to_disk(tmp_path)
    assert entities(spacy.load(tmp_path)(TEXT)) == [LONG_FORM, CKD, CKD, CKD]


def test_after_a_trained_recogniser():
    if not (model := os.environ.get("ACROMINE_TEST_MODEL")):
        pytest.skip("ACROMINE_TEST_MODEL is not set")
    pieces = [
        "She joined the Office of Rural Transport (Ort) and then the Zorn Allen Foundation (ZaF).",
        "Later she left ZaF, and wrote to Ort about it.",
    ]
    nlp = spacy.load(model)
    before = [entities(doc) for doc in nlp.pipe(pieces)]
    assert not {("ZaF", "ORG"), ("Ort", "ORG")} <= set(before[1])
    nlp.add_pipe("acromine")
    nlp.add_pipe("acromine_entities")
    for old, doc in zip(before, pipe_together(nlp, pieces), strict=True):
        assert set(old) <= set(entities(doc))
    config = {"overwrite": True, "join_long_forms": True}
    nlp.replace_pipe("acromine_entities", "acromine_entities", config=config)
    docs = pipe_together(nlp, pieces)
    assert entities(docs[1]) == [("ZaF", "ORG"), ("Ort", "ORG")]
    assert [token.tag_ for token in docs[1]] == [token.tag_ for token in nlp(pieces[1])]
