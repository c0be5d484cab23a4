"""Making one sense of several that mean the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..lang.language import Language
from .entries import (
    PROFILE_SIZE,
    USERS_SCORE,
    Evidence,
    Kind,
    Profile,
    Record,
    Sense,
    Variant,
    sense_order,
)
from .grouping import Claim, group_claims
from .usual import usual_variant


class Share(NamedTuple):
    """What one row, or one dictionary, knows of a sense."""

    sense: Sense
    profile: Profile
    # False where the score is on another scale than the result's.
    scored: bool = True


def group_shares(
    shares: Iterable[Share], language: Language, evidence: Evidence | None = None
) -> list[list[Share]]:
    """Group the shares into senses as mining would, each with its usual wording first."""
    sets = _with_a_wording_in_common(shares)
    claims = [
        Claim(
            each[0].sense.short_form,
            each[0].sense.long_form,
            sum(share.sense.count for share in each),
            any(share.sense.score == USERS_SCORE for share in each),
        )
        for each in sets
    ]
    groups = []
    for group in group_claims(claims, evidence, language):
        heads = [share for index in group.heads for share in sets[index]]
        senses = [share.sense for share in heads]
        usual = usual_variant([Variant(*_pair(each), _weight(each)) for each in senses])
        heads.sort(key=lambda share: share.sense.long_form != usual.long_form)
        groups.append(heads + [share for index in group.joined for share in sets[index]])
    return groups


def join_shares(shares: Sequence[Share]) -> Share:
    """Add the counts, and weight scores and profiles by them. The first gives the wording."""
    if len(shares) == 1:
        return shares[0]
    senses = [share.sense for share in shares]
    variants = add_variants(variant for sense in senses for variant in sense.variants)
    kinds: Counter[Kind] = Counter()
    for sense in senses:
        kinds[sense.kind] += _weight(sense)
    scored = [share.sense for share in shares if share.scored] or senses
    score = sum(each.score * _weight(each) for each in scored) / sum(map(_weight, scored))
    count = sum(sense.count for sense in senses)
    kind = kinds.most_common(1)[0][0]
    joined = Sense(*_pair(senses[0]), count, round(score, 3), variants, kind)
    return Share(joined, _mean_profile(shares))


def add_variants(variants: Iterable[Variant]) -> tuple[Variant, ...]:
    """Add up the counts of equal wordings, and put the commonest first."""
    counts: Counter[tuple[str, str]] = Counter()
    for short_form, long_form, count in variants:
        counts[short_form, long_form] += count
    added = (Variant(*wording, count) for wording, count in counts.items())
    return tuple(sorted(added, key=lambda variant: (-variant.count, variant)))


def make_record(key: str, shares: Iterable[Share], evidence: Evidence | None) -> Record:
    ranked = sorted(shares, key=lambda share: sense_order(share.sense))
    senses = tuple(share.sense for share in ranked)
    return Record(key, senses, tuple(share.profile for share in ranked), evidence)


def _with_a_wording_in_common(shares: Iterable[Share]) -> list[list[Share]]:
    sets: list[list[Share]] = []
    by_wording: dict[str, list[Share]] = {}
    for share in sorted(shares, key=lambda share: -share.sense.count):
        wordings = [variant.long_form.lower() for variant in share.sense.variants]
        home = next((by_wording[each] for each in wordings if each in by_wording), [])
        if not home:
            sets.append(home)
        home.append(share)
        for wording in wordings:
            by_wording.setdefault(wording, home)
    return sets


def _pair(sense: Sense) -> tuple[str, str]:
    return sense.short_form, sense.long_form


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
