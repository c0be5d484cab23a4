"""What an annotation run was asked to do, and resolving its batches with or without spaCy."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..detect.weights import load_weights
from ..dictionary.dictionary import BUILTIN
from ..dictionary.layers import Layers, dictionary_paths, open_layers
from ..errors import AcromineError, file_error
from ..io.document import Record
from ..lang.function_words import load_language
from ..pipeline.functions import pipe_together
from ..resolve.glossary import load_glossary
from ..resolve.mention import Mention
from ..resolve.resolver import Resolver

# spaCy is slow to load, so it is imported only for a run that needs Docs.
if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# A vocabulary never shrinks, so the pipeline is made anew when it has gained this many strings.
# `memory_zone` would do without that, but it turns off the tokenizer's cache.
MOST_NEW_STRINGS = 300_000

_FILE_SETTINGS = ("dictionary", "glossary", "function_words", "weights")


@dataclass(frozen=True)
class Settings:
    # The component's settings that were given. The others are the model's own, or the defaults.
    component: dict[str, Any] = field(default_factory=dict)
    lang: str = "en"
    model: str | None = None
    # The style in which to add the expanded text, if it is wanted.
    expand: str | None = None
    # The field whose value is the same in the consecutive records of one document.
    group_by: str | None = None

    def check_paths(self) -> None:
        """Refuse a pipeline in the place of a dictionary, and the reverse."""
        for path in dictionary_paths(self.component.get("dictionary")):
            if (path / "config.cfg").is_file():
                raise file_error(path, "this is a spaCy pipeline. Name it with --model.")
        # A bare name may be an installed package's, whatever files lie here.
        if self.model is not None and os.path.isfile(self.model) and not self.model.isidentifier():
            cause = "--model takes a pipeline's name or folder. Name a dictionary with -d."
            raise file_error(self.model, cause)

    def check_inference(self, infers: bool, layers: Layers) -> None:
        """Refuse options that would do nothing, given what the model and the defaults add."""
        if "min_inference_score" in self.component and not infers:
            raise AcromineError("--min-inference-score needs --infer.")
        if self.component.get("infer_undefined") and not layers:
            raise AcromineError("--infer needs a dictionary in this language. Name one with -d.")

    def files(self) -> list[Path]:
        """List the files that the settings name."""
        names = (self.component.get(name) for name in _FILE_SETTINGS)
        paths = [Path(name) for name in names if isinstance(name, str | Path)]
        paths += dictionary_paths(self.component.get("dictionary"))
        return [*paths, *(Path(self.model).rglob("*") if self.model else ())]

    def portable(self) -> "Settings":
        """Read the small files and make paths absolute, for workers that run in other folders."""
        given = dict(self.component)
        if names := given.get("dictionary"):
            given["dictionary"] = [n if n == BUILTIN else os.path.abspath(n) for n in names]
        if "glossary" in given:
            given["glossary"] = load_glossary(given["glossary"]) or None
        if words := given.get("function_words"):
            given["function_words"] = load_language(self.lang, words).function_words
        if given.get("weights"):
            given["weights"] = load_weights(given["weights"])
        model = self.model
        if model is not None and os.path.isdir(model):
            model = os.path.abspath(model)
        return replace(self, component=given, model=model)


# The records of one document: several if they were grouped, and otherwise one.
Pieces = list[Record]


class Annotated(NamedTuple):
    record: Record
    mentions: list[Mention]
    doc: "Doc | None" = None


class TextAnnotator:
    """Resolves plain strings."""

    # The most characters that a document may have, if a model limits them.
    max_length = None

    def __init__(self, settings: Settings) -> None:
        self.lang = settings.lang
        given = dict(settings.component)
        layers = open_layers(given.pop("dictionary", BUILTIN), settings.lang)
        settings.check_inference(given.get("infer_undefined", False), layers)
        self._resolver = Resolver(layers, lang=settings.lang, **given)

    def __call__(self, documents: Sequence[Pieces]) -> list[list[Annotated]]:
        found = self._resolver.analyse([[record.text for record in each] for each in documents])
        return [
            [Annotated(record, piece.mentions) for record, piece in zip(*pair, strict=True)]
            for pair in zip(documents, found, strict=True)
        ]


class DocAnnotator:
    """Runs a spaCy pipeline: a model, or a blank one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._load()
        self.lang = str(self._nlp.lang)
        self.max_length = self._nlp.max_length if settings.model else None

    def __call__(self, documents: Sequence[Pieces]) -> list[list[Annotated]]:
        from ..pipeline.extensions import read_mentions

        if len(self._nlp.vocab.strings) > self._most_strings:
            self._load()
        wholes = self._nlp.pipe(records[0].text for records in documents if len(records) == 1)

        def annotate(records: Pieces) -> list[Annotated]:
            texts = [record.text for record in records]
            docs = [next(wholes)] if len(texts) == 1 else pipe_together(self._nlp, texts)
            pairs = zip(records, docs, strict=True)
            return [Annotated(record, read_mentions(doc), doc) for record, doc in pairs]

        return list(map(annotate, documents))

    def _load(self) -> None:
        settings = self._settings
        model, lang = settings.model, settings.lang
        self._nlp = _blank(lang) if model is None else _load_model(model, lang)
        _set_component(self._nlp, settings)
        self._most_strings = len(self._nlp.vocab.strings) + MOST_NEW_STRINGS


Annotator = TextAnnotator | DocAnnotator


def _blank(lang: str) -> "Language":
    import spacy

    from ..pipeline.factory import split_at_brackets

    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise AcromineError(f"spaCy cannot tokenise the language {lang!r}: {error}") from error
    nlp.max_length = sys.maxsize  # The reader enforces --max-length.
    return split_at_brackets(nlp)


def _load_model(model: str, lang: str) -> "Language":
    import spacy

    try:
        nlp = spacy.load(model)
    except AcromineError:
        raise
    except Exception as error:
        raise AcromineError(f"Cannot load the model {model}: {error}") from error
    # English is the default, and so no sign that a language was asked for.
    if lang not in ("en", nlp.lang):
        raise AcromineError(f"The model {model} is for language {nlp.lang!r}, not {lang!r}.")
    return nlp


def _set_component(nlp: "Language", settings: Settings) -> None:
    """Add the component, or put the given settings over those of the model's own."""
    from ..pipeline.component import Acromine

    given = settings.component
    data = {name: value for name, value in given.items() if name in _FILE_SETTINGS}
    config = {name: value for name, value in given.items() if name not in data}
    own = [(name, each) for name, each in nlp.components if isinstance(each, Acromine)]
    if own:
        name, old = own[-1]
        data = old.resources.as_settings() | data
        config = {**nlp.get_pipe_config(name), **config}
        del config["factory"]
        nlp.enable_pipe(name)
        component = nlp.replace_pipe(name, "acromine", config=config)
    else:
        component = nlp.add_pipe("acromine", config=config)
    assert isinstance(component, Acromine)
    data["dictionary"] = open_layers(data.get("dictionary", BUILTIN), nlp.lang)
    infers = nlp.get_pipe_config(component.name)["infer_undefined"]
    settings.check_inference(infers, data["dictionary"])
    component.use(**data)
