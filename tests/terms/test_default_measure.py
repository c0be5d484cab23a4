from math import log

import pytest

from spacy_acromine import rank_terms

# Each in a pair is as rare in everyday text as the other: neither is in the table.
ONE, OTHER = "zorblat kinase", "quimbel kinase"


def ranked(texts, **options):
    return {term.term: term for term in rank_terms(texts, jobs=1, min_documents=1, **options)}


def lead(texts, first, second, **options):
    terms = ranked(texts, **options)
    return terms[first].score - terms[second].score


def test_a_score_by_hand():
    texts = ["zorblat kinase (ZK)"] * 2 + ["zorblat kinase", "zorblat kinase assay", "zorblat gel"]
    words, rate = 13, 2 / 13
    definitions = 10 * 2 * rate / (rate + 1 / 500) * log(1 + 2)
    p_mod = 0.25 * words / (words + 5e6) * log(3 / 3 * 3 / 4 * 3 / 4) / 3
    assert ranked(texts)[ONE].score == pytest.approx(log(4 + definitions) + p_mod, abs=1e-12)


def test_a_long_form_outranks_a_commoner_phrase_but_not_a_far_commoner_one():
    defined = [f"{ONE} (ZK)"] * 3
    assert lead(defined + [OTHER] * 6, ONE, OTHER) > 0
    assert lead(defined + [OTHER] * 600, ONE, OTHER) < 0


def test_definitions_weigh_less_in_a_field_that_seldom_abbreviates():
    texts = [f"{ONE} (ZK)"] * 2 + [OTHER] * 2
    assert 0 < lead([*texts, "the " * 50_000], ONE, OTHER) < lead(texts, ONE, OTHER) / 3


def test_p_mod_weighs_more_in_a_larger_corpus():
    texts = ["zorblat frobase"] * 4 + [OTHER] * 4 + ["snarp kinase"] * 40
    small = lead(texts, "zorblat frobase", OTHER)
    large = lead([*texts, "the " * 200_000], "zorblat frobase", OTHER)
    assert 0 < 100 * small < large


def test_uses_inside_longer_phrases_count():
    assert lead([ONE, OTHER] * 2 + [f"rat {ONE} gene"] * 2, ONE, OTHER) == pytest.approx(
        log(2), 1e-3
    )


def test_a_last_word_that_ends_long_forms_vouches_for_a_phrase():
    texts = ["heart rate (HR)"] * 9 + ["zorblat rate", "zorblat group"] * 5
    assert lead(texts, "zorblat rate", "zorblat group") > 0.1


def test_technical_words_outrank_everyday_ones():
    assert lead(["zorblat group", "good group"] * 2, "zorblat group", "good group") > 0.1


def test_a_first_word_that_may_be_a_verb_counts_against_a_phrase():
    assert lead(["zorblated kinase", ONE] * 2, ONE, "zorblated kinase") == pytest.approx(1)


@pytest.mark.parametrize(
    ("usual", "variant"),
    [
        ("T cell receptor", "T-cell receptors"),
        ("T-cell receptor", "T cell receptor"),
        ("healthcare workers", "health care worker"),
        ("NF-kappa B activation", "NF-κB activation"),
        ("quality of life scale", "quality-of-life scale"),
        ("data-to-text generation", "data to text generation"),
        ("conflict of interest", "conflicts of interest"),
    ],
)
def test_variants_rank_once_with_their_counts_joined(usual, variant):
    terms = ranked([usual, usual, variant], min_frequency=3)
    assert [(t.term, t.length, t.frequency) for t in terms.values()] == [
        (usual, len(usual.split()), 3)
    ]


def test_variants_share_their_short_forms_and_one_length():
    texts = ["T cell receptor"] * 3 + ["T-cell receptor (TCR)"] * 2
    assert ranked(texts, lengths=3)["T cell receptor"].short_forms == ("TCR",)
    assert not ranked(texts, lengths=2)


def test_a_one_word_variant_joins_only_where_lone_words_are_ranked():
    texts = ["healthcare"] * 3 + ["health care"] * 2
    assert {t.term: t.frequency for t in ranked(texts).values()} == {"health care": 2}
    assert {t.term: t.frequency for t in ranked(texts, lengths=[1, 2]).values()} == {
        "healthcare": 5
    }


@pytest.mark.parametrize(
    "term", ["quality of life", "activities of daily living", "area under the curve"]
)
def test_a_set_phrase_may_hold_a_function_word(term):
    assert term in ranked([f"We measured the {term}.", f"The {term} was low."])


def test_words_that_merely_meet_are_no_term():
    texts = ["number of patients"] * 3 + ["the number", "the patients"] * 30
    assert not ranked(texts)


def test_a_coordination_is_a_term_only_as_a_long_form():
    texts = ["efficacy and safety", "head and neck cancer (HNC)"] * 3
    assert set(ranked(texts, lengths=[3, 4])) == {"head and neck cancer"}


def test_other_languages_link_with_their_own_function_words():
    assert "calidad de vida" in ranked(["La calidad de vida."] * 2, lang="es")


def test_the_papers_measures_keep_their_candidates():
    texts = ["T cell receptor", "T-cell receptor", "quality of life"] * 2
    assert set(ranked(texts, measure="cvalue")) == {"T cell receptor", "T-cell receptor"}


def test_a_lone_word_gains_nothing_from_the_phrases_that_hold_it():
    texts = ["zorblat", "quimbel"] * 2 + ["zorblat kinase"] * 9
    assert lead(texts, "zorblat", "quimbel", lengths=1) == 0


def test_lone_words_rank_by_how_technical_they_are():
    texts = ["The people saw apoptosis.", "Apoptosis in people, with P."] * 2 + ["The people."]
    terms = ranked(texts, lengths=1)
    assert [(t.term, t.length, t.frequency) for t in terms.values()] == [
        ("apoptosis", 1, 4),
        ("people", 1, 5),
    ]
