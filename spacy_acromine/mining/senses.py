"""The sites that each pair was found at, and the senses that they make."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..dictionary.entries import Kind, Sense, Variant
from ..dictionary.wordings import group_wordings
from ..language.normaliser import Normaliser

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


_MOST_WHOLES = 50
# A fragment so many times commoner than the whole is what people really write.
_OUTWEIGHED = 8


def group_senses(tallies: Iterable[Tally], normaliser: Normaliser) -> list[Tally]:
    """Join the tallies of the wordings that mean the same."""
    tallies = list(tallies)
    if len(tallies) < 2:
        return tallies
    ranked = sorted(
        ((tally.long_form, tally) for tally in tallies), key=lambda each: (-each[1].count, each[0])
    )
    leaders = group_wordings([long_form for long_form, _ in ranked], normaliser)
    groups: dict[int, Tally] = {}
    for leader, (_, tally) in zip(leaders, ranked, strict=True):
        if leader in groups:
            groups[leader].absorb(tally)
        else:
            groups[leader] = tally
    return list(groups.values())


def without_fragments(
    groups: list[Tally], partial: set[str], normaliser: Normaliser
) -> list[Tally]:
    """Drop a long form that lacks letters, if it is part of one that has them all.

    However common, `magnetic resonance` is no sense of MRI, nor `protein kinase` of PKR. One word
    may be a whole name, as `triiodothyronine` is, so it yields only to a commoner long form.
    """
    if not partial or len(groups) < 2:
        return groups
    wordings = [tally.long_form for tally in groups]
    stems = [set(normaliser.long_key(wording).split()) for wording in wordings]
    lacks_letters = [wording.lower() in partial for wording in wordings]
    wholes = [index for index, lacks in enumerate(lacks_letters) if not lacks][:_MOST_WHOLES]

    def is_fragment(index: int) -> bool:
        fewest = groups[index].count / (_OUTWEIGHED if len(stems[index]) > 1 else 1)
        return any(
            stems[index] < stems[whole] and groups[whole].count >= fewest for whole in wholes
        )

    return [
        tally
        for index, tally in enumerate(groups)
        if not (lacks_letters[index] and is_fragment(index))
    ]
