"""The page that searches a dictionary."""

from itertools import islice
from pathlib import Path
from typing import Any

from ..dictionary.dictionary import Dictionary, store_of
from ..dictionary.entries import Profile, Sense
from .html import write_page

_CONTEXT_WORDS = 8


def write_dictionary_page(target: Path, dictionary: Dictionary) -> None:
    """Write every sense, with its variants and its most typical context words."""
    store = store_of(dictionary)
    entries = (
        (key, list(map(_row, senses, store.profiles(key))))
        for key in store.keys()  # noqa: SIM118
        if (senses := store.senses(key))
    )
    write_page(target, "dictionary.html", info=dictionary.info(), entries=entries)


def _row(sense: Sense, profile: Profile) -> tuple[Any, ...]:
    """Give a sense in the order that dictionary.js reads."""
    own_words = sense.long_form.lower().replace("-", " ").split()
    words = islice((word for word in profile if word not in own_words), _CONTEXT_WORDS)
    variants = sense.variants if len(sense.variants) > 1 else ()
    wording = sense.short_form, sense.long_form
    return *wording, sense.count, sense.score, sense.kind, variants, ", ".join(words)
