"""Step 2: the tree of a short form's candidates, and the measures that score them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import log2

from ..lang.language import STEP
from ..lang.words import shared_length


@dataclass(slots=True)
class Node:
    """A candidate, with what the measures need to know of its children."""

    path: str
    frequency: int = 0
    children: int = 0
    child_total: int = 0
    child_squares: int = 0
    largest_child: int = 0

    @property
    def length(self) -> int:
        """The number of words, function words included."""
        return len(self.path.split())


def walk_tree(sorted_paths: Iterable[str]) -> Iterator[Node]:
    """Yield every candidate, children first. Only one branch is in memory at a time."""
    steps: list[str] = []
    branch: list[Node] = []
    for path in sorted_paths:
        if not path:
            continue
        new_steps = path.split(STEP)
        shared = shared_length(steps, new_steps)
        while len(branch) > shared:
            yield _close(branch)
        for step in new_steps[shared:]:
            branch.append(Node(branch[-1].path + STEP + step if branch else step))
        branch[-1].frequency += 1
        steps = new_steps
    while branch:
        yield _close(branch)


def _close(branch: list[Node]) -> Node:
    node = branch.pop()
    if branch:
        parent = branch[-1]
        parent.frequency += node.frequency
        parent.children += 1
        parent.child_total += node.frequency
        parent.child_squares += node.frequency**2
        parent.largest_child = max(parent.largest_child, node.frequency)
    return node


def lf_score(node: Node) -> float:
    """The frequency, less the expected frequency of the candidate's longer neighbour."""
    return node.frequency - (node.child_squares / node.child_total if node.children else 0)


def c_value(node: Node) -> float:
    nested = node.child_total / node.children if node.children else 0
    return log2(node.length + 1) * (node.frequency - nested)


def frequency(node: Node) -> float:
    return float(node.frequency)


Measure = Callable[[Node], float]
