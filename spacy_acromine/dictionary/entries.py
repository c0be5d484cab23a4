"""The records that a dictionary holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .usage import NO_USAGE, Usage

# "match": the long form holds the short form's letters. "unmatched": it does not, but the pair is
# well attested. "synonym": the same, for a short form that has a matching long form as well.
Kind = Literal["match", "unmatched", "synonym"]
KINDS: tuple[Kind, ...] = ("match", "unmatched", "synonym")

# Words that are typical of a sense's documents, each with a weight from 1 to MAX_WEIGHT.
Profile = Mapping[str, int]
MAX_WEIGHT = 255
PROFILE_SIZE = 120


class Variant(NamedTuple):
    """One wording of a sense, and how often the corpus has it."""

    short_form: str
    long_form: str
    count: int  # type: ignore[assignment]


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a short form, in its commonest wording. `variants` includes that wording."""

    short_form: str
    long_form: str
    count: int
    score: float
    variants: tuple[Variant, ...]
    kind: Kind = "match"


class NodeCounts(NamedTuple):
    """What the corpus says of one candidate. `score` is its LF score."""

    frequency: int
    score: float
    largest_child: int


class Evidence(NamedTuple):
    """Raw counts of what precedes a short form, from before any validation."""

    sites: int
    # By the candidate's path in the tree.
    nodes: Mapping[str, NodeCounts]


@dataclass(frozen=True)
class Entry:
    """All that is known of the short forms that share a key."""

    key: str
    # Commonest first, synonyms last. `profiles` holds one for each sense, which may be empty.
    senses: tuple[Sense, ...]
    profiles: tuple[Profile, ...]
    evidence: Evidence | None = None
    usage: Usage = NO_USAGE


@dataclass(frozen=True)
class Provenance:
    """How a dictionary was made. `method` is a mining method, "import" or "merge"."""

    method: str
    lang: str
    function_words: tuple[str, ...]
    documents: int = 0
    settings: Mapping[str, Any] = field(default_factory=dict)


def sense_order(sense: Sense) -> tuple[bool, int, float, str, str]:
    """The sort key that puts the commonest sense first and synonyms last."""
    return sense.kind == "synonym", -sense.count, -sense.score, sense.long_form, sense.short_form
