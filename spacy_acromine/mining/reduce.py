"""The reduce step: the sites of some buckets to their senses."""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..detect.scorer import Scorer
from ..detect.weights import Weights, load_weights
from ..dictionary.entries import Record, sense_order
from ..dictionary.evidence import gather_evidence
from ..jobs.parts import Part
from ..jobs.workdir import check_visible, work_dir_errors
from ..lang.language import Language
from ..text.form import form_of
from .contexts import Draft, make_draft, write_items
from .default import learned_senses
from .paper import paper_senses
from .passages import Integers, WordCounts
from .privacy import shareable_evidence
from .settings import Settings
from .site_files import SiteTable, bucket_of, open_site_table
from .survey import Pattern, pack_patterns


class Reduced(NamedTuple):
    drafts: Path
    # The forms that the survey must search for, as `pack_patterns` gives them.
    patterns: tuple[Integers, Integers]


@dataclass(frozen=True)
class Reduction:
    """A task that can be called on any range of buckets."""

    parts: Sequence[Part]
    word_counts: Path
    # What looks like a short form and is common. Its uses are counted even if it has no sense.
    common_forms: Sequence[str]
    # The stems of the words that may be stored.
    stems: frozenset[str]
    folder: Path
    settings: Settings

    def __call__(self, buckets: range) -> Reduced:
        check_visible(self.folder)
        patterns: list[Pattern] = []
        with (
            work_dir_errors(self.folder.parent),
            open_site_table(self.parts, buckets, self.folder / uuid.uuid4().hex) as table,
        ):
            path = write_items(self.folder, self._drafts(table, buckets, patterns))
        return Reduced(path, pack_patterns(patterns))

    def _drafts(self, table: SiteTable, buckets: range, patterns: list[Pattern]) -> Iterator[Draft]:
        """Yield a draft for each key, in an order that no run changes, and add to `patterns`."""
        word_counts = WordCounts(self.word_counts)
        common: defaultdict[str, list[str]] = defaultdict(list)
        for form in self.common_forms:
            if (key := form_of(form).key) and bucket_of(key) in buckets:
                common[key].append(form)
        sites = table.site_counts()
        for key in sorted({*sites, *common}, key=lambda each: (bucket_of(each), each)):
            entry, places = self._entry(table, key, sites.get(key, 0), word_counts)
            if entry.senses or key in common:
                draft, sought = make_draft(entry, places, common.get(key, ()))
                patterns += sought
                yield draft

    def _entry(
        self, table: SiteTable, key: str, sites: int, word_counts: WordCounts
    ) -> tuple[Record, list[list[int]]]:
        settings, evidence = self.settings, None
        if settings.method == "default":
            evidence = gather_evidence(table.sorted_paths(key), sites, key) if sites > 1 else None
            scorer = _scorer(load_weights(settings.weights), settings.language)
            found = learned_senses(table, key, evidence, settings, scorer, word_counts)
        else:
            found = paper_senses(table, key, settings)
        found.sort(key=lambda pair: sense_order(pair[0]))
        senses = tuple(sense for sense, _ in found)
        if evidence and senses:
            evidence = shareable_evidence(evidence, senses, self.stems, settings.language)
        entry = Record(key, senses, (), evidence if senses else None)
        return entry, [tally.sample for _, tally in found]


@lru_cache(maxsize=1)
def _scorer(weights: Weights, language: Language) -> Scorer:
    """Keep a worker's prepared words from one task to the next."""
    return Scorer(weights, language)
