"""Acronym dictionaries learned from a corpus, and their use in spaCy.

The names in `__all__` are the public Python interface. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .files.errors import AcromineError

__version__ = "0.1.0"

__all__ = [
    "AcromineError",
]

# Lazy, because spaCy imports this package on every `spacy.blank()`.
_HOMES = {
    "AcromineError": "files.errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
