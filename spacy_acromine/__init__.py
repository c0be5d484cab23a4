"""Acronym dictionaries learned from a corpus, and their use in spaCy.

The names in `__all__` are the public Python interface. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .dictionary.dictionary import Dictionary
    from .dictionary.entries import Sense
    from .errors import AcromineError
    from .io.corpus import read_corpus
    from .io.document import Document
    from .mining.run import mine
    from .pipeline.extensions import register_extensions
    from .pipeline.functions import expand, pipe_together
    from .resolve.alternatives import Alternative
    from .resolve.mention import Mention
    from .resolve.resolver import Resolver
    from .search.queries import expand_query
    from .terms.lists import Term
    from .terms.run import rank_terms

__version__ = "0.1.0"

__all__ = [
    "AcromineError",
    "Alternative",
    "Dictionary",
    "Document",
    "Mention",
    "Resolver",
    "Sense",
    "Term",
    "expand",
    "expand_query",
    "mine",
    "pipe_together",
    "rank_terms",
    "read_corpus",
    "register_extensions",
]

# Lazy, because spaCy imports this package on every `spacy.blank()`.
_HOMES = {
    "AcromineError": "errors",
    "Alternative": "resolve.alternatives",
    "Dictionary": "dictionary.dictionary",
    "Document": "io.document",
    "Mention": "resolve.mention",
    "Resolver": "resolve.resolver",
    "Sense": "dictionary.entries",
    "Term": "terms.lists",
    "rank_terms": "terms.run",
    "register_extensions": "pipeline.extensions",
    "expand": "pipeline.functions",
    "expand_query": "search.queries",
    "pipe_together": "pipeline.functions",
    "mine": "mining.run",
    "read_corpus": "io.corpus",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
