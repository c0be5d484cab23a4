"""The kinds of hard input in definitions.jsonl, which is model-written."""

import json
from pathlib import Path

import pytest

from spacy_acromine import Resolver

LINES = Path(__file__).with_name("definitions.jsonl").read_text(encoding="utf-8").splitlines()
KNOWN_MISSES = {"nested-chemical": "every letter of MTT lies inside a word of its long form"}


def as_parameter(line):
    case = json.loads(line)
    reason = KNOWN_MISSES.get(case["id"])
    marks = [pytest.mark.xfail(reason=reason, strict=True)] if reason else []
    return pytest.param(case, id=case["id"], marks=marks)


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.mark.parametrize("case", [as_parameter(line) for line in LINES])
def test_hard_case(resolver, case):
    mentions = resolver(case["text"])
    pairs = [(each.short_form, each.long_form) for each in mentions if each.is_definition]
    assert [list(pair) for pair in dict.fromkeys(pairs)] == case["pairs"]
    if "mentions" in case:
        assert [[each.short_form, each.long_form] for each in mentions] == case["mentions"]
