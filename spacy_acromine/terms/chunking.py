"""Finding noun phrases in a sequence of roles."""

import re
from collections.abc import Iterator

from .roles import ADJECTIVE, LABEL, NOUN, PARTICIPLE

# A participle may open a phrase. After a noun it is most often the sentence's verb.
_RUN = re.compile(
    f"(?:{PARTICIPLE}{{1,2}}[{ADJECTIVE}{NOUN}]|[{ADJECTIVE}{NOUN}][{ADJECTIVE}{NOUN}{LABEL}])"
    f"[{ADJECTIVE}{NOUN}{LABEL}]*"
)


def find_phrases(roles: str) -> Iterator[tuple[int, int]]:
    """Give the first token and the length of each whole noun phrase of two or more words."""
    for run in _RUN.finditer(roles):
        phrase = run[0].rstrip(ADJECTIVE)
        if len(phrase) > 1 and NOUN in phrase:
            yield run.start(), len(phrase)
