"""A corpus as batches of documents, with the progress that each stands for."""

from collections import deque
from collections.abc import Iterator

from ..errors import AcromineError, file_error, logger
from ..readers.corpus import Corpus, read_records
from ..readers.document import Document
from ..readers.inputs import STDIN

# Large enough to outweigh the cost of a task, and small enough to keep all workers busy.
BATCH_CHARACTERS = 250_000
BATCH_DOCUMENTS = 2_000


class Batches:
    """One pass over a corpus. `model_limit` is the most characters that the model takes."""

    def __init__(self, corpus: Corpus, model_limit: int | None) -> None:
        self._corpus = corpus
        self._model_limit = model_limit
        self._bytes_read = 0
        self.skipped = 0
        # For each batch that was handed out, in order: the bytes of input read to make it.
        self.sizes: deque[int] = deque()

    def total_size(self) -> int | None:
        """Give the bytes to be read, unless a pipe hides them."""
        paths = self._corpus.paths
        if all(path != STDIN and path.is_file() for path in paths):
            return sum(path.stat().st_size for path in paths)
        return None

    def __iter__(self) -> Iterator[list[Document]]:
        batch: list[Document] = []
        characters = 0
        for document in self._documents():
            if characters >= BATCH_CHARACTERS or len(batch) == BATCH_DOCUMENTS:
                yield self._close(batch)
                batch, characters = [], 0
            batch.append(document)
            characters += len(document.text)
        if batch:
            yield self._close(batch)

    def _documents(self) -> Iterator[Document]:
        options, limit = self._corpus.options, self._model_limit
        for path in self._corpus.paths:
            for record in read_records(path, options, on_skip=self._skip, on_progress=self._read):
                if limit is not None and len(record.text) > limit:
                    cause = (
                        f"document {record.id[:80]} has more than {limit:,} characters, the "
                        "model's limit. Split the document, or leave out --model."
                    )
                    self._skip(file_error(path, cause))
                elif not record.deleted:
                    yield Document(record.id, record.text)

    def _close(self, batch: list[Document]) -> list[Document]:
        self.sizes.append(self._bytes_read)
        self._bytes_read = 0
        return batch

    def _read(self, size: int) -> None:
        self._bytes_read += size

    def _skip(self, error: AcromineError) -> None:
        if not self._corpus.options.skip_errors:
            raise error
        self.skipped += 1
        logger.warning("Skipped %s", error)
