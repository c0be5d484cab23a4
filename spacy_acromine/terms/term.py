"""The record of one ranked term."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    """A phrase in its usual wording. `frequency` counts where it is a whole noun phrase."""

    term: str
    length: int
    frequency: int
    score: float
    short_forms: tuple[str, ...] = ()
