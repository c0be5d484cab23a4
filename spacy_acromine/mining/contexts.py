"""The last step: each sense's typical words, and what a short form means where it is undefined."""

import pickle
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dictionary.entries import MAX_WEIGHT, PROFILE_SIZE, Record, Sense
from ..dictionary.usage import Usage, written_form
from ..jobs.workdir import check_visible, work_dir_errors
from ..lang.vectors import Floats, directions, word_vectors
from .passages import Integers, read_pickles
from .survey import Contexts, Findings, Hits, Pattern, long_pattern, short_pattern

# The passages that a profile is made from. One that only spells the long form out counts less.
_MOST_DEFINING = 80
_MOST_SPELLING = 20
_SPELLING_WEIGHT = 0.3
_WORDS_PER_PASSAGE = 10
# In a large corpus the rare senses are many, and seldom chosen, so each gets fewer words.
_LARGE_CORPUS = 100_000
_FIRST_WORDS = 12
_FIRST_WORDS_IF_LARGE = 5
_SCALE = 25
# Weights are rounded to steps of half an octave, which loses no accuracy and compresses better.
_ROUNDED = np.append(0, 2 ** (np.round(2 * np.log2(np.arange(1, MAX_WEIGHT + 1))) / 2))
_ROUNDED = np.minimum(_ROUNDED + 0.5, MAX_WEIGHT).astype(np.int64)

# The log odds that a use means a sense, and not "none", are so many times what their cosine
# exceeds the neutral one by. Beyond the highest cosine, a use only shares the sense's field.
_SHARPNESS = 15
_NEUTRAL_COSINE = 0.25
_HIGHEST_COSINE = 0.45
# A common sense is used in more kinds of text, so each e-fold of definitions counts as this cosine.
_BREADTH = 0.02
# Topics tell senses apart only roughly: left free, EM gives `US` to any rare sense about politics.
_PRIOR_WEIGHT = 3
_SEEN_ONCE = 0.3
_EM_ROUNDS = 3
_FEWEST_MEANT = 0.3

_PICKLED_TOGETHER = 200
_NO_HITS = Hits(0, np.zeros(0, np.int64))


class Draft(NamedTuple):
    """An entry that lacks its profiles and usage, with what it takes to find them."""

    entry: Record
    # For each sense, the places of the passages that define it, and the hash of its long form.
    places: list[list[int]]
    long_forms: list[int]
    # For each written form, the hashes of its spellings.
    short_forms: dict[str, list[int]]


def make_draft(
    entry: Record, places: list[list[int]], common_forms: Iterable[str]
) -> tuple[Draft, list[Pattern]]:
    """Give an entry's draft, and the forms that the survey must search for."""
    longs = [long_pattern(sense.long_form) for sense in entry.senses]
    spellings = {variant.short_form for sense in entry.senses for variant in sense.variants}
    shorts = {form: short_pattern(form) for form in sorted(spellings.union(common_forms))}
    by_form: defaultdict[str, list[int]] = defaultdict(list)
    for form, (*_, whole) in shorts.items():
        # Words are sought without their marks, so `HIV+` would get the uses of `HIV`.
        is_bare = len(form) > 1 and form[0].isalnum() and (form[-1].isalnum() or form[-1] == ".")
        if is_bare and whole not in by_form[written_form(form)]:
            by_form[written_form(form)].append(whole)
    draft = Draft(entry, places, [pattern[-1] for pattern in longs], dict(by_form))
    return draft, [*longs, *shorts.values()]


def write_items(folder: Path, items: Iterable[Any]) -> Path:
    """Store what a task hands on, under a name of its own, as a cluster may run it twice."""
    path = folder / f"{uuid.uuid4().hex}.pickle"
    with path.open("wb") as file:
        rest = iter(items)
        while group := list(islice(rest, _PICKLED_TOGETHER)):
            pickle.dump(group, file)
    return path


def read_items(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        yield from chain.from_iterable(read_pickles(file))


@dataclass(frozen=True)
class Description:
    """A task that can be called on each file of drafts. It returns a file of their entries."""

    findings: Findings

    def __call__(self, drafts: Path) -> Path:
        check_visible(drafts)
        with work_dir_errors(drafts.parents[1]):
            waiting: list[Draft] = list(read_items(drafts))
            describer = _Describer(self.findings, waiting)
            return write_items(drafts.parent, map(describer.entry, waiting))


class _Profile(NamedTuple):
    ids: NDArray[np.int32]
    weights: Integers


class _Describer:
    def __init__(self, findings: Findings, drafts: Sequence[Draft]) -> None:
        self._contexts = contexts = Contexts(findings)
        self._vectors = word_vectors(findings.survey.lang)
        self._hits = contexts.hits(
            form
            for draft in drafts
            for forms in (draft.long_forms, *draft.short_forms.values())
            for form in forms
        )
        self._words = list(map(bytes.decode, contexts.ids))
        self._rarity = _SCALE * contexts.rarity
        is_large = len(contexts.checksums) > _LARGE_CORPUS
        self._first_words = _FIRST_WORDS_IF_LARGE if is_large else _FIRST_WORDS

    def entry(self, draft: Draft) -> Record:
        entry = draft.entry
        defining = list(map(self._contexts.passages, draft.places))
        definers = {each for own in defining for each in self._contexts.checksums[own].tolist()}
        profiles, spelled = [], {}
        for sense, own, long_form in zip(entry.senses, defining, draft.long_forms, strict=True):
            hits = self._hits.get(long_form, _NO_HITS)
            spelling = self._outside(hits.passages, definers)
            profiles.append(self._profile(entry.key, own, spelling))
            if len(spelling):
                spelled[sense.long_form.lower()] = max(hits.documents - sense.count, len(spelling))
        undefined, meant = {}, {}
        for form, counts in _written_counts(entry.senses, draft.short_forms).items():
            found = [self._hits.get(each, _NO_HITS) for each in draft.short_forms[form]]
            uses = self._outside(max(found, key=lambda each: each.documents).passages, definers)
            documents = max(sum(each.documents for each in found) - counts.total(), len(uses))
            if documents:
                undefined[form] = documents
            if counts and len(uses) and self._vectors.rows:
                shares = self._shares(uses, [profiles[index] for index in counts], counts.values())
                meant[form] = {
                    entry.senses[index].long_form.lower(): round(share * documents, 1)
                    for index, share in zip(counts, shares, strict=True)
                    if share * documents >= _FEWEST_MEANT
                }
        named = tuple(
            dict(zip(map(self._words.__getitem__, ids.tolist()), weights.tolist(), strict=True))
            for ids, weights in profiles
        )
        return replace(entry, profiles=named, usage=Usage(undefined, meant, spelled))

    def _outside(self, passages: Integers, documents: set[int]) -> Integers:
        checksums = self._contexts.checksums[passages].tolist()
        return passages[[each not in documents for each in checksums]]

    def _profile(self, key: str, defining: Integers, spelling: Integers) -> _Profile:
        """Weigh each word by its share of the sense's passages and by its rarity in the corpus."""
        first = self._contexts.words(defining[:_MOST_DEFINING])
        second = self._contexts.words(spelling[:_MOST_SPELLING])
        mass = len(first) + _SPELLING_WEIGHT * len(second)
        if mass == 1:
            ids, weights = first[0], self._rarity[first[0]]
        else:
            ids, inverse = np.unique(np.concatenate(first + second), return_inverse=True)
            votes = np.full(len(inverse), _SPELLING_WEIGHT / mass)
            votes[: sum(map(len, first))] = 1 / mass
            weights = np.bincount(inverse, votes) * self._rarity[ids]
        rounded = _ROUNDED[np.minimum(weights + 0.5, MAX_WEIGHT).astype(np.int64)]
        for itself in (key, key + "s"):
            if (own := self._contexts.ids.get(itself.encode())) is not None:
                rounded[ids == own] = 0
        size = min(PROFILE_SIZE, self._first_words + int(_WORDS_PER_PASSAGE * mass))
        best = (-weights * (rounded > 0)).argsort(kind="stable")[
            : min(size, np.count_nonzero(rounded))
        ]
        return _Profile(ids[best], rounded[best])

    def _shares(
        self, uses: Integers, profiles: list[_Profile], counts: Iterable[int]
    ) -> list[float]:
        rows, add = self._contexts.rows, self._vectors.add
        senses = np.stack([add(rows[ids], weights.astype(np.float32)) for ids, weights in profiles])
        cosines = self._contexts.directions(uses).dot(directions(senses).T)
        return fit_shares(cosines, np.fromiter(counts, float)).tolist()


def _written_counts(senses: Sequence[Sense], forms: Iterable[str]) -> dict[str, Counter[int]]:
    """For each written form, count the definitions of each sense, by its index."""
    counts: dict[str, Counter[int]] = {form: Counter() for form in forms}
    for index, sense in enumerate(senses):
        for short_form, _, count in sense.variants:
            if sense.kind != "synonym" and (form := written_form(short_form)) in counts:
                counts[form][index] += count
    return counts


def fit_shares(cosines: Floats, definitions: NDArray[np.float64]) -> NDArray[np.float64]:
    """Estimate by EM the share of the uses (rows) that mean each sense (columns).

    What is left of 1 means none of them. The prior follows the definitions, and gives "none" the
    chance that the next definition has a new sense.
    """
    novelty = (np.count_nonzero(definitions == 1) + 1) / (definitions.sum() + 1)
    weights = np.where(definitions == 1, _SEEN_ONCE, definitions)
    shares = prior = weights / weights.sum() * (1 - min(max(novelty, 0.03), 0.6))
    neutral = _NEUTRAL_COSINE - _BREADTH * np.log(np.minimum(definitions, 100))
    odds = np.exp(_SHARPNESS * (np.minimum(cosines, _HIGHEST_COSINE) - neutral))
    for _ in range(_EM_ROUNDS):
        meant = shares * (1 / (odds.dot(shares) + (1 - shares.sum()))).dot(odds) / len(odds)
        shares = (meant + _PRIOR_WEIGHT * prior) / (1 + _PRIOR_WEIGHT)
    return meant
