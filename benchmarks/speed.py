"""Resolving on one core, as ratios to pyab3p, and on documents that are hard on time."""

import gc
import multiprocessing
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import psutil
import spacy
from threadpoolctl import threadpool_limits

from spacy_acromine import Resolver, mine, read_corpus

from .measuring import JOBS, RACES, print_table, read_texts, seconds, split_medline
from .peers import pyab3p_finder, scispacy_finder, silenced

# Each tool is timed in turns with pyab3p, so that a change in the machine's speed hits both.
TURN = 500
WARM_UP = "The warm words (WW) and an MRI."

# Gives the seconds that a tool takes for some texts.
Timer = Callable[[Sequence[str]], float]
Result = TypeVar("Result")


def run(data: Path) -> None:
    seen, unseen = split_medline(data)
    texts = read_texts(unseen)
    with tempfile.TemporaryDirectory() as folder:
        dictionary = str(Path(folder) / "seen.acromine")
        mine(read_corpus(seen), output=dictionary, jobs=JOBS)
        tools = {
            "`Resolver`, a call a text": partial(_resolver, dictionary),
            "`Resolver.pipe()`": partial(_resolver_pipe, dictionary),
            "The component's `pipe()`, tokenising aside": partial(_component, dictionary, False),
            "The same with `infer_undefined`": partial(_component, dictionary, True),
            "`nlp.pipe()`, with tokenising": partial(_pipeline, dictionary, False),
            "`nlp.pipe()` with `infer_undefined`": partial(_pipeline, dictionary, True),
        }
        rows = [[name, *_races(tool, texts)] for name, tool in tools.items()]
    print_table(
        f"{len(texts):,} unseen abstracts, one core",
        ["", "Documents/s", "pyab3p's", "Ratio", f"Range of {RACES} runs"],
        rows,
    )

    joined = "\n\n".join(texts)
    documents = {
        "0.25 MB of abstracts": joined[:250_000],
        "1 MB of abstracts": joined[:999_999],
        "4 MB of abstracts": joined[:4_000_000],
        "2,000 nested brackets": "heart rate (" * 2_000 + "HR" + ")" * 2_000,
        "8,000 nested brackets": "heart rate (" * 8_000 + "HR" + ")" * 8_000,
    }
    rows = [[name, *_in_new_process(_one_document, text)] for name, text in documents.items()]
    rows.append(
        ["scispaCy on the 1 MB, with tokenising", *_in_new_process(_scispacy, joined[:999_999])]
    )
    print_table("One large document, tokenising aside", ["Document", "Time", "Extra memory"], rows)


def _in_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """No cache that an earlier measurement filled may help."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _resolver(dictionary: str) -> Timer:
    resolver = Resolver(dictionary)
    return lambda texts: seconds(lambda: [resolver(text) for text in texts])


def _resolver_pipe(dictionary: str) -> Timer:
    resolver = Resolver(dictionary)
    return lambda texts: seconds(lambda: list(resolver.pipe(texts)))


def _component(dictionary: str, infer: bool) -> Timer:
    nlp = _blank_with_component(dictionary, infer)

    def time_pipe(texts: Sequence[str]) -> float:
        docs = list(map(nlp.make_doc, texts))
        return seconds(lambda: list(nlp.get_pipe("acromine").pipe(docs)))

    return time_pipe


def _pipeline(dictionary: str, infer: bool) -> Timer:
    nlp = _blank_with_component(dictionary, infer)
    return lambda texts: seconds(lambda: list(nlp.pipe(texts)))


def _blank_with_component(dictionary: str, infer: bool) -> spacy.Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", config={"dictionary": dictionary, "infer_undefined": infer})
    return nlp


def _races(make_timer: Callable[[], Timer], texts: list[str]) -> list[str]:
    """Give the run with the median ratio, and the range of the ratios."""
    times = [_in_new_process(_race, make_timer, texts) for _ in range(RACES)]
    runs = sorted((theirs / ours, ours, theirs) for ours, theirs in times)
    ratio, *median = runs[RACES // 2]
    rates = [f"{len(texts) / taken:,.0f}" for taken in median]
    return [*rates, f"{ratio:.2f}", f"{runs[0][0]:.2f} to {runs[-1][0]:.2f}"]


def _race(make_timer: Callable[[], Timer], texts: list[str]) -> tuple[float, float]:
    timer, peer = make_timer(), pyab3p_finder()
    timer([WARM_UP])
    # Or the first tool to allocate would pay for collecting what the imports left behind.
    gc.collect()
    ours = theirs = 0.0
    with threadpool_limits(1), silenced():
        for first in range(0, len(texts), TURN):
            turn = texts[first : first + TURN]
            ours += timer(turn)
            theirs += seconds(partial(list, map(peer, turn)))
    return ours, theirs


def _one_document(text: str) -> list[str]:
    nlp = spacy.blank("en")
    nlp.max_length = len(text) + 1
    component = nlp.add_pipe("acromine")
    nlp(WARM_UP)
    return _watch(partial(component, nlp.make_doc(text)))


def _scispacy(text: str) -> list[str]:
    return _watch(partial(scispacy_finder(), text))


def _watch(work: Callable[[], object]) -> list[str]:
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def sample() -> None:
        while not done.wait(0.02):
            sizes.append(process.memory_info().rss)

    sampler = threading.Thread(target=sample)
    sampler.start()
    taken = seconds(work)
    done.set()
    sampler.join()
    return [
        f"{taken:.2f} s",
        f"{(max(*sizes, process.memory_info().rss) - sizes[0]) / 1e6:,.0f} MB",
    ]
