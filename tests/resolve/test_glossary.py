import pickle

import pytest
import spacy

from spacy_acromine import AcromineError, Resolver

RA = ["right atrium", "rheumatoid arthritis", "room air"]


def readings(resolver, text):
    return [(each.short_form, each.canonical, each.source) for each in resolver(text)]


def found(text, glossary, **settings):
    return [each.short_form for each in Resolver(None, glossary=glossary, **settings)(text)]


def test_a_large_glossary_finds_plurals_and_compounds():
    glossary = {f"Q{number}X": f"quantity {number}" for number in range(200)}
    found = Resolver(None, glossary=glossary)("Two Q7Xs bind anti-Q12X, unlike Q7XY.")
    assert [(each.short_form, each.long_form) for each in found] == [
        ("Q7Xs", "quantity 7"),
        ("Q12X", "quantity 12"),
    ]


def test_a_glossary_pair_in_brackets_is_a_definition():
    first, second = Resolver(None, glossary={"ZQX": "paracetamol"})(
        "Paracetamol (ZQX) works; ZQX is old."
    )
    assert (first.is_definition, second.is_definition) == (True, False)
    assert (second.long_form, second.long_start_char, second.canonical) == (
        "Paracetamol",
        0,
        "paracetamol",
    )


def test_a_glossary_table_ranks_a_short_forms_rows_by_count(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text("short_form,long_form,count\nER,extended release,2\nER,emergency room,9\n")
    assert readings(Resolver(None, glossary=path), "The ER.") == [
        ("ER", "emergency room", "glossary")
    ]


@pytest.mark.parametrize(
    "glossary", [{"ER": None}, {"": "nothing"}, ["ER"], {"ER": []}, {"ER": ["a", 1]}]
)
def test_a_malformed_glossary_is_refused(glossary):
    with pytest.raises(AcromineError, match="glossary"):
        Resolver(None, glossary=glossary)


@pytest.mark.parametrize(
    ("text", "long_form"),
    [
        ("The left atrium was normal, and the RA was dilated.", "right atrium"),
        ("Her arthritis flared, and RA drugs were raised.", "rheumatoid arthritis"),
        ("She was weaned to room air. The right lung was clear on RA.", "room air"),
    ],
)
def test_context_chooses_among_senses_with_no_counts(tmp_path, text, long_form):
    path = tmp_path / "glossary.csv"
    path.write_text("short_form,long_form\n" + "".join(f"RA,{each}\n" for each in RA))
    for glossary in (path, {"RA": RA}):
        (mention,) = Resolver(None, glossary=glossary)(text)
        assert (mention.canonical, mention.source) == (long_form, "glossary")
        assert 1 / 3 < mention.score <= 1


def test_with_nothing_to_go_by_several_senses_give_no_answer():
    resolver = Resolver(None, glossary={"XQ": ["xylem quota", "xenon quench"]})
    assert resolver("XQ.") == []
    assert resolver.unresolved("XQ.") == [(0, 2)]


def test_rows_that_differ_only_in_case_or_hyphens_are_one_sense():
    (mention,) = Resolver(None, glossary={"WT": ["wild-type", "Wild type"]})("WT mice.")
    assert (mention.long_form, mention.score) == ("wild-type", 1)


def test_a_fixed_use_rules_senses_out():
    glossary = {"CI": ["cardiac index", "confidence interval"], "IL": "interleukin"}
    text = "The cardiac output fell (95% CI 1-2) in Chicago, IL."
    assert readings(Resolver(None, glossary=glossary), text) == [
        ("CI", "confidence interval", "glossary")
    ]


@pytest.mark.parametrize(
    ("short_form", "text", "expected"),
    [
        ("b.i.d.", "Take it b.i.d. or b.i.d, not q.b.i.d.", ["b.i.d.", "b.i.d"]),
        ("bid", "Take it b.i.d.", ["b.i.d."]),
        ("U.S.", "The U.S. and US, not the U.S.A.", ["U.S.", "US"]),
        ("US", "US, not the U.S.", ["US"]),
        ("z. B.", "Obst, z.B. Birnen oder z. B. Feigen.", ["z.B.", "z. B."]),
        ("s/p", "He is s/p repair, at 3 ms/px.", ["s/p"]),
    ],
)
def test_dotted_and_slashed_forms(short_form, text, expected):
    assert found(text, {short_form: "something"}) == expected


CLINICAL = {
    "Hx": "history",
    "prn": "as needed",
    "COPD": "chronic obstructive pulmonary disease",
    "b.i.d.": "twice a day",
    "ALL": "acute lymphoblastic leukaemia",
    "AIDS": "acquired immunodeficiency syndrome",
    "IE": "infective endocarditis",
    "T": "temperature",
}


def test_ignore_case_takes_other_cases_but_no_ordinary_word():
    text = "All had hx of copd, i.e. HX, and all aids PRN or BID for ALL at time t."
    assert found(text, CLINICAL) == ["ALL"]
    assert found(text, CLINICAL, ignore_case=True) == ["hx", "copd", "HX", "PRN", "BID", "ALL"]


@pytest.mark.parametrize(
    ("short_form", "text"),
    [
        ("MM", "It was 5 mm wide."),
        ("HR", "Wait 2 hr, or give 1 mg/hr."),
        ("TUNA", "They ate tuna."),
        ("ASIA", "It spread in Asia."),
        ("LP", "We gave LPS."),
        ("https://example.org", "See https://example.com."),
    ],
)
def test_ignore_case_takes_no_unit_rare_word_name_or_longer_form(short_form, text):
    assert found(text, {short_form: "something"}, ignore_case=True) == []


def test_ignore_case_prefers_the_listed_case_and_the_texts_own_definition():
    glossary = {"Ca": "calcium", "CA": "cancer", "COPD": "lung disease"}
    resolver = pickle.loads(pickle.dumps(Resolver(None, glossary=glossary, ignore_case=True)))
    text = "İ saw Ca and CA in the cost of paper disposal (COPD), or copd."
    assert [each.long_form for each in resolver(text)] == [
        "calcium",
        "cancer",
        *["cost of paper disposal"] * 2,
    ]


def test_an_empty_glossary_gets_a_warning(tmp_path, caplog):
    path = tmp_path / "glossary.csv"
    path.write_text("short_form,long_form\n")
    Resolver(None, glossary=path)
    Resolver(None, glossary={})
    assert caplog.text.count("holds no pairs") == 2


def test_no_glossary_gets_no_warning_even_when_saved(caplog):
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", config={"dictionary": None})
    nlp.from_bytes(nlp.to_bytes())
    pickle.loads(pickle.dumps(nlp))("A text.")
    pickle.loads(pickle.dumps(Resolver(None)))
    assert not caplog.text


def test_a_title_opens_a_name_and_a_street_closes_one():
    mentions = Resolver(None, glossary={"St.": ["Street", "Saint"]})(
        "St. Ann lives in Baker St. now."
    )
    assert [each.long_form for each in mentions] == ["Saint", "Street"]
