"""Labelled undefined short forms: those that authors left so, and those made by masking."""

import gzip
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ..lang.words import squash
from ..resolve.mention import Mention
from ..resolve.resolver import Resolver
from ..text.occurrences import find_occurrences

_SENTENCE_GAP = re.compile(r"\n|(?<=[a-z)\]]\.) (?=[A-Z])")
# The scoring sets' own rules for a right answer, which must not follow the product's.
_SAME_WORDING = 0.8
_SHARED_WORDS = 0.7
_WORD = re.compile(r"[^\W_]+")
_SLIGHT = frozenset({"a", "an", "and", "for", "in", "of", "on", "the", "to", "with"})


class Item(NamedTuple):
    """A short form that a text does not define, and the wordings of what it means there."""

    text: str
    short_form: str
    long_forms: tuple[str, ...]

    def accepts(self, answer: str) -> bool:
        return self.is_worded_as(answer) or any(
            _share_words(answer, each) for each in self.long_forms
        )

    def is_worded_as(self, answer: str) -> bool:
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


def _share_words(answer: str, truth: str) -> bool:
    one, other = (
        {word[:5] for word in _WORD.findall(each.lower()) if word not in _SLIGHT}
        for each in (answer, truth)
    )
    return len(one & other) >= max(2, _SHARED_WORDS * min(len(one), len(other)))


def first_mention(item: Item, mentions: Iterable[Mention]) -> Mention | None:
    return next((each for each in mentions if each.short_form == item.short_form), None)


def score_answers(
    items: Sequence[Item],
    answers: Iterable[Sequence[str]],
    is_right: Callable[[Item, str], bool] = Item.accepts,
) -> Answers:
    """Score each item's answer, which is right if any of its wordings is. None is abstention."""
    given = [(item, answer) for item, answer in zip(items, answers, strict=True) if answer]
    right = sum(any(is_right(item, each) for each in answer) for item, answer in given)
    return Answers(right, len(given), len(items))
