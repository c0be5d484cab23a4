"""Reading a shard's files, or a caller's texts, into the batches that are still to be stored."""

import json
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike
from typing import Any

from ..errors import AcromineError
from ..readers.corpus import read_records
from ..readers.document import Document, ReadOptions, Record
from .batches import Batch, cut_batches
from .parts import UNFINISHED, stored_batches
from .shards import END, SKIPS, Shard
from .workdir import work_dir_errors


class ShardReader:
    """One pass over a shard's files, which notes in its folder what was skipped."""

    def __init__(
        self, shard: Shard, options: ReadOptions, on_skip: Callable[[str], None] | None = None
    ) -> None:
        self._shard = shard
        self._options = options
        self._on_skip = on_skip
        self._position = 0
        self._skips = 0
        self._work_dir = shard.folder.parents[1]
        # On disk, since every record of a huge file may be broken.
        self._skips_draft = shard.folder.parent / UNFINISHED / uuid.uuid4().hex

    def __iter__(self) -> Iterator[Batch]:
        folder = self._shard.folder
        with work_dir_errors(self._work_dir):
            stored = stored_batches(folder)
            self._skips_draft.touch()
        count = 0
        for batch in cut_batches(self._records(), self._shard.spread):
            count += 1
            batch.position = self._position
            if batch.number not in stored:
                yield batch
        with work_dir_errors(self._work_dir):
            self._skips_draft.replace(folder / SKIPS)
            (folder / END).write_text(json.dumps({"batches": count, "skips": self._skips}))

    def _records(self) -> Iterator[tuple[int, Record]]:
        for file, source in enumerate(self._shard.sources):
            for record in read_records(
                source.path, self._options, on_skip=self._skip, on_progress=self._advance
            ):
                yield file, record

    def _advance(self, size: int) -> None:
        self._position += size

    def _skip(self, reason: object) -> None:
        self._skips += 1
        with work_dir_errors(self._work_dir), open(self._skips_draft, "a") as draft:
            print(json.dumps(str(reason)), file=draft)
        if self._on_skip:
            self._on_skip(str(reason))


def check_texts(texts: Any) -> None:
    """Refuse what is no collection of texts, though iterating over it may give strings."""
    lone = isinstance(texts, str | bytes | PathLike | Document | Mapping)
    if lone or not isinstance(texts, Iterable):
        raise AcromineError(
            f"Expected a collection of texts, not one {type(texts).__name__}. "
            "Pass a list such as [text], or read_corpus(paths) for files."
        )


def batch_texts(texts: Iterable[str | Document], spread: int) -> Iterator[Batch]:
    """Cut a caller's own texts into batches, whose positions count documents."""
    records = ((0, _as_record(text, index)) for index, text in enumerate(texts))
    position = 0
    for batch in cut_batches(records, spread):
        position += len(batch.texts)
        batch.position = position
        yield batch


def _as_record(item: object, index: int) -> Record:
    text = item.text if isinstance(item, Document) else item
    if not isinstance(text, str):
        raise AcromineError(
            f"Text {index} (counting from 0) is of type {type(text).__name__}, not a string or a "
            "Document. Pass doc.text for a spaCy Doc, and read_corpus(paths) for files."
        )
    return Record("", text)
