"""Labelled undefined short forms, made by hiding a text's definitions."""

import random
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from ..language.words import squash
from ..resolving.choices import Choice, Chooser, feature_row
from ..resolving.mention import Mention
from ..resolving.resolver import Resolver
from ..text.passages import passage_number
from .fitting import Example

_SENTENCE_GAP = re.compile(r"\n|(?<=[a-z)]\.) (?=[A-Z])")
_SAME_WORDING = 0.8
# How often a short form is also put into a text that has nothing to do with it, by its length.
# The shorter it is, the likelier that another field has another meaning for it.
_STRANGERS = {2: 0.3, 3: 0.1}


class Masked(NamedTuple):
    text: str
    short_form: str
    long_form: str


class Answers(NamedTuple):
    right: int
    answered: int
    items: int

    @property
    def precision(self) -> float:
        return self.right / self.answered if self.answered else 0.0

    @property
    def coverage(self) -> float:
        return self.answered / self.items if self.items else 0.0


def mask_definitions(texts: Sequence[str], resolver: Resolver) -> Iterator[Masked]:
    """For each `long (SHORT)` that a text holds once, give the text with `SHORT` in its place."""
    for text, mentions in zip(texts, resolver.pipe(texts), strict=True):
        definitions = [mention for mention in mentions if mention.is_definition]
        for each in definitions:
            written = f"{each.long_form} ({each.short_form})"
            is_alone = sum(other.short_form == each.short_form for other in definitions) == 1
            if is_alone and written in text and len(each.short_form) > 1:
                yield Masked(
                    text.replace(written, each.short_form), each.short_form, each.long_form
                )


def one_sentence(item: Masked) -> Masked:
    """Cut an item down to the last sentence that has its short form."""
    sentences = _SENTENCE_GAP.split(item.text)
    holding = [sentence for sentence in sentences if item.short_form in sentence]
    return item._replace(text=holding[-1]) if holding else item


def is_same_wording(answer: str, truth: str) -> bool:
    return SequenceMatcher(None, squash(answer), squash(truth)).ratio() >= _SAME_WORDING


def first_answer(item: Masked, mentions: Sequence[Mention]) -> str | None:
    return next((each.long_form for each in mentions if each.short_form == item.short_form), None)


def score_answers(items: Sequence[Masked], answers: Sequence[str | None]) -> Answers:
    """Score one answer, or None for an abstention, for each item."""
    given = [(answer, item) for answer, item in zip(answers, items, strict=True) if answer]
    return Answers(
        sum(is_same_wording(answer, item.long_form) for answer, item in given),
        len(given),
        len(items),
    )


def inference_examples(
    items: Sequence[Masked], chooser: Chooser, names: Sequence[str]
) -> Iterator[Example]:
    """Describe each item's choices, and teach abstention with short forms that do not belong."""
    chance = random.Random(0)
    for item in items:
        passage = chooser.passage(
            item.text, passage_number(item.text, item.text.find(item.short_form))
        )
        if choices := chooser.choices(item.short_form, passage):
            yield _example(choices, names, _closest(choices, item))
        stranger = chance.choice(items).short_form
        if chance.random() < _STRANGERS.get(len(stranger), 0) and stranger not in item.text:
            choices = chooser.choices(stranger, passage)
            if choices and not any(each.canonical and each.span for each in choices):
                yield _example(choices, names, None)


def _example(choices: Sequence[Choice], names: Sequence[str], right: int | None) -> Example:
    targets = [index == right for index in range(len(choices))]
    return Example(
        np.array([feature_row(each, names) for each in choices], np.float32),
        np.array(targets, np.float32),
    )


def _closest(choices: Sequence[Choice], item: Masked) -> int | None:
    """Give the index of the right choice, if any. Of near twins, the commonest is right."""
    wordings = [
        item.text[slice(*each.span)] if each.span else each.canonical or "" for each in choices
    ]
    right = [index for index, each in enumerate(wordings) if is_same_wording(each, item.long_form)]
    return max(right, key=lambda index: choices[index].frequency, default=None)
