"""The `acromine` component: a `Resolver` that reads and writes Docs."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from inspect import Parameter, signature
from pathlib import Path
from threading import RLock
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..detect.weights import WeightsSource
from ..dictionary.dictionary import BUILTIN, Dictionary
from ..dictionary.entries import check_domain
from ..dictionary.layers import LayersSource
from ..errors import AcromineError, logger
from ..lang.function_words import FunctionWords
from ..resolve.glossary import GlossarySource
from ..resolve.mention import Mention
from ..resolve.pieces import Piece
from ..resolve.resolver import Resolver, check_score
from . import config, saving
from .extensions import register_extensions, restore_extensions, write_mentions, write_span_group
from .saving import PARTS, Parts, Resources, open_resources
from .scoring import score_definitions

# Larger batches score no faster, and would hold more Docs.
_LARGEST_BATCH = 64

# With `n_process`, the parent never runs the component, yet it is the one that reads the Docs.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=restore_extensions)


class Acromine(Pipe):
    """Finds short forms and their long forms. Create it with `nlp.add_pipe("acromine")`."""

    def __init__(
        self,
        nlp: Language,
        name: str = "acromine",
        *,
        dictionary: LayersSource = BUILTIN,
        letter_fallback: bool = True,
        min_score: float | None = None,
        infer_undefined: bool = False,
        min_inference_score: float | None = None,
        ignore_case: bool = False,
        domain: str = "auto",
        glossary: GlossarySource | list[list[str]] = None,
        function_words: FunctionWords | None = None,
        weights: WeightsSource = None,
        spans_key: str | None = None,
        scorer: Callable[..., dict[str, Any]] | None = score_definitions,
    ) -> None:
        check_score("min_score", min_score)
        check_score("min_inference_score", min_inference_score)
        if domain != "auto":
            check_domain(domain)
        self.lang = nlp.lang or "xx"
        self.name = name
        self.spans_key = spans_key
        self.scorer = scorer
        self._options: dict[str, Any] = {
            "letter_fallback": letter_fallback,
            "min_score": min_score,
            "infer_undefined": infer_undefined,
            "min_inference_score": min_inference_score,
            "ignore_case": ignore_case,
            "domain": domain,
        }
        # Not opened yet: `spacy.load` passes what stands for paths, and then the saved data.
        self._sources: dict[str, Any] = {
            "dictionary": dictionary,
            "glossary": glossary,
            "function_words": function_words,
            "weights": weights,
        }
        self._opened: tuple[Resources, Resolver] | None = None
        self._opening = RLock()
        self._has_saved_dictionary = False
        self._nlp: Callable[[], Language | None] | None = weakref.ref(nlp)
        config.hide_paths_in_bytes(nlp, self._sources)
        register_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        restore_extensions()  # Spawned workers get the component this way, and not by a fork.
        state = vars(self) | {"_opened": None, "_opening": None, "_nlp": None}
        return Pipe.__new__, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _opening=RLock())
        register_extensions()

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

    def annotate_pieces(self, docs: Sequence[Doc]) -> list[Piece]:
        """Annotate the Docs as the pieces of one document, and give each one's results."""
        texts = [doc.text for doc in docs]
        (pieces,) = self.resolver.analyse([texts])
        for doc, text, piece in zip(docs, texts, pieces, strict=True):
            self.set_annotations(doc, text, piece.mentions)
        return pieces

    def set_annotations(self, doc: Doc, text: str, mentions: Sequence[Mention]) -> None:
        """Store the mentions that `resolver` found in the Doc's text."""
        restore_extensions()
        write_mentions(doc, text, mentions)
        if self.spans_key is not None:
            write_span_group(doc, mentions, self.spans_key)

    @property
    def resolver(self) -> Resolver:
        """The component's work on plain strings."""
        return self._open()[1]

    @property
    def resources(self) -> Resources:
        """The dictionaries, glossary, function words and weights in use."""
        return self._open()[0]

    def use(self, **sources: Any) -> None:
        """Replace the `dictionary`, `glossary`, `function_words` or `weights`, saved ones too."""
        if unknown := sorted(sources.keys() - self._sources.keys()):
            raise AcromineError(f"`use` takes {', '.join(self._sources)}, not {unknown[0]}.")
        with self._opening:
            config.check_not_saved(self._sources | sources)
            resources = open_resources(self.lang, **self._sources | sources)
            opened = resources.as_settings()
            self._opened = resources, Resolver(lang=self.lang, **opened, **self._options)
            self._sources = opened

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
        config.hide_paths_in_bytes(nlp, {"dictionary": dictionary, "corpus": corpus})
        if self._has_saved_dictionary:
            logger.info("%s keeps its saved data; call its `use` to replace that.", self.name)
        elif corpus is not None:
            config.check_not_saved({"corpus": corpus})
            self.use(dictionary=self._mine(corpus, reading or {}, mining or {}))
        elif dictionary is not None:
            self.use(dictionary=dictionary)
        else:
            self._open()

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the dictionary, glossary, function words and weights, less those in `exclude`."""
        saving.write_folder(self._parts(exclude), Path(path))
        config.hide_paths_on_disk(Path(path), exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Load the saved parts. For one that was excluded or is overridden, the setting holds."""
        # spaCy excludes "vocab" when this is a step in loading a whole pipeline.
        overrides = self._overrides(Path(path)) if "vocab" in exclude else {}
        return self._load(
            saving.read_folder(Path(path), _parts_except([*exclude, *overrides])) | overrides
        )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return saving.write_bytes(self._parts(exclude))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(saving.read_bytes(data, _parts_except(exclude)))

    def _annotate(self, docs: Sequence[Doc]) -> None:
        texts = [doc.text for doc in docs]
        for doc, text, mentions in zip(docs, texts, self.resolver.pipe(texts), strict=True):
            self.set_annotations(doc, text, mentions)

    def _open(self) -> tuple[Resources, Resolver]:
        if self._opened is None:
            with self._opening:
                if self._opened is None:
                    self.use()
        assert self._opened is not None
        return self._opened

    def _parts(self, exclude: Iterable[str]) -> Parts:
        parts = self.resources.as_settings()
        return {name: parts[name] for name in _parts_except(exclude)}

    def _load(self, parts: Parts) -> Self:
        with self._opening:
            if parts.keys() == self._sources.keys():
                self.use(**parts)
            else:
                # The caller may yet `use` something in place of what was left out.
                self._sources, self._opened = self._sources | parts, None
            self._has_saved_dictionary = "dictionary" in parts
        return self

    def _overrides(self, folder: Path) -> Parts:
        changed = config.overridden_settings(self._nlp and self._nlp(), self.name, folder)
        return {name: value for name, value in changed.items() if name in self._sources}

    def _mine(self, corpus: Any, reading: dict[str, Any], mining: dict[str, Any]) -> Dictionary:
        # Mining brings in pyarrow, which annotating has no need of.
        from ..io.corpus import Corpus, read_corpus
        from ..mining.run import mine

        _check_names("reading", reading, read_corpus)
        _check_names("mining", mining, mine)
        shared = {name: self._sources[name] for name in ("function_words", "weights")}
        documents = corpus if isinstance(corpus, Corpus) else read_corpus(corpus, **reading)
        return mine(documents, **{"lang": self.lang, **shared, **mining})


def _parts_except(exclude: Iterable[str]) -> list[str]:
    excluded = set(exclude)
    return [name for name in PARTS if name not in excluded]


def _check_names(block: str, options: dict[str, Any], function: Callable[..., Any]) -> None:
    parameters = signature(function).parameters.values()
    known = [each.name for each in parameters if each.kind is Parameter.KEYWORD_ONLY]
    for name in options:
        if name not in known:
            raise AcromineError(f"Unknown {block} option {name!r}. Use one of: {', '.join(known)}.")
