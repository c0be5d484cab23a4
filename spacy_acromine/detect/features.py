"""From a site to its candidates, each described by named features for the learned scorer.

To add a feature, add a name and its value to one of the groups here, in `fit.py`, `evidence.py` or
`forms.py`, and train again. Until then it weighs nothing.
"""

import re
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from ..lang.language import Language, get_language
from ..lang.names import FIRM, PERSON
from ..memo import Memo
from .candidates import Candidate, Context, has_space, list_candidates, read_context
from .evidence import Query, describe_counts, describe_wording, favoured_length
from .fit import Fit, describe_fit
from .forms import Short, Word, prepare_short
from .lexicon import Lexicon, WordOdds
from .network import Features
from .short_cuts import is_notation, is_plain_rejection
from .site import Layout, Site

_SYMBOLS = re.compile(r"[=%×<>$\\{}]|::|[ACGTU]{8}")
_LOOSE_NUMBER = re.compile(r"(?:\A| )[\d.]+ ")
# A word that would be a chemical's name, if only by its length.
_LONG_WORD = 16
_NO_ODDS = WordOdds(0, 0, 0, 0, 0)


class Option(NamedTuple):
    """A candidate long form, `site.context[start:]`, ready to be scored."""

    start: int
    features: Features
    # The letters of the short form that it does not supply.
    lacking: int


class Describer:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.shorts: Memo[str, Short] = Memo(partial(prepare_short, lexicon=lexicon), 50_000)
        self.words: Memo[str, Word] = Memo(
            partial(Word, language=language, lexicon=lexicon), 100_000
        )

    def options(self, query: Query) -> list[Option]:
        """Describe a site's likely long forms, shortest first."""
        site, known = query.site, query.wordings
        if is_plain_rejection(site) and not _is_worth_doubting(query):
            return []
        short = self.shorts[site.short_form]
        context = read_context(site, short, self.words, min(known, default=len(site.context)))
        if not (context.words and short.letters):
            return []
        counts = query.counts_of(context.written) if query.counts_of else None
        candidates = list_candidates(site, short, context, favoured_length(counts), known)
        fits = [describe_fit(short, context, each.alignment, self._lexicon) for each in candidates]
        if fragments := _count_fragments(context, candidates, fits):
            # The counts favour the fragment, which all the longer wordings share.
            candidates, fits, counts = candidates[fragments:], fits[fragments:], None
        if not candidates:
            return []
        common = short.shape | _describe_site(site, context)
        options = []
        for candidate, fit, rivalry in zip(
            candidates, fits, _describe_rivalry(candidates, fits), strict=True
        ):
            start, first = candidate.start, candidate.alignment.first
            length = len(context.words) - first
            is_backed = start in known or site.layout.is_vouched
            if is_backed or not _is_ruled_out(site, short, fit, length):
                features = {
                    **fit.features,
                    **rivalry,
                    **_describe_edges(site, short, context, first),
                    **_describe_phrase(site, short, context, first),
                    **common,
                    **describe_counts(counts, length),
                    **describe_wording(query, start),
                }
                options.append(Option(start, features, fit.lacking))
        return options


@cache
def feature_names() -> tuple[str, ...]:
    """List the features, in the order in which every option has them."""
    site = Site("HR", 12, "heart rate", 0, Layout.BEFORE)
    return tuple(Describer(get_language(), Lexicon()).options(Query(site))[0].features)


def _describe_edges(site: Site, short: Short, context: Context, first: int) -> Features:
    """Describe a candidate's first and last words, and what stands before it."""
    words, gaps = context.words, context.gaps
    word, last, gap = words[first], words[-1], gaps[first]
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
        "function_before_belongs": before.odds.belongs if before and before.function else 0,
    }


def _describe_phrase(site: Site, short: Short, context: Context, first: int) -> Features:
    """Describe a candidate as a whole, beside the short form as written."""
    words, written = context.words[first:], context.written[first:]
    inside = site.context[context.offsets[first] :]
    folded = "".join([word.spellings[0] for word in words])
    capitals = "".join([word.spellings[0][0] for word in words if word.capitalised])
    remaining = iter(folded)
    return {
        "spans_definition": ") and " in inside or "), " in inside or ") or " in inside,
        "has_comma": ", " in inside,
        "has_semicolon": "; " in inside or ": " in inside,
        "has_conjunction": " and " in inside or " or " in inside,
        "holds_short_form": site.short_form in written,
        "length_ratio": len(site.short_form) / len(inside),
        "both_plural": short.plural and inside.endswith("s"),
        "has_letters_in_order": all(letter in remaining for letter in short.letters),
        "absent_share": sum([each not in folded for each in short.letters]) / len(short.letters),
        "capitals_spell": len(capitals) > 1 and capitals == short.letters,
        "capitalised_share": len(capitals) / len(words),
        "has_long_word": max(map(len, written)) >= _LONG_WORD,
        "is_one_token": " " not in inside,
        "code_share": sum([bool(word.joints) for word in words]) / len(words),
        "repeats_first_word": len(written[0]) > 2 and written[0].lower() in short.words,
        "repeats_last_word": len(written[-1]) > 2 and written[-1].lower() in short.words,
        "names_firm": len(capitals) > 0 and FIRM.search(inside) is not None,
        "has_symbols": _SYMBOLS.search(inside) is not None,
        "has_loose_number": _LOOSE_NUMBER.search(inside) is not None,
    }


def _describe_site(site: Site, context: Context) -> Features:
    layout, is_letter = site.layout, len(site.short_form) == 1
    return {
        "with_tail": layout is Layout.WITH_TAIL,
        "buried": layout is Layout.BURIED,
        "inside": layout is Layout.INSIDE,
        "reversed": layout.is_short_first and not layout.is_entry,
        "listed": layout.is_entry,
        "after": layout is Layout.AFTER,
        "unbracketed": layout.is_unbracketed,
        "set_off": layout.is_unbracketed and not layout.is_cued,
        "vouched": layout.is_vouched,
        "borrowed": site.borrowed > 0,
        "names_person": PERSON.fullmatch(context.written[-1]) is not None,
        # A lone letter stands in many words, so its count says nothing.
        "never_repeated": site.repeats == 0 or is_letter,
        "repeats": 0 if is_letter else min(site.repeats, 4) / 4,
        "touches_before": site.touching == 1,
        "touches_both": site.touching == 2,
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


def _is_worth_doubting(query: Query) -> bool:
    """Say whether the dictionary has enough to set against a plain rejection."""
    return any(
        each.is_stated or (each.is_trusted and not is_notation(query.site))
        for each in query.wordings.values()
    )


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
