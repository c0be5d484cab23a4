"""Full articles in pieces, against the same articles whole."""

import re
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

import spacy

from spacy_acromine import Mention, Resolver

from .measuring import print_table, read_texts

# Where each piece of an article starts and ends.
Cuts = list[tuple[int, int]]

RUNS = 3
CHUNK_WORDS = 150


def run(data: Path) -> None:
    articles = read_texts(data / "fulltext")
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    splitters: dict[str, Callable[[str], Cuts]] = {
        "Paragraphs": lambda text: [line.span() for line in re.finditer(r"[^\n]+", text)],
        "Sentences": lambda text: [(each.start_char, each.end_char) for each in nlp(text).sents],
        f"{CHUNK_WORDS} words": partial(_chunks, overlap=0),
        f"{CHUNK_WORDS} words, 30 shared": partial(_chunks, overlap=30),
    }
    cuts = {name: list(map(split, articles)) for name, split in splitters.items()}
    rows = [
        [name, "yes" if infers else "no", *_compare(resolver, articles, each)]
        for infers in (False, True)
        for resolver in [Resolver(infer_undefined=infers)]
        for name, each in cuts.items()
    ]
    headings = ["Pieces", "Inference", "Kept, one by one", "Kept, together", "Added", "Time"]
    print_table(f"Mentions of {len(articles)} whole articles, in pieces", headings, rows)


def _chunks(text: str, overlap: int) -> Cuts:
    words = [word.span() for word in re.finditer(r"\S+", text)]
    return [
        (words[first][0], words[min(first + CHUNK_WORDS, len(words)) - 1][1])
        for first in range(0, len(words) - overlap, CHUNK_WORDS - overlap)
    ]


def _compare(resolver: Resolver, articles: list[str], cuts: list[Cuts]) -> list[float]:
    """Give the shares of the whole's mentions that pieces keep and add, and the ratio of times."""
    documents = [
        [text[start:end] for start, end in each] for text, each in zip(articles, cuts, strict=True)
    ]
    ratios = []
    for _ in range(RUNS):
        began = time.process_time()
        whole = [[resolver(text)] for text in articles]
        between = time.process_time()
        together = list(map(resolver.together, documents))
        ratios.append((time.process_time() - between) / (between - began))
    wanted = _readings(whole, [[(0, len(text))] for text in articles])
    alone, joined = _readings(map(resolver.pipe, documents), cuts), _readings(together, cuts)
    counts = len(alone & wanted), len(joined & wanted), len(joined - wanted)
    return [*(count / len(wanted) for count in counts), median(ratios)]


def _readings(
    results: Iterable[Iterable[list[Mention]]], cuts: list[Cuts]
) -> set[tuple[int, int, str, str]]:
    return {
        (number, start + mention.start_char, mention.short_form, mention.long_form)
        for number, (pieces, spans) in enumerate(zip(results, cuts, strict=True))
        for mentions, (start, _) in zip(pieces, spans, strict=True)
        for mention in mentions
    }
