"""What a dictionary knows of one short form, arranged for quick use."""

from collections.abc import Sequence
from functools import cached_property

from ..dictionary.entries import Evidence, Sense
from ..dictionary.evidence import counts_for
from ..dictionary.store import Store
from ..matching.features import Counts
from ..text.site import Layout, Site
from ..text.words import squash, tidy

# A pair that was mined once is only the matcher's own guess.
_TRUSTED_COUNT = 2


class Known:
    """The senses and evidence under one short key."""

    def __init__(self, store: Store, key: str) -> None:
        self._store = store
        self._key = key
        self.senses = store.senses(key)
        self._by_wording = {
            variant.long_form.lower(): sense
            for sense in reversed(self.senses)
            for variant in sense.variants
        }
        fewest = _TRUSTED_COUNT if store.provenance.method == "default" else 0
        self._trusted = tuple(
            sorted(
                (
                    wording
                    for wording, sense in self._by_wording.items()
                    if sense.count >= fewest and sense.kind != "synonym"
                ),
                key=len,
                reverse=True,
            )
        )

    def trusted_ending(self, site: Site) -> tuple[int, Sense] | None:
        """Find the longest trusted long form that ends the site's context."""
        context = site.context
        lowered = context.lower()
        if not lowered.endswith(self._trusted) or len(lowered) != len(context):
            return None
        for wording in self._trusted:
            if lowered.endswith(wording):
                start = len(context) - len(wording)
                if start == 0 or (site.layout < Layout.INSIDE and context[start - 1].isspace()):
                    return start, self._by_wording[wording]
        return None

    def sense_of(self, long_form: str) -> Sense | None:
        """Find the sense that has this wording, give or take inflection and punctuation."""
        if not self.senses:
            return None
        return (
            self._by_wording.get(long_form.lower())
            or self._by_letters.get(squash(tidy(long_form)))
            or self._by_stems.get(self._store.normaliser.long_key(long_form))
        )

    def counts_of(self, words: Sequence[str]) -> Counts | None:
        if self._evidence is None:
            return None
        return Counts(
            self._evidence.sites, counts_for(self._evidence, words, self._store.normaliser)
        )

    @cached_property
    def _evidence(self) -> Evidence | None:
        return self._store.evidence(self._key)

    @cached_property
    def _by_letters(self) -> dict[str, Sense]:
        return {squash(wording): sense for wording, sense in self._by_wording.items()}

    @cached_property
    def _by_stems(self) -> dict[str, Sense]:
        long_key = self._store.normaliser.long_key
        return {long_key(wording): sense for wording, sense in self._by_wording.items()}
