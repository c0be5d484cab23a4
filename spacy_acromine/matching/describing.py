"""From a site to its candidates and their features."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..language.normaliser import Normaliser
from ..memo import Memo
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
from .site import Site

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
        if is_plain_rejection(site):
            return []
        short = self.shorts[site.short_form]
        context = read_context(site, short, self.words)
        if not context.words:
            return []
        counts = counts_of(context.written) if counts_of else None
        candidates = list_candidates(site, short, context, _attested(counts))
        fits = [describe_fit(short, context, each, self._lexicon) for each in candidates]
        if fragments := _count_fragments(context, candidates, fits):
            # The counts favour the fragment, which all the longer wordings share.
            candidates, fits, counts = candidates[fragments:], fits[fragments:], None
        if not candidates:
            return []
        common = short.shape + describe_site(site)
        options = []
        for (start, first, _, _, _), fit, rivalry in zip(
            candidates, fits, describe_rivalry(candidates, fits), strict=True
        ):
            length = len(context.words) - first
            if _is_ruled_out(site, short, fit, length):
                continue
            features = (
                *fit.features,
                *rivalry,
                *describe_edges(site, short, context, first),
                *common,
                *describe_evidence(counts, length),
            )
            options.append(Option(start, features, fit.lacking))
        return options


def _is_ruled_out(site: Site, short: Short, fit: Fit, length: int) -> bool:
    """A unit abbreviates one word, and a numeral is a short form only by its own letters."""
    if short.unit and site.short_form.islower():
        return length > 1 or fit.lacking > 0
    return short.roman and len(short.letters) > 1 and bool(fit.lacking or fit.silent or fit.aliased)


def _count_fragments(context: Context, candidates: list[Candidate], fits: list[Fit]) -> int:
    """Count the shortest candidates, if the compound before them supplies the letters they lack.

    However often it recurs, `protein kinase` is only part of `RNA-activated protein kinase` (PKR).
    """
    for index, fit in enumerate(fits):
        if not fit.lacking:
            first = candidates[index].first
            if (
                not index
                or not fit.moved
                or first in fit.silent
                or not context.words[first].capitalised
            ):
                break
            joins = [context.gaps[each + 1] for each in (first, *fit.silent)]
            return (
                index
                if joins[0] == "-" or (context.written[first].isupper() and len(joins) < 3)
                else 0
            )
    return 0


def _attested(counts: Counts | None) -> int:
    """Give the length of the ending that the corpus favours, if it favours any."""
    if counts is None or not counts.endings:
        return 0
    scores = [score for _, score, _ in counts.endings]
    return scores.index(max(scores)) + 1
