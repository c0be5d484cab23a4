"""Mining the corpus that a config's `[initialize]` block names."""

from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from typing import Any

from ..dictionary.dictionary import Dictionary
from ..errors import AcromineError
from ..mining.run import mine
from ..readers.corpus import Corpus, read_corpus
from ..readers.inputs import PathName


def mine_corpus(
    corpus: Corpus | PathName | Iterable[PathName], reading: dict[str, Any], mining: dict[str, Any]
) -> Dictionary:
    """Mine files, with keyword arguments for `read_corpus` and for `mine`."""
    _check_names("reading", reading, read_corpus)
    _check_names("mining", mining, mine)
    return mine(corpus if isinstance(corpus, Corpus) else read_corpus(corpus, **reading), **mining)


def _check_names(block: str, options: dict[str, Any], function: Callable[..., Any]) -> None:
    parameters = signature(function).parameters.values()
    known = [each.name for each in parameters if each.kind is Parameter.KEYWORD_ONLY]
    for name in options:
        if name not in known:
            raise AcromineError(f"Unknown {block} option {name!r}. Use one of: {', '.join(known)}.")
