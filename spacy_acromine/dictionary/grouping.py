"""From a short form's long forms to its senses, by the paper's validation with its faults mended.

Mining, `merge`, `import`, layers and `check` all come here, and so judge alike.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ..lang.language import Language, tree_path
from ..lang.words import WORD, shared_length
from ..paper.validation import KeptForms
from .concepts import meaning_key
from .entries import Evidence
from .wordings import OUTWEIGHED, ContentWord, Wording, find_leaders

# So many sites show that a wording is no accident. It is the paper's threshold.
_ATTESTED = 4
# A rare long form is taken for a garbled copy of a like one that is so many times commoner.
_OVERSHADOWED = 20
# One that spells the short form as well may be a true rival, so it takes more.
_FAR_OVERSHADOWED = 100
# Only so many of the commonest are looked at, which bounds the time.
_MODELS = 10
# Long forms are alike if this share of their letters is the same, at the start and at the end.
_LIKE = 0.65
# `ER+` and `US$` share a key with `ER` and `US`, and mean something else.
_MARK = re.compile(r"[-+−$*]+\)?$")


class Claim(NamedTuple):
    """A long form for a short form, from `frequency` sites."""

    short_form: str
    long_form: str
    frequency: int
    # A user's own pair may join a sense, but never goes.
    is_users: bool = False


class Fate(Enum):
    STAYS = auto()
    JOINS = auto()
    GOES = auto()


@dataclass(eq=False)
class _Meaning:
    """Claims that mean the same, by their indexes, commonest first."""

    members: list[int] = field(default_factory=list)
    wordings: list[Wording] = field(default_factory=list)
    count: int = 0
    # By path in the tree, where wordings that differ in case or number meet.
    lf_scores: dict[str, float] = field(default_factory=dict)
    is_users: bool = False

    @property
    def head(self) -> Wording:
        return self.wordings[0]


class Group(NamedTuple):
    """A sense, as indexes of claims. Its usual wording is among the `heads`."""

    heads: list[int]
    joined: list[int]


def group_claims(
    claims: Sequence[Claim],
    evidence: Evidence | None,
    language: Language,
    *,
    one_corpus: bool = False,
    keep_all: bool = False,
) -> list[Group]:
    """Group the claims into senses. Those that are in no group are redundant or garbled.

    Only in `one_corpus` is a long form garbled for being rare: a small corpus makes all rare.
    """
    if len(claims) < 2:
        return [Group([0], [])] if claims else []
    meanings = _meanings(claims, evidence, language)
    common = [each for each in meanings if one_corpus and each.count >= _OVERSHADOWED][:_MODELS]
    groups: dict[_Meaning, Group] = {}
    kept: KeptForms[tuple[Wording, _Meaning]] = KeptForms()
    for meaning in _strongest_first(meanings):
        fate, home = _settle(meaning, kept)
        if fate is Fate.STAYS and any(_is_garbled(meaning, other) for other in common):
            fate = Fate.GOES
        if fate is Fate.JOINS:
            groups[home].joined.extend(meaning.members)
        elif fate is Fate.STAYS or meaning.is_users or keep_all:
            home = meaning
            groups[home] = Group(meaning.members, [])
        else:
            continue
        for roots, wording in {each.roots: each for each in reversed(meaning.wordings)}.items():
            if roots:
                kept.add(roots, (wording, home))
    return list(groups.values())


def group_by_sense(
    short_form: str,
    long_forms: Sequence[str],
    language: Language,
    counts: Sequence[int] | None = None,
) -> list[int]:
    """For long forms given commonest first, give the index of the first one of the same sense."""
    if len({meaning_key(each, language.lang) for each in long_forms}) < 2:
        return [0] * len(long_forms)
    counted = zip(long_forms, counts or [1] * len(long_forms), strict=True)
    leaders = list(range(len(long_forms)))
    claims = [Claim(short_form, long_form, count) for long_form, count in counted]
    for heads, joined in group_claims(claims, None, language, keep_all=True):
        for index in heads + joined:
            leaders[index] = min(heads + joined)
    return leaders


def same_sense(short_form: str, one: str, other: str, language: Language) -> bool:
    """Say whether two long forms of a short form mean the same."""
    return group_by_sense(short_form, [one, other], language) == [0, 0]


def _meanings(
    claims: Sequence[Claim], evidence: Evidence | None, language: Language
) -> list[_Meaning]:
    ranked = sorted(range(len(claims)), key=lambda index: -claims[index].frequency)
    wordings = [
        Wording(claims[each].short_form, claims[each].long_form, language) for each in ranked
    ]
    leaders = find_leaders(wordings, [claims[each].frequency for each in ranked])
    meanings: dict[int, _Meaning] = {}
    for index, wording, leader in zip(ranked, wordings, leaders, strict=True):
        claim, meaning = claims[index], meanings.setdefault(leader, _Meaning())
        meaning.members.append(index)
        meaning.wordings.append(wording)
        meaning.count += claim.frequency
        meaning.is_users |= claim.is_users
        path = tree_path(WORD.findall(claim.long_form), language)
        if evidence and path in evidence.nodes:
            meaning.lf_scores[path] = evidence.nodes[path].score
    return list(meanings.values())


def _strongest_first(meanings: list[_Meaning]) -> list[_Meaning]:
    """Rank by LF score and count, but put a fragment after the long forms that it is part of.

    The count helps where LF is 0, as it is for a form that always follows the same word.
    """
    wholes: KeptForms[_Meaning] = KeptForms()
    for meaning in meanings:
        if meaning.head.is_whole and meaning.head.roots:
            wholes.add(meaning.head.roots, meaning)

    def is_fragment(meaning: _Meaning) -> bool:
        roots = meaning.head.roots
        # A name that gives no initial is a synonym, not a fragment: `sodium (Na)`.
        if meaning.head.is_whole or not meaning.head.fit:
            return False
        longer = [each for _, each in wholes.related(roots) if len(each.head.roots) > len(roots)]
        return bool(longer) and OUTWEIGHED * sum(each.count for each in longer) >= meaning.count

    def weakness(meaning: _Meaning) -> tuple[bool, float, int, int]:
        strength = meaning.count + sum(meaning.lf_scores.values())
        return is_fragment(meaning), -strength, -meaning.head.fit, len(meaning.head.roots)

    return sorted(meanings, key=weakness)


def _settle(meaning: _Meaning, kept: KeptForms[tuple[Wording, _Meaning]]) -> tuple[Fate, _Meaning]:
    """Give a meaning's fate beside the stronger ones, and the sense that it would join."""
    if not meaning.head.roots:
        return Fate.STAYS, meaning
    fates: dict[_Meaning, Fate] = {}
    is_part_of: set[_Meaning] = set()
    for _, (wording, home) in kept.related(meaning.head.roots):
        fate = _fate(meaning, wording, home)
        if fates.get(home) is not Fate.JOINS and fate is not Fate.STAYS:
            fates[home] = fate
            if len(wording.roots) > len(meaning.head.roots):
                is_part_of.add(home)
    # `protein kinase` is part of many long forms of PKR, and stands for none of them.
    if len(is_part_of) > 1:
        counts = sorted(each.count for each in is_part_of)
        if counts[-1] < OUTWEIGHED * counts[-2]:
            return Fate.GOES, meaning
    return next(((fate, home) for home, fate in fates.items()), (Fate.STAYS, meaning))


def _fate(weak: _Meaning, kept: Wording, strong: _Meaning) -> Fate:
    """Decide on a long form that holds, or is part of, a wording of a stronger sense."""
    wording = weak.head
    if _mark(wording) != _mark(kept) or (weak.is_users and weak.count >= strong.count):
        return Fate.STAYS
    shorter, longer = sorted((wording, kept), key=lambda each: len(each.roots))
    added = [word for word in longer.core if word.root not in shorter.roots]
    same_start = shorter.roots[0] == longer.roots[0]
    is_insertion = same_start and len(shorter.roots) > 1 and shorter.roots[-1] == longer.roots[-1]
    # `cyclosporine A` only completes `cyclosporine` for CsA, however common that is.
    completes = same_start and shorter.fit > 0 and longer.has_letters > shorter.has_letters
    is_rival = 2 * weak.count > strong.count or (
        weak.count >= _ATTESTED and OUTWEIGHED * weak.count >= strong.count
    )
    is_padding = bool(added) and all(word.is_generic for word in added) and shorter.is_whole
    # The added words give letters, so they are no padding: `elimination rate` beside `rate`.
    adds_letters = longer.fit > shorter.fit and longer.has_letters
    if adds_letters and not (is_insertion or is_padding or completes):
        # The shorter may be a name of its own: `calcium (Ca)` beside `calcium antagonist (CA)`.
        is_own_name = is_rival or wording.short_form.isupper() != kept.short_form.isupper()
        if wording is longer or (wording.is_whole and is_own_name):
            return Fate.STAYS
    labels = [word for word in added if word.spelling.isdigit() or len(word.spelling) == 1]
    # In `adenosine 5'-triphosphate` the number only makes the name more exact.
    locants = [word for word in labels if _is_locant(word, longer)]
    if any(word.is_contrast for word in added) or (labels != locants and not adds_letters):
        has_own_right = wording.is_whole and (is_rival or (adds_letters and wording is longer))
        return Fate.STAYS if has_own_right else Fate.GOES
    if (
        is_padding
        or (added and added == locants)
        or (same_start and (completes or wording is shorter or len(shorter.roots) > 1))
    ):
        return Fate.JOINS
    # The resolver takes a sense's wordings as they are, so one with a wrong start must not join.
    return Fate.JOINS if is_rival and wording.is_whole >= kept.is_whole else Fate.GOES


def _is_locant(word: ContentWord, wording: Wording) -> bool:
    return bool(re.search(rf"(?<![a-z]){re.escape(word.written)}[\d,'′’]*-[^\W\d]", wording.text))


def _is_garbled(meaning: _Meaning, common: _Meaning) -> bool:
    """Say whether a rare long form is much like a common one: `Model Resonance Imaging`."""
    times_commoner = common.count / max(meaning.count, 1)
    wording, model = meaning.head, common.head
    if times_commoner < _OVERSHADOWED or _mark(wording) != _mark(model):
        return False
    if wording.slip(model):
        return True
    is_far = times_commoner >= _FAR_OVERSHADOWED
    shared = len(set(wording.roots) & set(model.roots))
    if wording.fit < model.fit and shared:
        return is_far or meaning.count < _ATTESTED
    start = shared_length(wording.joined, model.joined)
    end = shared_length(wording.joined[::-1], model.joined[::-1])
    is_like = start + end >= _LIKE * max(len(wording.joined), len(model.joined))
    return is_far and (is_like or (shared > 1 and 2 * shared > len(model.roots)))


def _mark(wording: Wording) -> str:
    mark = _MARK.search(wording.short_form)
    return mark[0] if mark else ""
