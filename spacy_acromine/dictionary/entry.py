"""All that the layers know of one short key. Each part is read when it is first needed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lang.language import Language
from ..lang.words import UNSPACED
from .concepts import concept_of
from .entries import (
    USERS_SCORE,
    Kind,
    Sense,
    Source,
    Variant,
    domains_of,
    is_listed,
    origin_of,
)
from .grouping import group_by_sense
from .store import Store, StoredSense
from .usage import NO_USAGE, Usage, add_usage, written_form

_TRUSTED_COUNT = 2
_TRUSTED_SCORE = 0.95


class Layer:
    """A dictionary in its place among others."""

    def __init__(self, store: Store, place: int, below: "Layer | None") -> None:
        self.store = store
        self.place = place
        self._below = below

    @cached_property
    def words(self) -> list[str]:
        """The profile words of the layers below, which keep their ids, and then its own."""
        if self._below is None:
            return self.store.words
        return list(dict.fromkeys([*self._below.words, *self.store.words]))

    def shared_ids(self, ids: NDArray[np.uint32]) -> NDArray[np.intp]:
        return self._shared_ids.take(ids) if self._below and len(ids) else ids.astype(np.intp)

    @cached_property
    def _shared_ids(self) -> NDArray[np.intp]:
        ids = {word: index for index, word in enumerate(self.words)}
        return np.array([ids[word] for word in self.store.words], np.intp)


class KnownSense:
    """A sense in a layer. `below` is the same sense in a lower one."""

    def __init__(self, row: StoredSense, layer: Layer) -> None:
        _, self.short_form, self.long_form, self.count, self.score, self.kind, _, _, _ = row
        self.layer = layer.place
        self.below: KnownSense | None = None
        self._row = row
        self._layer = layer
        self._variants: tuple[Variant, ...] = ()
        self._sources: tuple[Source, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.short_form} = {self.long_form} in layer {self.layer}>"

    @property
    def variants(self) -> tuple[Variant, ...]:
        self._variants = self._variants or self._layer.store.variants(self._row)
        return self._variants

    @property
    def sources(self) -> tuple[Source, ...]:
        self._sources = self._sources or self._layer.store.sources(self._row)
        return self._sources

    @property
    def sense(self) -> Sense:
        own = self._layer.store.sense(self._row)
        if self.below is None:
            return own
        return replace(own, concept=self.concept, sources=own.sources + self.below.sense.sources)

    @property
    def concept(self) -> str:
        """The id that a table set, or else the lowest layer's, so that a new layer changes none."""
        if self.below and not self._row.concept:
            return self.below.concept
        return self._layer.store.concept(self._row)

    @property
    def origin(self) -> str:
        return origin_of(self.sources)

    @property
    def domains(self) -> tuple[str, ...]:
        return domains_of(self.sources)

    @property
    def is_own(self) -> bool:
        """Whether a user gave the pair."""
        return any([source.is_own for source in self.sources])

    @property
    def is_listed(self) -> bool:
        """Whether it comes from reference lists alone."""
        return is_listed(self.count, self.score)

    @property
    def is_stated(self) -> bool:
        """Whether a user gave all its wordings, or a method that does not guess."""
        is_scored = self._layer.store.provenance.is_scored
        return self.score >= USERS_SCORE or not (is_scored or self.is_listed)

    @property
    def cues(self) -> list[str]:
        """The words that tables give as its context."""
        own = " ".join([each.context for each in self.sources]).split()
        return list(dict.fromkeys(own + self.below.cues if self.below else own))

    @property
    def profile(self) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The words that mining found around it, as ids into `Layers.words`, and their weights."""
        ids, weights = self._layer.store.profile(self._row)
        if self.below and not len(ids):
            return self.below.profile
        return self._layer.shared_ids(ids), weights.astype(np.float32)

    def share(self, domain: str, written: str | None = None) -> float | None:
        """Give its part of a field's uses of the short form, or of one written form of it."""
        shares = [
            source.share
            for source in self.sources
            if source.share is not None
            and source.domain in (domain, "")
            and (written is None or written == written_form(source.short_form))
        ]
        return sum(shares) / len(shares) if shares else None


class KnownWording(NamedTuple):
    """A long form that the layers have for a short form."""

    frequency: int
    kind: Kind
    # Not so a pair that mining met once and was unsure of, or that a list gives with no share.
    is_trusted: bool
    # Whether a user gave it, or a method that does not guess.
    is_stated: bool
    # Whether only reference lists have it. It then counts as seen once.
    is_listed: bool = False


class _Wordings(NamedTuple):
    """By plain wording: its count, and the first sense that has it."""

    counts: dict[str, int]
    senses: dict[str, KnownSense]
    endings: tuple[str, ...]


class Entry:
    """The senses under one short key, top layer first and commonest first. Falsy if it has none."""

    def __init__(self, key: str, layers: Sequence[Layer]) -> None:
        self.key = key
        self._layers = layers
        self._all: list[KnownSense] = []
        shown: list[KnownSense] = []
        for layer in layers:
            own = [KnownSense(row, layer) for row in layer.store.rows(key)]
            self._all += own
            shown += _not_above(own, shown, self._language) if shown and own else own
        self.senses = tuple([sense for sense in shown if sense.kind != "synonym"])
        self.synonyms = tuple([sense for sense in shown if sense.kind == "synonym"])

    def __bool__(self) -> bool:
        return bool(self._all)

    @cached_property
    def usage(self) -> Usage:
        parts = [layer.store.usage(self.key) for layer in self._layers]
        parts = [part for part in parts if part is not NO_USAGE] or [NO_USAGE]
        return parts[0] if len(parts) == 1 else add_usage(parts)

    def sense_of(self, long_form: str) -> KnownSense | None:
        """Give the sense that has this wording, spelling, inflection and hyphens aside."""
        plain, senses = _plain(long_form), self._wordings.senses
        if sense := senses.get(plain):
            return sense
        # Keys are slow to make, so only wordings that start alike and are about as long get one.
        opening, length, language = plain[:3], len(plain), self._language if senses else None
        alike = [each for each in senses if each[:3] == opening and abs(len(each) - length) < 6]
        if not (alike and language):
            return None
        concept, long_key = concept_of(long_form, language), language.long_key(plain)
        for each in alike:
            if concept_of(each, language) == concept or language.long_key(each) == long_key:
                return senses[each]
        return None

    def wordings_ending(self, context: str) -> dict[int, KnownWording]:
        """Find the known wordings that end a context, by their starts."""
        known, plain, found = self._wordings, _plain(context), {}
        # Lower-casing can lengthen a text, and would then shift the offsets.
        if plain.endswith(known.endings) and len(plain) <= len(context):
            if re.match(f"[{UNSPACED}]", plain[-1:]):
                ends = (len(plain) - len(each) for each in known.endings if plain.endswith(each))
                return {start: self._describe(plain[start:]) for start in ends}
            space = len(plain)
            while space >= 0:
                space = plain.rfind(" ", 0, space)
                if plain[space + 1 :] in known.senses:
                    found[space + 1] = self._describe(plain[space + 1 :])
        return found

    def _describe(self, plain: str) -> KnownWording:
        sense, frequency = self._wordings.senses[plain], self._wordings.counts[plain]
        if sense.kind == "synonym":
            return KnownWording(frequency, sense.kind, False, False)
        if sense.is_stated:
            return KnownWording(frequency, sense.kind, True, True)
        is_sure = frequency and (sense.count >= _TRUSTED_COUNT or sense.score >= _TRUSTED_SCORE)
        is_trusted = bool(is_sure) or any([each.share or each.is_own for each in sense.sources])
        return KnownWording(frequency or 1, sense.kind, is_trusted, False, not frequency)

    @property
    def _language(self) -> Language:
        return self._layers[0].store.language

    @cached_property
    def _wordings(self) -> _Wordings:
        counts: dict[str, int] = {}
        senses: dict[str, KnownSense] = {}
        above = {sense.below: sense for sense in self._all if sense.below}
        for sense in self._all:
            shown = sense
            while shown in above:
                shown = above[shown]
            for _, long_form, count in sense.variants:
                plain = _plain(long_form)
                counts[plain] = counts.get(plain, 0) + count
                # A list may have what mining found to be a synonym, and so no definition.
                if plain not in senses or (shown.kind == "synonym" and senses[plain].is_listed):
                    senses[plain] = shown
        return _Wordings(counts, senses, tuple(counts))


def _not_above(
    lower: Sequence[KnownSense], upper: Sequence[KnownSense], language: Language
) -> list[KnownSense]:
    """Put each lower sense below the upper one that means the same, and give those left."""
    by_wording = {_plain(each.long_form): each for each in reversed(upper)}
    above: dict[KnownSense, KnownSense] = {}
    for sense in lower:
        worded = (by_wording.get(_plain(variant.long_form)) for variant in sense.variants)
        if same := next(filter(None, worded), None):
            above[sense] = same
    # Judging is slow, so it is kept for senses that have no twin yet, and an end in common.
    single = [each for each in upper if each not in above.values()]
    ends = {end for each in single for end in _ends(each.long_form)}
    alike = [each for each in lower if each not in above and ends & _ends(each.long_form)]
    if alike:
        long_forms = [each.long_form for each in single + alike]
        leaders = group_by_sense(upper[0].short_form, long_forms, language)
        for sense, leader in zip(alike, leaders[len(single) :], strict=True):
            if leader < len(single):
                above[sense] = single[leader]
    for sense in filter(above.__contains__, lower):
        same = above[sense]
        while same.below:
            same = same.below
        same.below = sense
    return [sense for sense in lower if sense not in above]


def _ends(long_form: str) -> set[str]:
    plain = _plain(long_form)
    return {plain[:3], plain[-4:]}


def _plain(phrase: str) -> str:
    """Give a phrase without case, hyphens, opening quotes or a last `s`. Offsets stay the same."""
    return phrase.lower().replace("-", " ").replace('"', " ").replace("“", " ").removesuffix("s")
