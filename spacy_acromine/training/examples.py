"""The scorer's examples: labelled sites, each seen with the many dictionaries that users have."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from ..detect.candidates import long_form_end
from ..detect.definitions import group_rivals, make_queries
from ..detect.evidence import CountsOf, Query
from ..detect.features import Describer, Option
from ..detect.rows import AT
from ..detect.short_cuts import is_hopeless
from ..detect.site import Layout, Site
from ..detect.sites import find_sites
from ..dictionary.dictionary import Dictionary, store_of
from ..dictionary.entries import Kind, NodeCounts
from ..dictionary.entry import KnownWording
from ..dictionary.evidence import counts_for
from ..dictionary.layers import Layers
from ..evaluation.gold import GoldDocument, Pair, normal_pair
from ..lang.language import Language
from ..text.form import form_of
from ..text.text import Text
from .fitting import Example

# The weight of a site as resolving meets it, beside 1 for mining's counts and for a made-up site.
_BARE = 4
# How often a site is also shown with each kind of made-up evidence or layout.
_INFLATED = 0.3
_DUPLICATED = 0.3
_MISLEADING = 0.3
_RENAMED = 0.15
_BY_CHANCE = 0.15
_REWRITTEN = 0.4
_RARE_LAYOUTS = [each for each in Layout if each.is_unbracketed or each.is_vouched]


class JudgedText(NamedTuple):
    """A text of which only some pairs have a verdict. Its other sites teach nothing."""

    text: str
    right: frozenset[Pair]
    wrong: frozenset[Pair]
    weight: float = 1


class Readings(NamedTuple):
    """A site with its rivals, if it has any, and the pairs that are right."""

    sites: Sequence[Site]
    right: frozenset[Pair]
    weight: float = 1

    def is_right(self, site: Site, start: int) -> bool:
        long_form = site.context[start : long_form_end(site.context)]
        return normal_pair(site.short_form, long_form) in self.right


class Attested(NamedTuple):
    """What dictionaries say of labelled sites.

    A dictionary that was mined by a scorer that knew the labels repeats them, and would earn more
    trust than it deserves on other texts.
    """

    mined: Layers
    # Only the pairs that these have from reference lists alone are read.
    listed: Layers
    # Dictionaries that hold the raw counts of their corpora.
    counted: Sequence[Dictionary]

    def queries(self, sites: Sequence[Site]) -> list[Query]:
        queries = make_queries(sites, self.mined.entry_of)
        for index, other in enumerate(make_queries(sites, self.listed.entry_of)):
            listed = {start: each for start, each in other.wordings.items() if each.is_listed}
            queries[index] = queries[index]._replace(wordings={**listed, **queries[index].wordings})
        return queries

    def counts(self, site: Site) -> Iterator[CountsOf]:
        for store in map(store_of, self.counted):
            if evidence := store.evidence(form_of(site.short_form).key):
                yield partial(counts_for, evidence, language=store.language)


def gold_readings(document: GoldDocument, language: Language) -> list[Readings]:
    return [
        Readings(sites, document.pairs) for sites in _site_groups(Text(document.text, language))
    ]


def judged_readings(judged: JudgedText, language: Language) -> Iterator[Readings]:
    """Yield the first place of each pair that has a verdict."""
    waiting = set(judged.right | judged.wrong)
    for sites in _site_groups(Text(judged.text, language)):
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
            yield Readings(sites, judged.right, judged.weight)


def _site_groups(text: Text) -> Iterator[list[Site]]:
    sites = [
        site for site in find_sites(text) if not (site.layout.is_settled or site.layout.is_doubtful)
    ]
    ends = {group.start: group.stop for group in group_rivals(sites)}
    first = 0
    while first < len(sites):
        end = ends.get(first, first + 1)
        yield sites[first:end]
        first = end


class ExampleMaker:
    def __init__(self, describer: Describer, language: Language) -> None:
        self._describer = describer
        self._language = language
        self._random = Random(0)

    def examples(self, readings: Readings, attested: Attested) -> Iterator[Example]:
        for query in attested.queries(readings.sites):
            site = query.site
            bare = self._options(Query(site))
            right = next((each for each in bare if readings.is_right(site, each.start)), None)
            if bare:
                yield _example(bare, right.start if right else None, _BARE * readings.weight)
            for each, weight in self._with_evidence(query, attested, bare, right):
                if options := self._options(each):
                    starts = (one.start for one in options if readings.is_right(site, one.start))
                    yield _example(options, next(starts, None), weight * readings.weight)
            if right and site.layout is Layout.BEFORE and not site.borrowed:
                for each, start in self._made_up(site, right.start):
                    if options := self._options(each):
                        yield _example(options, start, readings.weight)

    def _options(self, query: Query) -> list[Option]:
        return [] if is_hopeless(query, self._language) else self._describer.options(query)

    def _with_evidence(
        self, query: Query, attested: Attested, bare: Sequence[Option], right: Option | None
    ) -> Iterator[tuple[Query, float]]:
        """Yield the site with each kind of evidence, and how much that kind matters."""
        site, chance = query.site, self._random.random
        if query.wordings or query.rival:
            yield query, _BARE
        for counts_of in attested.counts(site):
            yield Query(site, counts_of=counts_of), 1
            if chance() < _INFLATED:
                yield Query(site, counts_of=partial(_inflated, counts_of)), 1
        if chance() < _DUPLICATED:
            yield Query(site, counts_of=_duplicated), 1
        # A dictionary's mistake must not outweigh a text that is clear.
        if right and right.row[AT["is_clean"]] and chance() < _MISLEADING:
            if wrong := [each for each in bare if each is not right]:
                yield self._knowing(site, self._random.choice(wrong).start, "match"), 1
        elif query.rival is not None and not right and bare:
            yield self._knowing(site, self._random.choice(bare).start, "match"), 1

    def _made_up(self, site: Site, start: int) -> Iterator[tuple[Query, int | None]]:
        """Yield a right pair in guises of which gold has too few, each with its right start."""
        random = self._random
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
            context = site.context[:start] + site.context[start:].rpartition(" ")[2]
            by_chance = site._replace(
                short_form=before, context=random.choice((context, site.context))
            )
            yield self._knowing(by_chance, start, "unmatched"), start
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
        """Give the site with a dictionary of one pair, from a user, a core list or mining."""
        is_stated = kind != "synonym" and self._random.random() < 0.5
        is_listed = kind == "unmatched" and not is_stated and self._random.random() < 0.3
        frequency = self._random.choice((1, 1, 5) if is_stated else (4, 10, 50))
        wording = KnownWording(
            1 if is_listed else frequency, kind, kind != "synonym", is_stated, is_listed
        )
        return Query(site, {start: wording})


def _example(options: Sequence[Option], right: int | None, weight: float) -> Example:
    rows = np.array([option.row for option in options], np.float32)
    return Example(rows, np.array([each.start == right for each in options], np.float32), weight)


def _enclosed(site: Site, start: int, layout: Layout) -> Site:
    return site._replace(context=site.context[start:], layout=layout, repeats=1, touching=0)


def _inflated(counts_of: CountsOf, words: Sequence[str]) -> list[NodeCounts]:
    """Stand in for a far larger corpus."""
    return [NodeCounts._make(count * 40 for count in each) for each in counts_of(words)]


def _duplicated(words: Sequence[str]) -> list[NodeCounts]:
    """Stand in for a corpus that holds this very text six times, so that counts say nothing."""
    return [NodeCounts(6, 0, 6)] * min(len(words), 6)
