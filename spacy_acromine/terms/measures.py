"""The measures of termhood, ranking by them, and how one phrase comes by its P-Mod."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, log, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import AcromineError
from ..jobs.progress import Progress
from ..jobs.scanning import Scan
from .lists import Term
from .settings import MAX_LENGTH
from .survey import PhraseCounts, Survey, selections, survey_phrase
from .words import Key, get_forms, split_words

Scores = NDArray[np.float64]

# Authors abbreviate what they treat as one concept: as good a witness as P-Mod.
_DEFINITION_WEIGHT = 1.0
# A head that long forms often have, such as `syndrome`, vouches for its phrases at second hand.
_HEAD_WEIGHT = 0.5
# The other parts hold frequency already; this adds the uses inside longer phrases.
_C_VALUE_WEIGHT = 0.25
# A head counts as if it had been seen this often more, with one definition, to steady rare ones.
_HEAD_PRIOR = 100


def log_modifiabilities(counts: PhraseCounts) -> Scores:
    """Give ln(f(phrase) / f(selection)), with a column for each selection."""
    return np.log(counts.frequencies()[:, None] / counts.selection_frequencies())


def _default(survey: Survey, length: int) -> Scores:
    counts, long_forms = survey.counts[length], survey.long_forms
    definitions = np.array([long_forms.definitions(key) for key in counts.keys])
    as_head = np.array([long_forms.heads[key[-1]] for key in counts.keys])
    head_share = (as_head + 1) / (counts.word_frequencies()[:, -1] + _HEAD_PRIOR)
    return (
        # The mean, unlike P-Mod's sum, is on one scale for all lengths.
        log_modifiabilities(counts).mean(axis=1)
        + _DEFINITION_WEIGHT * np.log1p(definitions)
        + _HEAD_WEIGHT * np.log(head_share)
        + _C_VALUE_WEIGHT * np.log1p(_c_value(survey, length).clip(min=0))
    )


def _p_mod(survey: Survey, length: int) -> Scores:
    return log_modifiabilities(survey.counts[length]).sum(axis=1)


def _c_value(survey: Survey, length: int) -> Scores:
    containing: defaultdict[Key, list[int]] = defaultdict(list)
    for longer in survey.counts.values():
        if longer.length > length:
            frequencies = longer.total_frequencies().tolist()
            for parts, frequency in zip(longer.parts(length), frequencies, strict=True):
                for part in parts:
                    containing[part].append(frequency)
    counts = survey.counts[length]
    means = [sum(each) / len(each) if (each := containing.get(key)) else 0 for key in counts.keys]
    return np.log2(length) * (counts.total_frequencies() - np.array(means))


def _t_test(survey: Survey, length: int) -> Scores:
    counts = survey.counts[length]
    expected = survey.words * (counts.word_frequencies() / survey.words).prod(axis=1)
    return (counts.frequencies() - expected) / np.sqrt(counts.frequencies())


def _frequency(survey: Survey, length: int) -> Scores:
    return survey.counts[length].frequencies().astype(float)


Measure = Callable[[Survey, int], Scores]
MEASURES: dict[str, Measure] = {
    "default": _default,
    "pmod": _p_mod,
    "cvalue": _c_value,
    "ttest": _t_test,
    "frequency": _frequency,
}


def get_measure(name: str) -> Measure:
    if not isinstance(name, str) or name not in MEASURES:
        raise AcromineError(f"Unknown measure {name!r}. Use one of: {', '.join(MEASURES)}.")
    return MEASURES[name]


def rank(survey: Survey, measure: Measure, lengths: Iterable[int] | None = None) -> list[Term]:
    """Give the candidates best first. Ties go by frequency, then by the alphabet."""
    terms = []
    for length in survey.lengths if lengths is None else lengths:
        counts = survey.counts[length]
        rows = zip(
            counts.wordings,
            counts.keys,
            counts.frequencies().tolist(),
            measure(survey, length).tolist(),
            strict=True,
        )
        terms += [
            Term(wording, length, frequency, score, survey.long_forms.short_forms(key))
            for wording, key, frequency, score in rows
        ]
    return sorted(terms, key=lambda term: (-term.score, -term.frequency, term.term.casefold()))


_BLANK = "_"


class Selection(NamedTuple):
    blanks: int
    pattern: str
    frequency: int
    modifiability: float


@dataclass(frozen=True)
class Explanation:
    phrase: str
    frequency: int
    total_frequency: int
    definitions: int
    short_forms: tuple[str, ...]
    selections: list[Selection]

    @property
    def modifiabilities(self) -> dict[int, float]:
        """Give mod_k for each number of blanks."""
        return {
            k: prod(each.modifiability for each in self.selections if each.blanks == k)
            for k in range(1, self.selections[-1].blanks + 1)
        }

    @property
    def p_mod(self) -> float:
        return prod(self.modifiabilities.values())

    @property
    def log_p_mod(self) -> float:
        return fsum(log(each.modifiability) for each in self.selections)


def words_to_explain(phrase: str) -> list[str]:
    words = split_words(phrase)
    if not 2 <= len(words) <= MAX_LENGTH:
        raise AcromineError(
            f"Cannot explain {phrase!r}: a term has 2 to {MAX_LENGTH} words and no punctuation."
        )
    return words


def explain_phrase(scan: Scan, words: Sequence[str], lang: str, progress: Progress) -> Explanation:
    counts, long_forms = survey_phrase(scan, words, get_forms(lang), progress)
    phrase, key = counts.wordings[0], counts.keys[0]
    frequency, total = int(counts.frequencies()[0]), int(counts.total_frequencies()[0])
    if not frequency:
        nested = f" Occurrences inside longer ones: {total:,}." if total else ""
        raise AcromineError(f"{phrase!r} is never a whole noun phrase in this corpus.{nested}")
    fitting = counts.selection_frequencies()[0].tolist()
    found = [
        Selection(len(blanks), _pattern(words, blanks), count, frequency / count)
        for blanks, count in zip(selections(len(words)), fitting, strict=True)
    ]
    return Explanation(
        phrase, frequency, total, long_forms.definitions(key), long_forms.short_forms(key), found
    )


def _pattern(words: Sequence[str], blanks: tuple[int, ...]) -> str:
    return " ".join(_BLANK if slot in blanks else word for slot, word in enumerate(words))
