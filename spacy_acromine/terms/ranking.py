"""Putting a survey's candidates in order."""

from collections.abc import Iterable

from .measures import Measure
from .survey import Survey
from .term import Term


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
