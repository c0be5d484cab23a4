"""The long forms that an undefined short form may have, and the numbers that describe each."""

from math import log, log1p
from typing import NamedTuple

import numpy as np

from ..dictionary.entries import MAX_WEIGHT
from ..dictionary.schema import WEIGHT_BITS
from ..dictionary.store import Store
from ..matching.lexicon import Lexicon
from ..text.memo import Memo
from ..text.passages import split_words
from ..text.short_forms import short_key, singular, with_greek_letters
from ..text.words import HYPHENS
from .passage import Passage, Span

_FINALISTS = 4
_WORDINGS = 5
# In a corpus smaller than this, that a short form has only one sense says little.
_SMALL_CORPUS = 2000
_SENSE_FEATURES = 17
_PHRASE_FEATURES = 8
_NO_HYPHENS = str.maketrans("", "", HYPHENS + " ")


class Choice(NamedTuple):
    # None for a phrase of the text that the dictionary lacks.
    canonical: str | None
    frequency: int
    # Where the text spells it out.
    span: Span | None
    features: tuple[float, ...]


class Senses:
    """The senses that were seen with a short form in this very case, arranged for scoring."""

    def __init__(self, store: Store, form: str) -> None:
        key, written = short_key(form), _AS_WRITTEN[form]
        self._function_words = store.normaliser.function_words
        self._needs_support = store.provenance.documents < _SMALL_CORPUS
        # The usual wording, the count in this case, the count in all, the kind and the wordings.
        self._senses: list[tuple[str, int, int, str, tuple[str, ...]]] = []
        senses = store.senses(key)
        profiles = []
        for sense, profile in zip(
            senses, store.packed_profiles(key) if senses else (), strict=True
        ):
            count = sum(
                [each.count for each in sense.variants if _AS_WRITTEN[each.short_form] == written]
            )
            if count and sense.kind != "synonym" and len(sense.long_form) > len(form) + 1:
                wordings = (
                    sense.long_form,
                    *(
                        each.long_form
                        for each in sense.variants[1:_WORDINGS]
                        if len(each.long_form) > len(form) + 1
                    ),
                )
                self._senses.append((sense.long_form, count, sense.count, sense.kind, wordings))
                profiles.append(profile)
        counts = [sense[1] for sense in self._senses]
        self.total = sum(counts)
        self.novelty = (counts.count(1) + 1) / (self.total + 1)
        if profiles:
            items = np.concatenate(profiles)
            self._owners = np.repeat(np.arange(len(profiles)), [len(each) for each in profiles])
            self._ids = (items >> WEIGHT_BITS).astype(np.intp)
            self._weights = (items & MAX_WEIGHT).astype(np.float64)
            self._sums = (np.bincount(self._owners, self._weights, len(counts)) + 1e-9).tolist()
            self._norms = np.sqrt(np.bincount(self._owners, self._weights**2, len(counts))) + 1e-9
            self._priors = 0.2 * np.log(counts)

    def choices(self, passage: Passage) -> list[Choice]:
        """Describe the likeliest senses."""
        if not self._senses:
            return []
        overlap = np.bincount(
            self._owners, self._weights * passage.present[self._ids], len(self._senses)
        )
        similarity = overlap / self._norms
        finalists = np.argsort(-similarity - self._priors, kind="stable")[:_FINALISTS].tolist()
        cosines, overlaps = similarity.tolist(), overlap.tolist()
        size = len(passage.words)
        choices = []
        for index in finalists:
            canonical, count, count_in_any_case, kind, wordings = self._senses[index]
            words = self._content_words(canonical)
            coverage = 1 - sum(map(passage.words.isdisjoint, words)) / len(words) if words else 0
            span = next(filter(None, map(passage.find, wordings)), None) if coverage > 0.3 else None
            cosine = cosines[index]
            if self._needs_support and self._sums[index] > 1 and not (cosine or coverage):
                continue
            rival = max([cosines[each] for each in finalists if each != index], default=0)
            features = (
                min(log(count), 6) / 3,
                count == 1,
                count / self.total,
                log(count / self.total) / 3,
                count / count_in_any_case,
                min(log(len(self._senses)), 4) / 2,
                min(overlaps[index] / self._sums[index], 0.6) * 4,
                min(cosine, 4) / 2,
                min(cosine / (size + 20) ** 0.5, 0.4) * 6,
                min(max(cosine - rival, -2), 2),
                min(log1p(size), 5.5) - 4.5,
                coverage,
                coverage == 1,
                span is not None,
                span is not None and len(words) > 1,
                len(words) == 1,
                kind == "unmatched",
            )
            choices.append(Choice(canonical, count, span, features + (0,) * _PHRASE_FEATURES))
        return choices

    def _content_words(self, wording: str) -> list[tuple[bytes, ...]]:
        words = [word for word in split_words(wording) if word.decode() not in self._function_words]
        return [(word, word + b"s", word.removesuffix(b"s")) for word in words]


class Chooser:
    """Lists a short form's choices: a dictionary's senses, and a phrase that spells it."""

    def __init__(self, store: Store, lexicon: Lexicon) -> None:
        self._store = store
        self._habits = Memo(lexicon.habits, 50_000)
        self._senses: Memo[str, Senses] = Memo(lambda form: Senses(store, form), 20_000)
        self._word_ids = {word.encode(): number for number, word in enumerate(store.words)}

    def may_resolve(self, form: str) -> bool:
        return bool(self._senses[form].total or _initials(form))

    def passage(self, text: str, number: int) -> Passage:
        return Passage(text, number, self._word_ids, self._store.normaliser.function_words)

    def choices(self, form: str, passage: Passage) -> list[Choice]:
        senses = self._senses[form]
        choices = senses.choices(passage)
        if not any([each.span for each in choices]) and (letters := _initials(form)):
            choices += self._phrases(letters, passage)
        size = len(singular(form))
        common = (senses.novelty, min(log1p(senses.total), 6) / 3, min(size, 6) / 3, size == 2)
        return [Choice(*each[:3], each.features + common) for each in choices]

    def _phrases(self, letters: str, passage: Passage) -> list[Choice]:
        choices = []
        for phrase in dict.fromkeys(passage.phrases_with_initials(letters)):
            words, span = phrase.split(), passage.find(phrase)
            habits = [self._habits[word] for word in words]
            if span and habits[0].opens + habits[-1].closes > -1:
                features = (
                    1,
                    passage.is_in_title(span),
                    min(passage.count(phrase) - 1, 2),
                    len(words) - len(letters),
                    habits[0].opens,
                    habits[-1].closes,
                    min([each.belongs for each in habits]),
                    max([each.commonness for each in habits]),
                )
                choices.append(Choice(None, 0, span, (0,) * _SENSE_FEATURES + features))
        return choices[:_FINALISTS]


def _initials(form: str) -> str:
    """Give the letters of a short form that could be nothing but initials."""
    # With a hyphen, two letters are more often a range: `(E-G)`.
    letters = singular(form) if len(form) == 3 else singular(form).replace("-", "")
    return letters.lower() if letters.isalpha() and letters.isupper() and len(letters) < 7 else ""


def _as_written(short_form: str) -> str:
    return with_greek_letters(singular(short_form)).translate(_NO_HYPHENS)


_AS_WRITTEN: Memo[str, str] = Memo(_as_written, 50_000)
