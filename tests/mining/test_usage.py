import random

import pytest

from spacy_acromine import Dictionary, mine
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.merging import merge_dictionaries

TUMOURS = [
    "breast",
    "tumours",
    "tamoxifen",
    "carcinoma",
    "hormone",
    "mastectomy",
    "aromatase",
    "metastatic",
]
CELLS = [
    "chaperones",
    "unfolded",
    "membrane",
    "vesicles",
    "secretory",
    "folding",
    "lumen",
    "organelle",
]
FOOTBALL = ["football", "league", "season", "goals", "championship", "coach", "stadium", "striker"]


def texts(phrase, topic, number):
    chance = random.Random(phrase)
    return [f"{' '.join(chance.sample(topic, 6))}: the {phrase}, {n}." for n in range(number)]


CORPUS = [
    *texts("estrogen receptor (ER)", TUMOURS, 12),
    *texts("endoplasmic reticulum (ER)", CELLS, 4),
    *texts("ER", TUMOURS, 10),
    *texts("ERs", CELLS, 30),
    *texts("ER", FOOTBALL, 20),
    *texts("Er", FOOTBALL, 3),
    *texts("Endoplasmic-Reticulum with chaperones", CELLS, 7),
    *texts("FIFA", FOOTBALL, 25),
]


@pytest.fixture(scope="module")
def dictionary():
    return mine(CORPUS, jobs=1)


def test_undefined_uses_are_counted_by_document_in_either_number_and_one_case(dictionary):
    assert store_of(dictionary).uses("ER") == (16, 60)
    assert store_of(mine([f"{text} ER, ER." for text in CORPUS[:26]], jobs=1)).uses("ER") == (
        16,
        10,
    )


def test_undefined_uses_are_shared_out_among_the_senses_and_none(dictionary):
    meant = store_of(dictionary).usage("er").meant["ER"]
    # The definitions are 12 to 4, but the 60 uses are 10 to 30, and 20 mean neither.
    assert meant["endoplasmic reticulum"] > 1.5 * meant["estrogen receptor"] > 10
    assert 35 < sum(meant.values()) < 55


def test_texts_that_only_spell_a_long_form_out_add_to_its_profile(dictionary):
    store = store_of(dictionary)
    assert store.usage("er").spelled == {"endoplasmic reticulum": 7}
    assert ["chaperones" in profile for profile in store.profiles("er")] == [False, True]


def test_a_short_form_that_is_never_defined_is_common_knowledge_and_has_no_sense(dictionary):
    store = store_of(dictionary)
    assert [store.uses(form).is_common_knowledge for form in ("FIFA", "ER", "ZQX")] == [1, 0, 0]
    assert "FIFA" not in dictionary
    assert dictionary.info()["short_forms"] == 1


def test_a_long_text_gives_a_sense_the_words_of_its_own_passage():
    text = "football league " * 400 + "tamoxifen estrogen receptor (ER) " + "hormone " * 9
    (profile,) = store_of(mine([text.replace("football", "stadium", 200)], jobs=1)).profiles("er")
    assert "tamoxifen" in profile
    assert "stadium" not in profile


def test_merging_adds_usage_up(dictionary, tmp_path):
    dictionary.save(tmp_path / "a")
    merge_dictionaries([str(tmp_path / "a")] * 2, tmp_path / "b")
    once, twice = store_of(dictionary), store_of(Dictionary.open(tmp_path / "b"))
    assert (twice.uses("ER"), twice.uses("FIFA")) == ((32, 120), (0, 50))
    assert twice.usage("er").spelled == {"endoplasmic reticulum": 14}
    assert twice.usage("er").meant["ER"] == pytest.approx(
        {long_form: 2 * count for long_form, count in once.usage("er").meant["ER"].items()}
    )
