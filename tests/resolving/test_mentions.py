"""Which other occurrences of a defined short form are mentions, and of which definition."""

import dataclasses
import re

import pytest

from spacy_acromine import Resolver


@pytest.fixture(scope="module")
def resolver():
    return Resolver(None)


def assert_marked(resolver, marked):
    """The mentions other than definitions are exactly what stands between « and »."""
    text = shown = re.sub("[«»]", "", marked)
    mentions = resolver(text)
    assert any(each.is_definition for each in mentions)
    for each in reversed(mentions):
        if not each.is_definition:
            shown = f"{shown[: each.start_char]}«{each.short_form}»{shown[each.end_char :]}"
    assert shown == marked


@pytest.mark.parametrize(
    "marked",
    [
        "«HR» rose. We took the heart rate (HR), and «HR» fell.",
        "An adverse event (AE) is rare. Two «AEs» were mild.",
        "Adverse events (AEs) are rare. One «AE» was mild.",
        "Interleukin-6 (IL-6) rose, as did «IL6» and «IL–6».",
        "We gave lipopolysaccharide (LPS). «LPS»-induced fever, anti-«LPS» and «LPS»/saline.",
        "Heart rate (HR) and heart rate variability (HR-V) rose. Then «HR-V» fell.",
    ],
)
def test_variants_and_compounds_are_mentions(resolver, marked):
    assert_marked(resolver, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Heart rate (HR) rose, unlike HRT, THR, HR2 and hr.",
        "Interleukin-6 (IL-6) rose, unlike IL-60 and IL-6.5.",
        "Arsenic (As) is toxic. As we show, «As» builds up.",
        "We took the AMP-activated protein kinase (AMPK) and the ATM kinase (ATM).",
    ],
)
def test_parts_of_words_and_function_words_are_none(resolver, marked):
    assert_marked(resolver, marked)


@pytest.mark.parametrize(
    "other", ["T cells", "vitamin T", "T = 4", "T. cruzi", "T-box", "anti-T", "37 °T", "T's"]
)
def test_a_lone_letter_in_a_name_or_a_formula_is_none(resolver, other):
    assert_marked(resolver, f"Testosterone (T) rose. We saw {other} too, but «T» fell.")


def test_a_mention_takes_the_last_definition_before_it_or_else_the_first(resolver):
    text = "ZQ rose. The zinc quota (ZQ) fell. ZQ rose. The zebra queue (ZQ) fell. ZQ rose."
    assert [each.long_form for each in resolver(text)] == ["zinc quota"] * 3 + ["zebra queue"] * 2


def test_a_mention_repeats_its_definition_at_its_own_place(resolver):
    definition, mention = resolver("Heart rate (HR) rose. HRs fell.")
    assert mention == dataclasses.replace(
        definition, short_form="HRs", start_char=22, end_char=25, is_definition=False
    )


def test_a_mention_cannot_be_changed(resolver):
    with pytest.raises(dataclasses.FrozenInstanceError):
        resolver("Heart rate (HR) rose.")[0].score = 1


def test_what_has_no_mention_is_unresolved(resolver):
    text = "Heart rate (HR) and BMI rose in stage II, but HR fell."
    assert [text[start:end] for start, end in resolver.unresolved(text)] == ["BMI"]
