"""Making one sense of several that mean the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..language.normaliser import Normaliser
from .entries import PROFILE_SIZE, Entry, Evidence, Kind, Profile, Sense, Variant, sense_order
from .wordings import group_wordings


class Share(NamedTuple):
    """What one row, or one dictionary, knows of a sense."""

    sense: Sense
    profile: Profile
    # False where the score is on another scale than the result's.
    scored: bool = True


def group_shares(shares: Iterable[Share], normaliser: Normaliser) -> list[list[Share]]:
    """Group the shares whose long forms mean the same, or that have a variant in common."""
    ranked = sorted(shares, key=lambda share: -share.sense.count)
    leaders = group_wordings([share.sense.long_form for share in ranked], normaliser)
    groups: dict[int, list[Share]] = {}
    homes: list[int] = []
    by_wording: dict[str, int] = {}
    for index, (share, leader) in enumerate(zip(ranked, leaders, strict=True)):
        wordings = [variant.long_form.lower() for variant in share.sense.variants]
        home = homes[leader] if leader < index else index
        home = next((by_wording[each] for each in wordings if each in by_wording), home)
        homes.append(home)
        for wording in wordings:
            by_wording.setdefault(wording, home)
        groups.setdefault(home, []).append(share)
    return list(groups.values())


def join_shares(shares: Sequence[Share]) -> Share:
    """Add the counts, and weight scores and profiles by them. The commonest gives the wording."""
    if len(shares) == 1:
        return shares[0]
    senses = [share.sense for share in shares]
    variants = add_variants(variant for sense in senses for variant in sense.variants)
    uses: Counter[str] = Counter()
    kinds: Counter[Kind] = Counter()
    for sense in senses:
        uses[sense.long_form.lower()] += _weight(sense)
        kinds[sense.kind] += _weight(sense)
    head = max(senses, key=lambda sense: (uses[sense.long_form.lower()], sense.count))
    scored = [share.sense for share in shares if share.scored] or senses
    score = sum(each.score * _weight(each) for each in scored) / sum(map(_weight, scored))
    count = sum(sense.count for sense in senses)
    kind = kinds.most_common(1)[0][0]
    joined = Sense(head.short_form, head.long_form, count, round(score, 3), variants, kind)
    return Share(joined, _mean_profile(shares))


def add_variants(variants: Iterable[Variant]) -> tuple[Variant, ...]:
    """Add up the counts of equal wordings, and put the commonest first."""
    counts: Counter[tuple[str, str]] = Counter()
    for short_form, long_form, count in variants:
        counts[short_form, long_form] += count
    added = (Variant(*wording, count) for wording, count in counts.items())
    return tuple(sorted(added, key=lambda variant: (-variant.count, variant)))


def make_entry(key: str, shares: Iterable[Share], evidence: Evidence | None) -> Entry:
    ranked = sorted(shares, key=lambda share: sense_order(share.sense))
    senses = tuple(share.sense for share in ranked)
    return Entry(key, senses, tuple(share.profile for share in ranked), evidence)


def _weight(sense: Sense) -> int:
    return max(sense.count, 1)


def _mean_profile(shares: Sequence[Share]) -> Profile:
    # An imported pair has no profile, which says nothing against any word.
    profiled = [share for share in shares if share.profile]
    total = sum(_weight(share.sense) for share in profiled)
    sums: Counter[str] = Counter()
    for share in profiled:
        sums.update({word: each * _weight(share.sense) for word, each in share.profile.items()})
    heaviest = sorted(sums, key=lambda word: (-sums[word], word))[:PROFILE_SIZE]
    return {word: weight for word in heaviest if (weight := round(sums[word] / total))}
