"""The numbers that describe a candidate to the learned scorer."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from .candidates import Candidate, Context, has_space
from .forms import Short
from .lexicon import Lexicon, WordHabits
from .site import Layout, Site

_NO_HABITS = WordHabits(0, 0, 0, 0, 0)
_LAYOUTS = [
    (
        layout is Layout.WITH_TAIL,
        layout is Layout.BURIED,
        layout is Layout.INSIDE,
        layout is Layout.REVERSED,
        layout >= Layout.AFTER,
    )
    for layout in Layout
]


class Counts(NamedTuple):
    """Corpus evidence on each ending of a context, shortest first, as far as any is known."""

    sites: int
    # Frequency, LF score, and the frequency of the commonest longer neighbour.
    endings: Sequence[tuple[int, float, int]]


class Fit(NamedTuple):
    """How a candidate's words spell the short form."""

    features: tuple[float, ...]
    # The letters of the short form that no word supplies.
    lacking: int
    # The words that give no letter.
    silent: list[int]
    # The words that give a letter under another spelling, as `two` gives `2`.
    aliased: int
    # The letters that are supplied out of order.
    moved: int


def describe_fit(short: Short, context: Context, candidate: Candidate, lexicon: Lexicon) -> Fit:
    letters, starts, words = short.letters, short.starts, context.words
    _, first, gain, link, anchored = candidate
    opening = link if anchored else None
    size = len(letters)
    initials = joints = adjacent = inner = headless = aliased = verbatim = agreement = functions = 0
    inner_odds, worst_inner = 0.0, 0.0
    unmatched = list(range(size))
    silent = list(range(first, len(words)))
    last_giver = first - 1
    while link is not None:
        last_giver, letter, spelling, places, link = link
        word = words[last_giver]
        silent.remove(last_giver)
        aliased += spelling is not word.spellings[0]
        functions += word.function
        verbatim += len(places) == len(spelling) > 1
        headless += places[0] > 0
        previous = -2
        for place in places:
            unmatched.remove(letter)
            if place == 0:
                initials += 1
                agreement += starts[letter] < 0
            elif place in word.joints:
                joints += 1
            elif place == previous + 1:
                adjacent += 1
                agreement += starts[letter] > 0
            else:
                inner += 1
                odds = _best_joint(lexicon, spelling, place)
                inner_odds += odds
                worst_inner = min(worst_inner, odds)
            previous = place
            letter += 1
    first_unmatched = bool(unmatched) and unmatched[0] == 0
    moved = _match_out_of_order(letters, unmatched, context, silent) if unmatched else 0
    lost_digits = sum([letters[letter].isdigit() for letter in unmatched]) if unmatched else 0

    content = glued = slight = function = bracketed = trailing = capitals = 0
    silent_odds = strangest = 0.0
    gaps = context.gaps
    for index in silent:
        word = words[index]
        if context.bracketed[index]:
            bracketed += 1
            continue
        strangest = min(strangest, word.habits.belongs)
        if word.function:
            function += 1
        elif word.slight:
            slight += 1
        else:
            if gaps[index] == "-" or gaps[index + 1] == "-":
                glued += 1
            else:
                content += 1
            silent_odds += word.habits.silent
            capitals += word.capitalised
        trailing += index > last_giver
    count = len(words) - first
    lacking = len(unmatched)
    features = (
        gain / size,
        initials / size,
        joints / size,
        adjacent / size,
        inner / size,
        min(inner, 4) / 2,
        inner_odds / 2,
        worst_inner,
        headless,
        aliased,
        verbatim > 0,
        agreement,
        functions,
        min(lacking - lost_digits, 4) / 2,
        lacking > lost_digits,
        lost_digits > 0,
        lacking / size,
        lacking > 0 and unmatched[0] == 0,
        lacking > 0 and unmatched[-1] == size - 1,
        moved / size,
        first_unmatched and moved > 0,
        opening is not None and opening[1] == 0 and opening[3][0] == 0,
        opening is not None and opening[3][0] > 0,
        first in silent,
        not silent and not lacking,
        lacking == lost_digits and not (content or glued or headless or inner),
        min(content, 6) / 2,
        content > 0,
        min(glued, 4) / 2,
        min(slight, 4) / 2,
        min(function, 4) / 2,
        bracketed > 0,
        min(trailing, 4) / 2,
        trailing > 0,
        min(capitals, 2),
        silent_odds / 2,
        strangest,
        min((count - function) / size, 4) / 2,
        count == 1,
    )
    return Fit(features, lacking, silent, aliased, moved)


def describe_edges(site: Site, short: Short, context: Context, first: int) -> tuple[float, ...]:
    """Describe a candidate's first and last words, and what stands before it."""
    words, gaps = context.words, context.gaps
    word, last, gap = words[first], words[-1], gaps[first]
    inside = site.context[context.offsets[first] :]
    before = words[first - 1] if first else None
    plain_gap = before is not None and gap.isspace()
    attached = before is not None and not has_space(gap)
    neighbour = before if (plain_gap or attached) and before and not before.function else None
    is_enclosed = site.layout >= Layout.INSIDE
    opening, closing = word.habits, last.habits
    beside = neighbour.habits if neighbour else _NO_HABITS
    return (
        first == 0 and context.complete,
        first == 0 and context.complete and is_enclosed,
        first > 0 and is_enclosed,
        before is not None and not plain_gap and not attached,
        attached,
        attached and gap == "/",
        attached and before is not None and before.slight,
        before is not None and before.function and not attached,
        beside.opens,
        beside.belongs,
        beside.commonness,
        neighbour is not None and neighbour.spellings[0][0] == short.letters[0],
        neighbour is not None and neighbour.capitalised and word.capitalised,
        first > 0 and word.capitalised and not (neighbour and neighbour.capitalised),
        last.capitalised and not word.capitalised and not last.joints and not last.slight,
        word.function,
        word.slight,
        opening.opens,
        opening.belongs,
        opening.commonness,
        last.function,
        closing.closes,
        closing.commonness,
        ") and " in inside or "), " in inside or ") or " in inside,
        ", " in inside,
        "; " in inside or ": " in inside,
        " and " in inside or " or " in inside,
        site.short_form in context.written[first:],
        len(site.short_form) / len(inside),
        short.plural and inside.endswith("s"),
    )


def describe_site(site: Site) -> tuple[float, ...]:
    return (
        *_LAYOUTS[site.layout],
        site.repeats == 0 or len(site.short_form) == 1,
        min(site.repeats, 4) / 4 if len(site.short_form) > 1 else 0,
        site.touching == 1,
        site.touching == 2,
    )


def describe_evidence(counts: Counts | None, length: int) -> tuple[float, ...]:
    """Describe the evidence on the ending of `length` words, mostly as ratios, which scale."""
    if counts is None:
        return (0.0,) * 11
    sites, endings = counts
    known = min(log1p(sites), 7) / 5
    if not endings:
        return (known, *(0.0,) * 10)
    best = max([score for _, score, _ in endings])
    best_weight = min(log1p(best), 4) / 3
    if length > len(endings):
        return (known, best_weight, 0, 0, 0, 0, 0, 0, 0, 0, best_weight)
    frequency, score, longer = endings[length - 1]
    shorter = endings[length - 2][0] if length > 1 else sites
    weight = min(log1p(frequency), 4) / 3
    return (
        known,
        best_weight,
        weight,
        min(log1p(score), 4) / 3,
        score / frequency,
        weight * score / max(best, 0.1),
        weight * (score == best),
        weight * longer / frequency,
        weight * frequency / shorter,
        frequency / sites,
        0,
    )


def describe_rivalry(
    candidates: Sequence[Candidate], fits: Sequence[Fit]
) -> list[tuple[float, ...]]:
    """Compare each of a site's candidates with the others."""
    if len(candidates) == 1:
        return [(0, True, False, 0)]
    best_gain = max([candidate.gain for candidate in candidates])
    fewest = min([fit.lacking for fit in fits])
    rows: list[tuple[float, ...]] = []
    shorter_suffice = 0
    for candidate, fit in zip(candidates, fits, strict=True):
        behind = best_gain - candidate.gain
        rows.append(
            (min(behind, 4) / 2, behind == 0, fit.lacking > fewest, min(shorter_suffice, 2))
        )
        shorter_suffice += fit.lacking == fewest
    return rows


def _best_joint(lexicon: Lexicon, spelling: str, place: int) -> float:
    """The alignment takes a letter's first place in a word; a later one may be the real joint."""
    odds = lexicon.joint(spelling, place)
    while (place := spelling.find(spelling[place], place + 1)) > 0:
        odds = max(odds, lexicon.joint(spelling, place))
    return odds


def _match_out_of_order(
    letters: str, unmatched: list[int], context: Context, silent: list[int]
) -> int:
    """Give unmatched letters to silent words that start with them, and drop both from the lists."""
    before = len(unmatched)
    for index in silent[:]:
        word = context.words[index]
        for spelling in () if word.function else word.spellings:
            matching = [each for each in unmatched if letters[each] == spelling[0]]
            if not matching:
                continue
            letter = matching[0]
            place = 0
            while letter in unmatched and (place := spelling.find(letters[letter], place)) >= 0:
                unmatched.remove(letter)
                letter += 1
                place += 1
            silent.remove(index)
            break
    return before - len(unmatched)
