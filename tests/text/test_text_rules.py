import pytest

from spacy_acromine.text.brackets import blank_brackets, find_brackets, is_balanced
from spacy_acromine.text.passages import find_phrase, flatten, passage_number, passage_span
from spacy_acromine.text.sentences import opens_sentence, sentence_start
from spacy_acromine.text.short_forms import (
    looks_abbreviated,
    may_be_short_form,
    short_key,
    singular,
)


def test_brackets_pair_up_in_the_order_in_which_they_close():
    assert find_brackets(") (a [b] (c)) ( {d}", 100) == [(5, 7), (9, 11), (2, 12), (16, 18)]
    assert find_brackets("(abc) (a)", 2) == [(6, 8)]


def test_blanking_keeps_offsets():
    assert blank_brackets("a (b, [c]), d") == "a (______), d"


def test_balance():
    assert [is_balanced(text) for text in ("(a)[b]", ")a(", "(a")] == [True, False, False]


@pytest.mark.parametrize(
    "marked",
    [
        "It fell sharply. |The rate",
        "Did it? |The rate",
        "We gave vitamin D. |The rate",
        "|We grew S. aureus cells",
        "|Drug vs. Placebo rate",
        "|The U.S. Army rate",
        "Methods\n|The rate",
        "好。|The rate",
    ],
)
def test_a_sentence_starts_at_the_bar(marked):
    text = marked.replace("|", "")
    assert sentence_start(text, len(text), 100) == marked.index("|")


def test_a_sentence_that_is_cut_short_starts_between_words():
    assert sentence_start("alphabet soup", 13, 8) == 8


@pytest.mark.parametrize(
    ("marked", "opens"),
    [("|As", True), ("It fell. “|As", True), ("RESULTS: |As", True), ("Low |As", False)],
)
def test_opening_a_sentence(marked, opens):
    assert opens_sentence(marked.replace("|", ""), marked.index("|")) is opens


def test_a_long_text_has_overlapping_passages():
    text = "word " * 2000
    start, end = passage_span(text, passage_number(text, 5500))
    assert start < 4500 < 6500 < end < start + 3100
    assert passage_span("short", passage_number("short", 3)) == (0, 5)


def test_a_phrase_is_found_as_whole_words_in_either_number():
    assert find_phrase(flatten("Overheart rate; Heart-Rates"), "heart rate") == (16, 27)


@pytest.mark.parametrize("form", ["HR", "mAb", "IL-6", "i.v.", "Cx43", "5-HT", "T", "hs CRP"])
def test_what_may_be_a_short_form(form):
    assert may_be_short_form(form)


@pytest.mark.parametrize(
    "form", ["n = 12", "5 mg", "III", "mg/dL", "Smith 2009", "Table 2", "A and B", "Invitrogen"]
)
def test_what_may_not(form):
    assert not may_be_short_form(form)


def test_shape_sets_a_short_form_apart_from_a_word():
    forms = ["MRI", "mAb", "Cx43", "Ras", "p53", "wt"]
    assert [form for form in forms if looks_abbreviated(form)] == forms[:3]


def test_only_a_plural_loses_its_s():
    forms = ["SNPs", "Tregs", "MD's", "AIDS", "Ras", "Cs"]
    assert [singular(form) for form in forms] == ["SNP", "Treg", "MD", "AIDS", "Ras", "Cs"]


def test_variants_of_a_short_form_share_a_key():
    assert len({short_key(form) for form in ("TNF-alpha", "TNFα", "tnf-α", "TNF-αs")}) == 1
