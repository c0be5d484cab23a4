"""A context as a path through the candidate tree: its stems, read from the bracket leftwards."""

from collections.abc import Iterator, Sequence

from .normaliser import Normaliser

# A step adds one content word and the function words after it. The tab sorts before all else in
# a path, so sorted paths list each subtree in one run.
STEP = "\t"


def tree_path(words: Sequence[str], normaliser: Normaliser) -> str:
    """Give the path of the longest candidate that these words hold."""
    path = ""
    for _, path in candidate_paths(words, normaliser):  # noqa: B007
        pass
    return path


def candidate_paths(words: Sequence[str], normaliser: Normaliser) -> Iterator[tuple[int, str]]:
    """Yield the length in words and the path of each candidate, shortest first."""
    stems, is_function_word = normaliser.stems, normaliser.function_word_flags
    path = joint = ""
    for length, word in enumerate(reversed(words), 1):
        path += joint + stems[word]
        if is_function_word[word]:
            joint = " "
        else:
            joint = STEP
            yield length, path


def path_stems(path: str) -> tuple[str, ...]:
    """Give a path's stems in reading order."""
    return tuple(reversed(path.split()))
