"""The measures of termhood. Each scores a survey's candidates of one length."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..errors import AcromineError
from .counting import PhraseCounts
from .forms import Key
from .survey import Survey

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
