"""From a site to its candidates and their features."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..text.memo import Memo
from ..text.normaliser import Normaliser
from ..text.site import Site
from .candidates import Candidate, Context, list_candidates, read_context
from .features import (
    Counts,
    Fit,
    describe_edges,
    describe_evidence,
    describe_fit,
    describe_rivalry,
    describe_site,
)
from .forms import Short, Word, prepare_short
from .lexicon import Lexicon
from .plain import is_plain_rejection, plain_hit

# Given a context's words, the corpus evidence on its endings.
CountsOf = Callable[[Sequence[str]], Counts | None]


class Option(NamedTuple):
    """A candidate long form, `site.context[start:]`, ready to be scored."""

    start: int
    features: tuple[float, ...]
    # The letters of the short form that it does not supply.
    lacking: int


class Describer:
    def __init__(self, normaliser: Normaliser, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_function_word = normaliser.function_word_flags
        self.shorts: Memo[str, Short] = Memo(partial(prepare_short, lexicon=lexicon), 50_000)
        self.words: Memo[str, Word] = Memo(
            partial(Word, normaliser=normaliser, lexicon=lexicon), 100_000
        )

    def plain_hit(self, site: Site) -> int | None:
        return plain_hit(site, self._is_function_word)

    def options(self, site: Site, counts_of: CountsOf | None) -> list[Option]:
        short = self.shorts[site.short_form]
        if not short.letters or is_plain_rejection(site, short):
            return []
        context = read_context(site, short, self.words)
        if not context.words:
            return []
        counts = counts_of(context.written) if counts_of else None
        candidates = list_candidates(site, short, context, _attested(counts))
        if not candidates:
            return []
        size = len(context.words)
        fits = [describe_fit(short, context, each, self._lexicon) for each in candidates]
        common = short.shape + describe_site(site)
        options = []
        for index, rivalry in enumerate(describe_rivalry(candidates, fits)):
            (start, alignment), fit = candidates[index], fits[index]
            length = size - alignment.first
            # A unit abbreviates one word, and a numeral is a short form only by its initials.
            if (short.unit and site.short_form.islower() and (length > 1 or fit.lacking)) or (
                short.roman
                and len(short.letters) > 1
                and (fit.lacking or fit.silent or fit.aliased)
            ):
                continue
            if fit.lacking and _is_fragment(index, context, candidates, fits):
                continue
            features = (
                *fit.features,
                *rivalry,
                *describe_edges(site, short, context, alignment.first),
                *common,
                *describe_evidence(counts, length),
            )
            options.append(Option(start, features, fit.lacking))
        return options


def _is_fragment(
    index: int, context: Context, candidates: list[Candidate], fits: list[Fit]
) -> bool:
    """Say whether the compound just before a candidate supplies all the letters that it lacks.

    However often it recurs, `protein kinase` is only part of `RNA-activated protein kinase` (PKR).
    """
    end = candidates[index].alignment.first
    for candidate, fit in zip(candidates[index + 1 :], fits[index + 1 :], strict=True):
        first = candidate.alignment.first
        if fit.moved and not fit.lacking and first not in fit.silent:
            return (
                set(context.gaps[first + 1 : end]) == {"-"}
                or context.written[first].isupper()
                and end - first <= 2
            )
    return False


def _attested(counts: Counts | None) -> int:
    """Give the length of the ending that the corpus favours, if it favours any."""
    if counts is None or not counts.endings:
        return 0
    scores = [score for _, score, _ in counts.endings]
    return scores.index(max(scores)) + 1
