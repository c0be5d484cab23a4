"""Pairs that the statistics attest though their letters do not match: `thyroxine (T4)`."""

import re
from collections import defaultdict
from collections.abc import Mapping
from math import inf

from ..detect.candidates import long_form_end
from ..detect.site import Layout
from ..dictionary.entries import Evidence
from ..lang.language import STEP
from ..lang.tables import CHEMICAL_LABELS, STATES
from ..lang.word_families import LABEL_HEADS
from ..lang.words import WORD, tidy
from ..text.form import form_of
from ..text.passage import Passage
from .passages import WordCounts
from .senses import Tally
from .settings import Settings
from .site_files import StoredSite

_MOST_WORDS = 5
# The share of a candidate's sites that the scorer must have left, or it is part of another one.
_LEFT_OVER = 0.6
# Of the passages that hold the candidate's rarest word, the share that pair it with this form.
_SPECIFIC = 0.03
# A phrase of common words, such as `oxygen uptake` for VO2, needs this share of the form's sites.
_USUAL = 0.2
_SURE = 0.8
_AFTER_RANK = re.compile(r"\b[a-z]{1,5}\. ")
# A maker or an author, as in `Supermix (Bio-Rad)` and `Setaria italica (L.)`.
_NAME = re.compile(r"[A-Z][a-z]{3,}|[A-Z][a-z]{2,}(?:-?[A-Z][a-z]{2,})+|.*\.")


class AttestedPairs:
    """Gathers the sites that the scorer rejects, each under its likeliest candidate."""

    def __init__(
        self, evidence: Evidence | None, settings: Settings, word_counts: WordCounts
    ) -> None:
        self._settings = settings
        self._word_counts = word_counts
        self._sites = evidence.sites if evidence else 0
        self._nodes = {
            path: counts
            for path, counts in (evidence.nodes.items() if evidence else ())
            if counts.score >= settings.threshold and len(path.split()) <= _MOST_WORDS
        }
        self._specificities: dict[str, float] = {}
        self._tallies: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, stored: StoredSite) -> None:
        site = stored.site
        is_plain = site.layout is Layout.BEFORE and not site.touching
        if not (self._nodes and is_plain and _may_be_unmatched(site.short_form)):
            return
        steps = stored.path.split(STEP)
        paths = [STEP.join(steps[:depth]) for depth in range(1, len(steps) + 1)]
        if self._nodes.keys().isdisjoint(paths):
            return
        starts = [word.start() for word in WORD.finditer(site.context)]
        end = long_form_end(site.context)
        # From a space, so that `1,25-dihydroxyvitamin D3` keeps its start.
        long_forms = {
            path: tidy(
                site.context[site.context.rfind(" ", 0, starts[-len(path.split())]) + 1 : end]
            )
            for path in paths
            if path in self._nodes
        }
        # By LF score alone, `hemoglobin` would beat `glycated hemoglobin` for HbA1c.
        path = max(
            long_forms,
            key=lambda each: self._nodes[each].score * self._specificity(each, long_forms[each]),
        )
        counts = self._nodes[path]
        self._tallies[path].add(stored, long_forms[path], counts.score / counts.frequency, True)

    def complete(self, accepted: Mapping[str, Tally]) -> list[Tally]:
        """Give the scorer's tallies, by wording in lower case, with the attested ones added.

        Those that it accepted without their letters must be specific too, unless it was sure.
        """
        tallies = {
            wording: tally
            for wording, tally in accepted.items()
            if not (tally.is_unmatched and tally.count >= self._settings.threshold)
            or tally.score >= _SURE
            or tally.count >= _SPECIFIC * self._passages(wording)
        }
        language = self._settings.language
        for path, tally in self._tallies.items():
            long_form = tally.pair[1]
            wording, head = long_form.lower(), WORD.findall(long_form)[-1]
            count = tally.count + (accepted[wording].count if wording in accepted else 0)
            is_usual = " " in long_form and head.isalpha() and count >= _USUAL * self._sites
            if (
                count >= max(self._settings.threshold, _LEFT_OVER * self._nodes[path].frequency)
                and (is_usual or count >= _SPECIFIC * self._passages(wording))
                and not (language.inflects and head.lower() in LABEL_HEADS)
                and not language.word(head).is_function
                # The end of a longer name: `f. sp. tritici`.
                and not _AFTER_RANK.search(long_form)
            ):
                if wording in accepted:
                    tally.absorb(accepted[wording])
                tallies[wording] = tally
        return list(tallies.values())

    def _specificity(self, path: str, long_form: str) -> float:
        if path not in self._specificities:
            frequency = self._nodes[path].frequency
            self._specificities[path] = min(1, frequency / self._passages(long_form))
        return self._specificities[path]

    def _passages(self, long_form: str) -> float:
        """Count the passages that hold a long form's rarest word."""
        words = [word for word in Passage(long_form).vocabulary if word.isalpha() and len(word) > 2]
        return max(1, int(self._word_counts.of(words).min())) if words else inf


def _may_be_unmatched(short_form: str) -> bool:
    """Rule out words, names, units and numerals, which follow the same words again and again."""
    return not (
        short_form.islower()
        or form_of(short_form).is_symbol
        or " " in short_form
        or "°" in short_form
        or short_form in CHEMICAL_LABELS
        or short_form in STATES
        or _NAME.fullmatch(short_form)
    )
