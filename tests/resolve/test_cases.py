"""Kinds of hard input, through the whole resolver. The cases are model-written."""

import json
from functools import cache
from pathlib import Path

import pytest

from spacy_acromine import Resolver

FILES = ["definitions", "real-text", "traps", "languages", "layouts"]
KNOWN_MISSES = {
    "nested-chemical": "every letter of MTT lies inside a word of its long form",
    "11-4": "`corticotropin` lacks the first letter of ACTH, and the verb before it has it",
}


def cases(name):
    for line in Path(__file__).with_name(f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        reason = KNOWN_MISSES.get(case["id"])
        marks = [pytest.mark.xfail(reason=reason, strict=True)] if reason else []
        yield pytest.param(case, id=f"{name}-{case['id']}", marks=marks)


@cache
def resolver(lang):
    return Resolver(lang=lang)


def collapsed(pairs):
    return [(short_form, " ".join(long_form.split())) for short_form, long_form in pairs]


@pytest.mark.parametrize("case", [case for name in FILES for case in cases(name)])
def test_case(case):
    text = case["text"]
    mentions = resolver(case.get("lang"))(text)
    pairs = [(each.short_form, each.long_form) for each in mentions if each.is_definition]
    assert collapsed(dict.fromkeys(pairs)) == collapsed(case["pairs"])
    if "mentions" in case:
        found = [(each.short_form, each.long_form) for each in mentions]
        assert collapsed(found) == collapsed(case["mentions"])
    for each in mentions:
        assert text[each.start_char : each.end_char] == each.short_form
        assert not set(each.canonical) & set("<>\\$*\n\ufffc")
