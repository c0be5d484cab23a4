"""Scores and features are pinned, so that none changes unnoticed. The texts are model-written.

The pins of version 1 are the first release's own scores. After a change that is meant, run this
file to write the other pins anew.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from spacy_acromine import Dictionary, Resolver
from spacy_acromine.detect.features import Describer
from spacy_acromine.detect.sites import find_sites
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.lang.language import get_language
from spacy_acromine.resolve.definitions import make_queries
from spacy_acromine.resolve.known import known_forms

FOLDER = Path(__file__).parent
SCORES, TOTALS = FOLDER / "scored.jsonl", FOLDER / "feature-totals.json"
CASES = [json.loads(line) for line in SCORES.read_bytes().splitlines()]
WEIGHTS = {
    "version-1": FOLDER / "saved" / "version-1.json.gz",
    "version-2": FOLDER / "saved" / "version-2.json.gz",
    "built-in": None,
}
# Small, and fixed, so that a change in mining does not move the pins.
DICTIONARY = FOLDER / "saved" / "evidence.acromine"


def definitions(name):
    resolver = Resolver(None, weights=WEIGHTS[name], min_score=0.02)
    return [
        [[each.short_form, each.long_form, each.score] for each in found if each.is_definition]
        for found in resolver.pipe(case["text"] for case in CASES)
    ]


def feature_totals():
    describer = Describer(get_language(), load_weights(WEIGHTS["version-2"]).lexicon)
    known, totals = known_forms(store_of(Dictionary.open(DICTIONARY))), Counter()
    for number, case in enumerate(CASES):
        for query in make_queries(find_sites(case["text"]), known):
            for option in describer.options(query):
                # Each text counts differently, so that two flags do not come to one total.
                totals.update({name: (1 + number / 97) * x for name, x in option.features.items()})
    return {name: round(total, 4) for name, total in totals.items()}


@pytest.mark.parametrize("name", WEIGHTS)
def test_weights_give_the_scores_that_they_gave_when_saved(name):
    for case, found in zip(CASES, definitions(name), strict=True):
        if name in case:
            assert found == [[*pair, pytest.approx(x, abs=0.0015)] for *pair, x in case[name]]


def test_each_feature_keeps_its_meaning():
    pinned, totals = json.loads(TOTALS.read_bytes()), feature_totals()
    assert {name: totals[name] for name in pinned} == pytest.approx(pinned, abs=0.001)


if __name__ == "__main__":
    for name in ("version-2", "built-in"):
        for case, found in zip(CASES, definitions(name), strict=True):
            case[name] = found
    SCORES.write_text("".join(json.dumps(case) + "\n" for case in CASES))
    TOTALS.write_text(json.dumps(feature_totals(), indent=0) + "\n")
