from math import exp, log, log2, sqrt

import pytest

from spacy_acromine import AcromineError, rank_terms

BIGRAMS = ["bone marrow"] * 6 + ["bone density"] * 2 + ["rat marrow"] * 4
NESTED = (
    ["bone marrow"] * 6
    + ["bone marrow cell"] * 4
    + ["rat bone marrow"] * 2
    + ["bone marrow cell culture"] * 3
    + ["bone marrow biopsy"]
)


def scores(texts, measure, **options):
    return {t.term: t.score for t in rank_terms(texts, measure=measure, jobs=1, **options)}


def test_frequency_counts_whole_phrases_only():
    assert scores(NESTED, "frequency")["bone marrow"] == 6


def test_p_mod_of_two_words():
    assert exp(scores(BIGRAMS, "pmod")["bone marrow"]) == pytest.approx(6 / 10 * 6 / 8 * 6 / 12)


def test_p_mod_counts_phrases_under_the_cut_off():
    assert scores(BIGRAMS, "pmod", min_frequency=5) == {"bone marrow": pytest.approx(log(0.225))}


def test_p_mod_of_three_words():
    texts = ["bone marrow cell"] * 4 + ["bone marrow biopsy"] * 2 + ["rat liver cell"] * 3 + BIGRAMS
    mod_1, mod_2, mod_3 = 4 / 4 * 4 / 4 * 4 / 6, 4 / 7 * 4 / 6 * 4 / 6, 4 / 9
    assert exp(scores(texts, "pmod")["bone marrow cell"]) == pytest.approx(mod_1 * mod_2 * mod_3)


def test_c_value_discounts_the_longer_candidates():
    assert scores(NESTED, "cvalue") == pytest.approx(
        {
            "bone marrow": 16 - (7 + 2 + 3) / 3,
            "bone marrow cell": log2(3) * (7 - 3),
            "rat bone marrow": log2(3) * 2,
            "bone marrow cell culture": 2 * 3,
        }
    )


def test_t_test():
    assert scores(BIGRAMS, "ttest")["bone marrow"] == pytest.approx((6 - 8 * 10 / 24) / sqrt(6))


@pytest.mark.parametrize("measure", ["default", "pmod", "cvalue", "ttest", "frequency"])
def test_a_score_does_not_depend_on_the_lengths_asked_for(measure):
    alone = scores(NESTED, measure, lengths=2)
    assert alone == {"bone marrow": scores(NESTED, measure)["bone marrow"]}


def test_an_unknown_measure_is_refused():
    with pytest.raises(AcromineError, match="Use one of: default, pmod"):
        rank_terms([], measure="tfidf")
