"""The reduce step: the sites of some buckets to their entries."""

import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..dictionary.entries import Entry, Evidence, Sense, Variant, sense_order
from ..dictionary.evidence import gather_evidence
from ..jobs.parts import Part
from ..jobs.workdir import check_visible, work_dir_errors
from ..language.normaliser import Normaliser
from ..matching.scorer import Scorer
from ..matching.weights import Weights, load_weights
from .contexts import WordCounts, make_profile
from .default import learned_senses
from .paper import paper_senses
from .settings import Settings
from .site_files import SiteTable, open_site_table


@dataclass(frozen=True)
class Reduction:
    """A task that can be called on any range of buckets. It returns a file of their entries."""

    parts: Sequence[Part]
    word_counts: Path
    folder: Path
    settings: Settings

    def __call__(self, buckets: range) -> Path:
        check_visible(self.folder)
        # A name of its own, as a cluster may run a task twice at once.
        path = self.folder / f"{uuid.uuid4().hex}.jsonl"
        with (
            work_dir_errors(self.folder.parent),
            open_site_table(self.parts, buckets, path.with_suffix(".sites")) as table,
            path.open("w", encoding="utf-8") as file,
        ):
            word_counts = WordCounts(self.word_counts)
            for key, sites in table.keys():  # noqa: SIM118
                entry = self._entry(table, key, sites, word_counts)
                if entry.senses:
                    file.write(_dump(entry))
        return path

    def _entry(self, table: SiteTable, key: str, sites: int, word_counts: WordCounts) -> Entry:
        settings, evidence = self.settings, None
        if settings.method == "default":
            evidence = gather_evidence(table.sorted_paths(key), sites, key) if sites > 1 else None
            scorer = _scorer(load_weights(settings.weights), settings.normaliser)
            found = learned_senses(table, key, evidence, settings, scorer, word_counts)
        else:
            found = paper_senses(table, key, settings)
        found.sort(key=lambda pair: sense_order(pair[0]))
        profiles = (
            make_profile(table.passages(tally.sample), key, word_counts) for _, tally in found
        )
        return Entry(key, tuple(sense for sense, _ in found), tuple(profiles), evidence)


def read_entries(path: Path) -> Iterator[Entry]:
    """Yield the entries of a reduction's file."""
    with path.open(encoding="utf-8") as file:
        for line in file:
            key, rows, profiles, evidence = json.loads(line)
            senses = tuple(
                Sense(short, long, count, score, tuple(map(Variant._make, variants)), kind)
                for short, long, count, score, variants, kind in rows
            )
            yield Entry(key, senses, tuple(profiles), evidence and Evidence(*evidence))


def _dump(entry: Entry) -> str:
    rows = [
        (each.short_form, each.long_form, each.count, each.score, each.variants, each.kind)
        for each in entry.senses
    ]
    return json.dumps([entry.key, rows, entry.profiles, entry.evidence]) + "\n"


@lru_cache(maxsize=1)
def _scorer(weights: Weights, normaliser: Normaliser) -> Scorer:
    """Keep a worker's prepared words from one task to the next."""
    return Scorer(weights, normaliser)
