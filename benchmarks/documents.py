"""Full articles in pieces, against the same articles whole."""

import re
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import spacy

from spacy_acromine import Mention, Resolver

from .measuring import print_table, read_texts

# Where each piece of an article starts and ends.
Cuts = list[tuple[int, int]]
# Each mention's article, offset in it, short form and long form.
Readings = set[tuple[int, int, str, str]]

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
    rows = []
    for infers in (False, True):
        resolver = Resolver(infer_undefined=infers)
        # This also fills the caches, so that neither side of the race has to.
        wanted = _readings([[resolver(text)] for text in articles], [[(0, 0)]] * len(articles))
        for name, each in cuts.items():
            alone, together, ratio = _resolve_pieces(resolver, articles, each)
            counts = len(alone & wanted), len(together & wanted), len(together - wanted)
            rows.append(
                [name, "yes" if infers else "no", *(n / len(wanted) for n in counts), ratio]
            )
    headings = ["Pieces", "Inference", "Kept, one by one", "Kept, together", "Added", "Time"]
    print_table(f"Mentions of {len(articles)} whole articles, in pieces", headings, rows)


def _chunks(text: str, overlap: int) -> Cuts:
    words = [word.span() for word in re.finditer(r"\S+", text)]
    return [
        (words[first][0], words[min(first + CHUNK_WORDS, len(words)) - 1][1])
        for first in range(0, len(words) - overlap, CHUNK_WORDS - overlap)
    ]


def _resolve_pieces(
    resolver: Resolver, articles: list[str], cuts: list[Cuts]
) -> tuple[Readings, Readings, float]:
    """Resolve pieces one by one and together, and time the latter against the whole articles."""
    alone, together = [], []
    whole_seconds = together_seconds = 0.0
    for text, spans in zip(articles, cuts, strict=True):
        pieces = [text[start:end] for start, end in spans]
        alone.append(list(resolver.pipe(pieces)))
        began = time.process_time()
        together.append(resolver.together(pieces))
        between = time.process_time()
        resolver(text)
        together_seconds += between - began
        whole_seconds += time.process_time() - between
    return _readings(alone, cuts), _readings(together, cuts), together_seconds / whole_seconds


def _readings(results: Iterable[Iterable[list[Mention]]], cuts: list[Cuts]) -> Readings:
    return {
        (number, start + mention.start_char, mention.short_form, mention.long_form)
        for number, (pieces, spans) in enumerate(zip(results, cuts, strict=True))
        for mentions, (start, _) in zip(pieces, spans, strict=True)
        for mention in mentions
    }
