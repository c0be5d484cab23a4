"""The records that a dictionary holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..errors import AcromineError
from .usage import NO_USAGE, Usage

# "match": the long form holds the short form's letters. "unmatched": it does not, but the pair is
# well attested. "synonym": the same, for a short form that has a matching long form as well.
Kind = Literal["match", "unmatched", "synonym"]
KINDS: tuple[Kind, ...] = ("match", "unmatched", "synonym")

DOMAINS = (
    "biomedical", "clinical", "computing", "engineering", "business", "government", "chat",
    "general",
)  # fmt: skip

# The score of a user's own pair. The resolver trusts it, however rare it is.
USERS_SCORE = 1.0
# The score of a pair that only a reference list has. Its count is 0.
LISTED_SCORE = 0.5

# Words that are typical of a sense's documents, each with a weight from 1 to MAX_WEIGHT.
Profile = Mapping[str, int]
MAX_WEIGHT = 255
PROFILE_SIZE = 120


class Variant(NamedTuple):
    """One wording of a sense, and how often the corpus has it."""

    short_form: str
    long_form: str
    count: int  # type: ignore[assignment]


class Source(NamedTuple):
    """What one corpus or table says of a sense, in one field."""

    short_form: str
    origin: str
    domain: str = ""
    # The sense's part, from 0 to 1, of the field's uses of the short form as it is written here.
    share: float | None = None
    # The sense's definitions there.
    count: int = 0  # type: ignore[assignment]
    # Words that tell of the sense, with spaces between them.
    context: str = ""
    is_own: bool = False


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of a short form, in its commonest wording. `variants` includes that wording."""

    short_form: str
    long_form: str
    count: int
    score: float
    variants: tuple[Variant, ...]
    kind: Kind = "match"
    concept: str = field(default="", compare=False)
    sources: tuple[Source, ...] = field(default=(), compare=False, repr=False)

    @property
    def domains(self) -> tuple[str, ...]:
        """The fields that use the sense."""
        return domains_of(self.sources)

    @property
    def origin(self) -> str:
        """The corpora and tables that it came from, with commas between them."""
        return origin_of(self.sources)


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
class Record:
    """All that one dictionary stores of the short forms that share a key."""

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

    @property
    def is_scored(self) -> bool:
        """Whether scores run from 0 to 1. Each of the paper's methods has a scale of its own."""
        return self.method in ("default", "import", "merge")

    def source(self, short_form: str, count: int, score: float) -> Source:
        """Give the source of a sense that names none."""
        is_own = score == USERS_SCORE and self.is_scored
        origin = str(self.settings.get("table", "table")) if is_own else "corpus"
        domain = str(self.settings.get("domain") or "")
        return Source(short_form, origin, domain, None, 0 if is_own else count, "", is_own)


def sense_order(sense: Sense) -> tuple[bool, int, float, float, str, str]:
    """The sort key that puts the commonest sense first and synonyms last."""
    share = max([source.share or 0 for source in sense.sources], default=0)
    figures = -sense.count, -share, -sense.score
    return sense.kind == "synonym", *figures, sense.long_form, sense.short_form


def is_listed(count: int, score: float) -> bool:
    """Say whether a sense with these figures comes from reference lists alone."""
    return count == 0 and score == LISTED_SCORE


def domains_of(sources: Sequence[Source]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([source.domain for source in sources if source.domain]))


def origin_of(sources: Sequence[Source]) -> str:
    return ", ".join(dict.fromkeys([source.origin for source in sources]))


def check_domain(name: object) -> None:
    if name not in DOMAINS:
        raise AcromineError(f"The domain must be one of {', '.join(DOMAINS)}, not {name!r}.")
