"""Labelled undefined short forms: those that authors left so, and those made by masking."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ..lang.words import squash
from ..resolve.mention import Mention
from ..resolve.occurrences import find_occurrences
from ..resolve.resolver import Resolver

_SENTENCE_GAP = re.compile(r"\n|(?<=[a-z)\]]\.) (?=[A-Z])")
_SAME_WORDING = 0.8


class Item(NamedTuple):
    """A short form that a text does not define, and the wordings of what it means there."""

    text: str
    short_form: str
    long_forms: tuple[str, ...]

    def accepts(self, answer: str) -> bool:
        return any(is_same_wording(answer, each) for each in self.long_forms)


class Labelled(NamedTuple):
    """A text with the pairs that it leaves undefined, and those that it defines."""

    id: str
    text: str
    undefined: list[Item]
    defined: list[Item]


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


def read_labelled(path: Path) -> Iterator[Labelled]:
    """Read gzipped JSON Lines whose `undefined` and `defined` list `[short form, [long forms]]`."""
    with gzip.open(path) as lines:
        for record in map(json.loads, lines):
            undefined, defined = (
                [Item(record["text"], short, tuple(longs)) for short, longs in record[name]]
                for name in ("undefined", "defined")
            )
            yield Labelled(record["id"], record["text"], undefined, defined)


def mask_definitions(texts: Sequence[str], resolver: Resolver) -> Iterator[Item]:
    """For each `long (SHORT)` that a text holds once, give the text with `SHORT` in its place."""
    for text, mentions in zip(texts, resolver.pipe(texts), strict=True):
        definitions = [mention for mention in mentions if mention.is_definition]
        for each in definitions:
            written = f"{each.long_form} ({each.short_form})"
            is_alone = sum(other.short_form == each.short_form for other in definitions) == 1
            if is_alone and written in text and len(each.short_form) > 1:
                masked = text.replace(written, each.short_form)
                yield Item(masked, each.short_form, (each.long_form,))


def one_sentence(item: Item) -> Item:
    """Cut an item down to the last sentence that has its short form."""
    for sentence in reversed(_SENTENCE_GAP.split(item.text)):
        if item.short_form in sentence and find_occurrences(sentence, [item.short_form]):
            return item._replace(text=sentence)
    return item


def is_same_wording(answer: str, truth: str) -> bool:
    matcher = SequenceMatcher(None, squash(answer), squash(truth))
    return matcher.quick_ratio() >= _SAME_WORDING and matcher.ratio() >= _SAME_WORDING


def first_mention(item: Item, mentions: Iterable[Mention]) -> Mention | None:
    return next((each for each in mentions if each.short_form == item.short_form), None)


def score_answers(items: Sequence[Item], answers: Iterable[Sequence[str]]) -> Answers:
    """Score each item's answer, which is right if any of its wordings is. None is abstention."""
    given = [(item, answer) for item, answer in zip(items, answers, strict=True) if answer]
    right = sum(any(map(item.accepts, answer)) for item, answer in given)
    return Answers(right, len(given), len(items))
