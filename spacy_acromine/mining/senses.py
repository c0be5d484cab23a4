"""Grouping a short form's long forms into senses."""

from collections.abc import Iterable

from ..text.normaliser import Normaliser
from ..text.variants import group_wordings
from .tally import Tally


def group_senses(tallies: Iterable[Tally], normaliser: Normaliser) -> list[Tally]:
    """Join the tallies of the wordings that mean the same."""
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
