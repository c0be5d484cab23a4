"""The words of every passage of a corpus: their file for each batch, and their counts."""

import pickle
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import blake2b
from io import BufferedRandom, BufferedReader
from itertools import compress, count, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from ..jobs.parts import Part
from ..lang.language import Language
from ..text.form import form_of
from ..text.passage import Passage
from ..text.text import Text
from .privacy import FEWEST_DOCUMENTS, Spread, is_public
from .site_files import reading_part

Integers = NDArray[np.int64]

_NAME = "passages.parquet"
_SLOTS = 1 << 22
# A word must stand in one passage for so many documents, which bounds a dictionary's vocabulary.
_RAREST = 20_000
# Every passage counts the empty word, which so gives their number.
_EVERY_PASSAGE = b""


def checksum_of(text: Text) -> int:
    """Give a number so wide that no two texts tie, since it orders a short form's sites."""
    digest = blake2b(text.clean.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def is_content_word(word: str, function_words: Collection[str]) -> bool:
    """Say whether a word in lower case can tell anything of a passage's topic."""
    return not (word[0].isdigit() or word in function_words or (len(word) == 1 and word.isascii()))


def write_passages(
    folder: Path, documents: Sequence[list[Passage]], checksums: Sequence[int]
) -> None:
    """Store each document's passages, with a number for each word."""
    ids: defaultdict[bytes, int] = defaultdict(count().__next__)
    tokens = [
        np.fromiter(map(ids.__getitem__, passage.cased_words()), np.int32)
        for passages in documents
        for passage in passages
    ]
    columns = {
        "words": pa.array([b"\n".join(ids)]),
        "tokens": _one_list(np.concatenate(tokens)),
        "lengths": _one_list(np.fromiter(map(len, tokens), np.int64)),
        "passages": _one_list(np.fromiter(map(len, documents), np.int64)),
        "checksums": _one_list(np.array(checksums, np.int64)),
    }
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False}
    pq.write_table(pa.table(columns), folder / _NAME, write_page_checksum=True, **options)


def _one_list(values: NDArray[np.integer]) -> pa.Array:
    return pa.ListArray.from_arrays([0, len(values)], values)


class Passages:
    """A batch's passages. Those of superseded documents are empty."""

    def __init__(self, part: Part) -> None:
        with (
            reading_part(part),
            pq.ParquetFile(part.folder / _NAME, page_checksum_verification=True) as file,
        ):
            table = file.read(use_threads=False)
        tokens, lengths, passages, checksums = (
            table[name][0].values.to_numpy()
            for name in ("tokens", "lengths", "passages", "checksums")
        )
        # The distinct words, one to a line.
        self.words: bytes = table["words"][0].as_py()
        self.lowered = self.words.decode().lower().encode()
        # For each passage, its document and that document's checksum.
        self.documents: Integers = np.arange(len(passages)).repeat(passages)
        self.checksums: Integers = checksums.repeat(passages)
        is_live = np.isin(self.documents, part.superseded(), invert=True)
        # For each word of the running text, its index among the distinct ones, and its passage.
        self.tokens: NDArray[np.int32] = tokens[is_live.repeat(lengths)]
        self.owners: Integers = np.arange(len(lengths)).repeat(lengths * is_live)

    def distinct(self, ids: Integers) -> tuple[Integers, Integers]:
        """Give each distinct (passage, id) in order, with an id for each word or -1 to drop it."""
        found = ids[self.tokens]
        pairs = _distinct((self.owners << 32 | found)[found >= 0])
        return pairs >> 32, pairs & 0xFFFFFFFF


class PartCounts(NamedTuple):
    """In how many passages each word in lower case stands, and each possible short form."""

    words: list[bytes]
    counts: Integers
    # The checksums of each word's first few documents, in a row, and where each word's end.
    checksums: Integers
    ends: Integers


def count_words(part: Part) -> PartCounts:
    passages = Passages(part)
    index: defaultdict[bytes, int] = defaultdict(count(1).__next__, {_EVERY_PASSAGE: 0})
    lowered = np.fromiter(map(index.__getitem__, passages.lowered.split()), np.int64)
    forms = [
        index[word] if word not in index and form_of(word.decode()).is_abbreviated else -1
        for word in passages.words.split()
    ]
    found = passages.distinct(lowered), passages.distinct(np.array(forms, np.int64))
    owners, ids = map(np.concatenate, zip(*found, strict=True))
    counts = np.bincount(ids, minlength=len(index))
    counts[0] = np.count_nonzero(np.bincount(owners))
    checksums, ranks = np.unique(passages.checksums, return_inverse=True)
    held = _distinct(ids << 32 | ranks[owners])
    sizes = np.bincount(held >> 32, minlength=len(index))
    is_early = np.arange(len(held)) - (sizes.cumsum() - sizes).repeat(sizes) < FEWEST_DOCUMENTS
    ends = np.minimum(sizes, FEWEST_DOCUMENTS).cumsum()
    return PartCounts(list(index), counts, checksums[held[is_early] & 0xFFFFFFFF], ends)


def _distinct(values: Integers) -> Integers:
    values.sort()
    return values[np.diff(values, prepend=-1) > 0]


class WordCounts:
    """The counts of a whole corpus. Words are hashed, so memory is the same for any corpus."""

    def __init__(self, path: Path) -> None:
        self._counts = np.asarray(np.load(path, mmap_mode="r"))
        self.passages = int(self.of([_EVERY_PASSAGE])[0])

    def of(self, words: Iterable[bytes]) -> NDArray[np.int32]:
        return self._counts[_slots(words)]


class Vocabulary(NamedTuple):
    """What is common enough in a corpus to be described and to be stored, in alphabetical order."""

    words: list[str]
    # The inverse document frequency of each of the words.
    rarity: NDArray[np.float64]
    short_forms: list[str]


def settle_counts(
    parts: Iterable[PartCounts], documents: int, language: Language, path: Path
) -> Vocabulary:
    """Add up the parts' counts in a file for `WordCounts`, and pick out the common words."""
    total = np.zeros(_SLOTS, np.int32)
    with TemporaryFile(dir=path.parent) as seen:
        for part in parts:
            slots = _slots(part.words)
            np.add.at(total, slots, part.counts.astype(np.int32))
            pickle.dump((part, slots), seen)
        seen.seek(0)
        is_common = total >= documents // _RAREST + 1
        words = sorted(_shareable(read_pickles(seen), is_common, language))
    np.save(path, total)
    corpus = WordCounts(path)
    content = [
        word
        for word in words
        if word == word.lower() and is_content_word(word, language.function_words)
    ]
    rarity = np.log((corpus.passages + 1) / corpus.of(map(str.encode, content)))
    return Vocabulary(content, rarity, [word for word in words if word != word.lower()])


def _shareable(
    parts: Iterable[tuple[PartCounts, Integers]], is_common: NDArray[np.bool_], language: Language
) -> set[str]:
    """Give the common words that are public or widespread. A hash alone would let rare ones in."""
    spread = Spread(FEWEST_DOCUMENTS)
    for (words, counts, checksums, ends), slots in parts:
        places = pairwise([0, *ends.tolist()])
        is_wanted = (is_common[slots] & (counts > 0)).tolist()
        for encoded, (start, end) in compress(zip(words, places, strict=True), is_wanted):
            if (word := encoded.decode()) and word not in spread.words:
                if is_public(word, language):
                    spread.words.add(word)
                spread.add(word, checksums[start:end].tolist())
    return spread.words


def read_pickles(file: BufferedReader | BufferedRandom) -> Iterator[Any]:
    while file.peek(1):
        yield pickle.load(file)


def _slots(words: Iterable[bytes]) -> Integers:
    return np.fromiter(map(crc32, words), np.int64) % _SLOTS
