"""The sites that one pair, or one sense, was found at."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..dictionary.entries import Kind, Sense, Variant

# More passages than this hardly change a profile.
_SAMPLE = 200


@dataclass(slots=True)
class Tally:
    wordings: Counter[tuple[str, str]] = field(default_factory=Counter)
    count: int = 0
    # Scores are summed in thousandths, so that the order of the sites does not matter.
    thousandths: int = 0
    unmatched: int = 0
    sample: list[int] = field(default_factory=list)

    def add(
        self,
        short_form: str,
        long_form: str,
        passage: int,
        score: float = 0,
        unmatched: bool = False,
    ) -> None:
        self.wordings[short_form, long_form] += 1
        self.count += 1
        self.thousandths += round(1000 * score)
        self.unmatched += unmatched
        if len(self.sample) < _SAMPLE:
            self.sample.append(passage)

    def absorb(self, other: "Tally") -> None:
        self.wordings.update(other.wordings)
        self.count += other.count
        self.thousandths += other.thousandths
        self.unmatched += other.unmatched
        self.sample += other.sample[: _SAMPLE - len(self.sample)]

    @property
    def long_form(self) -> str:
        return usual_wording(_totals((long, count) for (_, long), count in self.wordings.items()))

    @property
    def short_form(self) -> str:
        return _commonest(_totals((short, count) for (short, _), count in self.wordings.items()))

    def to_sense(self, score: float, kind: Kind = "match") -> Sense:
        variants = sorted(
            (Variant(short, long, count) for (short, long), count in self.wordings.items()),
            key=lambda variant: (-variant.count, variant),
        )
        long_form = self.long_form
        # The short form that goes with this wording, so that both are singular or both plural.
        short_form = _commonest(
            _totals(
                (each.short_form, each.count)
                for each in variants
                if each.long_form.lower() == long_form.lower()
            )
        )
        return Sense(short_form, long_form, self.count, round(score, 3), tuple(variants), kind)


def usual_wording(counts: Mapping[str, int]) -> str:
    """Give the commonest wording. Case counts second, as any wording may open a sentence."""
    if len(counts) == 1:
        return next(iter(counts))
    totals = _totals((wording.lower(), count) for wording, count in counts.items())
    winner = _commonest(totals)
    cased = {wording: count for wording, count in counts.items() if wording.lower() == winner}
    return max(cased, key=lambda wording: (cased[wording], wording))


def _commonest(counts: Mapping[str, int]) -> str:
    # In a tie, more words mean less abbreviated, and fewer letters mean singular.
    return min(counts, key=lambda each: (-counts[each], -each.count(" "), len(each), each))


def _totals(items: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for wording, count in items:
        totals[wording] = totals.get(wording, 0) + count
    return totals
