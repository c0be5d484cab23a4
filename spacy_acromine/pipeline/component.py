"""The `acromine` component: a `Resolver` that reads and writes Docs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..dictionary.dictionary import BUILTIN, Dictionary, DictionarySource
from ..errors import AcromineError, logger
from ..matching.weights import WeightsSource
from ..readers.function_words import FunctionWords
from ..resolving.glossary import GlossarySource
from ..resolving.resolver import Resolver, check_score
from . import saving
from .extensions import register_extensions, replace_results, restore_extensions
from .mirror import mirror_mentions
from .offsets import doc_text
from .resources import Resources, open_resources
from .scoring import score_definitions

# Larger batches score no faster, and would hold more Docs.
_LARGEST_BATCH = 64


class Acromine(Pipe):
    """Finds short forms and their long forms. Create it with `nlp.add_pipe("acromine")`."""

    def __init__(
        self,
        lang: str,
        name: str = "acromine",
        *,
        dictionary: DictionarySource = BUILTIN,
        letter_fallback: bool = True,
        min_score: float | None = None,
        infer_undefined: bool = False,
        min_inference_score: float | None = None,
        glossary: GlossarySource = None,
        function_words: FunctionWords | None = None,
        weights: WeightsSource = None,
        spans_key: str | None = None,
        scorer: Callable[..., dict[str, Any]] | None = score_definitions,
    ) -> None:
        check_score("min_score", min_score)
        check_score("min_inference_score", min_inference_score)
        self.lang = lang
        self.name = name
        self.spans_key = spans_key
        self.scorer = scorer
        self._options: dict[str, Any] = {
            "letter_fallback": letter_fallback,
            "min_score": min_score,
            "infer_undefined": infer_undefined,
            "min_inference_score": min_inference_score,
        }
        # Not opened yet: `spacy.load` passes paths that may be gone, and then the saved data.
        self._sources: dict[str, Any] = {
            "dictionary": dictionary,
            "glossary": glossary,
            "function_words": function_words,
            "weights": weights,
        }
        self._opened: tuple[Resources, Resolver] | None = None
        self._was_loaded = False
        register_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lang,), {**vars(self), "_opened": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def __call__(self, doc: Doc) -> Doc:
        """Find the Doc's mentions and store them in it."""
        try:
            self._annotate([doc])
        except Exception as error:
            self.get_error_handler()(self.name, self, [doc], error)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = _LARGEST_BATCH) -> Iterator[Doc]:
        """Annotate a stream of Docs, which is quicker than one call for each."""
        for docs in minibatch(stream, min(batch_size, _LARGEST_BATCH)):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    @property
    def resolver(self) -> Resolver:
        """The component's work on plain strings."""
        return self._open()[1]

    @property
    def resources(self) -> Resources:
        """The dictionary, glossary, function words and weights in use."""
        return self._open()[0]

    @property
    def is_trainable(self) -> bool:
        # With `n_process`, reading this is all that the parent process does with a component.
        restore_extensions()
        return False

    def use(self, **sources: Any) -> None:
        """Replace the `dictionary`, `glossary`, `function_words` or `weights`, saved ones too."""
        if unknown := sorted(sources.keys() - self._sources.keys()):
            raise AcromineError(f"`use` takes {', '.join(self._sources)}, not {unknown[0]}.")
        resources = open_resources(self.lang, **self._sources | sources)
        self._opened = resources, Resolver(lang=self.lang, **resources._asdict(), **self._options)
        self._sources = resources._asdict()

    def initialize(
        self,
        get_examples: Any = None,
        *,
        nlp: Language | None = None,
        dictionary: Any = None,
        corpus: Any = None,
        reading: dict[str, Any] | None = None,
        mining: dict[str, Any] | None = None,
    ) -> None:
        """Load a dictionary, or mine one from the files of a corpus.

        `reading` holds keyword arguments for `read_corpus`, and `mining` those for `mine`.
        """
        if dictionary is not None and corpus is not None:
            raise AcromineError("Initialize acromine with a dictionary or a corpus, not both.")
        if self._was_loaded:
            logger.info("%s keeps its saved data; call its `use` to replace that.", self.name)
        elif corpus is not None:
            self.use(dictionary=self._mine(corpus, reading or {}, mining or {}))
        elif dictionary is not None:
            self.use(dictionary=dictionary)
        else:
            self._open()

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        saving.write_folder(self.resources, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(saving.read_folder(Path(path)))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return saving.write_bytes(self.resources)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(saving.read_bytes(data))

    def _annotate(self, docs: Sequence[Doc]) -> None:
        restore_extensions()
        texts = list(map(doc_text, docs))
        for doc, text, mentions in zip(docs, texts, self.resolver.pipe(texts), strict=True):
            replace_results(doc, text, mentions)
            if self.spans_key is not None:
                mirror_mentions(doc, mentions, self.spans_key)

    def _open(self) -> tuple[Resources, Resolver]:
        if self._opened is None:
            self.use()
        assert self._opened is not None
        return self._opened

    def _load(self, resources: Resources) -> Self:
        self.use(**resources._asdict())
        self._was_loaded = True
        return self

    def _mine(self, corpus: Any, reading: dict[str, Any], mining: dict[str, Any]) -> Dictionary:
        # Mining brings in pyarrow, which annotating has no need of.
        from .initializing import mine_corpus

        shared = {name: self._sources[name] for name in ("function_words", "weights")}
        return mine_corpus(corpus, reading, {"lang": self.lang, **shared, **mining})
