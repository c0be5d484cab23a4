"""The tables of spacy-lookups-data."""

from functools import cache
from importlib import import_module
from typing import Any

from ..language.inflection import english_table


@cache
def lookup_table(lang: str, name: str) -> dict[str, Any]:
    """Give a language's table, or an empty one where there is none."""
    import srsly

    # The package calls Indonesian `id_`, to leave Python's own `id` alone.
    tables = getattr(import_module("spacy_lookups_data"), "id_" if lang == "id" else lang, None)
    if not isinstance(tables, dict) or name not in tables:
        return {}
    if lang == "en":
        return english_table(name)  # The resolver has these in memory already.
    return srsly.read_gzip_json(f"{tables[name]}.gz")


@cache
def english_words(word_class: str) -> frozenset[str]:
    """Give WordNet's lemmas of a class: noun, verb, adj or adv."""
    return frozenset(lookup_table("en", "lemma_index")[word_class])
