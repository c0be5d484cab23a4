"""The measures of Wermter and Hahn's paper, and how one phrase comes by its P-Mod."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum, log, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import AcromineError
from ..lang.language import Language
from .lists import Term
from .phrases import get_roles
from .scan import Batch, Rows
from .survey import (
    LENGTHS,
    NestedCounts,
    ScannedCorpus,
    Settings,
    find_candidates,
    selections,
    usual_short_forms,
)
from .words import MAX_LENGTH, Forms, Hashes, Key, get_forms, hash_rows, split_words

Scores = NDArray[np.float64]

_BLANK = "_"


@dataclass(frozen=True)
class Survey:
    """The paper's candidates. `counts` are by length, and may hold more than those to rank."""

    lengths: Sequence[int]
    counts: Mapping[int, NestedCounts]
    short_forms: Mapping[Key, tuple[str, ...]]
    words: int
    forms: Forms

    def terms(self, measure: str) -> Iterator[Term]:
        for length in self.lengths:
            counts = self.counts[length]
            scores = PAPER_MEASURES[measure](self, counts).tolist()
            rows = counts.wordings, counts.keys, counts.frequencies().tolist(), scores
            for wording, key, frequency, score in zip(*rows, strict=True):
                yield Term(wording, length, frequency, score, self.short_forms.get(key, ()))


def survey_corpus(corpus: ScannedCorpus, settings: Settings) -> Survey:
    """Count the noun phrases of two or more words, in three passes."""
    lengths = [length for length in settings.lengths if length > 1]
    # C-value looks at longer candidates, whether or not they are ranked.
    counted = range(min(lengths), max(*lengths, *LENGTHS) + 1)
    forms = get_forms(settings.language.lang)

    def phrases(batch: Batch) -> Iterator[tuple[Rows, Hashes]]:
        for rows in map(batch.phrases, counted):
            yield rows, hash_rows(batch.keys(rows))

    cut_offs = settings.cut_offs(corpus.words)
    candidates = find_candidates(corpus, phrases, {n: cut_offs[n] for n in counted})
    counts = {n: NestedCounts(n, [each.wording for each in candidates[n]], forms) for n in counted}
    for batch in corpus.batches():
        for of_length in counts.values():
            of_length.add(batch)
    defined: dict[Key, list[str]] = {key: [] for n in lengths for key in counts[n].keys}
    for short_form, words in corpus.definitions():
        defined.get(forms.key_of_words(words), []).append(short_form)
    short_forms = {key: usual_short_forms(found) for key, found in defined.items() if found}
    return Survey(lengths, counts, short_forms, corpus.words, forms)


def _p_mod(survey: Survey, counts: NestedCounts) -> Scores:
    return counts.log_modifiabilities().sum(axis=1)


def _c_value(survey: Survey, counts: NestedCounts) -> Scores:
    length = counts.length
    containing: defaultdict[Key, list[int]] = defaultdict(list)
    for longer in survey.counts.values():
        if longer.length > length:
            starts = range(longer.length - length + 1)
            frequencies = longer.total_frequencies().tolist()
            for words, frequency in zip(map(str.split, longer.wordings), frequencies, strict=True):
                for part in {survey.forms.key_of_words(words[at : at + length]) for at in starts}:
                    containing[part].append(frequency)
    means = [sum(each) / len(each) if (each := containing.get(key)) else 0 for key in counts.keys]
    return np.log2(length) * (counts.total_frequencies() - np.array(means))


def _t_test(survey: Survey, counts: NestedCounts) -> Scores:
    expected = survey.words * (counts.word_frequencies() / survey.words).prod(axis=1)
    return (counts.frequencies() - expected) / np.sqrt(counts.frequencies())


def _frequency(survey: Survey, counts: NestedCounts) -> Scores:
    return counts.frequencies().astype(float)


PAPER_MEASURES: dict[str, Callable[[Survey, NestedCounts], Scores]] = {
    "pmod": _p_mod,
    "cvalue": _c_value,
    "ttest": _t_test,
    "frequency": _frequency,
}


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
            f"Cannot explain {phrase!r}: P-Mod needs 2 to {MAX_LENGTH} words and no punctuation."
        )
    return words


def explain_phrase(corpus: ScannedCorpus, words: list[str], language: Language) -> Explanation:
    """Count one phrase in one pass, whether or not it is a candidate."""
    phrase, forms = " ".join(words), get_forms(language.lang)
    is_pair = any(map(get_roles(language).is_joint, words))
    counts = NestedCounts(len(words), [phrase], forms, pairs=is_pair)
    for batch in corpus.batches():
        counts.add(batch)
    frequency, total = int(counts.frequencies()[0]), int(counts.total_frequencies()[0])
    if not frequency:
        nested = f" Occurrences inside longer ones: {total:,}." if total else ""
        raise AcromineError(f"{phrase!r} is never a whole noun phrase in this corpus.{nested}")
    fitting = counts.selection_frequencies()[0].tolist()
    found = [
        Selection(len(blanks), _pattern(words, blanks), count, frequency / count)
        for blanks, count in zip(selections(len(words)), fitting, strict=True)
    ]
    key = counts.keys[0]
    defined = [short for short, long in corpus.definitions() if forms.key_of_words(long) == key]
    return Explanation(phrase, frequency, total, len(defined), usual_short_forms(defined), found)


def _pattern(words: Sequence[str], blanks: tuple[int, ...]) -> str:
    return " ".join(_BLANK if slot in blanks else word for slot, word in enumerate(words))
