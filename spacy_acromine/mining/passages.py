"""The words of every passage of a corpus: their file for each batch, and their counts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from ..jobs.parts import Part
from ..text.passages import cased_words
from ..text.short_forms import looks_abbreviated
from .site_files import reading_part

Integers = NDArray[np.int64]

_NAME = "passages.parquet"
# An abstract is one passage, and a longer text is cut into equal ones.
_WHOLE = 4000
_PASSAGE = 2500
_SLOTS = 1 << 22
# A word must stand in one passage for so many documents, which bounds a dictionary's vocabulary.
_RAREST = 20_000
_FEWEST_USES = 5
# Every passage counts the empty word, which so gives their number.
_EVERY_PASSAGE = b""


def cut_passages(text: str) -> list[str]:
    """Cut a text into passages, at spaces where it has them."""
    if len(text) <= _WHOLE:
        return [text]
    number = -(-len(text) // _PASSAGE)
    places = (len(text) * index // number for index in range(1, number))
    cuts = [max(place, text.find(" ", place, place + 50)) for place in places]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def is_content_word(word: str, function_words: Collection[str]) -> bool:
    """Say whether a word in lower case can tell anything of a passage's topic."""
    return not (word[0].isdigit() or word in function_words or (len(word) == 1 and word.isascii()))


def write_passages(folder: Path, documents: Sequence[list[str]], checksums: Sequence[int]) -> None:
    """Store each document's passages, with a number for each word."""
    ids: defaultdict[bytes, int] = defaultdict(count().__next__)
    tokens = [
        np.fromiter(map(ids.__getitem__, cased_words(passage)), np.int32)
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
        pairs = (self.owners << 32 | found)[found >= 0]
        pairs.sort()
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        return pairs >> 32, pairs & 0xFFFFFFFF


class PartCounts(NamedTuple):
    """In how many passages each word stands, and how often each possible short form does."""

    words: list[bytes]
    counts: Integers


def count_words(part: Part) -> PartCounts:
    passages = Passages(part)
    index: defaultdict[bytes, int] = defaultdict(count().__next__)
    owners, ids = passages.distinct(
        np.fromiter(map(index.__getitem__, passages.lowered.split()), np.int64)
    )
    cased = passages.words.split()
    is_form = np.array(
        [word not in index and looks_abbreviated(word.decode()) for word in cased], np.bool_
    )
    uses = np.bincount(passages.tokens, minlength=len(cased))[is_form]
    live = np.count_nonzero(np.bincount(owners))
    counts = np.concatenate([[live], np.bincount(ids, minlength=len(index)), uses])
    words = [_EVERY_PASSAGE, *index, *compress(cased, is_form.tolist())]
    return PartCounts(list(compress(words, counts.tolist())), counts[counts > 0])


class WordCounts:
    """The counts of a whole corpus. Words are hashed, so memory is the same for any corpus."""

    def __init__(self, path: Path) -> None:
        self._counts = np.asarray(np.load(path, mmap_mode="r"))
        self.passages = int(self.of([_EVERY_PASSAGE])[0])

    def of(self, words: Iterable[bytes]) -> NDArray[np.int32]:
        return self._counts[_slots(words)]


class Vocabulary(NamedTuple):
    """What is common enough in a corpus to be described, in alphabetical order."""

    words: list[str]
    # The inverse document frequency of each of the words.
    rarity: NDArray[np.float64]
    short_forms: list[str]


def settle_counts(
    parts: Iterable[PartCounts], documents: int, function_words: Collection[str], path: Path
) -> Vocabulary:
    """Add up the parts' counts in a file for `WordCounts`, and pick out the common words."""
    total = np.zeros(_SLOTS, np.int32)
    fewest = documents // _RAREST + 1
    with TemporaryFile(dir=path.parent) as seen:
        for words, counts in parts:
            np.add.at(total, _slots(words), counts.astype(np.int32))
            seen.write(b" ".join(words) + b"\n")
        seen.seek(0)
        common = sorted(map(bytes.decode, set(_common(seen, total, fewest))))
    np.save(path, total)
    corpus = WordCounts(path)
    forms = [word for word in common if word != word.lower()]
    is_used = corpus.of(map(str.encode, forms)) >= _FEWEST_USES
    content = [
        word for word in common if word == word.lower() and is_content_word(word, function_words)
    ]
    rarity = np.log((corpus.passages + 1) / corpus.of(map(str.encode, content)))
    return Vocabulary(content, rarity, list(compress(forms, is_used.tolist())))


def _common(lines: Iterable[bytes], total: NDArray[np.int32], fewest: int) -> Iterator[bytes]:
    for words in map(bytes.split, lines):
        yield from compress(words, (total[_slots(words)] >= fewest).tolist())


def _slots(words: Iterable[bytes]) -> Integers:
    return np.fromiter(map(crc32, words), np.int64) % _SLOTS
