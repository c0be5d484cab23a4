"""Pairs that the statistics attest though their letters do not match: `thyroxine (T4)`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..dictionary.entries import Evidence
from ..language.normaliser import STEP
from ..language.words import WORD, tidy
from ..matching.candidates import long_form_end
from ..matching.site import Layout
from ..text.brackets import is_balanced
from ..text.passages import split_words
from ..text.short_forms import CHEMICAL_LABELS, ROMAN_NUMERAL, UNITS
from .settings import Settings
from .site_table import StoredSite
from .tally import Tally
from .word_counts import WordCounts

_MOST_WORDS = 5
# The share of a candidate's sites that the scorer must have left, or it is part of another one.
_LEFT_OVER = 0.6
# Of the passages that hold the candidate's rarest word, the share that pair it with this form.
_SPECIFIC = 0.03
# Words that head a figure or a label, which the bracket after them does not name.
_GENERIC = frozenset(
    """
    mean means median average range ratio rate score scores value values level levels age group
    groups patient patients control controls subjects participants study studies trial trials
    arm cohort model method test gene genes protein cell cells line lines day days week weeks month
    months year years difference change analysis identifier number registration
    """.split()  # noqa: SIM905
)


class AttestedPairs:
    """Gathers the sites that the scorer rejects, under the candidate with the best LF score."""

    def __init__(self, evidence: Evidence | None, settings: Settings) -> None:
        self._threshold = settings.threshold
        self._nodes = {
            path: counts
            for path, counts in (evidence.nodes.items() if evidence else ())
            if counts[1] >= settings.threshold and len(path.split()) <= _MOST_WORDS
        }
        self._tallies: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, stored: StoredSite) -> None:
        site = stored.site
        is_plain = site.layout is Layout.BEFORE and not site.touching
        if not (self._nodes and is_plain and _is_symbol(site.short_form)):
            return
        steps = stored.path.split(STEP)
        paths = (STEP.join(steps[:depth]) for depth in range(1, len(steps) + 1))
        known = [path for path in paths if path in self._nodes]
        if not known:
            return
        path = max(known, key=lambda each: self._nodes[each][1])
        frequency, score, _ = self._nodes[path]
        start = list(WORD.finditer(site.context))[-len(path.split())].start()
        long_form = tidy(site.context[start : long_form_end(site.context)])
        if is_balanced(long_form):
            self._tallies[path].add(
                site.short_form, long_form, stored.passage, score / frequency, True
            )

    def accepted(self, word_counts: WordCounts, matched: Mapping[str, Tally]) -> Iterator[Tally]:
        for path, tally in self._tallies.items():
            long_form = tally.long_form.lower()
            same = matched[long_form].count if long_form in matched else 0
            words = [word for word in split_words(long_form) if word.isalpha() and len(word) > 2]
            if (
                words
                and tally.count + same >= max(self._threshold, _LEFT_OVER * self._nodes[path][0])
                and WORD.findall(long_form)[-1] not in _GENERIC
                and tally.count + same >= _SPECIFIC * word_counts.of(words).min()
            ):
                yield tally


def _is_symbol(short_form: str) -> bool:
    """Rule out words, units and numerals, which follow the same words again and again."""
    return not (
        short_form.islower()
        or (short_form.istitle() and short_form.isalpha() and len(short_form) > 3)
        or len(short_form) == 1
        or " " in short_form
        or short_form in UNITS
        or short_form in CHEMICAL_LABELS
        or ROMAN_NUMERAL.fullmatch(short_form)
    )
