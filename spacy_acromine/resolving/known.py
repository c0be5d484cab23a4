"""What a dictionary knows of one short form, arranged for quick use."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..dictionary.entries import Evidence
from ..dictionary.evidence import counts_for
from ..dictionary.store import Store, Wordings
from ..language.words import squash
from ..matching.features import Counts
from ..matching.site import Site
from ..memo import Memo
from ..text.short_forms import short_key

# The default method may have guessed wrongly at a pair that it met once and was unsure of.
_TRUSTED_COUNT = 2
_TRUSTED_SCORE = 0.95
# The shares of dictionary hits that are right in the training gold, rounded down.
_HIT_SCORES = {"match": 0.98, "unmatched": 0.85}
_WORD_START = re.compile(r"(?<![\w'’])\w\w?")
_CACHED_SHORT_FORMS = 30_000
_NO_EVIDENCE = Evidence(0, {})


class Known:
    """The wordings and evidence under one short key."""

    __slots__ = ("_endings", "_evidence", "_key", "_store", "_trusted", "_wordings")

    def __init__(self, store: Store, key: str, senses: Iterable[Wordings]) -> None:
        self._store = store
        self._key = key
        self._evidence: Evidence | None = None
        self._endings = ""
        # A wording in lower case -> its sense's usual wording, and the score of a hit on it.
        self._wordings: dict[str, tuple[str, float]] = {}
        trusted = []
        is_guesswork = store.provenance.method == "default"
        for canonical, count, score, kind, wordings in senses:
            is_sure = count >= _TRUSTED_COUNT or score >= _TRUSTED_SCORE or not is_guesswork
            meaning = canonical, _HIT_SCORES.get(kind, 0) if is_sure else 0
            for wording in map(str.lower, wordings):
                if self._wordings.setdefault(wording, meaning) is meaning and meaning[1]:
                    trusted.append(wording)
        self._trusted = tuple(sorted(trusted, key=len, reverse=True))

    def trusted_ending(self, site: Site) -> tuple[int, float] | None:
        """Give the start and the score of the longest trusted long form that ends the context."""
        if not self._trusted:
            return None
        context = site.context
        lowered = context.lower()
        if not lowered.endswith(self._trusted) or len(lowered) != len(context):
            return None
        for wording in self._trusted:
            if lowered.endswith(wording):
                start = len(context) - len(wording)
                if start == 0 or (not site.layout.is_enclosed and context[start - 1].isspace()):
                    return start, self._wordings[wording][1]
        return None

    def canonical(self, long_form: str) -> str | None:
        """Give the usual wording of the sense that has this one, inflection and hyphens aside."""
        lowered = long_form.lower()
        if meaning := self._wordings.get(lowered):
            return meaning[0]
        opening = lowered[:3]
        # Stemming is slow, so only wordings that start alike and are about as long get it.
        alike = [wording for wording in self._wordings if wording.startswith(opening)]
        if not alike:
            return None
        letters, long_key = squash(lowered), self._store.normaliser.long_key
        for wording in alike:
            other = squash(wording)
            if other == letters or (
                abs(len(other) - len(letters)) < 6
                and _have_like_words(wording, lowered)
                and long_key(wording) == long_key(long_form)
            ):
                return self._wordings[wording][0]
        return None

    def counts_of(self, words: Sequence[str]) -> Counts | None:
        # Counts tell little, and cost much, unless some known long form ends in a like word.
        if not self._endings:
            self._endings = " ".join([wording[-22:] for wording in self._wordings])
        if words[-1][:4].lower() not in self._endings:
            return None
        if self._evidence is None:
            self._evidence = self._store.evidence(self._key) or _NO_EVIDENCE
        if self._evidence is _NO_EVIDENCE:
            return None
        return Counts(
            self._evidence.sites, counts_for(self._evidence, words, self._store.normaliser)
        )


def _have_like_words(one: str, other: str) -> bool:
    return _WORD_START.findall(one) == _WORD_START.findall(other)


def known_forms(store: Store | None) -> Callable[[str], Known | None]:
    """Make a function that looks a short form up, and remembers the result."""
    if store is None:
        return lambda form: None

    def read(key: str) -> Known | None:
        senses = store.wordings(key)
        return Known(store, key, senses) if senses else None

    by_key = Memo(read, _CACHED_SHORT_FORMS)
    by_form: Memo[str, Known | None] = Memo(
        lambda form: by_key[short_key(form)], _CACHED_SHORT_FORMS
    )
    return by_form.__getitem__
