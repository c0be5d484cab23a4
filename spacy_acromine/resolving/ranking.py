"""A written short form's senses, ranked by how well their profiles fit a passage."""

from collections.abc import Collection
from math import log, log1p, sqrt
from operator import add, truediv
from typing import NamedTuple

import numpy as np

from ..dictionary.entries import MAX_WEIGHT
from ..dictionary.store import PROFILE_ITEM, WEIGHT_BITS, Store
from ..language.words import HYPHENS, with_greek_letters
from ..memo import Memo
from ..text.passages import split_words
from ..text.short_forms import short_key, singular
from .passage import Passage, Span

SENSE_FEATURES = 17
_FINALISTS = 4
# A sense that ranks so far behind the first is not worth describing.
_BEAM = 1.0
_WORDINGS = 5
# In a corpus smaller than this, that a short form has only one sense says little.
_SMALL_CORPUS = 2000
_NO_HYPHENS = str.maketrans("", "", HYPHENS + " ")
_AS_WRITTEN: Memo[str, str] = Memo(
    lambda form: with_greek_letters(singular(form)).translate(_NO_HYPHENS), 50_000
)


class Choice(NamedTuple):
    # None for a phrase of the text that the dictionary lacks.
    canonical: str | None
    frequency: int
    # Where the text spells it out.
    span: Span | None
    features: tuple[float, ...]


# Thousands of senses stay cached, so they are plain tuples, which the garbage collector lets be.
# A sense's count with this short form and with any, whether it is unmatched, and its wordings.
_Sense = tuple[int, int, bool, tuple[str, ...]]
# What no passage changes: each content word's singular and plural, and the first features.
_Prepared = tuple[tuple[tuple[bytes, ...], ...], tuple[float, ...]]


class Senses:
    """The senses that were seen with a short form in this very case."""

    __slots__ = (
        "_ids", "_norms", "_owners", "_prepared", "_priors", "_senses", "_store", "_sums",
        "_weights", "novelty", "total",
    )  # fmt: skip

    def __init__(self, store: Store, form: str) -> None:
        self._store = store
        written, shortest = _AS_WRITTEN[form], len(form) + 2
        senses: list[_Sense] = []
        counts, profiles = [], []
        for long_form, frequency, kind, variants, profile in store.sense_rows(short_key(form)):
            count = sum([count for short, _, count in variants if _AS_WRITTEN[short] == written])
            if count and kind != "synonym" and len(long_form) >= shortest:
                others = [long for _, long, _ in variants[1:_WORDINGS] if len(long) >= shortest]
                senses.append((count, frequency, kind == "unmatched", (long_form, *others)))
                counts.append(count)
                profiles.append(profile)
        self._senses = tuple(senses)
        self.total = sum(counts)
        self.novelty = (counts.count(1) + 1) / (self.total + 1)
        if senses:
            self._prepared: dict[int, _Prepared] = {}
            self._priors = tuple([0.2 * log(each) for each in counts])
            self._unpack(profiles)

    def choices(self, passage: Passage) -> list[Choice]:
        """Describe the likeliest senses."""
        if not self._senses:
            return []
        hits = self._weights * passage.present.take(self._ids)
        overlaps = np.bincount(self._owners, hits, len(self._senses)).tolist()
        cosines = list(map(truediv, overlaps, self._norms))
        ranks = list(map(add, cosines, self._priors))
        best = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)[:_FINALISTS]
        best = [index for index in best if ranks[index] > ranks[best[0]] - _BEAM]
        first, second, *_ = [*sorted([cosines[index] for index in best], reverse=True), 0]
        size = len(passage.words)
        root_size, log_size = (size + 20) ** 0.5, min(log1p(size), 5.5) - 4.5
        needs_support = self._store.provenance.documents < _SMALL_CORPUS
        choices = []
        for index in best:
            count, _, is_unmatched, wordings = self._senses[index]
            words, own_features = self._prepared.get(index) or self._prepare(index)
            cosine = cosines[index]
            coverage = 1 - sum(map(passage.words.isdisjoint, words)) / len(words) if words else 0
            if needs_support and self._sums[index] > 1 and not (cosine or coverage):
                continue
            span = next(filter(None, map(passage.find, wordings)), None) if coverage > 0.3 else None
            features = (
                *own_features,
                min(overlaps[index] / self._sums[index], 0.6) * 4,
                min(cosine, 4) / 2,
                min(cosine / root_size, 0.4) * 6,
                min(max(cosine - (second if cosine == first else first), -2), 2),
                log_size,
                coverage,
                coverage == 1,
                span is not None,
                span is not None and len(words) > 1,
                len(words) == 1,
                is_unmatched,
            )
            choices.append(Choice(wordings[0], count, span, features))
        return choices

    def _unpack(self, profiles: list[bytes]) -> None:
        """Put all profiles in one array, so that one pass compares a passage with them all."""
        items = np.frombuffer(b"".join(profiles), PROFILE_ITEM)
        count = len(profiles)
        self._owners = np.arange(count).repeat([len(each) // items.itemsize for each in profiles])
        self._ids = (items >> WEIGHT_BITS).astype(np.intp)
        self._weights = weights = (items & MAX_WEIGHT).astype(np.float64)
        self._sums = tuple((np.bincount(self._owners, weights, count) + 1e-9).tolist())
        squares = np.bincount(self._owners, weights * weights, count).tolist()
        self._norms = tuple([sqrt(each) + 1e-9 for each in squares])

    def _prepare(self, index: int) -> _Prepared:
        count, frequency, _, wordings = self._senses[index]
        features = (
            min(log(count), 6) / 3,
            count == 1,
            count / self.total,
            log(count / self.total) / 3,
            count / frequency,
            min(log(len(self._senses)), 4) / 2,
        )
        words = _content_words(wordings[0], self._store.normaliser.function_words)
        return self._prepared.setdefault(index, (words, features))


def _content_words(wording: str, function_words: Collection[str]) -> tuple[tuple[bytes, ...], ...]:
    words = [word for word in split_words(wording) if word.decode() not in function_words]
    return tuple([(word, word + b"s", word.removesuffix(b"s")) for word in words])
