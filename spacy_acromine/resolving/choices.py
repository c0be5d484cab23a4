"""The long forms that an undefined short form may have, and the numbers that describe each."""

from collections.abc import Collection, Sequence
from math import log, log1p, sqrt
from operator import add, truediv
from typing import NamedTuple

import numpy as np

from ..dictionary.entries import MAX_WEIGHT
from ..dictionary.store import PROFILE_ITEM, WEIGHT_BITS, Store
from ..language.words import HYPHENS, with_greek_letters
from ..matching.lexicon import Lexicon
from ..memo import Memo
from ..text.passages import split_words
from ..text.short_forms import short_key, singular
from .passage import Passage, ProfileWords, Span

_FINALISTS = 4
# A sense that ranks so far behind the first is not worth describing.
_BEAM = 1.0
_WORDINGS = 5
# In a corpus smaller than this, that a short form has only one sense says little.
_SMALL_CORPUS = 2000
# Below this chance of a sense that the dictionary lacks, no phrase is sought.
_SETTLED = 0.04
_MOST_PHRASES = 4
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
    features: dict[str, float]


class _Sense(NamedTuple):
    # Its definitions with the short form in this case, and in any.
    written: int
    frequency: int
    is_unmatched: bool
    wordings: tuple[str, ...]


class _Prepared(NamedTuple):
    """What no passage changes: each content word's singular and plural, and some features."""

    words: tuple[tuple[bytes, ...], ...]
    features: dict[str, float]


class Senses:
    """The senses that were seen with a short form in this very case."""

    def __init__(self, store: Store, form: str) -> None:
        self._store = store
        written, shortest = _AS_WRITTEN[form], len(form) + 2
        senses: list[_Sense] = []
        counts, profiles = [], []
        for long_form, frequency, _, kind, variants, profile in store.sense_rows(short_key(form)):
            count = sum([count for short, _, count in variants if _AS_WRITTEN[short] == written])
            if count and kind != "synonym" and len(long_form) >= shortest:
                others = [long for _, long, _ in variants[1:_WORDINGS] if len(long) >= shortest]
                senses.append(_Sense(count, frequency, kind == "unmatched", (long_form, *others)))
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
            features = own_features | {
                "overlap": min(overlaps[index] / self._sums[index], 0.6) * 4,
                "cosine": min(cosine, 4) / 2,
                "cosine_per_word": min(cosine / root_size, 0.4) * 6,
                "cosine_margin": min(max(cosine - (second if cosine == first else first), -2), 2),
                "passage_size": log_size,
                "word_coverage": coverage,
                "has_all_words": coverage == 1,
                "is_spelled_out": span is not None,
                "is_spelled_out_phrase": span is not None and len(words) > 1,
                "is_one_word": len(words) == 1,
                "is_unmatched": is_unmatched,
            }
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
        features = {
            "sense_count": min(log(count), 6) / 3,
            "seen_once": count == 1,
            "sense_share": count / self.total,
            "log_sense_share": log(count / self.total) / 3,
            "form_share": count / frequency,
            "sense_total": min(log(len(self._senses)), 4) / 2,
        }
        words = _content_words(wordings[0], self._store.normaliser.function_words)
        return self._prepared.setdefault(index, _Prepared(words, features))


def _content_words(wording: str, function_words: Collection[str]) -> tuple[tuple[bytes, ...], ...]:
    words = [word for word in split_words(wording) if word.decode() not in function_words]
    return tuple([(word, word + b"s", word.removesuffix(b"s")) for word in words])


def feature_row(choice: Choice, names: Sequence[str]) -> list[float]:
    """Senses and phrases go through one network, each with zeros for the other's features."""
    return [choice.features.get(name, 0) for name in names]


class Chooser:
    """Lists a short form's choices: a dictionary's senses, and a phrase that spells it."""

    def __init__(self, store: Store, lexicon: Lexicon) -> None:
        self._store = store
        self._habits = Memo(lexicon.habits, 50_000)
        self._senses: Memo[str, Senses] = Memo(lambda form: Senses(store, form), 20_000)
        self._profile_words = ProfileWords(store.words)

    def may_resolve(self, form: str) -> bool:
        return bool(self._senses[form].total or _initials(form))

    def passage(self, text: str, number: int) -> Passage:
        return Passage(text, number, self._profile_words, self._store.normaliser.function_words)

    def choices(self, form: str, passage: Passage) -> list[Choice]:
        senses = self._senses[form]
        size = len(singular(form))
        common = {
            "novelty": senses.novelty,
            "form_count": min(log1p(senses.total), 6) / 3,
            "form_length": min(size, 6) / 3,
            "two_letters": size == 2,
        }
        choices = senses.choices(passage)
        is_open = senses.novelty > _SETTLED and not any([each.span for each in choices])
        if is_open and (letters := _initials(form)):
            choices += self._phrases(letters, passage)
        return [each._replace(features=each.features | common) for each in choices]

    def _phrases(self, letters: str, passage: Passage) -> list[Choice]:
        choices = []
        for phrase in dict.fromkeys(passage.phrases_with_initials(letters)):
            words, span = phrase.split(), passage.find(phrase)
            habits = [self._habits[word] for word in words]
            if span and habits[0].opens + habits[-1].closes > -1:
                features = {
                    "is_phrase": 1,
                    "phrase_in_title": passage.is_in_title(span),
                    "phrase_repeats": min(passage.count(phrase) - 1, 2),
                    "phrase_extra_words": len(words) - len(letters),
                    "phrase_opens": habits[0].opens,
                    "phrase_closes": habits[-1].closes,
                    "phrase_belongs": min([each.belongs for each in habits]),
                    "phrase_commonness": max([each.commonness for each in habits]),
                }
                choices.append(Choice(None, 0, span, features))
        return choices[:_MOST_PHRASES]


def _initials(form: str) -> str:
    """Give the letters of a short form that could be nothing but initials."""
    # With a hyphen, two letters are more often a range: `(E-G)`.
    letters = singular(form) if len(form) == 3 else singular(form).replace("-", "")
    return letters.lower() if letters.isalpha() and letters.isupper() and len(letters) < 7 else ""
