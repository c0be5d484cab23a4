"""The `default` measure, which has candidates of its own and weighs several kinds of evidence.

Its candidates join the hyphen variants of a phrase, and may be one word or hold a function word.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log, log1p
from statistics import fmean

import numpy as np

from ..lang.lookups import everyday_words
from ..lang.words import WORD
from .lists import Term
from .phrases import get_roles
from .scan import Batch, Rows
from .survey import (
    PhraseCounts,
    ScannedCorpus,
    Settings,
    Watchlist,
    find_candidates,
    usual_cut_offs,
    usual_short_forms,
)
from .words import MAX_LENGTH, Hashes, get_forms

# A kind of evidence has half its weight in a corpus with so much of it.
_WORDS_FOR_P_MOD = 5_000_000
_DEFINITIONS_A_WORD = 1 / 500

# A long form counts as if it had been seen this many times the usual cut-off more often.
_DEFINITION_WEIGHT = 10
_P_MOD_WEIGHT = 0.25
_EDGE_WEIGHT = 0.5
_EVERYDAY_WEIGHT = 0.5
# For a shape that is seldom a term's: a link inside, or a participle first.
_DOUBT = 1.0

# A phrase is a settled long form if this share of its uses are definitions.
_LEAST_DEFINED = 0.02
# A phrase with a link is a set phrase if it holds this share of its words' uses.
_LEAST_COHESION = 0.05


def default_terms(corpus: ScannedCorpus, settings: Settings) -> Iterator[Term]:
    """Choose and score the candidates, in three passes."""
    # Unless lone words are asked for, `healthcare` must not take `health care` off the list.
    joined_lengths = range(min(*settings.lengths, 2), MAX_LENGTH + 1)
    forms = get_forms(settings.language.lang)

    def phrases(batch: Batch) -> Iterator[tuple[Rows, Hashes]]:
        for length in joined_lengths:
            rows = batch.phrases(length, pairs=True)
            yield rows, batch.joined_keys(rows)

    cut_offs = settings.cut_offs(corpus.words)
    by_length = find_candidates(corpus, phrases, {n: cut_offs[n] for n in settings.lengths})
    candidates = [each for of_length in by_length.values() for each in of_length]
    counts = [
        PhraseCounts(length, [each.wording for each in of_length], forms, pairs=True)
        for length, of_length in by_length.items()
    ]
    uses = Watchlist(np.array([each.hash for each in candidates], np.uint64))
    for batch in corpus.batches():
        for length in joined_lengths:
            uses.add(batch.joined_keys(batch.runs(length, pairs=True)))
        for each in counts:
            each.add(batch)

    evidence = _Evidence(corpus, settings, [each.wording.split() for each in candidates])
    # The mean, unlike P-Mod's sum, is on one scale for all lengths.
    p_mods = [
        value for each in counts for value in each.log_modifiabilities().mean(axis=1).tolist()
    ]
    word_uses = [row for each in counts for row in each.word_frequencies().tolist()]
    columns = candidates, uses.counts().tolist(), p_mods, word_uses
    for (wording, frequency, _), *counted in zip(*columns, strict=True):
        if term := evidence.judge(wording, frequency, *counted):
            yield term


class _Evidence:
    """What a corpus's definitions and size, and its language, say about candidates."""

    def __init__(
        self, corpus: ScannedCorpus, settings: Settings, wanted: Sequence[Sequence[str]]
    ) -> None:
        self._forms = forms = get_forms(settings.language.lang)
        self._roles = get_roles(settings.language)
        self._everyday = everyday_words(forms.lang)
        self._rarest = min(self._everyday.values(), default=0.0)
        self._short_forms: dict[str, list[str]] = {forms.joined_key(each): [] for each in wanted}
        self._openings: Counter[str] = Counter()
        self._endings: Counter[str] = Counter()
        for short_form, words in corpus.definitions():
            self._short_forms.get(forms.joined_key(words), []).append(short_form)
            self._openings[forms.heads[words[0]]] += 1
            self._endings[forms.heads[words[-1]]] += 1

        self._rate = self._endings.total() / max(corpus.words, 1)
        abbreviates = self._rate / (self._rate + _DEFINITIONS_A_WORD)
        self._definition_weight = _DEFINITION_WEIGHT * usual_cut_offs(corpus.words)[2] * abbreviates
        self._p_mod_weight = _P_MOD_WEIGHT * corpus.words / (corpus.words + _WORDS_FOR_P_MOD)

    def judge(
        self, wording: str, frequency: int, uses: int, p_mod: float, word_uses: Sequence[int]
    ) -> Term | None:
        """Score a candidate, or refuse it. Its `uses` include those inside longer phrases."""
        words = wording.split()
        short_forms = self._short_forms[self._forms.joined_key(words)]
        is_long_form = len(short_forms) >= _LEAST_DEFINED * frequency
        doubt = 0.0 if is_long_form else self._doubt(words, frequency, uses, word_uses)
        if doubt is None or len(wording) == 1:
            return None
        # A lone word's uses inside phrases say more about those: `coronary`, `pylori`.
        count = uses if len(words) > 1 else frequency
        score = (
            log(count + self._definition_weight * log1p(len(short_forms)))
            + self._p_mod_weight * p_mod
            + _EDGE_WEIGHT * self._edge_shortfall(words, word_uses)
            # The fewer its words, the more a term relies on one of them being special.
            - _EVERYDAY_WEIGHT * self._everydayness(wording) / len(words) ** 2
            - doubt
        )
        return Term(wording, len(words), frequency, score, usual_short_forms(short_forms))

    def _doubt(
        self, words: Sequence[str], frequency: int, uses: int, word_uses: Sequence[int]
    ) -> float | None:
        """Give the penalty for a phrase's shape, or None for words that merely meet."""
        doubt = _DOUBT * self._roles.may_be_verb(words[0])
        joints = list(filter(self._roles.is_joint, words))
        if not joints:
            return doubt
        cohesion = fmean(
            min(log(uses / count), 0)
            for word, count in zip(words, word_uses, strict=True)
            if word not in joints
        )
        # Among rare words, a high share may be chance.
        is_set_phrase = cohesion >= log(max(_LEAST_COHESION, 1 / frequency))
        if is_set_phrase and not any(map(self._roles.may_coordinate, joints)):
            return doubt + _DOUBT - cohesion
        return None

    def _edge_shortfall(self, words: Sequence[str], word_uses: Sequence[int]) -> float:
        """Give 0, or less if the first word seldom opens long forms or the last seldom ends them.

        `significant` and `patients` do so less than the average word. Without definitions, none do.
        """
        edges = (self._openings, 0), (self._endings, -1)
        return fmean(
            min(log1p(seen[self._forms.heads[words[at]]]) - log1p(self._rate * word_uses[at]), 0)
            for seen, at in edges
        )

    def _everydayness(self, wording: str) -> float:
        """Give the logarithm of how much commoner than a rare word the rarest here is."""
        shares = (self._everyday.get(word.lower(), self._rarest) for word in WORD.findall(wording))
        return min(shares, default=self._rarest) - self._rarest
