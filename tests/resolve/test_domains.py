"""A text's field, its shorthand, and the words that stay words. The texts are model-written."""

import pickle
from functools import cache
from itertools import product

import pytest

from spacy_acromine import AcromineError, Dictionary, Resolver


@cache
def resolver(domain="auto"):
    return Resolver(infer_undefined=True, domain=domain)


def answers(text, domain="auto"):
    return {each.short_form: each.canonical.lower() for each in resolver(domain)(text)}


@pytest.mark.parametrize(
    ("domain", "short_form", "long_form"),
    [
        ("clinical", "ROS", "review of systems"),
        ("clinical", "ros", "review of systems"),
        ("biomedical", "ROS", "reactive oxygen species"),
        ("clinical", "RCA", "right coronary artery"),
        ("computing", "RCA", "root cause analysis"),
        ("business", "AML", "anti-money laundering"),
    ],
)
def test_a_domains_usual_sense_comes_first(domain, short_form, long_form):
    assert resolver(domain).senses(short_form)[0][0].long_form.lower() == long_form


def test_the_other_short_forms_show_the_field():
    assert answers("HPI, PMH and ROS: NAD.")["ROS"] == "review of systems"
    assert answers("NADPH, SOD and ROS in HeLa.")["ROS"] == "reactive oxygen species"


def test_an_unknown_domain_is_refused_and_a_known_one_is_pickled():
    with pytest.raises(AcromineError, match="clinical"):
        Resolver(domain="medical")
    assert pickle.loads(pickle.dumps(resolver("clinical"))).senses("ROS") == (
        resolver("clinical").senses("ROS")
    )


@pytest.mark.parametrize("write", [str, str.lower, str.upper])
def test_shorthand_resolves_in_any_case(write):
    found = answers(write("64 yo with h/o HTN and COPD, c/o SOB. NKDA. Start amoxicillin b.d."))
    expected = {"h/o": "history of", "HTN": "hypertension", "SOB": "shortness of breath"}
    expected["NKDA"] = "no known drug allergies"
    assert {short: found.get(write(short)) for short in expected} == expected


def test_full_stops_make_no_other_short_form_in_a_note():
    assert answers("Pt with UTI. Plan: trimethoprim 200 mg b.d. for 3/7.")["b.d."] == "twice a day"


@pytest.mark.parametrize("write", [str, str.upper])
def test_words_stay_words_in_a_note(write):
    text = "Hx: she sat on the ice all day, and it was hard to flex her arm or add a pad for me."
    assert list(answers(write(text), "clinical")) == [write("Hx")]


def test_a_word_is_no_shorthand_of_capitals_even_beside_its_context_words():
    assert "ice" not in answers("Pt worried, expects ice to help. Hx of sprain.", "clinical")


def test_a_word_is_shorthand_beside_its_context_words():
    assert "saturation" in answers("Pt stable, O2 sat 95% on RA.", "clinical")["sat"]


def test_chat_takes_everyones_short_forms_in_lower_case():
    assert answers("pls lmk asap, thx")["asap"] == "as soon as possible"
    assert "asap" not in answers("The committee reported that the MRI was wanted asap.")


def test_names_and_titles_are_no_shorthand():
    assert answers("Ms. Roe came with Sam and Eva at 5 a.m., e.g. by car.", "clinical") == {}


def test_a_numeral_is_shorthand_only_in_a_note():
    assert "intravenous" in answers("Pt NPO, on IV fluids and abx.")["IV"]
    assert "IV" not in answers("Pt has stage IV disease, on abx.")
    assert "IV" not in answers("Henry IV ruled France.")


def test_one_sense_holds_where_no_sentence_shows_another():
    text = "RA with swollen joints, on methotrexate.\nHer RA began in May.\nRA is worse at night."
    assert [each.canonical for each in resolver("clinical")(text)] == ["rheumatoid arthritis"] * 3


def test_a_plain_later_mention_is_answered_though_the_first_is_unsure():
    text = "67 yo with h/o COPD and RA, SOB for 2 days. Sats 91% on RA."
    last = resolver()(text)[-1]
    assert (last.start_char, last.long_form) == (text.rindex("RA"), "room air")


def test_a_notes_shorthand_in_capitals_is_not_read_in_a_paper():
    assert "DDX" not in answers(
        "Ribosomal proteins and several DDX genes were upregulated in cells."
    )


def test_an_obscure_listed_sense_needs_support():
    keys = map("".join, product("BGKW", "DFHJLM", "CNPRTV", ["", "A", "S"]))
    senses = [Dictionary.open().lookup(key) for key in keys]
    obscure = [own[0] for own in senses if own and all(each.origin == "nasa" for each in own)]
    assert len(obscure) > 5
    for sense in obscure:
        assert answers(f"They painted the {sense.short_form} green last summer.") == {}
    shown = [answers(f"{each.long_form} works. So {each.short_form} is on.") for each in obscure]
    assert sum(map(bool, shown)) > len(obscure) / 2
