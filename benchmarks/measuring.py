"""Timing commands and printing tables."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from spacy_acromine import read_corpus

JOBS = 2
# A race with a peer is run so many times, and the run with the median ratio is reported.
RACES = 5

# A child's peak memory starts from its parent's, so a small process in between does the measuring.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    # Of the largest process.
    megabytes: float


def measure_command(*arguments: str | Path, jobs: int = JOBS) -> Cost:
    command = [sys.executable, "-m", "spacy_acromine", *arguments, "-q", "--jobs", str(jobs)]
    began = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", _METER, *command]))
    return Cost(time.perf_counter() - began, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def read_texts(*paths: Path) -> list[str]:
    return [document.text for document in read_corpus(paths)]


def split_medline(data: Path) -> tuple[list[Path], Path]:
    """Give parts 00 to 08, and part 09, which a dictionary of the others has not seen."""
    *seen, unseen = sorted((data / "medline").glob("part-*"))
    return seen, unseen


def digest(texts: Iterable[str]) -> str:
    return blake2b("\n".join(sorted(texts)).encode(), digest_size=6).hexdigest()


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")
    print(flush=True)
