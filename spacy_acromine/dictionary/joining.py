"""Making one sense of several that mean the same."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..lang.language import Language
from ..lang.words import WORD
from ..text.form import form_of
from .concepts import concept_of, meaning_key
from .entries import (
    PROFILE_SIZE,
    USERS_SCORE,
    Evidence,
    Kind,
    Profile,
    Record,
    Sense,
    Source,
    Variant,
    is_listed,
    sense_order,
)
from .grouping import Claim, group_by_sense, group_claims
from .usual import usual_variant

# With fewer definitions, a sense takes its wording from a list that says how usual it is.
_OWN_WORDING = 20


class Share(NamedTuple):
    """What one row, or one dictionary, knows of a sense. Its concept is empty unless it was set."""

    sense: Sense
    profile: Profile
    # False where the score is on another scale than the result's.
    scored: bool = True

    @property
    def is_listed(self) -> bool:
        return is_listed(self.sense.count, self.sense.score)


def without_computed_concept(sense: Sense, language: Language) -> Sense:
    """Leave only a concept that a table set, as the others must follow the wording."""
    is_computed = sense.concept and sense.concept == concept_of(sense.long_form, language)
    return replace(sense, concept="") if is_computed else sense


def group_shares(
    shares: Iterable[Share], language: Language, evidence: Evidence | None = None
) -> Iterator[list[Share]]:
    """Group the shares into senses as mining would, each with its usual wording first."""
    sets = _with_a_wording_in_common(shares)
    claims = [
        Claim(
            each[0].sense.short_form,
            each[0].sense.long_form,
            sum(share.sense.count for share in each),
            # What a list vouches for is no garbled copy either.
            any(share.sense.score == USERS_SCORE or _is_vouched_for(share) for share in each),
        )
        for each in sets
    ]
    for group in group_claims(claims, evidence, language):
        heads = [share for index in group.heads for share in sets[index]]
        senses = [share.sense for share in heads]
        usual = usual_variant([Variant(*_pair(each), _weight(each)) for each in senses], language)
        heads.sort(key=lambda share: share.sense.long_form != usual.long_form)
        yield from _by_concept(heads + [share for index in group.joined for share in sets[index]])


def add_listed(shares: Sequence[Share], listed: Sequence[Share], language: Language) -> list[Share]:
    """Join each listed sense to the first one that means the same. No other senses are joined."""
    if not listed:
        return list(shares)
    both = [*sorted(shares, key=lambda share: -share.sense.count), *listed]
    senses = [share.sense for share in both]
    long_forms, counts = [each.long_form for each in senses], list(map(_weight, senses))
    leaders = group_by_sense(senses[0].short_form, long_forms, language, counts)
    # A sense's own wording goes before its variants, which may be fragments of it.
    homes: dict[str, int] = {}
    for index, sense in enumerate(senses[: len(shares)]):
        homes.setdefault(meaning_key(sense.long_form, language.lang), index)
    for index, sense in enumerate(senses[: len(shares)]):
        for variant in sense.variants:
            homes.setdefault(meaning_key(variant.long_form, language.lang), index)
    groups = {index: [share] for index, share in enumerate(both[: len(shares)])}
    for index, share in enumerate(listed, len(shares)):
        home = leaders[leaders[index]] if leaders[index] >= len(shares) else leaders[index]
        key = meaning_key(long_forms[index], language.lang)
        home = homes.get(key, home)
        if _must_stand_apart(share.sense, senses[home], key in homes, language):
            home = index
        leaders[index] = home
        homes.setdefault(key, home)
        groups.setdefault(leaders[index], []).append(share)
    return [
        join_shares(_best_worded_first(same))
        for group in groups.values()
        for same in _by_concept(group)
    ]


def join_shares(shares: Sequence[Share]) -> Share:
    """Add the counts, and weight scores and profiles by them. The first gives the wording."""
    if len(shares) == 1:
        return shares[0]
    senses = [share.sense for share in shares]
    variants = add_variants(variant for sense in senses for variant in sense.variants)
    variants = _without_idle_cases(variants, senses[0].long_form)
    counted = [share for share in shares if not share.is_listed] or shares
    kinds: Counter[Kind] = Counter()
    for share in counted:
        kinds[share.sense.kind] += _weight(share.sense)
    kind = kinds.most_common(1)[0][0]
    scored = [each.sense for each in counted if each.scored] or [each.sense for each in counted]
    score = sum(each.score * _weight(each) for each in scored) / sum(map(_weight, scored))
    count = sum(sense.count for sense in senses)
    concept = next((sense.concept for sense in senses if sense.concept), "")
    figures = count, round(score, 3), variants, kind
    joined = Sense(
        senses[0].short_form, senses[0].long_form, *figures, concept, _add_sources(senses)
    )
    return Share(joined, _mean_profile(shares))


def add_variants(variants: Iterable[Variant]) -> tuple[Variant, ...]:
    """Add up the counts of equal wordings, and put the commonest first."""
    counts: Counter[tuple[str, str]] = Counter()
    for short_form, long_form, count in variants:
        counts[short_form, long_form] += count
    added = (Variant(*wording, count) for wording, count in counts.items())
    return tuple(sorted(added, key=lambda variant: (-variant.count, variant)))


def join_stated_alike(shares: Iterable[Share], language: Language) -> list[Share]:
    """Join the senses that a table gave one concept, or gave as wordings of one sense."""
    ranked = sorted(shares, key=lambda share: sense_order(share.sense))
    if len(ranked) < 2:
        return ranked
    groups: list[tuple[set[str], list[Share]]] = []
    stated = {each for share in ranked for each in _stated_concepts(share.sense, language)}
    for share in ranked:
        own = _stated_concepts(share.sense, language)
        own |= stated & {concept_of(share.sense.long_form, language)} if stated else set()
        if share.sense.kind == "synonym":
            own = set()
        linked = [group for group in groups if group[0] & own] if own else []
        groups = [group for group in groups if group not in linked] if linked else groups
        members = [each for _, others in linked for each in others]
        groups.append((own.union(*(names for names, _ in linked)), [*members, share]))
    return [
        join_shares(_best_worded_first(same)) for _, group in groups for same in _by_concept(group)
    ]


def _stated_concepts(sense: Sense, language: Language) -> set[str]:
    # Mined wordings may be fragments, which must not draw in a sense of their own.
    is_own = any(source.is_own for source in sense.sources)
    given = [
        each
        for each in sense.variants
        if len(sense.variants) > 1 and (not each.count or (is_own and sense.concept))
    ]
    return ({sense.concept} | {concept_of(each.long_form, language) for each in given}) - {""}


def make_record(key: str, shares: Iterable[Share], evidence: Evidence | None) -> Record:
    ranked = sorted(shares, key=lambda share: sense_order(share.sense))
    senses = tuple(share.sense for share in ranked)
    return Record(key, senses, tuple(share.profile for share in ranked), evidence)


def _must_stand_apart(listed: Sense, home: Sense, has_wording: bool, language: Language) -> bool:
    """Say whether a list means something else than the sense that its wording is like."""
    if home.kind == "synonym" and _has_share(listed):
        return True
    if concept_of(listed.long_form, language) == concept_of(home.long_form, language):
        return False
    # `Q&A` is written so because it is not `QA`.
    if _has_share(listed) and ("&" in listed.short_form) != ("&" in home.short_form):
        return True
    # A list's one word is no fragment, as a mined one may be: `cancer` beside `cancer antigen`.
    shorter, longer = sorted(
        (WORD.findall(each.long_form.lower()) for each in (listed, home)), key=len
    )
    is_part = shorter[:1] == longer[:1] and len("".join(longer[1:])) > 3
    return len(shorter) == 1 < len(longer) and (is_part or not has_wording)


def _without_idle_cases(variants: Sequence[Variant], usual: str) -> tuple[Variant, ...]:
    """Leave out a list's wording that differs from another only in its capitals."""
    first: dict[tuple[str, str], Variant] = {}
    for each in sorted(variants, key=lambda each: (not each.count, each.long_form != usual)):
        first.setdefault((each.short_form, each.long_form.lower()), each)
    return tuple(
        each for each in variants if each.count or each.long_form == usual or each in first.values()
    )


def _add_sources(senses: Sequence[Sense]) -> tuple[Source, ...]:
    added: dict[tuple[str, str, str, bool], Source] = {}
    seen = set()
    for sense in senses:
        for source in sense.sources:
            key = source.short_form, source.origin, source.domain, source.is_own
            if old := added.get(key):
                # A table's shares of two wordings add up. The same row twice says no more.
                shares = [each.share for each in (old, source) if each.share is not None]
                add = max if (key, sense.long_form.lower()) in seen else sum
                source = source._replace(
                    share=min(round(add(shares), 4), 1) if shares else None,
                    count=old.count + source.count,
                    context=" ".join(dict.fromkeys(f"{old.context} {source.context}".split())),
                )
            added[key] = source
            seen.add((key, sense.long_form.lower()))
    return tuple(added.values())


def _by_concept(shares: Sequence[Share]) -> Iterable[list[Share]]:
    """Keep apart what tables gave different concepts, however alike it is worded."""
    first = next((share.sense.concept for share in shares if share.sense.concept), "")
    groups: dict[str, list[Share]] = {}
    for share in shares:
        groups.setdefault(share.sense.concept or first, []).append(share)
    return groups.values()


def _has_share(sense: Sense) -> bool:
    return any(source.share for source in sense.sources)


def _is_vouched_for(share: Share) -> bool:
    return any(source.count == 0 for source in share.sense.sources)


def _best_worded_first(shares: Iterable[Share]) -> list[Share]:
    def rank(share: Share) -> tuple[int, bool, int]:
        sense = share.sense
        if sense.count >= _OWN_WORDING or sense.score == USERS_SCORE:
            return 0, False, 0
        # The more sources agree on a wording, the less likely it is a typing error.
        votes = sense.count + len({source.origin for source in sense.sources})
        if _has_share(sense):
            return 1, False, -votes
        return 2, any(form_of(word).is_acronym for word in sense.long_form.split()), -votes

    return sorted(shares, key=rank)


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
    if len(profiled) == 1:
        return profiled[0].profile
    total = sum(_weight(share.sense) for share in profiled)
    sums: Counter[str] = Counter()
    for share in profiled:
        sums.update({word: each * _weight(share.sense) for word, each in share.profile.items()})
    heaviest = sorted(sums, key=lambda word: (-sums[word], word))[:PROFILE_SIZE]
    return {word: weight for word in heaviest if (weight := round(sums[word] / total))}
