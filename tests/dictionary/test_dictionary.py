from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_acromine import mine

# Model-written.
TEXTS = [
    *["We typed single nucleotide polymorphisms (SNPs)."] * 3,
    "We typed a single-nucleotide polymorphism (SNP).",
    *["Serum interleukin 6 (IL-6) rose."] * 2,
    "He had acquired immune deficiency syndrome (AIDS).",
    "It needs activation induced deaminase (AID).",
    *["The heart rate (HR) rose."] * 3,
    "The hazard ratio (HR) fell.",
    "The heart rate (HRT) fell.",
]


@pytest.fixture(scope="module", params=["default", "pm+sh"])
def dictionary(request):
    return mine(TEXTS, method=request.param, jobs=1)


def long_forms(senses):
    return [(sense.long_form, sense.count) for sense in senses]


@pytest.mark.parametrize("short_form", ["SNP", "SNPs", "SNP's", "snp", "snps", " S.N.P. "])
def test_singular_and_plural_find_each_other(dictionary, short_form):
    (sense,) = dictionary.lookup(short_form)
    assert (sense.short_form, sense.long_form) == ("SNPs", "single nucleotide polymorphisms")
    assert sense.count == sum(variant.count for variant in sense.variants) == 4


@pytest.mark.parametrize("short_form", ["IL-6", "IL6", "il 6", "Il‐6", "ＩＬ６"])
def test_case_and_hyphens_do_not_matter(dictionary, short_form):
    assert long_forms(dictionary.lookup(short_form)) == [("interleukin 6", 2)]


def test_a_capital_s_is_no_plural(dictionary):
    for short_form in ("AIDS", "AID", "aids", "aid"):
        assert [each.short_form for each in dictionary.lookup(short_form)] == [short_form.upper()]
    assert "HRS" not in dictionary
    assert "hrs" not in dictionary


def test_senses_come_commonest_first(dictionary):
    assert long_forms(dictionary.lookup("HR")) == [("heart rate", 3), ("hazard ratio", 1)]


@pytest.mark.parametrize("long_form", ["heart rate", "Heart Rates", "heart-rate"])
def test_a_long_form_finds_its_short_forms(dictionary, long_form):
    assert dictionary.short_forms(long_form) == ["HR", "HRT"]


@pytest.mark.parametrize("text", ["", "()", "rate", "' OR 1=1 --", "\0", "\ud800", "s"])
def test_what_is_unknown_gives_nothing(dictionary, text):
    assert dictionary.lookup(text) == dictionary.short_forms(text) == []
    assert text not in dictionary


def test_a_dictionary_is_a_container_of_senses(dictionary):
    senses = list(dictionary)
    assert len(dictionary) == len(senses) == 7
    assert all(sense in dictionary and sense.short_form in dictionary for sense in senses)
    assert None not in dictionary


def test_threads_share_a_dictionary(dictionary):
    short_forms = ["HR", "SNP", "none"] * 20
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(dictionary.lookup, short_forms))
    assert found == list(map(dictionary.lookup, short_forms))
