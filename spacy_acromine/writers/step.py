"""The task that a worker runs on each batch of documents."""

import pickle
import threading
import uuid
from dataclasses import replace
from typing import Any, NamedTuple

from ..readers.document import Document
from .annotator import Annotator, TextAnnotator
from .formats import Format
from .settings import Settings

# By thread, since a Dask worker may have several and a pipeline serves one at a time.
_latest = threading.local()


class Part(NamedTuple):
    """A batch in the form that its output format writes."""

    content: Any
    documents: int
    mentions: int


class Step:
    """Annotates and renders a batch. Each worker builds its annotator once a run."""

    def __init__(self, settings: Settings, format: Format) -> None:
        self._run = uuid.uuid4().hex
        self._format = format
        # Packed once: a large glossary would otherwise be taken apart again for every batch.
        self._settings = pickle.dumps(settings.portable())

    def __call__(self, documents: list[Document]) -> Part:
        annotator, settings = self.prepare()
        batch = annotator(documents)
        mentions = sum(len(each.mentions) for each in batch)
        return Part(self._format.render(batch, settings), len(batch), mentions)

    def prepare(self) -> tuple[Annotator, Settings]:
        if getattr(_latest, "run", None) != self._run:
            settings = pickle.loads(self._settings)
            annotator = self._make_annotator(settings)
            _latest.prepared = annotator, replace(settings, lang=annotator.lang)
            _latest.run = self._run
        return _latest.prepared

    def _make_annotator(self, settings: Settings) -> Annotator:
        if settings.model is None and not self._format.needs_docs:
            return TextAnnotator(settings)
        from .doc_annotator import DocAnnotator

        return DocAnnotator(settings)
