"""Opening dictionaries that another version of the package wrote."""

from collections import defaultdict

from ..language.normaliser import NORMALISER_VERSION
from ..text.short_forms import short_key
from .entries import Entry, Profile, Sense, sense_order
from .store import Store
from .writing import write_bytes


def upgrade(store: Store) -> Store:
    """Give the store itself, or a copy in memory with keys rebuilt from its surface forms.

    The copy lacks the raw evidence, which is kept as stems alone and so cannot be rebuilt.
    """
    if store.normaliser_version == NORMALISER_VERSION:
        return store
    by_key: defaultdict[str, list[tuple[Sense, Profile]]] = defaultdict(list)
    for entry in store.entries():
        for sense, profile in zip(entry.senses, entry.profiles, strict=True):
            by_key[short_key(sense.short_form)].append((sense, profile))
    entries = []
    for key, pairs in sorted(by_key.items()):
        senses, profiles = zip(*sorted(pairs, key=lambda pair: sense_order(pair[0])), strict=True)
        entries.append(Entry(key, senses, profiles))
    upgraded = Store(write_bytes(entries, store.provenance))
    upgraded.database.name = store.database.name
    return upgraded
