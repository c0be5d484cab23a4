import pytest

from spacy_acromine import Resolver
from spacy_acromine.evaluation.gold import GoldDocument
from spacy_acromine.evaluation.scores import evaluate, score_sets


def test_scores_are_micro_averaged_over_each_documents_set():
    scores = score_sets([("aab", "a"), ("c", "cdef"), ("d", "")])
    assert scores == (2, 4, 5)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((0.5, 0.4, 4 / 9))


@pytest.mark.parametrize("sets", [[], [("", "a")], [("a", "")], [("a", "b")]])
def test_nothing_right_scores_zero(sets):
    scores = score_sets(sets)
    assert (scores.precision, scores.recall, scores.f1) == (0, 0, 0)


def test_only_definitions_count_and_mistakes_are_listed():
    # Model-written.
    gold = [
        GoldDocument("a", "Heart  Rate (HR) rose. HR fell.", frozenset({("HR", "heart rate")})),
        GoldDocument("b", "The body mass index (BMI).", frozenset({("BMI", "mass index")})),
        GoldDocument("c", "A CT was done.", frozenset()),
    ]
    scores, mistakes = evaluate(Resolver(None, glossary={"CT": "computed tomography"}), gold)
    assert scores == (1, 2, 2)
    assert mistakes == [
        ("b", "missed", "BMI", "mass index"),
        ("b", "spurious", "BMI", "body mass index"),
    ]
