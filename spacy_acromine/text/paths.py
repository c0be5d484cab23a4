"""A context as a path through the candidate tree: its stems, read from the bracket leftwards."""

from collections.abc import Iterator, Sequence

from .normaliser import STEP, Normaliser


def tree_path(words: Sequence[str], normaliser: Normaliser) -> str:
    """Give the path of the longest candidate that these words hold."""
    return "".join(map(normaliser.path_pieces.__getitem__, reversed(words))).rpartition(STEP)[0]


def candidate_paths(words: Sequence[str], normaliser: Normaliser) -> Iterator[tuple[int, str]]:
    """Yield the length in words and the path of each candidate, shortest first."""
    pieces = normaliser.path_pieces
    path = ""
    for length, word in enumerate(reversed(words), 1):
        path += pieces[word]
        if path[-1] == STEP:
            yield length, path[:-1]


def path_stems(path: str) -> tuple[str, ...]:
    """Give a path's stems in reading order."""
    return tuple(reversed(path.split()))
