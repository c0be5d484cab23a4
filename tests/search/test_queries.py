"""A query's alternatives, and its syntax on real engines. The queries are model-written."""

import json
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spacy_acromine import AcromineError, Alternative, Resolver, expand_query
from spacy_acromine.lang.words import squash

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("queries.jsonl").read_text(encoding="utf-8").splitlines()
]
AWKWARD = {"QX": 'a "quoted": (long) form\\ OR x*', "Q:Y": "NOT near^2 [this]", "QZ": "-- ? --"}
PIECES = [
    *[
        "copd",
        "MS",
        "rcts",
        "il-6",
        "heart rate variability",
        "tumour necrosis factor",
        "QX",
        "Q:Y",
    ],
    *[
        "QZ",
        "not near 2 this",
        "AND",
        "OR",
        "NOT",
        "NEAR",
        "TO",
        "title:",
        "&&",
        "||",
        "\\u00",
        "'s",
    ],
    *"\"'()[]{}:^*?~+-!/\\<>=,._",
    *[" "] * 12,
    *["\n", "\t", "\0", "\ud800", "\u3000", "\u0301", "İ", "α", "漢字", "😀", "7"],
]


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.fixture(scope="module")
def awkward():
    return Resolver(glossary=AWKWARD)


def offered(resolver, query):
    return [(query[e.start_char : e.end_char], e.text) for e in resolver.alternatives(query)]


def search(documents, match):
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("CREATE VIRTUAL TABLE docs USING fts5(text)")
        index.executemany("INSERT INTO docs VALUES (?)", [(each,) for each in documents])
        return [text for (text,) in index.execute("SELECT text FROM docs(?)", [match])]


def random_queries():
    chance = random.Random(23)
    return ["".join(chance.choices(PIECES, k=chance.randrange(14))) for _ in range(400)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["query"])
def test_case(resolver, case):
    found = [(stretch, squash(text)) for stretch, text in offered(resolver, case["query"])]
    for stretch, text in case["offers"]:
        assert (stretch, squash(text)) in found
    for stretch, text in case["never"]:
        assert (stretch, squash(text)) not in found


@pytest.mark.parametrize(
    "query",
    [
        "pet food recall",
        "map of europe",
        "all about cats",
        "HEARING AIDS FOR THE ELDERLY",
        "Hearing Aids",
        "cats AND dogs OR mice",
        "paris hotels",
        "taco recipes",
        "to-do list",
        "10 ml saline",
        "patient outcomes",
        "",
    ],
)
def test_words_names_operators_and_units_stay_what_they_are(resolver, query):
    assert expand_query(query, resolver) == query


@pytest.mark.parametrize(
    ("query", "stretch", "text"),
    [
        ("pet scan", "pet", "positron emission tomography"),
        ("WHO guidelines", "WHO", "World Health Organization"),
        ("rcts of statins", "rcts", "randomised controlled trials"),
        ("ards ventilation", "ards", "acute respiratory distress syndrome"),
        ("il 6 in sepsis", "il 6", "interleukin-6"),
        ("r&d tax credit", "r&d", "research and development"),
        ("aspirin after mi", "mi", "myocardial infarction"),
        ("nih grants", "nih", "National Institutes of Health"),
        ("k8s pods", "k8s", "Kubernetes"),
        ("ct/mri fusion", "mri", "magnetic resonance imaging"),
        ("copd's cost", "copd", "chronic obstructive pulmonary disease"),
        ("heart rate variability", "heart rate variability", "HRV"),
        ("convolutional neural networks", "convolutional neural networks", "CNNs"),
    ],
)
def test_forms_are_read_as_people_type_them(resolver, query, stretch, text):
    assert (stretch, text) in offered(resolver, query)


def test_a_part_of_a_long_form_does_not_stand_for_it(resolver):
    assert {text for _, text in offered(resolver, "non small cell lung cancer")} == {"NSCLC"}
    assert "USDA" not in {text for _, text in offered(resolver, "united states")}


def test_without_context_a_few_senses_are_offered_best_first(resolver):
    alternatives = resolver.alternatives("er")
    scores = [each.score for each in alternatives]
    assert {"endoplasmic reticulum", "emergency room"} <= {each.text for each in alternatives}
    assert scores == sorted(scores, reverse=True)
    assert scores[0] < 0.8


def test_the_domain_chooses_the_sense():
    firsts = [Resolver(domain=each).alternatives("hr")[0].text for each in ("clinical", "business")]
    assert firsts == ["heart rate", "human resources"]


def test_an_upper_layer_and_the_glossary_win_in_both_directions(layer):
    ours = layer(("ER", "engineering request"), ("HTX", "haemorrhage tracking exercise"))
    pairs = {"ER": "engineering request", "HTX": "haemorrhage tracking exercise"}
    for resolver in (Resolver([ours, "builtin"]), Resolver(glossary=pairs)):
        assert offered(resolver, "open ers") == [
            ("ers", "engineering request"),
            ("ers", "engineering requests"),
        ]
        assert offered(resolver, "Engineering Request") == [("Engineering Request", "ER")]
        assert ("hemorrhage tracking exercise", "HTX") in offered(
            resolver, "hemorrhage tracking exercise"
        )
        assert offered(resolver, "endoplasmic reticulum") == []


def test_another_language_keeps_its_own_words():
    pairs = {"ONU": "Organización de las Naciones Unidas", "SAL": "sociedad anónima laboral"}
    resolver = Resolver(None, lang="es", glossary=pairs)
    assert offered(resolver, "onu y sal marina") == [("onu", pairs["ONU"])]
    assert offered(resolver, "Sociedad Anónima Laboral")[0][1] == "SAL"


def test_each_syntax_adds_to_what_was_typed():
    resolver = Resolver(None, glossary={"CKD": "chronic kidney disease"})
    assert resolver.alternatives("early ckd") == [Alternative(6, 9, "chronic kidney disease", 1.0)]
    assert [expand_query("early ckd", resolver, each) for each in ("plain", "lucene", "fts5")] == [
        "early ckd (chronic kidney disease)",
        '"early" ("ckd" OR "chronic kidney disease"^1.00)',
        '"early" AND ("ckd" OR "chronic kidney disease")',
    ]
    assert expand_query("chronic kidney disease (CKD)", resolver) == "chronic kidney disease (CKD)"


def test_fts5_finds_either_form_and_still_needs_the_other_words():
    found = ["Steroids in COPD", "Steroids in chronic obstructive pulmonary disease"]
    documents = [*found, "Steroids in asthma", "Oxygen in COPD"]
    for query in ("copd steroids", "steroids, chronic obstructive pulmonary disease?"):
        assert search(documents, expand_query(query, syntax="fts5")) == found


def test_an_engine_is_not_sent_after_a_very_common_word(resolver):
    query = "world health organization"
    assert expand_query(query, resolver) == f"{query} (WHO)"
    assert search(["those who wait"], expand_query(query, resolver, "fts5")) == []
    assert search(["no effect"], expand_query("nitric oxide", resolver, "fts5")) == []


def test_any_query_is_valid_in_fts5_and_finds_its_own_text(awkward):
    for query in random_queries():
        document = re.sub("[\0\ud800]", " ", query)
        found = search([document], expand_query(query, awkward, "fts5"))
        assert found == [document] or not any(map(str.isalnum, query)), query
        assert expand_query(query, awkward).startswith(query)


@pytest.mark.slow
def test_any_query_is_valid_in_lucene_and_stays_text(awkward, lucene):
    queries = [
        expand_query(each, awkward, "lucene") for each in ["title:x* -y~", *random_queries()]
    ]
    first, *others = lucene(queries)
    assert first == "+title:x +y"
    assert len(others) == len(queries) - 1
    # No clause is negated, and none is a wildcard, a range or a fuzzy term.
    assert [each for each in others if re.search(r"(^|[ (])-|[*?~\[{/]", each)] == []


def test_the_command_prints_the_query_or_json(run, layer):
    ours = layer(("CKD", "completely knocked down"))
    assert (
        run("query", "ckd kits", "-d", ours, "-d", "builtin")
        == "ckd kits (completely knocked down)\n"
    )
    printed = json.loads(run("query", "ckd", "--domain", "clinical", "--syntax", "fts5", "--json"))
    assert printed["expanded"] == '("ckd" OR "chronic kidney disease")'
    assert printed["alternatives"][0].keys() == {"start_char", "end_char", "text", "score"}
    assert "plain, lucene, fts5" in run("query", "ckd", "--syntax", "sql", status=1)


def test_a_query_must_be_a_string(resolver):
    with pytest.raises(AcromineError, match="not bytes"):
        resolver.alternatives(b"copd")
