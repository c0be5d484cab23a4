"""From a site to its candidates, each described by named features for the learned scorer.

To add a feature, add a name and its value to one of the groups here, in `fit.py` or in `forms.py`,
and train again. Until then it weighs nothing.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import log1p
from typing import NamedTuple

from ..language.normaliser import Normaliser, get_normaliser
from ..memo import Memo
from .candidates import Candidate, Context, has_space, list_candidates, read_context
from .fit import Fit, describe_fit
from .forms import Short, Word, prepare_short
from .lexicon import Lexicon, WordOdds
from .network import Features
from .short_cuts import is_plain_rejection
from .site import Layout, Site

_NO_ODDS = WordOdds(0, 0, 0, 0, 0)


class Counts(NamedTuple):
    """Corpus evidence on each ending of a context, shortest first, as far as any is known."""

    sites: int
    # Frequency, LF score, and the frequency of the commonest longer neighbour.
    endings: Sequence[tuple[int, float, int]]


# Given a context's words, the corpus evidence on its endings.
CountsOf = Callable[[Sequence[str]], Counts | None]


class Option(NamedTuple):
    """A candidate long form, `site.context[start:]`, ready to be scored."""

    start: int
    features: Features
    # The letters of the short form that it does not supply.
    lacking: int


class Describer:
    def __init__(self, normaliser: Normaliser, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.shorts: Memo[str, Short] = Memo(partial(prepare_short, lexicon=lexicon), 50_000)
        self.words: Memo[str, Word] = Memo(
            partial(Word, normaliser=normaliser, lexicon=lexicon), 100_000
        )

    def options(self, site: Site, counts_of: CountsOf | None = None) -> list[Option]:
        """Describe a site's likely long forms, shortest first."""
        if is_plain_rejection(site):
            return []
        short = self.shorts[site.short_form]
        context = read_context(site, short, self.words)
        if not context.words:
            return []
        counts = counts_of(context.written) if counts_of else None
        candidates = list_candidates(site, short, context, _attested(counts))
        fits = [describe_fit(short, context, each.alignment, self._lexicon) for each in candidates]
        if fragments := _count_fragments(context, candidates, fits):
            # The counts favour the fragment, which all the longer wordings share.
            candidates, fits, counts = candidates[fragments:], fits[fragments:], None
        if not candidates:
            return []
        common = short.shape | _describe_site(site)
        options = []
        for candidate, fit, rivalry in zip(
            candidates, fits, _describe_rivalry(candidates, fits), strict=True
        ):
            first = candidate.alignment.first
            length = len(context.words) - first
            if not _is_ruled_out(site, short, fit, length):
                edges = _describe_edges(site, short, context, first)
                evidence = _describe_counts(counts, length)
                features = {**fit.features, **rivalry, **edges, **common, **evidence}
                options.append(Option(candidate.start, features, fit.lacking))
        return options


@cache
def feature_names() -> tuple[str, ...]:
    """List the features, in the order in which every option has them."""
    site = Site("HR", 12, "heart rate", 0, Layout.BEFORE)
    return tuple(Describer(get_normaliser(), Lexicon()).options(site)[0].features)


def _describe_edges(site: Site, short: Short, context: Context, first: int) -> Features:
    """Describe a candidate's first and last words, and what stands before it."""
    words, gaps = context.words, context.gaps
    word, last, gap = words[first], words[-1], gaps[first]
    inside = site.context[context.offsets[first] :]
    before = words[first - 1] if first else None
    plain_gap = before is not None and gap.isspace()
    attached = before is not None and not has_space(gap)
    neighbour = before if (plain_gap or attached) and before and not before.function else None
    is_whole = first == 0 and context.complete
    opening, closing = word.odds, last.odds
    beside = neighbour.odds if neighbour else _NO_ODDS
    after_capital = neighbour is not None and neighbour.capitalised
    return {
        "is_whole_context": is_whole,
        "is_whole_enclosure": is_whole and site.layout.is_enclosed,
        "is_part_of_enclosure": first > 0 and site.layout.is_enclosed,
        "after_punctuation": before is not None and not plain_gap and not attached,
        "is_attached": attached,
        "after_slash": attached and gap == "/",
        "attached_to_slight": attached and before is not None and before.slight,
        "after_function_word": before is not None and before.function and not attached,
        "neighbour_opens": beside.opens,
        "neighbour_belongs": beside.belongs,
        "neighbour_commonness": beside.commonness,
        "neighbour_has_initial": (
            neighbour is not None and neighbour.spellings[0][0] == short.letters[0]
        ),
        "cuts_capitals": after_capital and word.capitalised,
        "starts_capitals": first > 0 and word.capitalised and not after_capital,
        "only_last_capitalised": (
            last.capitalised and not (word.capitalised or last.joints or last.slight)
        ),
        "first_is_function": word.function,
        "first_is_slight": word.slight,
        "first_opens": opening.opens,
        "first_belongs": opening.belongs,
        "first_commonness": opening.commonness,
        "last_is_function": last.function,
        "last_closes": closing.closes,
        "last_commonness": closing.commonness,
        "spans_definition": ") and " in inside or "), " in inside or ") or " in inside,
        "has_comma": ", " in inside,
        "has_semicolon": "; " in inside or ": " in inside,
        "has_conjunction": " and " in inside or " or " in inside,
        "holds_short_form": site.short_form in context.written[first:],
        "length_ratio": len(site.short_form) / len(inside),
        "both_plural": short.plural and inside.endswith("s"),
    }


def _describe_site(site: Site) -> Features:
    layout, is_letter = site.layout, len(site.short_form) == 1
    return {
        "with_tail": layout is Layout.WITH_TAIL,
        "buried": layout is Layout.BURIED,
        "inside": layout is Layout.INSIDE,
        "reversed": layout is Layout.REVERSED,
        "listed": layout.is_entry,
        # A lone letter stands in many words, so its count says nothing.
        "never_repeated": site.repeats == 0 or is_letter,
        "repeats": 0 if is_letter else min(site.repeats, 4) / 4,
        "touches_before": site.touching == 1,
        "touches_both": site.touching == 2,
    }


def _describe_counts(counts: Counts | None, length: int) -> Features:
    """Describe the evidence on the ending of `length` words, mostly as ratios, which scale."""
    sites, endings = counts or (0, ())
    best = max([score for _, score, _ in endings], default=0)
    is_attested = length <= len(endings)
    frequency, score, longer = endings[length - 1] if is_attested else (0, 0, 0)
    shorter = endings[length - 2][0] if is_attested and length > 1 else sites
    weight, best_weight = min(log1p(frequency), 4) / 3, min(log1p(best), 4) / 3
    return {
        "corpus_sites": min(log1p(sites), 7) / 5,
        "best_lf": best_weight,
        "frequency": weight,
        "lf": min(log1p(score), 4) / 3,
        "lf_share": score / (frequency or 1),
        "lf_to_best": weight * score / max(best, 0.1),
        "has_best_lf": weight * (score == best),
        "longer_share": weight * longer / (frequency or 1),
        "shorter_share": weight * frequency / (shorter or 1),
        "site_share": frequency / (sites or 1),
        "is_unattested": 0 if is_attested else best_weight,
    }


def _describe_rivalry(candidates: Sequence[Candidate], fits: Sequence[Fit]) -> list[Features]:
    """Compare each of a site's candidates with the others."""
    best_gain = max([candidate.alignment.gain for candidate in candidates])
    fewest = min([fit.lacking for fit in fits])
    rows: list[Features] = []
    shorter_suffice = 0
    for candidate, fit in zip(candidates, fits, strict=True):
        behind = best_gain - candidate.alignment.gain
        rows.append(
            {
                "gain_behind": min(behind, 4) / 2,
                "has_best_gain": behind == 0,
                "lacks_more": fit.lacking > fewest,
                "shorter_suffice": min(shorter_suffice, 2),
            }
        )
        shorter_suffice += fit.lacking == fewest
    return rows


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
            first = candidates[index].alignment.first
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
