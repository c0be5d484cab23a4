"""A query with its alternatives, in the syntax of a search engine."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ..errors import AcromineError
from ..io.document import writable_text
from ..lang.language import Language
from ..lang.words import tidy
from ..resolve.alternatives import Offer
from ..resolve.resolver import Resolver
from ..resolve.typed_forms import is_everywhere
from ..text.form import form_of

# What goes with the stretch before it: `copd's`, `(copd),`.
_TAIL = re.compile(r"(?:['’]s\b)?(?:[^\w\s]+(?!\S))?")


class _Syntax(NamedTuple):
    # Give a phrase as one string, whatever it holds.
    quote: Callable[[str], str]
    # What parts the words of a query, so that the engine's own default operator holds.
    joint: str
    # Write an added phrase, given the typed one and the score.
    add: Callable[[str, str, float], str]
    # FTS5 finds nothing for a string that has no token.
    drops_punctuation: bool


def _lucene_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _lucene_alternative(wording: str, typed: str, score: float) -> str:
    return f"{_lucene_string(wording)}^{score:.2f}"


def _fts5_string(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _fts5_alternative(wording: str, typed: str, score: float) -> str:
    if len(wording) > len(typed):
        return _fts5_string(wording)
    # FTS5 has no boosts. A rare short form beside the typed words would outweigh all others.
    return f"({_fts5_string(wording)} NOT {_fts5_string(typed)})"


_ENGINES = {
    "lucene": _Syntax(_lucene_string, " ", _lucene_alternative, drops_punctuation=False),
    "fts5": _Syntax(_fts5_string, " AND ", _fts5_alternative, drops_punctuation=True),
}
SYNTAXES = ("plain", *_ENGINES)


def expand_query(query: str, resolver: Resolver | None = None, syntax: str = "plain") -> str:
    """Add long forms for a query's short forms, and short forms for its long forms.

    `syntax` is `plain` for an embedding model, `lucene` or `fts5`. The query is taken as text.
    """
    if syntax not in SYNTAXES:
        raise AcromineError(f"The syntax must be one of {', '.join(SYNTAXES)}, not {syntax!r}.")
    if resolver is None:
        resolver = _default_resolver()
    elif not isinstance(resolver, Resolver):
        raise AcromineError(f"`resolver` must be a Resolver, not {type(resolver).__name__}.")
    offers = resolver.queries.offers(query)
    if syntax == "plain":
        return _as_plain(query, offers)
    offers = [each for each in offers if not _finds_all(each.wordings[0], resolver.language)]
    return _Writer(query, _ENGINES[syntax]).write(0, len(query), offers) or '""'


def _finds_all(wording: str, language: Language) -> bool:
    return form_of(wording).is_abbreviated and is_everywhere(wording, language)


@cache
def _default_resolver() -> Resolver:
    return Resolver()


def _as_plain(query: str, offers: Sequence[Offer]) -> str:
    typed = {query[offer.start : offer.end].lower() for offer in offers}
    added = dict.fromkeys(
        tidy(offer.wordings[0])
        for offer in offers
        if typed.isdisjoint(map(str.lower, offer.wordings))
    )
    return f"{query} ({', '.join(added)})" if added else query


class _Writer:
    def __init__(self, query: str, syntax: _Syntax) -> None:
        self._query = writable_text(query)
        self._syntax = syntax

    def write(self, start: int, end: int, offers: Sequence[Offer]) -> str:
        """Write a stretch of the query, with the offers that lie within it."""
        return self._syntax.joint.join(self._clauses(start, end, offers))

    def _clauses(self, start: int, end: int, offers: Sequence[Offer]) -> Iterator[str]:
        for own, inner in _outermost(offers):
            first, last = self._with_punctuation(own[0], start, end)
            yield from self._words(start, first)
            typed = list(self._clauses(first, last, inner))
            joined = self._syntax.joint.join(typed)
            choices = [f"({joined})"] if len(typed) > 1 else typed
            yield f"({' OR '.join([*choices, *self._added(own)])})"
            start = last
        yield from self._words(start, end)

    def _with_punctuation(self, offer: Offer, start: int, end: int) -> tuple[int, int]:
        """Widen an offer's stretch, within these bounds, so that no mark is left as a word."""
        first, query = offer.start, self._query
        while first > start and not (query[first - 1].isspace() or query[first - 1].isalnum()):
            first -= 1
        tail = _TAIL.match(query, offer.end, end)
        return first, tail.end() if tail else offer.end

    def _words(self, start: int, end: int) -> list[str]:
        words = self._query[start:end].split()
        if self._syntax.drops_punctuation:
            words = [word for word in words if any(map(str.isalnum, word))]
        return list(map(self._syntax.quote, words))

    def _added(self, offers: Sequence[Offer]) -> Iterator[str]:
        typed = self._query[offers[0].start : offers[0].end]
        for offer in offers:
            for wording in offer.wordings:
                yield self._syntax.add(tidy(writable_text(wording)), typed, offer.score)


def _outermost(offers: Sequence[Offer]) -> list[tuple[list[Offer], list[Offer]]]:
    """Give the offers of each outermost stretch, and those of the stretches within it."""
    stretches: list[tuple[list[Offer], list[Offer]]] = []
    for (start, _), same in groupby(offers, key=lambda offer: (offer.start, offer.end)):
        if stretches and start < stretches[-1][0][0].end:
            stretches[-1][1].extend(same)
        else:
            stretches.append((list(same), []))
    return stretches
