"""A short key's wordings as one string, searched in place.

Finding definitions asks about thousands of keys, and about one or two wordings of each. Making
objects of the others would take a third of its time.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, Protocol

from .entries import KINDS, USERS_SCORE, Kind, Source, Variant, is_listed

_TRUSTED_COUNT = 2
_TRUSTED_SCORE = 0.95
# A line gives a wording's kind, and whether it is trusted and stated, by their place in this list.
_STANDINGS = list(product(KINDS, (False, True), (False, True)))


class KnownWording(NamedTuple):
    """A long form that the layers have for a short form."""

    frequency: int
    kind: Kind
    # Not so a pair that mining met once and was unsure of, or that a list gives with no share.
    is_trusted: bool
    # Whether a user gave it, or a method that does not guess.
    is_stated: bool
    # Whether only reference lists have it. It then counts as seen once.
    is_listed: bool = False


class Indexed(Protocol):
    """A `Sense`, or a `KnownSense`."""

    @property
    def count(self) -> int: ...
    @property
    def score(self) -> float: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def variants(self) -> Sequence[Variant]: ...
    @property
    def sources(self) -> Sequence[Source]: ...


def plain(phrase: str) -> str:
    """Give a phrase without case, hyphens, opening quotes or a last `s`. Offsets stay the same."""
    return phrase.lower().replace("-", " ").replace('"', " ").replace("“", " ").removesuffix("s")


def make_index(senses: Iterable[tuple[Sequence[Variant], int, Indexed, bool]]) -> str:
    """Index variants, each with its sense's place, the sense, and whether its method guesses."""
    counts: dict[str, int] = {}
    owners: dict[str, tuple[int, Indexed, bool]] = {}
    for variants, place, sense, is_scored in senses:
        for _, long_form, count in variants:
            wording = plain(long_form).replace("\n", " ").replace("\t", " ")
            counts[wording] = counts.get(wording, 0) + int(count)
            # A list may have what mining found to be a synonym, and so no definition.
            if wording not in owners or (sense.kind == "synonym" and not owners[wording][1].count):
                owners[wording] = place, sense, is_scored
    return "".join(
        f"\n{wording}\t{counts[wording]},{place},{_standing(sense, counts[wording], is_scored)}"
        for wording, (place, sense, is_scored) in owners.items()
    )


def wordings_at_end(index: str, text: str, tail: str) -> Iterator[tuple[int, KnownWording]]:
    """Yield the start of each wording that ends a plain text. All of them end in `tail`."""
    found = index.find(needle := tail + "\t")
    while found >= 0:
        end = found + len(tail)
        wording = index[index.rfind("\n", 0, end) + 1 : end]
        if wording and text.endswith(wording):
            count, _, standing = _figures(index, end)
            kind, is_trusted, is_stated = _STANDINGS[standing]
            is_only_listed = not (count or is_stated)
            known = KnownWording(
                count or int(is_only_listed), kind, is_trusted, is_stated, is_only_listed
            )
            yield len(text) - len(wording), known
        found = index.find(needle, end + 1)


def place_of(index: str, wording: str) -> int | None:
    """Give the place of the sense that has a plain wording."""
    found = index.find(f"\n{wording}\t")
    return None if found < 0 else _figures(index, found + len(wording) + 1)[1]


def wordings_opening(index: str, opening: str) -> list[str]:
    return [opening + line.partition("\t")[0] for line in index.split("\n" + opening)[1:]]


def has_synonym(index: str) -> bool:
    ending = f",{_STANDINGS.index(('synonym', False, False))}"
    return index.endswith(ending) or ending + "\n" in index


def _figures(index: str, tab: int) -> tuple[int, int, int]:
    count, place, standing = index[tab + 1 : tab + 40].partition("\n")[0].split(",")
    return abs(int(count)), abs(int(place)), int(standing)


def _standing(sense: Indexed, count: int, is_scored: bool) -> int:
    is_stated = sense.score >= USERS_SCORE or not (is_scored or is_listed(sense.count, sense.score))
    is_trusted = (
        is_stated
        or (count > 0 and (sense.count >= _TRUSTED_COUNT or sense.score >= _TRUSTED_SCORE))
        or any([source.share or source.is_own for source in sense.sources])
    )
    is_name = sense.kind != "synonym"
    return _STANDINGS.index((sense.kind, is_trusted and is_name, is_stated and is_name))
