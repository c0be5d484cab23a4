"""The data that a component works from, and that is saved with it."""

from typing import NamedTuple

from ..dictionary.dictionary import Dictionary, DictionarySource, open_for_language
from ..matching.weights import Weights, WeightsSource, load_weights
from ..readers.function_words import FunctionWords, load_normaliser
from ..resolving.glossary import GlossarySource, load_glossary


class Resources(NamedTuple):
    """Opened data. No function words or weights means the default ones."""

    dictionary: Dictionary | None
    glossary: dict[str, str]
    function_words: frozenset[str] | None
    weights: Weights | None


def open_resources(
    lang: str,
    dictionary: DictionarySource,
    glossary: GlossarySource,
    function_words: FunctionWords | None,
    weights: WeightsSource,
) -> Resources:
    """Open what the settings name. What is open already passes through."""
    return Resources(
        open_for_language(dictionary, lang),
        load_glossary(glossary),
        None if function_words is None else load_normaliser(lang, function_words).function_words,
        None if weights is None else load_weights(weights),
    )
