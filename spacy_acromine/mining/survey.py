"""The survey step: where a corpus has the mined forms, and what each passage is about.

A form is sought by a hash of its words, so that numpy can search a whole batch for all at once.
"""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise, repeat
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..jobs.parts import Part
from ..jobs.workdir import check_visible, work_dir_errors
from ..lang.vectors import DIMENSIONS, Floats, Rows, directions, word_vectors
from ..text.passage import Passage
from .passages import Integers, Passages, Vocabulary

# Of the documents that have a form, more than these hardly change what is learned from them.
SAMPLE = 100
_MOST_WORDS = 9
_FILTER_SLOTS = 1 << 25
# A hash is a number with a digit for each word, modulo 2 ** 63. Its first digit tells its kind.
_BASE = 0x1E3779B97F4A7C15
_MASK = (1 << 63) - 1
_SHORT, _LONG = 1, 2
_UNIT = 127

# The hashes of a form's first word, of its first two, and so on. The last is the form's own.
Pattern = tuple[int, ...]


def short_pattern(short_form: str) -> Pattern:
    """Stand for a short form in this case, with any punctuation and in either number."""
    return _pattern(_SHORT, short_form)


def long_pattern(long_form: str) -> Pattern:
    """Stand for a long form in any case, with any punctuation and in either number."""
    return _pattern(_LONG, long_form.lower())


def _pattern(kind: int, form: str) -> Pattern:
    words = Passage(form).cased_words()
    if not 0 < len(words) <= _MOST_WORDS:
        return (0,)
    digits = _word_hashes(b"\n".join(words))
    return tuple(
        accumulate(digits, lambda sum_, each: (sum_ * _BASE + each) & _MASK, initial=kind)
    )[1:]


def _word_hashes(lines: bytes) -> Iterator[int]:
    return map(crc32, (lines + b"\n").replace(b"s\n", b"\n").splitlines())


def pack_patterns(patterns: Sequence[Pattern]) -> tuple[Integers, Integers]:
    """Give the hashes of the whole forms, and those of all their beginnings."""
    wholes = np.array([pattern[-1] for pattern in patterns], np.int64)
    return wholes, np.fromiter(chain.from_iterable(patterns), np.int64)


class Surveyed(NamedTuple):
    """What the survey of a part gives."""

    hits: Path
    # For each passage: its document's checksum, its direction, and how many of `words` are its own.
    checksums: Integers
    directions: NDArray[np.int8]
    sizes: Integers
    words: NDArray[np.int32]


@dataclass(frozen=True)
class Survey:
    """A task that can be called on each numbered part. No other run has used `folder`."""

    folder: Path
    lang: str

    def prepare(self, patterns: Iterable[tuple[Integers, Integers]], words: Vocabulary) -> None:
        """Store what the tasks need: the forms to search for, and the words that count."""
        is_beginning = np.zeros(_FILTER_SLOTS, np.bool_)
        sought = [np.array([_MASK])]
        for wholes, beginnings in patterns:
            sought.append(wholes)
            is_beginning[beginnings % _FILTER_SLOTS] = True
        np.save(self.folder / "sought.npy", np.unique(np.concatenate(sought)))
        np.save(self.folder / "beginnings.npy", np.packbits(is_beginning, bitorder="little"))
        np.save(self.folder / "rarity.npy", words.rarity)
        (self.folder / "words.txt").write_bytes(" ".join(words.words).encode())

    def __call__(self, numbered: tuple[int, Part]) -> Surveyed:
        check_visible(self.folder)
        number, part = numbered
        # A name of its own, as a cluster may run a task twice at once.
        path = self.folder / f"{uuid.uuid4().hex}.npy"
        with work_dir_errors(self.folder.parent):
            passages = Passages(part)
            hits = self._hits(passages)
            hits[_PLACE] |= number << 32
            np.save(path, hits)
            ids, rows = _read_words(self.folder, self.lang)
        owners, words = passages.distinct(
            np.fromiter(map(ids.get, passages.lowered.split(), repeat(-1)), np.int64)
        )
        sizes = np.bincount(owners, minlength=len(passages.documents))
        add, found = word_vectors(self.lang).add, rows[words]
        sums = [add(found[start:end]) for start, end in pairwise([0, *sizes.cumsum().tolist()])]
        packed = np.round(directions(np.stack(sums)) * _UNIT).astype(np.int8)
        return Surveyed(path, passages.checksums, packed, sizes, words.astype(np.int32))

    def _hits(self, passages: Passages) -> Integers:
        """Give a sample of each form's documents, with the first passage that has the form."""
        sought = np.load(self.folder / "sought.npy", mmap_mode="r")
        beginnings = np.load(self.folder / "beginnings.npy")
        # By the checksums' order, so that no batching changes the sample.
        order = np.lexsort((passages.documents, passages.checksums))
        ranks = order.argsort()
        pairs = [np.zeros(0, np.int64)]
        for kind, lines in ((_SHORT, passages.words), (_LONG, passages.lowered)):
            digits = np.fromiter(_word_hashes(lines), np.int64)[passages.tokens]
            for hashes, owners in _beginnings(kind, digits, passages.owners, beginnings):
                forms = sought.searchsorted(hashes)
                pairs.append((forms << 32 | ranks[owners])[sought[forms] == hashes])
        joined = np.sort(np.concatenate(pairs))
        forms, places = joined >> 32, order[joined & 0xFFFFFFFF]
        is_first = _changes(forms) | _changes(passages.documents[places])
        forms, places = forms[is_first], places[is_first]
        starts = _changes(forms).nonzero()[0]
        sizes = np.diff(starts, append=len(forms))
        documents = np.zeros(len(forms), np.int64)
        documents[starts] = sizes
        hits = np.stack([sought[forms], passages.checksums[places], places, documents])
        return np.ascontiguousarray(hits[:, np.arange(len(forms)) - starts.repeat(sizes) < SAMPLE])


# The rows of a table of hits. A form's number of documents stands with its first hit.
_HASH, _CHECKSUM, _PLACE, _DOCUMENTS = range(4)


def _beginnings(
    kind: int, digits: Integers, owners: Integers, bits: NDArray[np.uint8]
) -> Iterator[tuple[Integers, Integers]]:
    """Yield, length by length, the runs of words that may begin a form, with their passages."""
    goes_on = np.diff(owners, append=-1) == 0
    ends, hashes = np.arange(len(digits)), np.full(len(digits), kind)
    for _ in range(_MOST_WORDS):
        hashes = (hashes * _BASE + digits[ends]) & _MASK
        slots = hashes & (_FILTER_SLOTS - 1)
        (kept,) = np.nonzero(bits[slots >> 3] >> (slots & 7).astype(np.uint8) & 1)
        ends, hashes = ends[kept], hashes[kept]
        yield hashes, owners[ends]
        within = goes_on[ends]
        ends, hashes = ends[within] + 1, hashes[within]


def _changes(values: Integers) -> NDArray[np.bool_]:
    return np.diff(values, prepend=-1) != 0


@lru_cache(maxsize=1)
def _read_words(folder: Path, lang: str) -> tuple[dict[bytes, int], Rows]:
    """Give the vocabulary's ids, and by id each word's row among the vectors."""
    words = (folder / "words.txt").read_bytes().split()
    return {word: index for index, word in enumerate(words)}, word_vectors(lang).find(words)


class Hits(NamedTuple):
    """How many documents have a form, and a passage from each of a sample of them."""

    documents: int
    passages: Integers


@dataclass(frozen=True)
class Findings:
    """All parts' surveys, joined in files from which any passage can be read."""

    survey: Survey
    hit_files: Sequence[Path]
    # The number of each part's first passage.
    offsets: Integers

    @classmethod
    def join(cls, survey: Survey, parts: Iterable[Surveyed]) -> "Findings":
        hit_files, offsets, words = [], [0], 0
        with (
            open(survey.folder / "checksums", "wb") as checksums,
            open(survey.folder / "directions", "wb") as vectors,
            open(survey.folder / "spans", "wb") as spans,
            open(survey.folder / "bags", "wb") as bags,
        ):
            for part in parts:
                hit_files.append(part.hits)
                offsets.append(offsets[-1] + len(part.sizes))
                ends = words + part.sizes.cumsum()
                words += len(part.words)
                checksums.write(part.checksums.tobytes())
                vectors.write(part.directions.tobytes())
                spans.write(np.column_stack([ends - part.sizes, ends]).tobytes())
                bags.write(part.words.tobytes())
            # An empty file cannot be mapped.
            for file in (checksums, vectors, spans, bags):
                file.write(bytes(2 * DIMENSIONS))
        return cls(survey, hit_files, np.array(offsets))


class Contexts:
    """Reads a survey's findings. A passage is known by its number in the whole corpus."""

    def __init__(self, findings: Findings) -> None:
        folder = findings.survey.folder
        self._findings = findings
        self.checksums = np.asarray(np.memmap(folder / "checksums", np.int64, "r"))
        self._spans = np.asarray(np.memmap(folder / "spans", np.int64, "r")).reshape(-1, 2)
        self._bags = np.asarray(np.memmap(folder / "bags", np.int32, "r"))
        packed = np.asarray(np.memmap(folder / "directions", np.int8, "r"))
        self._directions = packed.reshape(-1, DIMENSIONS)
        self.ids, self.rows = _read_words(folder, findings.survey.lang)
        self.rarity: NDArray[np.float64] = np.load(folder / "rarity.npy")

    def passages(self, places: Sequence[int] | Integers) -> Integers:
        """Number the passages at these places, each `part << 32 | passage in the part`."""
        packed = np.asarray(places, np.int64)
        return self._findings.offsets[packed >> 32] + (packed & 0xFFFFFFFF)

    def words(self, passages: Integers) -> list[NDArray[np.int32]]:
        """Give the ids of each passage's distinct words."""
        return [self._bags[start:end] for start, end in self._spans[passages].tolist()]

    def directions(self, passages: Integers) -> Floats:
        return self._directions[passages] / np.float32(_UNIT)

    def hits(self, hashes: Iterable[int]) -> dict[int, Hits]:
        """Gather the hits of these forms from all parts."""
        wanted = np.unique(np.fromiter(hashes, np.int64))
        tables = [np.zeros((4, 0), np.int64)]
        for path in self._findings.hit_files:
            table = np.asarray(np.load(path, mmap_mode="r"))
            starts = table[_HASH].searchsorted(wanted)
            sizes = table[_HASH].searchsorted(wanted, "right") - starts
            columns = (starts - sizes.cumsum() + sizes).repeat(sizes) + np.arange(sizes.sum())
            tables.append(table[:, columns])
        table = np.hstack(tables)
        table = table[:, np.lexsort((table[_CHECKSUM], table[_HASH]))]
        starts = _changes(table[_HASH]).nonzero()[0]
        passages = self.passages(table[_PLACE])
        return {
            form: Hits(documents, passages[start : min(end, start + SAMPLE)])
            for form, documents, (start, end) in zip(
                table[_HASH, starts].tolist(),
                np.add.reduceat(table[_DOCUMENTS], starts).tolist(),
                pairwise([*starts.tolist(), len(passages)]),
                strict=True,
            )
        }
