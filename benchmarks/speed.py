"""Resolving on one core, as ratios to a peer, and on documents that are hard on time."""

import gc
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import psutil
import spacy
from threadpoolctl import threadpool_limits

from spacy_acromine import Resolver, mine, read_corpus

from .measuring import JOBS, print_table, read_texts, split_medline
from .peers import pyab3p_finder, scispacy_finder, silenced

# Each tool is timed in turns with its peer, so that a change in the machine's speed hits both.
TURN = 500
RUNS = 3
# Makes each tool load all that it loads only once, the vectors and the mender of mojibake too.
WARM_UP = "The warm words (WW), wet walls (WW) and an MRI of NF-ÎºB. The WW dried."

# Goes through some texts. Only reading its result is timed, so it may prepare them first.
Tool = Callable[[Sequence[str]], Iterable[object]]
Result = TypeVar("Result")


def run(data: Path) -> None:
    seen, unseen = split_medline(data)
    texts = read_texts(unseen)
    with tempfile.TemporaryDirectory() as folder:
        # The built-in dictionary has seen these texts.
        dictionary = str(Path(folder) / "seen.acromine")
        mine(read_corpus(seen), output=dictionary, jobs=JOBS)
        race_all(dictionary, texts)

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
        ["scispaCy on the 0.25 MB, with tokenising", *_in_new_process(_scispacy, joined[:250_000])]
    )
    print_table("One large document, tokenising aside", ["Document", "Time", "Extra memory"], rows)


def race_all(dictionary: str, texts: list[str]) -> None:
    races = [
        ("`Resolver.pipe()`", partial(_resolver, dictionary, False), "pyab3p"),
        ("The same with `infer_undefined`", partial(_resolver, dictionary, True), "pyab3p"),
        ("The component on tokenised Docs", partial(_component, dictionary), "pyab3p"),
        ("`nlp.pipe()` with the component", partial(_pipeline, dictionary), "the tokenizer"),
    ]
    rows = [[name, peer, *_races(tool, PEERS[peer], texts)] for name, tool, peer in races]
    print_table(
        f"{len(texts):,} unseen abstracts, one core",
        ["", "Beside", "Documents/s", "The peer's", "Ratio", f"Range of {RUNS} runs"],
        rows,
    )


def _in_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """No cache that an earlier measurement filled may help."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _resolver(dictionary: str, infer: bool) -> Tool:
    return Resolver(dictionary, infer_undefined=infer).pipe


def _component(dictionary: str) -> Tool:
    nlp = spacy.blank("en")
    component = nlp.add_pipe("acromine", config={"dictionary": dictionary})
    return lambda texts: component.pipe([nlp.make_doc(text) for text in texts])


def _pipeline(dictionary: str) -> Tool:
    nlp = spacy.blank("en")
    nlp.add_pipe("acromine", config={"dictionary": dictionary})
    return nlp.pipe


def _tokenizer() -> Tool:
    return spacy.blank("en").pipe


def _pyab3p() -> Tool:
    return partial(map, pyab3p_finder())


PEERS = {"pyab3p": _pyab3p, "the tokenizer": _tokenizer}


def _races(ours: Callable[[], Tool], peer: Callable[[], Tool], texts: list[str]) -> list[str]:
    """Give the run with the median ratio, and the range of the ratios."""
    times = [_in_new_process(_race, [ours, peer], texts) for _ in range(RUNS)]
    runs = sorted((theirs / own, own, theirs) for own, theirs in times)
    ratio, *median = runs[RUNS // 2]
    rates = [f"{len(texts) / taken:,.0f}" for taken in median]
    return [*rates, f"{ratio:.2f}", f"{runs[0][0]:.2f} to {runs[-1][0]:.2f}"]


def _race(makers: list[Callable[[], Tool]], texts: list[str]) -> list[float]:
    tools = [make() for make in makers]
    taken = [0.0] * len(tools)
    with threadpool_limits(1), silenced():
        for tool in tools:
            list(tool([WARM_UP]))
        # Or the first tool to allocate would pay for collecting what the imports left behind.
        gc.collect()
        for first in range(0, len(texts), TURN):
            for index, tool in enumerate(tools):
                taken[index] += _cpu_seconds(partial(list, tool(texts[first : first + TURN])))
    return taken


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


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
    taken = _cpu_seconds(work)
    done.set()
    sampler.join()
    return [
        f"{taken:.2f} s",
        f"{(max(*sizes, process.memory_info().rss) - sizes[0]) / 1e6:,.0f} MB",
    ]
