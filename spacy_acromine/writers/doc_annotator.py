"""Resolving a batch of documents in a spaCy pipeline."""

import sys
from collections.abc import Sequence

import spacy
from spacy.language import Language

from ..dictionary.dictionary import BUILTIN, open_for_language
from ..errors import AcromineError
from ..pipeline.component import Acromine
from ..pipeline.resources import Resources
from ..pipeline.storage import read_mentions
from ..pipeline.tokenizer import split_at_brackets
from ..readers.document import Document
from .annotator import Annotated
from .settings import Settings

# A vocabulary never shrinks, so the pipeline is made anew when it has gained this many strings.
# `memory_zone` would do without that, but it turns off the tokenizer's cache.
MOST_NEW_STRINGS = 300_000


class DocAnnotator:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._load()
        self.lang = str(self._nlp.lang)
        self.max_length = self._nlp.max_length if settings.model else None

    def __call__(self, documents: Sequence[Document]) -> list[Annotated]:
        if len(self._nlp.vocab.strings) > self._most_strings:
            self._load()
        docs = self._nlp.pipe(document.text for document in documents)
        return [
            Annotated(document, read_mentions(doc), doc)
            for document, doc in zip(documents, docs, strict=True)
        ]

    def _load(self) -> None:
        settings = self._settings
        model, lang = settings.model, settings.lang
        self._nlp = _blank(lang) if model is None else _load_model(model, lang)
        _set_component(self._nlp, settings)
        self._most_strings = len(self._nlp.vocab.strings) + MOST_NEW_STRINGS


def _blank(lang: str) -> Language:
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise AcromineError(f"spaCy cannot tokenise the language {lang!r}: {error}") from error
    nlp.max_length = sys.maxsize  # The reader enforces --max-length.
    return split_at_brackets(nlp)


def _load_model(model: str, lang: str) -> Language:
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


def _set_component(nlp: Language, settings: Settings) -> None:
    """Add the component, or put the given settings over those of the model's own."""
    given = settings.component
    data = {name: value for name, value in given.items() if name in Resources._fields}
    config = {name: value for name, value in given.items() if name not in data}
    own = [(name, each) for name, each in nlp.components if isinstance(each, Acromine)]
    if own:
        name, old = own[-1]
        data = old.resources._asdict() | data
        config = {**nlp.get_pipe_config(name), **config}
        del config["factory"]
        nlp.enable_pipe(name)
        component = nlp.replace_pipe(name, "acromine", config=config)
    else:
        component = nlp.add_pipe("acromine", config=config)
    assert isinstance(component, Acromine)
    data["dictionary"] = open_for_language(data.get("dictionary", BUILTIN), nlp.lang)
    infers = nlp.get_pipe_config(component.name)["infer_undefined"]
    settings.check_inference(infers, data["dictionary"])
    component.use(**data)
