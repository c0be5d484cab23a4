"""All that the layers know of one short key. Each part is read when it is first needed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..lang.language import Language
from ..lang.words import UNSPACED
from .entries import (
    USERS_SCORE,
    Sense,
    Source,
    Variant,
    domains_of,
    is_listed,
    origin_of,
)
from .grouping import group_by_sense
from .store import Store, StoredSense, index_key
from .usage import NO_USAGE, Usage, add_usage, written_form
from .wording_index import (
    KnownWording,
    has_synonym,
    make_index,
    place_of,
    plain,
    wordings_at_end,
    wordings_opening,
)

_UNSPACED = re.compile(f"[{UNSPACED}]")


__all__ = ["Entry", "KnownSense", "KnownWording", "Layer"]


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
        self.above: KnownSense | None = None
        self._row = row
        self._layer = layer
        self._variants: tuple[Variant, ...] = ()
        self._sources: tuple[Source, ...] = ()

    def __repr__(self) -> str:
        return f"<{self.short_form} = {self.long_form} in layer {self.layer}>"

    # Threads, and caches that were emptied, may read one row twice.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, KnownSense) and (
            self._layer is other._layer and self._row.id == other._row.id
        )

    def __hash__(self) -> int:
        return self._row.id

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
        # Inference asks this of every sense, so most cells are ruled out unread.
        cell = self._row.sources
        may_be = self.score == USERS_SCORE if cell is None else "true]" in cell
        return may_be and any([source.is_own for source in self.sources])

    @property
    def has_share(self) -> bool:
        """Whether some source says how usual it is."""
        cell = self._row.sources or ""
        may_have = '",0' in cell or '",1' in cell
        return may_have and any([source.share is not None for source in self.sources])

    @property
    def is_listed(self) -> bool:
        """Whether it comes from reference lists alone."""
        return is_listed(self.count, self.score)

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


class Entry:
    """The senses under one short key, top layer first and commonest first. Falsy if it has none."""

    __slots__ = ("_all", "_index", "_layers", "_picked", "_shown", "_source", "_usage", "key")

    def __init__(self, key: str, layers: Sequence[Layer]) -> None:
        self.key = key
        self._layers = layers
        self._all: list[KnownSense] | None = None
        self._shown: tuple[KnownSense, ...] | None = None
        self._index: str | None = None
        # The layer whose stored index is in use, and the senses that were read alone, by place.
        self._source: Layer | None = None
        self._picked: dict[int, KnownSense] = {}
        self._usage: Usage | None = None

    def __bool__(self) -> bool:
        return bool(self._wording_index() if self._all is None else self._all)

    @property
    def senses(self) -> tuple[KnownSense, ...]:
        if self._shown is None:
            self._shown = tuple([each for each in self._unhidden() if each.kind != "synonym"])
        return self._shown

    @property
    def synonyms(self) -> tuple[KnownSense, ...]:
        if self._all is None and not has_synonym(self._wording_index()):
            return ()
        return tuple([each for each in self._unhidden() if each.kind == "synonym"])

    @property
    def usage(self) -> Usage:
        if self._usage is None:
            parts = [layer.store.usage(self.key) for layer in self._layers]
            parts = [part for part in parts if part is not NO_USAGE] or [NO_USAGE]
            self._usage = parts[0] if len(parts) == 1 else add_usage(parts)
        return self._usage

    def sense_of(self, long_form: str) -> KnownSense | None:
        """Give the sense that has this wording, spelling, inflection and hyphens aside."""
        if not (index := self._wording_index()):
            return None
        with self._reading():
            wording = plain(long_form)
            place = place_of(index, wording)
            if place is None and (like := self._like_wording(index, wording)):
                place = place_of(index, like)
            return None if place is None else self._sense_at(place)

    def wordings_ending(self, context: str) -> dict[int, KnownWording]:
        """Find the known wordings that end a context, by their starts."""
        index, text = self._wording_index(), plain(context)
        # Lower-casing can lengthen a text, and would then shift the offsets.
        if not index or len(text) > len(context):
            return {}
        is_spaced = text.isascii() or not _UNSPACED.match(text[-1])
        tail = text.rpartition(" ")[2] if is_spaced else text[-1]
        with self._reading():
            return {
                start: wording
                for start, wording in wordings_at_end(index, text, tail)
                if not (start and is_spaced) or text[start - 1] == " "
            }

    def _like_wording(self, index: str, wording: str) -> str | None:
        language = self._layers[0].store.language
        # Keys are slow to make, so only wordings that start alike and are about as long get one.
        for each in wordings_opening(index, wording[:3]):
            if abs(len(each) - len(wording)) < 6 and (
                each.replace(" ", "") == wording.replace(" ", "")
                or index_key(each, language) == index_key(wording, language)
            ):
                return each
        return None

    def _reading(self) -> AbstractContextManager[None]:
        return (self._source or self._layers[0]).store.database.reading()

    def _wording_index(self) -> str:
        if self._index is None:
            layers = self._layers
            if len(layers) > 1:
                layers = [layer for layer in layers if layer.store.row_at(self.key, 0)]
            if len(layers) == 1 and (stored := layers[0].store.wording_index(self.key)):
                self._source, self._index = layers[0], stored
            else:
                self._index = make_index(self._to_index()) if layers else ""
        return self._index

    def _to_index(self) -> Iterator[tuple[Sequence[Variant], int, KnownSense, bool]]:
        senses = self._read_all()
        for place, sense in enumerate(senses):
            shown = sense
            while shown.above:
                shown = shown.above
                place = senses.index(shown)
            yield sense.variants, place, shown, self._layers[shown.layer].store.provenance.is_scored

    def _sense_at(self, place: int) -> KnownSense:
        if self._all is not None or self._source is None:
            return self._read_all()[place]
        if place not in self._picked:
            [row] = self._source.store.row_at(self.key, place)
            self._picked[place] = KnownSense(row, self._source)
        return self._picked[place]

    def _unhidden(self) -> list[KnownSense]:
        return [sense for sense in self._read_all() if sense.above is None]

    def _read_all(self) -> list[KnownSense]:
        if self._all is None:
            senses: list[KnownSense] = []
            for layer in self._layers:
                own = [KnownSense(row, layer) for row in layer.store.rows(self.key)]
                if senses and own:
                    upper = [sense for sense in senses if sense.above is None]
                    _put_below(own, upper, self._layers[0].store.language)
                senses += own
            self._all = senses
        return self._all


def _put_below(
    lower: Sequence[KnownSense], upper: Sequence[KnownSense], language: Language
) -> None:
    """Put each lower sense below the upper one that means the same."""
    by_wording = {plain(each.long_form): each for each in reversed(upper)}
    above: dict[KnownSense, KnownSense] = {}
    for sense in lower:
        worded = (by_wording.get(plain(variant.long_form)) for variant in sense.variants)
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
        same.below, sense.above = sense, same


def _ends(long_form: str) -> set[str]:
    wording = plain(long_form)
    return {wording[:3], wording[-4:]}
