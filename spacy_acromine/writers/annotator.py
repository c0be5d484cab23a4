"""Resolving a batch of documents, without spaCy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..dictionary.dictionary import BUILTIN, open_for_language
from ..readers.document import Document
from ..resolving.mention import Mention
from ..resolving.resolver import Resolver
from .settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Annotated(NamedTuple):
    document: Document
    mentions: list[Mention]
    doc: "Doc | None" = None


class Annotator(Protocol):
    @property
    def lang(self) -> str: ...

    @property
    def max_length(self) -> int | None:
        """The most characters that a document may have, if a model limits them."""

    def __call__(self, documents: Sequence[Document]) -> list[Annotated]: ...


class TextAnnotator:
    max_length = None

    def __init__(self, settings: Settings) -> None:
        self.lang = settings.lang
        given = dict(settings.component)
        dictionary = open_for_language(given.pop("dictionary", BUILTIN), settings.lang)
        settings.check_inference(given.get("infer_undefined", False), dictionary)
        self._resolver = Resolver(dictionary, lang=settings.lang, **given)

    def __call__(self, documents: Sequence[Document]) -> list[Annotated]:
        found = self._resolver.pipe(document.text for document in documents)
        return [Annotated(*pair) for pair in zip(documents, found, strict=True)]
