"""How a corpus uses short and long forms where it defines neither."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..lang.words import HYPHENS, with_greek_letters
from ..text.form import form_of

_NO_SEPARATORS = str.maketrans("", "", HYPHENS + " ")
# Nearly every document that uses a short form of common knowledge leaves it undefined.
_COMMON_SHARE = 7 / 8
_COMMON_DOCUMENTS = 20


class Usage(NamedTuple):
    """Numbers of documents, for the short forms of one key. Those of two corpora add up.

    Short forms stand as `written_form` gives them, and long forms in lower case.
    """

    # By short form: those that use it without a definition.
    undefined: Mapping[str, int]
    # By short form and long form: how many of these are estimated to mean it.
    meant: Mapping[str, Mapping[str, float]]
    # By long form: those that spell it out without defining a short form of this key.
    spelled: Mapping[str, int]


NO_USAGE = Usage({}, {}, {})


class Uses(NamedTuple):
    """How many documents define a short form, and how many use it without."""

    defined: int
    undefined: int

    @property
    def is_common_knowledge(self) -> bool:
        """Whether the corpus nearly always leaves the short form undefined, as it does `DNA`."""
        return self.undefined >= max(_COMMON_DOCUMENTS, _COMMON_SHARE * sum(self))


@lru_cache(maxsize=50_000)
def written_form(short_form: str) -> str:
    """Give the form under which a short form's hyphens and plural meet, but not its cases."""
    return with_greek_letters(form_of(short_form).singular.translate(_NO_SEPARATORS)).removesuffix(
        "."
    )


def add_usage(parts: Sequence[Usage]) -> Usage:
    meant: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for part in parts:
        for form, counts in part.meant.items():
            for long_form, documents in counts.items():
                meant[form][long_form] = round(meant[form].get(long_form, 0) + documents, 1)
    return Usage(
        _add(part.undefined for part in parts), dict(meant), _add(part.spelled for part in parts)
    )


def _add(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    return dict(sum(map(Counter, counts), Counter()))
