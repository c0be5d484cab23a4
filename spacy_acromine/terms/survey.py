"""A corpus's candidates, with all that is counted about them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..jobs.progress import Progress
from ..jobs.scanning import Scan
from ..text.short_forms import short_key, singular
from .counting import Counts, Hashes, Index, Tally, Watchlist, hash_rows, hash_words
from .scan import Batch, Definition, read_definitions
from .settings import Settings
from .words import Forms, Key, get_forms


def count_phrases(batches: Iterable[Batch], lengths: Iterable[int]) -> tuple[dict[int, Tally], int]:
    """Count the noun phrases of each length, and the corpus's words."""
    tallies = {length: Tally() for length in lengths}
    words = 0
    for batch in batches:
        words += int(batch.word_counts()[1].sum())
        for length, tally in tallies.items():
            tally.add(hash_rows(batch.keys(batch.phrases(length))))
    return tallies, words


def usual_wordings(batches: Iterable[Batch], chosen: Mapping[int, Hashes]) -> dict[int, list[str]]:
    """Give the commonest wording of each chosen phrase, by length."""
    indexes = {length: Index(hashes) for length, hashes in chosen.items()}
    wordings: dict[int, defaultdict[int, Counter[str]]] = {n: defaultdict(Counter) for n in chosen}
    for batch in batches:
        vocabulary = batch.vocabulary()
        for length, index in indexes.items():
            rows = batch.phrases(length)
            known, places = index.find(hash_rows(batch.keys(rows)))
            rows = rows[known]
            _, firsts, counts = np.unique(
                hash_rows(rows.astype(np.uint64)), return_index=True, return_counts=True
            )
            found = zip(
                places[firsts].tolist(), rows[firsts].tolist(), counts.tolist(), strict=True
            )
            for place, row, count in found:
                wordings[length][place][" ".join([vocabulary[word] for word in row])] += count
    return {n: sorted(map(commonest, by_place.values())) for n, by_place in wordings.items()}


def commonest(wordings: Counter[str]) -> str:
    """Break ties in favour of lower case, then of the shorter wording, such as the singular."""
    return min(
        wordings, key=lambda each: (-wordings[each], sum(map(str.isupper, each)), len(each), each)
    )


def selections(length: int) -> list[tuple[int, ...]]:
    """Give the slots that each selection blanks, fewest first."""
    return [slots for k in range(1, length + 1) for slots in combinations(range(length), k)]


class PhraseCounts:
    """Add every batch, then read the counts: a row for each of the `wordings`."""

    def __init__(self, length: int, wordings: Sequence[str], forms: Forms) -> None:
        self.length = length
        self.wordings = wordings
        self._forms = forms
        words = [wording.split() for wording in wordings]
        self.keys = [forms.key_of_words(each) for each in words]
        rows = hash_words(word for key in self.keys for word in key).reshape(-1, length)
        self._whole = Watchlist(hash_rows(rows))
        self._nested = Watchlist(hash_rows(rows))
        self._selections = {
            slots: Watchlist(_hash_selection(rows, slots)) for slots in selections(length)
        }
        self._words = Watchlist(hash_words(forms.heads[word] for each in words for word in each))

    def add(self, batch: Batch) -> None:
        rows = batch.keys(batch.phrases(self.length))
        self._whole.add(hash_rows(rows))
        self._nested.add(hash_rows(batch.keys(batch.nested_phrases(self.length))))
        for slots, watchlist in self._selections.items():
            watchlist.add(_hash_selection(rows, slots))
        self._words.add(*batch.word_counts())

    def parts(self, length: int) -> Iterator[set[Key]]:
        """Give the keys of the shorter phrases of this length that each contains."""
        for words in map(str.split, self.wordings):
            starts = range(self.length - length + 1)
            yield {self._forms.key_of_words(words[start : start + length]) for start in starts}

    def frequencies(self) -> Counts:
        """How often each is a whole noun phrase."""
        return self._whole.counts()

    def total_frequencies(self) -> Counts:
        """How often each occurs, whole or inside a longer noun phrase."""
        return self._whole.counts() + self._nested.counts()

    def selection_frequencies(self) -> Counts:
        """A column for each of `selections(length)`."""
        return np.column_stack([each.counts() for each in self._selections.values()])

    def word_frequencies(self) -> Counts:
        """A column for each word."""
        return self._words.counts().reshape(-1, self.length)


def _hash_selection(rows: Hashes, blanks: tuple[int, ...]) -> Hashes:
    return hash_rows(np.delete(rows, blanks, axis=1))


# Beside the commonest short form, a much rarer one is mostly a slip: `Cl` for `CI`.
_LEAST_SHARE = 0.05


class LongForms:
    """Counts the definitions of the `wanted` phrases, and the heads of all long forms."""

    def __init__(self, definitions: Iterable[Definition], forms: Forms, wanted: Container[Key]):
        self._short_forms: defaultdict[Key, Counter[str]] = defaultdict(Counter)
        self.heads: Counter[str] = Counter()
        for _, short_form, long_form in definitions:
            key = forms.key(long_form)
            self.heads.update(key[-1:])
            if key in wanted:
                self._short_forms[key][singular(short_form)] += 1

    def definitions(self, key: Key) -> int:
        return self._short_forms[key].total() if key in self._short_forms else 0

    def short_forms(self, key: Key) -> tuple[str, ...]:
        """Give each short form once, in its usual spelling, commonest first."""
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for short_form, count in self._short_forms.get(key, {}).items():
            spellings[short_key(short_form)][short_form] = count
        ranked = sorted((-each.total(), commonest(each)) for each in spellings.values())
        return tuple(
            short_form for count, short_form in ranked if count / ranked[0][0] >= _LEAST_SHARE
        )


_PASSES = 3


@dataclass(frozen=True)
class Survey:
    """`counts` and `cut_offs` are by length, and may hold more than the `lengths` to rank."""

    lengths: tuple[int, ...]
    cut_offs: Mapping[int, int]
    counts: Mapping[int, PhraseCounts]
    long_forms: LongForms
    words: int


def survey_corpus(scan: Scan, settings: Settings, progress: Progress) -> Survey:
    """Go over the scan files three times, so that only candidates are ever held as text."""
    batches = _reader(scan, progress, _PASSES)
    tallies, words = count_phrases(batches(), settings.counted_lengths)
    cut_offs = settings.cut_offs(words)
    chosen = {length: tallies.pop(length).at_least(cut_offs[length]) for length in cut_offs}
    forms = get_forms(settings.normaliser.lang)
    counts, long_forms = _count(scan, batches(), usual_wordings(batches(), chosen), forms)
    return Survey(settings.lengths, cut_offs, counts, long_forms, words)


def survey_phrase(
    scan: Scan, words: Sequence[str], forms: Forms, progress: Progress
) -> tuple[PhraseCounts, LongForms]:
    """Count one phrase, whether or not it is a candidate."""
    batches = _reader(scan, progress, 1)
    counts, long_forms = _count(scan, batches(), {len(words): [" ".join(words)]}, forms)
    return counts[len(words)], long_forms


def _count(
    scan: Scan, batches: Iterator[Batch], wordings: Mapping[int, Sequence[str]], forms: Forms
) -> tuple[dict[int, PhraseCounts], LongForms]:
    counts = {length: PhraseCounts(length, each, forms) for length, each in wordings.items()}
    for batch in batches:
        for of_length in counts.values():
            of_length.add(batch)
    definitions = (each for part in scan.parts for each in read_definitions(part))
    wanted = {key for of_length in counts.values() for key in of_length.keys}
    return counts, LongForms(definitions, forms, wanted)


def _reader(scan: Scan, progress: Progress, passes: int) -> Callable[[], Iterator[Batch]]:
    progress.start("Counting", passes * len(scan.parts), "batches")

    def batches() -> Iterator[Batch]:
        for part in scan.parts:
            yield Batch(part)
            progress.advance(1)

    return batches
