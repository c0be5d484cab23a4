"""Listing an undefined short form's choices for the network, with what speaks for each."""

import re
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from ..detect.lexicon import Lexicon
from ..lang.vectors import Floats
from .choice_features import (
    Choice,
    FitFacts,
    PhraseFacts,
    Question,
    SenseFacts,
    Span,
    SpellingFacts,
    UseFacts,
)
from .context import Context, Reading
from .known_forms import KnownForm, Tier
from .options import Option, Options
from .phrases import PhraseFinder, spelling_facts

_FINALISTS = 5
# Senses are ranked by rough log odds. One so far behind the first is not worth describing.
_BEAM = 5
_PER_COSINE = 9
_PER_OVERLAP = 2
_PER_CUE = 1.5
# A long form is sought in a stretch that has this share of its words.
_WORTH_SEEKING = 0.6
# In a corpus smaller than this, that a short form has only one sense says little.
_SMALL_CORPUS = 2000
# How well a field knows a short form that no layer has.
_UNFAMILIAR = 0.02

_SETTLED = 0.95

_FIRST_USES = 3
_NUMBER = re.compile(r" \d{3}")
_JOINED_NAME = re.compile("-[A-Z]")

_NO_SENSE, _NO_FIT = SenseFacts(), FitFacts()
_NO_SPELLING, _NO_PHRASE = SpellingFacts(), PhraseFacts()


class Use(NamedTuple):
    """A short form at some places of a text, to be judged at the first."""

    form: str
    known: KnownForm
    starts: Sequence[int]
    reading: Reading
    passage: Context
    document: Context
    # The probability of each domain.
    domains: Floats


def use_of(form: str, known: KnownForm, starts: Sequence[int], reading: Reading) -> Use:
    start = starts[0]
    contexts = reading.passage(start), reading.document(start)
    return Use(form, known, starts, reading, *contexts, reading.domains(start))


class Asker:
    def __init__(self, lexicon: Lexicon) -> None:
        self._find_phrases = PhraseFinder(lexicon)

    def __call__(self, use: Use, tier: Tier) -> Question | None:
        """Give the likeliest senses of a tier, and phrases of the text, if there are any."""
        choices, familiarity, local = [], _UNFAMILIAR, None
        if tier.options and tier.priors:
            local = use.passage.direction(use.known.vector)
            *priors, familiarity = tier.priors.table.dot(use.domains).tolist()
            choices = list(_finalists(use, tier, tier.options, priors, local))
        if tier.initials and not any(map(_settles, choices)):
            choices += self._phrases(use, tier.initials)
        if not choices:
            return None
        if local is None:
            local = use.passage.direction(use.known.vector)
        text, length, first = use.reading.text.clean, len(use.form), use.starts[:_FIRST_USES]
        facts = UseFacts(
            uses=len(use.starts),
            is_joined=all([_is_joined(text, each, each + length) for each in first]),
            is_numbered=all([_NUMBER.match(text, each + length) for each in first]),
            passage_words=len(use.passage.words),
            document_words=len(use.document.words) or 1,
            typicality=float(local.dot(use.known.direction)),
            familiarity=familiarity,
        )
        return Question(tier.facts, facts, choices)

    def _phrases(self, use: Use, initials: bytes) -> Iterator[Choice]:
        for phrase, span, facts in self._find_phrases(initials, use.passage, use.document):
            wording = use.reading.text.clean[span[0] : span[1]]
            spelling = spelling_facts(phrase, span, use.starts[0], use.document)
            sense = use.known.entry.sense_of(wording)
            canonical = sense.long_form if sense else wording
            yield Choice(wording, span, canonical, sense, _NO_SENSE, _NO_FIT, spelling, facts)


def _settles(choice: Choice) -> bool:
    """Say whether a sense leaves no room for a phrase of the text."""
    return bool(choice.spelling.times and choice.fit.words > 1) or choice.fit.prior > _SETTLED


def _finalists(
    use: Use, tier: Tier, options: Options, priors: Sequence[float], local: Floats
) -> Iterator[Choice]:
    passage, document = use.passage, use.document
    cosines, hits, overlaps = options.fits(passage, local)
    near_cues = [0] * len(options)
    # Where one sense is all but sure, its cues have nothing to decide.
    if options.has_cues and max(priors[: len(options)]) <= _SETTLED:
        near_cues = options.cues_at(use.reading, use.starts[0], use.form)
    ranks = [
        log(prior + 1e-4) + _PER_COSINE * cosine + _PER_OVERLAP * overlap + _PER_CUE * cues
        for prior, cosine, overlap, cues in zip(priors, cosines, overlaps, near_cues, strict=False)
    ]
    best = sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)[:_FINALISTS]
    overall = local if document is passage else document.direction(use.known.vector)
    for index in best:
        if ranks[index] < ranks[best[0]] - _BEAM:
            break
        option = options[index]
        cosine = overall_cosine = cosines[index]
        own = overall_own = float(option.direction.dot(local))
        coverage = overall_coverage = option.coverage(passage.words)
        if document is not passage:
            overall_cosine = float(options.directions[index].dot(overall))
            overall_own = float(option.direction.dot(overall))
            overall_coverage = option.coverage(document.words)
        is_supported = hits[index] or coverage or option.facts.lists
        if is_supported or tier.facts.corpus_documents >= _SMALL_CORPUS:
            fit = FitFacts(
                passage=cosine,
                document=overall_cosine,
                own_passage=own,
                own_document=overall_own,
                typicality=tier.typicality[index],
                overlap=hits[index] / options.sums[index],
                cosine=overlaps[index],
                coverage=coverage,
                document_coverage=overall_coverage,
                words=len(option.words),
                has_profile=options.has_profile[index],
                prior=priors[index],
                listed_prior=priors[len(options) + index],
                cues=len(option.cues),
                near_cues=near_cues[index],
                passage_cues=option.cues_in(passage.words) if option.cues else 0,
            )
            yield choice_of(option, use, fit)


def choice_of(option: Option, use: Use, fit: FitFacts) -> Choice:
    """Take the text's own wording, if it spells the sense out in the passage or anywhere else."""
    long_form, span, spelling = option.in_full, None, _NO_SPELLING
    if fit.document_coverage > _WORTH_SEEKING and (found := _spelled_out(option, use, fit)):
        wording, span = found
        spelling = spelling_facts(wording, span, use.starts[0], use.document)
        own = use.reading.text.clean[span[0] : span[1]]
        # A heading's capitals are no wording to repeat.
        long_form, span = (long_form, None) if own.isupper() else (own, span)
    described = option.facts, fit, spelling, _NO_PHRASE
    return Choice(long_form, span, option.long_form, option.sense, *described)


def _spelled_out(option: Option, use: Use, fit: FitFacts) -> tuple[str, Span] | None:
    stretches = [use.passage] * (fit.coverage > _WORTH_SEEKING)
    for stretch in stretches + [use.document] * (use.document is not use.passage):
        for wording in option.wordings:
            if span := stretch.passage.find(wording):
                return wording, span
    return None


def _is_joined(text: str, start: int, end: int) -> bool:
    """`SH` of `SH-SY5Y`, but not `LPS` of `LPS-induced` or `TNF` of `anti-TNF`."""
    follows_name = text[start - 1 : start] == "-" and not text[start - 2 : start].islower()
    return follows_name or _JOINED_NAME.match(text, end) is not None
