"""Precision, recall and F1 of found pairs against gold pairs."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..resolve.mention import Mention
from ..resolve.resolver import Resolver
from .gold import GoldDocument, Pair, normal_pair


class Scores(NamedTuple):
    """Counts summed over documents, so that the ratios are micro-averages."""

    right: int
    found: int
    gold: int

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.gold) if self.right else 0.0

    def as_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1} | self._asdict()


class Mistake(NamedTuple):
    id: str
    kind: Literal["missed", "spurious"]
    short_form: str
    long_form: str


def score_sets(sets: Iterable[tuple[Collection[Hashable], Collection[Hashable]]]) -> Scores:
    """Score each document's found items against its gold items."""
    right = found_total = gold_total = 0
    for found, gold in sets:
        right += len(set(found) & set(gold))
        found_total += len(set(found))
        gold_total += len(set(gold))
    return Scores(right, found_total, gold_total)


def defined_pairs(mentions: Iterable[Mention]) -> set[Pair]:
    return {normal_pair(each.short_form, each.long_form) for each in mentions if each.is_definition}


def evaluate(resolver: Resolver, gold: Sequence[GoldDocument]) -> tuple[Scores, list[Mistake]]:
    """Score a resolver's definitions, and list its mistakes."""
    found = [defined_pairs(each) for each in resolver.pipe(document.text for document in gold)]
    scores = score_sets(zip(found, (document.pairs for document in gold), strict=True))
    return scores, [
        mistake for pair in zip(gold, found, strict=True) for mistake in _mistakes(*pair)
    ]


def _mistakes(document: GoldDocument, found: set[Pair]) -> Iterator[Mistake]:
    yield from (Mistake(document.id, "missed", *pair) for pair in sorted(document.pairs - found))
    yield from (Mistake(document.id, "spurious", *pair) for pair in sorted(found - document.pairs))
