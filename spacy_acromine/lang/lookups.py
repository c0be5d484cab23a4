"""The tables of spacy-lookups-data, for the languages that it has."""

import gzip
import json
from functools import cache
from importlib import import_module
from itertools import islice
from typing import Any

from .inflection import english_table

# So many of a language's commonest words are read, of about a million.
_EVERYDAY_WORDS = 100_000


@cache
def lookup_table(lang: str, name: str) -> dict[str, Any]:
    """Give a language's table, or an empty one where there is none."""
    import srsly

    if not (path := _table_path(lang, name)):
        return {}
    # The English ones may be in memory already.
    return english_table(name) if lang == "en" else srsly.read_gzip_json(path)


@cache
def everyday_words(lang: str) -> dict[str, float]:
    """Give the logarithms of the commonest words' shares of general text, where they are known."""
    if not (path := _table_path(lang, "lexeme_prob")):
        return {}
    # The table is a JSON object with a word on each line, the commonest first.
    with gzip.open(path) as lines:
        head = b"".join(islice(lines, _EVERYDAY_WORDS)).rstrip(b",}\r\n") + b"}"
    return {word.lower(): share for word, share in reversed(json.loads(head).items())}


def _table_path(lang: str, name: str) -> str | None:
    # The package calls Indonesian `id_`, to leave Python's own `id` alone.
    tables = getattr(import_module("spacy_lookups_data"), "id_" if lang == "id" else lang, None)
    return f"{tables[name]}.gz" if isinstance(tables, dict) and name in tables else None
