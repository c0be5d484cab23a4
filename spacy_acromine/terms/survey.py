"""A corpus's candidates, with all that is counted about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..jobs.progress import Progress
from ..jobs.scanning import Scan
from .candidates import count_phrases, usual_wordings
from .counting import PhraseCounts
from .forms import Forms, get_forms
from .long_forms import LongForms
from .scan_files import Batch, read_definitions
from .settings import Settings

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
