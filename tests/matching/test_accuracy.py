"""Scores are pinned, so that no feature or gain changes unnoticed. The texts are model-written."""

import json
from pathlib import Path

import pytest

from spacy_acromine import Resolver

FOLDER = Path(__file__).parent
CASES = [json.loads(line) for line in (FOLDER / "scored.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("name", ["version-1"])
def test_saved_weights_give_the_scores_that_they_gave_when_saved(name):
    resolver = Resolver(None, weights=FOLDER / "saved" / f"{name}.json.gz", min_score=0.02)
    for case in CASES:
        found = [each for each in resolver(case["text"]) if each.is_definition]
        assert [(each.short_form, each.long_form, each.score) for each in found] == [
            (short_form, long_form, pytest.approx(score, abs=0.0015))
            for short_form, long_form, score in case[name]
        ]
