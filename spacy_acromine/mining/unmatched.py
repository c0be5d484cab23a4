"""Pairs that the statistics attest though their letters do not match: `thyroxine (T4)`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..dictionary.entries import Evidence
from ..language.normaliser import STEP
from ..language.tables import CHEMICAL_LABELS, STATES, UNITS
from ..language.word_families import LABEL_HEADS
from ..language.words import WORD, tidy
from ..matching.candidates import long_form_end
from ..matching.site import Layout
from ..text.passages import split_words
from ..text.short_forms import ROMAN_NUMERAL
from .passages import WordCounts
from .senses import Tally
from .settings import Settings
from .site_files import StoredSite

_MOST_WORDS = 5
# The share of a candidate's sites that the scorer must have left, or it is part of another one.
_LEFT_OVER = 0.6
# Of the passages that hold the candidate's rarest word, the share that pair it with this form.
_SPECIFIC = 0.03
# A maker or an author, as in `Supermix (Bio-Rad)` and `Setaria italica (L.)`.
_NAME = re.compile(r"[A-Z][a-z]{3,}|[A-Z][a-z]{2,}(?:-?[A-Z][a-z]{2,})+|.*\.")


class AttestedPairs:
    """Gathers the sites that the scorer rejects, each under its likeliest candidate."""

    def __init__(
        self, evidence: Evidence | None, settings: Settings, word_counts: WordCounts
    ) -> None:
        self._settings = settings
        self._word_counts = word_counts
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
        if not (self._nodes and is_plain and _is_symbol(site.short_form)):
            return
        steps = stored.path.split(STEP)
        paths = [STEP.join(steps[:depth]) for depth in range(1, len(steps) + 1)]
        if self._nodes.keys().isdisjoint(paths):
            return
        starts = [word.start() for word in WORD.finditer(site.context)]
        end = long_form_end(site.context)
        long_forms = {
            path: tidy(site.context[starts[-len(path.split())] : end])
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

    def accepted(self, matched: Mapping[str, Tally]) -> Iterator[tuple[str, Tally]]:
        """Yield the wordings, in lower case, that stand for the short form, with their sites."""
        is_function_word = self._settings.normaliser.function_word_flags
        for path, tally in self._tallies.items():
            long_form = tally.pair[1]
            wording, head = long_form.lower(), WORD.findall(long_form)[-1]
            count = tally.count + (matched[wording].count if wording in matched else 0)
            if (
                count >= max(self._settings.threshold, _LEFT_OVER * self._nodes[path].frequency)
                and self._specificities[path] >= _SPECIFIC
                and head.lower() not in LABEL_HEADS
                and not is_function_word[head]
            ):
                yield wording, tally

    def _specificity(self, path: str, long_form: str) -> float:
        if path not in self._specificities:
            words = [word for word in split_words(long_form) if word.isalpha() and len(word) > 2]
            passages = max(1, self._word_counts.of(words).min()) if words else float("inf")
            self._specificities[path] = min(1, self._nodes[path].frequency / passages)
        return self._specificities[path]


def _is_symbol(short_form: str) -> bool:
    """Rule out words, names, units and numerals, which follow the same words again and again."""
    return not (
        short_form.islower()
        or len(short_form) == 1
        or " " in short_form
        or short_form in UNITS
        or short_form in CHEMICAL_LABELS
        or short_form in STATES
        or _NAME.fullmatch(short_form)
        or ROMAN_NUMERAL.fullmatch(short_form)
    )
