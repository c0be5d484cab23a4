"""The public face of a dictionary."""

from collections import defaultdict
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import AcromineError, file_error
from ..lang.language import KEY_VERSION
from ..text.form import form_of
from .database import writing_file
from .entries import Profile, Record, Sense, sense_order
from .store import Store
from .writing import write_bytes

BUILTIN = "builtin"
_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "builtin.acromine"


class Dictionary:
    """Short forms and their senses. Get one from `Dictionary.open` or `mine`.

    `len` counts its senses and iteration yields them. `in` takes a short form or a sense.
    """

    def __init__(self, store: Store) -> None:
        self._store = upgrade(store)

    @classmethod
    def open(cls, path: str | PathLike[str] = BUILTIN) -> "Dictionary":
        """Open a dictionary file, or the built-in dictionary. Rows are read when needed."""
        return cls(Store(dictionary_path(path)))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Dictionary":
        """Open the content of a dictionary file."""
        return cls(Store(bytes(data)))

    def to_bytes(self) -> bytes:
        """Give the content of the dictionary's file."""
        return self._store.database.to_bytes()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the dictionary to a file."""
        with writing_file(Path(path)) as connection:
            self._store.database.copy_to(connection)

    @property
    def lang(self) -> str:
        return self._store.provenance.lang

    def info(self) -> dict[str, Any]:
        """Describe the dictionary's size and how it was made."""
        provenance = self._store.provenance
        return {
            "format_version": self._store.format_version,
            "normaliser_version": self._store.normaliser_version,
            "lang": provenance.lang,
            "method": provenance.method,
            "settings": dict(provenance.settings),
            "documents": provenance.documents,
            **self._store.sizes,
            "function_words": list(provenance.function_words),
        }

    def lookup(self, short_form: str) -> list[Sense]:
        """Give a short form's senses, commonest first, whatever its case, hyphens and number."""
        return [sense for sense in self._senses(short_form) if sense.kind != "synonym"]

    def synonyms(self, short_form: str) -> list[Sense]:
        """Give the names that stand for a short form without spelling it: serotonin for 5-HT."""
        return [sense for sense in self._senses(short_form) if sense.kind == "synonym"]

    def lookup_long(self, long_form: str) -> list[Sense]:
        """Give the senses that have this wording, commonest first and synonyms last."""
        return sorted(self._store.senses_of_long_form(long_form), key=sense_order)

    def short_forms(self, long_form: str) -> list[str]:
        """Give a long form's short forms, commonest first."""
        return list(dict.fromkeys(sense.short_form for sense in self.lookup_long(long_form)))

    def __len__(self) -> int:
        return self._store.sizes["senses"]

    def __iter__(self) -> Iterator[Sense]:
        return (sense for sense in self._store.all_senses() if sense.kind != "synonym")

    def __contains__(self, item: object) -> bool:
        if isinstance(item, Sense):
            return item in self._senses(item.short_form)
        return isinstance(item, str) and bool(self.lookup(item))

    def __reduce__(self) -> tuple[Any, ...]:
        # The built-in file has another path wherever the package is installed.
        if self._store.database.source == _BUILTIN_PATH:
            return Dictionary.open, ()
        return Dictionary, (self._store,)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self)} senses: {self._store.database.name}>"

    def _senses(self, short_form: str) -> list[Sense]:
        return self._store.senses(self._store.asked_key(short_form))


DictionarySource = Dictionary | str | PathLike[str] | None


def dictionary_path(path: str | PathLike[str]) -> Path:
    """Give the file that a `dictionary` setting names."""
    return _BUILTIN_PATH if path == BUILTIN else Path(path)


def open_for_language(source: DictionarySource, lang: str | None) -> Dictionary | None:
    """Open what a `dictionary` setting names. Other languages run without the built-in one."""
    if source is None or (source == BUILTIN and lang not in ("en", None)):
        return None
    if not isinstance(source, Dictionary | str | PathLike):
        raise AcromineError(
            f'`dictionary` must be a Dictionary, a path, "builtin", a list of these or None, '
            f"not {source!r}."
        )
    dictionary = source if isinstance(source, Dictionary) else Dictionary.open(source)
    if lang not in (dictionary.lang, None):
        raise file_error(
            store_of(dictionary).database.name,
            f"the dictionary is for language {dictionary.lang!r}, but the text is {lang!r}; "
            "set the language to match, or mine a dictionary in this one",
        )
    return dictionary


def store_of(dictionary: Dictionary) -> Store:
    """Give the rest of the package access to what users should not depend on."""
    return dictionary._store


def upgrade(store: Store) -> Store:
    """Give the store itself, or a copy in memory with keys rebuilt from its surface forms.

    The copy lacks the raw evidence, which is kept as stems alone and so cannot be rebuilt.
    """
    if store.normaliser_version == KEY_VERSION:
        return store
    by_key: defaultdict[str, list[tuple[Sense, Profile]]] = defaultdict(list)
    for entry in store.entries():
        for sense, profile in zip(entry.senses, entry.profiles, strict=True):
            by_key[form_of(sense.short_form).key].append((sense, profile))
    entries = []
    for key, pairs in sorted(by_key.items()):
        senses, profiles = zip(*sorted(pairs, key=lambda pair: sense_order(pair[0])), strict=True)
        entries.append(Record(key, senses, profiles, usage=store.usage(key)))
    upgraded = Store(write_bytes(entries, store.provenance))
    upgraded.database.name = store.database.name
    return upgraded
