"""Settling between sites that read the same words in different ways."""

from collections.abc import Iterable
from typing import NamedTuple

from .candidates import long_form_end
from .site import Layout, Site


class Pairing(NamedTuple):
    """A site with its long form, which starts at `site.context[offset]`."""

    site: Site
    offset: int
    score: float

    @property
    def long_form(self) -> str:
        return self.site.context[self.offset : long_form_end(self.site.context)]

    @property
    def long_span(self) -> tuple[int, int]:
        """Where the long form stands in the text; for an elliptical one, its first piece."""
        site = self.site
        own = site.context[: -site.borrowed] if site.borrowed else site.context
        return site.context_start + self.offset, site.context_start + long_form_end(own)


def drop_rivals(pairings: Iterable[Pairing]) -> list[Pairing]:
    """Keep the best reading of each short form and of each bracket. Input is in text order."""
    kept: list[Pairing] = []
    for pairing in pairings:
        if not kept or not _conflict(kept[-1], pairing):
            kept.append(pairing)
        elif pairing.score > kept[-1].score:
            kept[-1] = pairing
    return kept


def _conflict(left: Pairing, right: Pairing) -> bool:
    if right.site.start < left.site.end:
        return True
    if left.site.layout < Layout.REVERSED:
        return False
    (left_start, left_end), (right_start, right_end) = left.long_span, right.long_span
    return left_start <= right.site.start < left_end and right_start <= left.site.start < right_end
