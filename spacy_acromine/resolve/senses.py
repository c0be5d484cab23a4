"""A short form's senses, prepared so that a text is quickly compared with them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from ..dictionary.entries import MAX_WEIGHT
from ..dictionary.store import PROFILE_ITEM, WEIGHT_BITS, SenseRow
from ..dictionary.usage import Usage, written_form
from ..lang.vectors import directions
from ..text.passages import flatten, split_words
from .choice_features import SenseFacts
from .passage import KnownWords, Passage

# Rarer senses than these win only where the text spells them out, and are then found as phrases.
_MOST_SENSES = 16
_RAREST = 1 / 1000
_WORDINGS = 5
_CAPITALS = re.compile("[A-Z]{2}")
# A short form is read in another case, where that is allowed, if it is so many times as common.
_USUAL_CASE = 5


class ReadySense:
    """A sense's wordings and their words. Only senses that reach a final need them."""

    def __init__(
        self, row: SenseRow, definitions: int, usage: Usage, written: str, known: KnownWords
    ) -> None:
        self.canonical = row.long_form
        wordings = tuple(dict.fromkeys([row.long_form, *[long for _, long, _ in row.variants]]))
        # `coronavirus` joined the sense of COVID-19, but a text that has it has not spelled it out.
        whole = flatten(row.long_form)
        self.wordings = [
            each
            for each in wordings[:_WORDINGS]
            if f" {flatten(each).removesuffix('s')} " not in f" {whole} " or flatten(each) == whole
        ]
        self.in_full = _in_full(wordings)
        words = split_words(row.long_form) - known.function_words
        self._words = [(word, word[:-1] if word[-1:] == b"s" else word + b"s") for word in words]
        self.direction = directions(known.vectors.add(known.vectors.find(words)))
        self.facts = SenseFacts(
            definitions=definitions,
            all_definitions=row.frequency,
            meant=_total(usage.meant.get(written), row),
            spelled=_total(usage.spelled, row),
            score=min(row.score, 1),
            words=len(words),
            is_unmatched=row.kind == "unmatched",
            is_imported=not row.profile,
        )

    def coverage(self, passage: Passage) -> float:
        """Give the share of the long form's content words that a passage has, in either number."""
        missing = sum(map(passage.words.isdisjoint, self._words))
        return 1 - missing / len(self._words) if self._words else 0


class Senses:
    """Senses with their profiles in one array, and the profiles' directions in one matrix."""

    def __init__(
        self, rows: Sequence[tuple[SenseRow, int]], usage: Usage, written: str, known: KnownWords
    ) -> None:
        self._rows, self._usage, self._written, self._known = rows, usage, written, known
        self._ready: dict[int, ReadySense] = {}
        # A sense with no profile holds one item that weighs nothing, and stands by its own words.
        profiles = [row.profile or bytes(4) for row, _ in rows]
        items = np.frombuffer(b"".join(profiles), PROFILE_ITEM)
        self._starts = np.cumsum([0, *map(len, profiles[:-1])]) // items.itemsize
        self._ids = (items >> WEIGHT_BITS).astype(np.intp)
        self._weights = weights = (items & MAX_WEIGHT).astype(np.float32)
        self.sums: list[float] = (np.add.reduceat(weights, self._starts) + 1e-9).tolist()
        self._lengths = np.sqrt(np.add.reduceat(weights**2, self._starts)) + 1e-9
        found, vectors = known.rows.take(self._ids), []
        for index, start in enumerate(self._starts.tolist()):
            own = slice(start, start + len(profiles[index]) // items.itemsize)
            is_bare = not rows[index][0].profile
            vectors.append(
                self[index].direction if is_bare else known.vectors.add(found[own], weights[own])
            )
        self.directions = directions(np.array(vectors))

    def __getitem__(self, index: int) -> ReadySense:
        if index not in self._ready:
            row, definitions = self._rows[index]
            self._ready[index] = ReadySense(
                row, definitions, self._usage, self._written, self._known
            )
        return self._ready[index]

    def overlaps(self, passage: Passage) -> tuple[list[float], list[float]]:
        """Give the weight of each profile's words in a passage, as it is and over its length."""
        hits = np.add.reduceat(self._weights * passage.present.take(self._ids), self._starts)
        return hits.tolist(), (hits / self._lengths).tolist()


class WrittenSenses:
    """The senses that were seen with a short form as it is written, likeliest first."""

    def __init__(self, rows: Sequence[SenseRow], usage: Usage, written: str) -> None:
        meant = usage.meant.get(written)
        ranked = []
        for row in rows:
            count = sum([n or 1 for short, _, n in row.variants if written_form(short) == written])
            if count and row.kind != "synonym" and len(row.long_form) > len(written) + 1:
                # A user's own sense comes first.
                ranked.append((not row.profile, count + _total(meant, row), row, count))
        ranked.sort(key=lambda each: each[:2], reverse=True)
        self.counts = [count for *_, count in ranked]
        self.explained = sum([uses - count for _, uses, _, count in ranked])
        most = max([uses for _, uses, _, _ in ranked], default=0)
        priors = [1 if is_own else uses / most for is_own, uses, _, _ in ranked[:_MOST_SENSES]]
        # The log odds of the senses that are worth comparing with a text.
        self.priors = [log(prior) for prior in priors if prior >= _RAREST]
        self.rows = [(row, count) for _, _, row, count in ranked]


def usual_case(written: str, rows: Sequence[SenseRow]) -> str:
    counts: Counter[str] = Counter()
    for row in rows:
        for short, _, count in row.variants:
            counts[written_form(short)] += count
    counts[written] *= _USUAL_CASE
    return max(counts, key=counts.__getitem__)


def _total(counts: Mapping[str, float] | None, row: SenseRow) -> float:
    """Add up what stands under a sense's wordings, of which a merge may have joined several."""
    if not counts:
        return 0
    return sum([counts.get(each, 0) for each in {long.lower() for _, long, _ in row.variants}])


def _in_full(wordings: Sequence[str]) -> str:
    """Give the commonest wording that holds no short form, which would need explaining in turn."""
    usual = wordings[0]
    if not _CAPITALS.search(usual):
        return usual
    plain = (each for each in wordings if len(each) > len(usual) and not _CAPITALS.search(each))
    return next(plain, usual)
