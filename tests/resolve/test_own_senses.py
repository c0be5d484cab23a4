"""A user's own senses on top of the built-in ones, and the concepts of mentions."""

import pickle

import pytest

from spacy_acromine import Dictionary, Resolver, mine
from spacy_acromine.dictionary.importing import import_pairs
from spacy_acromine.dictionary.merging import merge_dictionaries
from spacy_acromine.lang.language import get_language

OURS = {
    "API": "annual planning initiative", "PR": "purchase requisition", "MS": "milestone schedule",
    "CT": "customer ticket", "DNA": "data and analytics", "ER": "expense report",
    "CI": "customer insight", "HR": "handover report", "PCR": "project change request",
    "ICU": "internal control unit", "BMI": "brand momentum index", "AI": "action item",
    "CEO": "customer experience office", "SQL": "sales qualified lead", "ROS": "return on sales",
    "GPU": "global procurement unit", "USA": "user service agreement", "CPU": "cost per unit",
    "PDF": "product definition form", "ZQT": "zone quality team",
}  # fmt: skip


def imported(path, rows):
    path.with_suffix(".csv").write_text("\n".join(rows) + "\n")
    import_pairs(path.with_suffix(".csv"), path, get_language())
    return path


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rows = ["short_form,long_form", *map(",".join, OURS.items())]
    return imported(tmp_path_factory.mktemp("layers") / "ours.acromine", rows)


@pytest.fixture(scope="module", params=["imported", "mined"])
def layered(request, table):
    texts = [f"Ask about the {long} ({short}) today." for short, long in OURS.items()]
    top = table if request.param == "imported" else mine(texts, jobs=1)
    return Resolver([top, "builtin"], infer_undefined=True)


def answers(resolver, text):
    return {each.short_form: each.canonical for each in resolver(text)}


@pytest.mark.parametrize(
    "sentence", ["Please check the {} before Friday.", "We talked about the {} in the meeting."]
)
def test_the_upper_layer_wins_in_neutral_sentences(layered, sentence):
    won = [s for s, long in OURS.items() if answers(layered, sentence.format(s)) == {s: long}]
    assert len(won) >= 19


def test_the_lower_layer_answers_what_the_text_plainly_means_and_all_else(layered):
    text = "Patients with relapsing MS had new demyelinating lesions on brain MRI."
    expected = {"MS": "multiple sclerosis", "MRI": "magnetic resonance imaging"}
    assert answers(layered, text) == expected
    assert answers(pickle.loads(pickle.dumps(layered)), text) == expected


def test_the_built_in_dictionary_on_top_wins_and_hides_nothing(table):
    resolver = Resolver(["builtin", table], infer_undefined=True)
    expected = {"GPU": "graphics processing unit", "ZQT": "zone quality team"}
    found = answers(resolver, "The ZQT wants a faster GPU.")
    assert {short: long.lower() for short, long in found.items()} == expected


def test_own_pairs_still_win_after_a_merge(table, tmp_path):
    texts = [f"Lesion {n} was seen on computed tomography (CT) of the chest." for n in range(30)]
    mine(texts, output=tmp_path / "mined.acromine", jobs=1)
    merge_dictionaries([tmp_path / "mined.acromine", table], tmp_path / "both.acromine")
    resolver = Resolver(tmp_path / "both.acromine", infer_undefined=True)
    assert answers(resolver, "Please close the CT before Friday.") == {"CT": "customer ticket"}


def test_several_own_senses_need_context(tmp_path):
    rows = ["short_form,long_form,context", "XQ,xylem quota,tree sap", "XQ,xenon quench,reactor"]
    resolver = Resolver([imported(tmp_path / "x.acromine", rows), "builtin"], infer_undefined=True)
    assert answers(resolver, "XQ.") == {}
    assert answers(resolver, "The reactor had an XQ.") == {"XQ": "xenon quench"}


@pytest.mark.parametrize(("column", "rare", "usual"), [("count", 2, 90), ("share", "0%", "95%")])
def test_a_tables_figures_say_which_own_sense_is_usual(tmp_path, column, rare, usual):
    rows = [f"short_form,long_form,{column}", f"XQ,xylem quota,{rare}", f"XQ,xenon quench,{usual}"]
    resolver = Resolver([imported(tmp_path / "x.acromine", rows), "builtin"], infer_undefined=True)
    assert answers(resolver, "Check the XQ.") == {"XQ": "xenon quench"}


def test_one_meaning_has_one_concept_however_it_is_resolved():
    resolver = Resolver(infer_undefined=True, glossary={"GRD": "gastroesophageal reflux disease"})
    mentions = [
        *resolver("Gastro-oesophageal reflux disease (GORD) is common. GORD burns."),
        *resolver("Heartburn from GERD eased on omeprazole."),
        *resolver("He has GRD."),
    ]
    assert len(mentions) == 4
    assert {each.concept for each in mentions} == {Dictionary.open().lookup("GERD")[0].concept}


def test_a_glossary_sets_its_own_concepts(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text("short_form,long_form,concept\nMI,heart attack,C0027051\nHx,history,\n")
    for glossary in (path, {"MI": {"long_form": "heart attack", "concept": "C0027051"}}):
        resolver = pickle.loads(pickle.dumps(Resolver(None, glossary=glossary)))
        assert [(each.long_form, each.concept) for each in resolver("Two MIs.")] == [
            ("heart attack", "C0027051")
        ]
