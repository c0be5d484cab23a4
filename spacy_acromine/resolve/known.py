"""What a dictionary knows of one short form, arranged for quick use."""

import re
from collections.abc import Callable, Sequence

from ..detect.evidence import Counts, Query, Wording
from ..detect.site import Site
from ..dictionary.entries import Evidence, Kind
from ..dictionary.evidence import counts_for
from ..dictionary.joining import USERS_SCORE
from ..dictionary.store import Store, WordingRow
from ..lang.words import squash
from ..memo import Memo
from ..text.short_forms import short_key

_TRUSTED_COUNT = 2
_TRUSTED_SCORE = 0.95
# The ways of making a dictionary whose scores are the scorer's, or 1 for a user's own pair.
_SCORED_METHODS = ("default", "import", "merge")
_WORD_START = re.compile(r"(?<![\w'’])\w\w?")
_CACHED_SHORT_FORMS = 30_000
_NO_EVIDENCE = Evidence(0, {})


class Known:
    """The wordings and evidence under one short key."""

    __slots__ = ("_counts", "_definitions", "_endings", "_evidence", "_key", "_senses", "_store")

    def __init__(self, store: Store, key: str, rows: Sequence[WordingRow]) -> None:
        self._store = store
        self._key = key
        self._evidence: Evidence | None = None
        # By plain wording: its count, and the commonest sense that has it.
        self._counts: dict[str, int] = {}
        self._senses: dict[str, tuple[str, int, float, Kind]] = {}
        for sense, wording, count in rows:
            plain = _plain(wording)
            self._counts[plain] = self._counts.get(plain, 0) + count
            self._senses.setdefault(plain, sense)
        self._definitions = sum(self._counts.values())
        self._endings = tuple(self._counts)

    def query(self, site: Site) -> Query:
        """Find the known wordings that end a site's context."""
        plain, wordings = _plain(site.context), {}
        # Lower-casing can lengthen a text, and would then shift the offsets.
        if plain.endswith(self._endings) and len(plain) <= len(site.context):
            space = len(plain)
            while space >= 0:
                space = plain.rfind(" ", 0, space)
                if plain[space + 1 :] in self._counts:
                    wordings[space + 1] = self._wording(plain[space + 1 :])
        return Query(site, self._counts_of, wordings, self._definitions)

    def _wording(self, plain: str) -> Wording:
        _, count, score, kind = self._senses[plain]
        if kind == "synonym":
            return Wording(self._counts[plain], kind, is_trusted=False, is_stated=False)
        is_stated = score >= USERS_SCORE or self._store.provenance.method not in _SCORED_METHODS
        is_sure = is_stated or count >= _TRUSTED_COUNT or score >= _TRUSTED_SCORE
        return Wording(self._counts[plain], kind, is_sure, is_stated)

    def canonical(self, long_form: str) -> str | None:
        """Give the usual wording of the sense that has this one, inflection and hyphens aside."""
        plain = _plain(long_form)
        if sense := self._senses.get(plain):
            return sense[0]
        opening = plain[:3]
        # Stemming is slow, so only wordings that start alike and are about as long get it.
        alike = [wording for wording in self._senses if wording.startswith(opening)]
        if not alike:
            return None
        letters, long_key = squash(plain), self._store.language.long_key
        for each in alike:
            other = squash(each)
            if other == letters or (
                abs(len(other) - len(letters)) < 6
                and _WORD_START.findall(each) == _WORD_START.findall(plain)
                and long_key(each) == long_key(plain)
            ):
                return self._senses[each][0]
        return None

    def _counts_of(self, words: Sequence[str]) -> Counts | None:
        # Counts tell little, and cost much, unless some known long form ends in a like word.
        opening = _plain(words[-1])[:4]
        if not any([opening in each[-22:] for each in self._endings]):
            return None
        if self._evidence is None:
            self._evidence = self._store.evidence(self._key) or _NO_EVIDENCE
        if self._evidence is _NO_EVIDENCE:
            return None
        return Counts(self._evidence.sites, counts_for(self._evidence, words, self._store.language))


def _plain(phrase: str) -> str:
    """Give a phrase without case, hyphens, opening quotes or a last `s`. Offsets stay the same."""
    return phrase.lower().replace("-", " ").replace('"', " ").replace("“", " ").removesuffix("s")


KnownForms = Callable[[str], Known | None]


def known_forms(store: Store | None) -> KnownForms:
    """Make a function that looks a short form up, and remembers the result."""
    if store is None:
        return lambda form: None

    def read(key: str) -> Known | None:
        rows = store.wordings(key)
        return Known(store, key, rows) if rows else None

    by_key = Memo(read, _CACHED_SHORT_FORMS)
    by_form: Memo[str, Known | None] = Memo(
        lambda form: by_key[short_key(form)], _CACHED_SHORT_FORMS
    )
    return by_form.__getitem__
