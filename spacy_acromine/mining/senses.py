"""Grouping a short form's long forms into senses."""

from collections.abc import Iterable

from ..dictionary.wordings import group_wordings
from ..language.normaliser import Normaliser
from .tally import Tally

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
