"""The dictionaries that a `dictionary` setting names, one on top of another."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from ..lang.language import Language
from ..memo import Memo
from ..text.form import form_of
from .dictionary import Dictionary, DictionarySource, dictionary_path, open_for_language, store_of
from .entries import Sense
from .entry import Entry, KnownSense, KnownWording, Layer
from .usage import Uses

__all__ = ["Entry", "KnownSense", "KnownWording", "Layers", "LayersSource"]

_CACHED = 30_000


class Layers:
    """Dictionaries, the first on top. Falsy if there are none. Get them from `open_layers`."""

    def __init__(self, dictionaries: Sequence[Dictionary]) -> None:
        self.dictionaries = tuple(dictionaries)
        layers: list[Layer] = []
        for place, dictionary in reversed(list(enumerate(dictionaries))):
            layers.insert(0, Layer(store_of(dictionary), place, layers[0] if layers else None))
        self._layers = layers
        self.documents = sum(layer.store.provenance.documents for layer in layers)
        entries: Memo[str, Entry] = Memo(lambda key: Entry(key, layers), _CACHED)
        by_form: Memo[str, Entry] = Memo(lambda form: entries[form_of(form).key], _CACHED)
        # By short key, and by short form.
        self.entry = entries.__getitem__
        self.entry_of = by_form.__getitem__

    def __reduce__(self) -> tuple[Any, ...]:
        return Layers, (self.dictionaries,)

    def __bool__(self) -> bool:
        return bool(self._layers)

    def __len__(self) -> int:
        return len(self.dictionaries[0]) if len(self._layers) == 1 else sum(1 for _ in self)

    def __iter__(self) -> Iterator[Sense]:
        return (sense.sense for entry in self.entries() for sense in entry.senses)

    @property
    def language(self) -> Language | None:
        return self._layers[0].store.language if self._layers else None

    @property
    def lang(self) -> str | None:
        return self.dictionaries[0].lang if self._layers else None

    @property
    def words(self) -> list[str]:
        """The words of all profiles, by id."""
        return self._layers[0].words if self._layers else []

    def entries(self) -> Iterator[Entry]:
        """Yield every key's entry, in order, and keep none."""
        keys = merge(*(layer.store.keys() for layer in self._layers))
        return (Entry(key, self._layers) for key, _ in groupby(keys))

    def lookup(self, short_form: str) -> list[Sense]:
        """Give a short form's senses, as `Dictionary.lookup` does, top layer first."""
        return [sense.sense for sense in self._asked_entry(short_form).senses]

    def synonyms(self, short_form: str) -> list[Sense]:
        return [sense.sense for sense in self._asked_entry(short_form).synonyms]

    def lookup_long(self, long_form: str) -> list[Sense]:
        """Give the senses that have this wording, less those of a short form that is above."""
        found: list[Sense] = []
        for dictionary in self.dictionaries:
            above = {form_of(sense.short_form).key for sense in found}
            own = dictionary.lookup_long(long_form)
            found += [sense for sense in own if form_of(sense.short_form).key not in above]
        return found

    def lower_case_forms(self) -> list[str]:
        """List the short forms that some sense usually has without capitals."""
        forms = (form for layer in self._layers for form in layer.store.lower_case_forms())
        return list(dict.fromkeys(forms))

    def uses(self, short_form: str) -> Uses:
        """Count the documents that have a short form in this case."""
        uses = [layer.store.uses(short_form) for layer in self._layers]
        return Uses(sum(each.defined for each in uses), sum(each.undefined for each in uses))

    def _asked_entry(self, short_form: str) -> Entry:
        keys = (store_of(each).asked_key(short_form) for each in self.dictionaries)
        return next(filter(None, map(self.entry, keys)), self.entry_of(short_form))


LayersSource = DictionarySource | Layers | Sequence[DictionarySource]


def open_layers(source: LayersSource, lang: str | None = None) -> Layers:
    """Open what a `dictionary` setting names. Other languages run without the built-in one."""
    if isinstance(source, Layers) and lang in (None, source.lang):
        return source
    opened: list[Dictionary] = []
    for each in _listed(source):
        if (dictionary := open_for_language(each, lang)) is not None:
            opened.append(dictionary)
            lang = dictionary.lang
    return Layers(opened)


def dictionary_paths(source: LayersSource) -> list[Path]:
    """Give the files that a `dictionary` setting names."""
    return [dictionary_path(each) for each in _listed(source) if isinstance(each, str | PathLike)]


def _listed(source: LayersSource) -> Sequence[DictionarySource]:
    if isinstance(source, Layers):
        return source.dictionaries
    return source if isinstance(source, list | tuple) else [source]  # type: ignore[list-item]
