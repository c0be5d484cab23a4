"""The scorer's examples: labelled sites, each seen with the many dictionaries that users have."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from ..detect.candidates import long_form_end
from ..detect.evidence import Counts, CountsOf, Query, Wording
from ..detect.features import Describer, Option
from ..detect.scorer import group_rivals
from ..detect.site import Layout, Site
from ..detect.sites import find_sites
from ..dictionary.entries import Kind, NodeCounts
from ..evaluation.gold import GoldDocument, Pair, normal_pair
from ..resolve.definitions import make_queries
from ..resolve.known import KnownForms
from ..text.view import clean_view
from .fitting import Example

# How often a site is also shown with each kind of made-up evidence or layout.
_INFLATED = 0.3
_DUPLICATED = 0.3
_MISLEADING = 0.3
_RENAMED = 0.15
_BY_CHANCE = 0.05
_REWRITTEN = 0.4
_RARE_LAYOUTS = [each for each in Layout if each.is_unbracketed or each.is_vouched]


class JudgedText(NamedTuple):
    """A text of which only some pairs have a verdict. Its other sites teach nothing."""

    text: str
    right: frozenset[Pair]
    wrong: frozenset[Pair]
    weight: float = 1
    # Whether the large dictionary was mined from this text, among others.
    is_mined: bool = False


class Readings(NamedTuple):
    """A site with its rivals, if it has any, and the pairs that are right."""

    sites: Sequence[Site]
    right: frozenset[Pair]
    weight: float = 1
    is_mined: bool = False

    def is_right(self, site: Site, start: int) -> bool:
        long_form = site.context[start : long_form_end(site.context)]
        return normal_pair(site.short_form, long_form) in self.right


def gold_readings(document: GoldDocument) -> list[Readings]:
    return [Readings(sites, document.pairs) for sites in _site_groups(document.text)]


def judged_readings(judged: JudgedText) -> Iterator[Readings]:
    """Yield the first place of each pair that has a verdict."""
    waiting = set(judged.right | judged.wrong)
    for sites in _site_groups(judged.text):
        wholes = [
            normal_pair(site.short_form, site.context[: long_form_end(site.context)])
            for site in sites
        ]
        if found := {
            (short_form, long_form)
            for short_form, long_form in waiting
            for own, context in wholes
            if own == short_form and context.endswith(long_form)
        }:
            waiting -= found
            yield Readings(sites, judged.right, judged.weight, judged.is_mined)


def _site_groups(text: str) -> Iterator[list[Site]]:
    sites = find_sites(clean_view(text).text)
    ends = {group.start: group.stop for group in group_rivals(sites)}
    first = 0
    while first < len(sites):
        end = ends.get(first, first + 1)
        yield sites[first:end]
        first = end


class ExampleMaker:
    """`large` is a broad dictionary that has not seen the gold. `own` was mined from the gold."""

    def __init__(self, describer: Describer, large: KnownForms, own: KnownForms) -> None:
        self._describer = describer
        self._large = large
        self._own = own
        self._random = Random(0)

    def examples(self, readings: Readings) -> Iterator[Example]:
        large = make_queries(readings.sites, self._large)
        if readings.is_mined:
            own, large = large, list(map(_less_one, large))
        else:
            own = make_queries(readings.sites, self._own)
        for in_large, in_own in zip(large, own, strict=True):
            site = in_large.site
            bare = self._describer.options(Query(site))
            right = next((each for each in bare if readings.is_right(site, each.start)), None)
            if bare:
                yield _example(bare, right and right.start, 2 * readings.weight)
            for query, weight in self._with_evidence(in_large, in_own, bare, right):
                if options := self._describer.options(query):
                    starts = (each.start for each in options if readings.is_right(site, each.start))
                    yield _example(options, next(starts, None), weight * readings.weight)
            if right and site.layout is Layout.BEFORE and not site.borrowed:
                for query, start in self._made_up(in_large, right.start):
                    if options := self._describer.options(query):
                        yield _example(options, start, readings.weight)

    def _with_evidence(
        self, large: Query, own: Query, bare: Sequence[Option], right: Option | None
    ) -> Iterator[tuple[Query, float]]:
        """Yield the site with each kind of evidence, and how much that kind matters."""
        site, chance = large.site, self._random.random
        yield large, 3
        # Imported and pruned dictionaries lack counts, and mining has nothing else.
        yield large._replace(counts_of=None), 1
        yield Query(site, large.counts_of), 0.7
        yield own, 0.7
        yield Query(site, own.counts_of), 0.7
        if large.counts_of and chance() < _INFLATED:
            yield _inflated(large, large.counts_of, 40), 1
        if chance() < _DUPLICATED:
            yield Query(site, _duplicated), 1
        # A dictionary's mistake must not outweigh a text that is clear.
        if right and right.features["is_clean"] and chance() < _MISLEADING:
            if wrong := [each for each in bare if each is not right]:
                yield self._knowing(site, self._random.choice(wrong).start, "match"), 1
        elif large.rival is not None and not right and bare:
            yield self._knowing(site, self._random.choice(bare).start, "match"), 1

    def _made_up(self, query: Query, start: int) -> Iterator[tuple[Query, int | None]]:
        """Yield a right pair in guises of which gold has too few, each with its right start."""
        site, random = query.site, self._random
        stranger = "".join(random.choices(ascii_uppercase, k=random.choice((2, 3, 3, 4))))
        renamed = site._replace(short_form=stranger)
        if random.random() < _RENAMED:
            # Where the letters say nothing, a dictionary or a list of abbreviations still may.
            yield self._knowing(renamed, start, "unmatched"), start
            yield Query(_enclosed(renamed, start, Layout.GLOSSED)), 0
            yield self._knowing(renamed, start, "synonym"), None
        before = "".join(word[0] for word in site.context[:start].split()[-3:]).upper()
        if random.random() < _BY_CHANCE and len(before) == 3 and before.isalpha():
            # The words before a known long form may fit its short form by chance.
            yield self._knowing(site._replace(short_form=before), start, "unmatched"), start
        if random.random() < _REWRITTEN:
            layout = random.choice(_RARE_LAYOUTS)
            if layout.is_enclosed:
                yield Query(_enclosed(site, start, layout)), 0
            else:
                yield Query(site._replace(layout=layout)), start
            if layout.is_unbracketed:
                # `IBM stands for progress`: the first letter fits, by chance.
                other = renamed._replace(short_form=site.short_form[0] + stranger, layout=layout)
                yield Query(_enclosed(other, start, layout) if layout.is_enclosed else other), None

    def _knowing(self, site: Site, start: int, kind: Kind) -> Query:
        """Give the site with a dictionary of one pair, which a user gave or mining found."""
        is_stated = kind != "synonym" and self._random.random() < 0.5
        frequency = self._random.choice((1, 1, 5) if is_stated else (2, 5, 50))
        wording = Wording(frequency, kind, kind != "synonym", is_stated)
        return Query(site, None, {start: wording}, frequency)


def _example(options: Sequence[Option], right: int | None, weight: float) -> Example:
    rows = np.array([[*option.features.values()] for option in options], np.float32)
    return Example(rows, np.array([each.start == right for each in options], np.float32), weight)


def _enclosed(site: Site, start: int, layout: Layout) -> Site:
    return site._replace(context=site.context[start:], layout=layout, repeats=1, touching=0)


def _less_one(query: Query) -> Query:
    """Take a site's own share out of the wordings, or it would vouch for itself."""
    wordings = {
        start: each._replace(frequency=each.frequency - 1)
        for start, each in query.wordings.items()
        if each.frequency > 1
    }
    return query._replace(wordings=wordings, definitions=max(query.definitions - 1, 0))


def _inflated(query: Query, counts_of: CountsOf, factor: int) -> Query:
    """Stand in for a far larger corpus."""

    def inflated(words: Sequence[str]) -> Counts | None:
        if (counts := counts_of(words)) is None:
            return None
        endings = [NodeCounts._make(count * factor for count in each) for each in counts.endings]
        return Counts(counts.sites * factor, endings)

    wordings = {
        start: each._replace(frequency=each.frequency * factor)
        for start, each in query.wordings.items()
    }
    return query._replace(
        counts_of=inflated, wordings=wordings, definitions=query.definitions * factor
    )


def _duplicated(words: Sequence[str]) -> Counts:
    """Stand in for a corpus that holds this very text six times, so that counts say nothing."""
    return Counts(6, [NodeCounts(6, 0, 6)] * min(len(words), 6))
