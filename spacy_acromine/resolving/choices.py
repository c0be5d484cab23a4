"""The senses that an undefined short form may have, and the numbers that describe each."""

from functools import cached_property
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dictionary.entries import MAX_WEIGHT, Sense
from ..dictionary.schema import WEIGHT_BITS
from ..dictionary.store import Store
from ..text.memo import Memo
from ..text.passages import passage_span, split_words
from ..text.short_forms import short_key, singular, with_greek_letters
from ..text.search import find_phrase, flatten
from ..text.words import HYPHENS

_FINALISTS = 4
_SPELLINGS = 4
_NO_HYPHENS = str.maketrans("", "", HYPHENS + " ")


class Choice(NamedTuple):
    """A sense that a short form may have in one passage."""

    sense: Sense
    features: tuple[float, ...]
    # Where the document spells it out.
    span: tuple[int, int] | None


class Passage:
    def __init__(self, text: str, number: int, word_ids: dict[bytes, int]) -> None:
        self._start, end = passage_span(text, number)
        self._text = text[self._start : end]
        self.words = split_words(self._text)
        self.present = np.zeros(len(word_ids), np.bool_)
        self.present[[word_ids[word] for word in self.words if word in word_ids]] = True

    def find(self, wording: str) -> tuple[int, int] | None:
        span = find_phrase(self._flat, flatten(wording))
        return span and (self._start + span[0], self._start + span[1])

    @cached_property
    def _flat(self) -> str:
        return flatten(self._text)


class _Spelling(NamedTuple):
    """A wording, and the singular and plural of each of its content words."""

    words: tuple[tuple[bytes, ...], ...]
    wording: str


class Senses:
    """The senses that were seen with a short form in this very case, arranged for scoring."""

    def __init__(self, store: Store, form: str) -> None:
        key, written = short_key(form), _as_written(form)
        senses = store.senses(key)
        self._function_words = store.normaliser.function_words
        self._letters = len(key)
        self.senses: list[Sense] = []
        self._counts: list[int] = []
        profiles = []
        for sense, profile in zip(
            senses, store.packed_profiles(key) if senses else (), strict=True
        ):
            count = sum(
                each.count for each in sense.variants if _as_written(each.short_form) == written
            )
            if count and sense.kind != "synonym":
                self.senses.append(sense)
                self._counts.append(count)
                profiles.append(profile)
        if profiles:
            items = np.concatenate(profiles)
            self._owners = np.repeat(np.arange(len(profiles)), [len(each) for each in profiles])
            self._ids = (items >> WEIGHT_BITS).astype(np.intp)
            self._weights = (items & MAX_WEIGHT).astype(np.float64)
            self._sums = self._by_sense(self._weights) + 1e-9
            self._norms = np.sqrt(self._by_sense(self._weights**2)) + 1e-9

    def choices(self, passage: Passage) -> list[Choice]:
        """Describe the likeliest senses."""
        overlap = self._by_sense(self._weights * passage.present[self._ids])
        shares, cosines = (overlap / self._sums).tolist(), (overlap / self._norms).tolist()
        covered = [self._coverage(spellings[0], passage) for spellings in self._spellings]
        size = len(passage.words)
        rough = [
            1.5 * cosine + 2 * cover**2 + 0.3 * log(count)
            for cosine, cover, count in zip(cosines, covered, self._counts, strict=True)
        ]
        finalists = sorted(range(len(rough)), key=rough.__getitem__, reverse=True)[:_FINALISTS]
        total, singles = sum(self._counts), self._counts.count(1)
        choices = []
        for index in finalists:
            sense, count = self.senses[index], self._counts[index]
            span = self._find(index, passage) if covered[index] >= 0.5 else None
            rival = max([cosines[each] for each in finalists if each != index], default=0)
            features = (
                min(log(count), 6) / 3,
                count == 1,
                count / total,
                log(count / total) / 3,
                count / sense.count,
                (singles + 1) / (total + 1),
                min(log(len(self.senses)), 4) / 2,
                min(self._letters, 6) / 3,
                self._letters == 2,
                min(shares[index], 0.6) * 4,
                min(cosines[index], 4) / 2,
                min(cosines[index] / (size + 20) ** 0.5, 0.4) * 6,
                min(max(cosines[index] - rival, -2), 2),
                min(log1p(size), 5.5) - 4.5,
                covered[index],
                covered[index] == 1,
                span is not None,
                len(self._spellings[index][0].words) == 1,
                sense.kind == "unmatched",
            )
            choices.append(Choice(sense, features, span))
        return choices

    def _by_sense(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.bincount(self._owners, values, len(self.senses))  # type: ignore[return-value]

    @cached_property
    def _spellings(self) -> list[list[_Spelling]]:
        return [
            [
                self._spell(wording)
                for wording in dict.fromkeys(
                    [sense.long_form, *(each.long_form for each in sense.variants[:_SPELLINGS])]
                )
            ]
            for sense in self.senses
        ]

    def _spell(self, wording: str) -> _Spelling:
        words = [word for word in split_words(wording) if word.decode() not in self._function_words]
        return _Spelling(
            tuple((word, word + b"s", word.removesuffix(b"s")) for word in words), wording
        )

    @staticmethod
    def _coverage(spelling: _Spelling, passage: Passage) -> float:
        absent = sum(map(passage.words.isdisjoint, spelling.words))
        return 1 - absent / len(spelling.words) if spelling.words else 0

    def _find(self, index: int, passage: Passage) -> tuple[int, int] | None:
        for spelling in self._spellings[index]:
            if self._coverage(spelling, passage) == 1 and (span := passage.find(spelling.wording)):
                return span
        return None


class SenseIndex:
    """A dictionary's senses by written short form, loaded as they are met."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._senses: Memo[str, Senses] = Memo(lambda form: Senses(store, form), 20_000)

    def __getitem__(self, form: str) -> Senses:
        return self._senses[form]

    def passage(self, text: str, number: int) -> Passage:
        return Passage(text, number, self._word_ids)

    @cached_property
    def _word_ids(self) -> dict[bytes, int]:
        return {word.encode(): number for number, word in enumerate(self._store.words)}


def _as_written(short_form: str) -> str:
    return with_greek_letters(singular(short_form)).translate(_NO_HYPHENS)
