"""Undefined short forms: precision and coverage at the default threshold, and the first answer."""

import gzip
import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from zlib import crc32

from spacy_acromine import Dictionary, Mention, Resolver, mine, read_corpus
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.training.inference import fit_choices
from spacy_acromine.training.masking import (
    Item,
    first_mention,
    read_labelled,
    score_answers,
)

from .inference_model import NATURAL, Lesson, corpus_lessons, lessons, weighted
from .measuring import JOBS, RACES, print_table, seconds, split_medline

FOLDS = 5
_FIRST_ANSWER = """
from spacy_acromine import Resolver
assert Resolver(infer_undefined=True)("Heart rate (HR) was high in the ICU.")[1].source == "context"
"""

Answered = list[tuple[Item, Mention | None]]


def run(data: Path) -> None:
    builtin = Dictionary.open()
    resolvers = fold_resolvers([*lessons(data, builtin), *corpus_lessons(data)], builtin)
    rows = [*natural_rows(data, resolvers, builtin), masked_row(data)]
    headings = ["Items", "Precision", "Coverage", "Commonest sense: precision", "coverage"]
    print_table("Undefined short forms", ["Set", *headings], rows)
    start = partial(subprocess.run, [sys.executable, "-c", _FIRST_ANSWER], check=True)
    taken = sorted(seconds(start) for _ in range(RACES))[RACES // 2]
    print(f"The first inferred answer in a new process: {taken:.2f} s.\n")


def _fold(document: str) -> int:
    return crc32(document.encode()) % FOLDS


def natural_rows(
    data: Path, resolvers: Sequence[Resolver], dictionary: Dictionary
) -> Iterator[list[object]]:
    """Score each document by the network that never saw it. None saw SciAD."""
    whole = Resolver(dictionary, infer_undefined=True)
    for name in (*NATURAL, "sciad"):
        answered: Answered = []
        for document in read_labelled(data / "natural" / f"{name}.jsonl.gz"):
            resolver = resolvers[_fold(document.id)] if name in NATURAL else whole
            mentions = resolver(document.text) if document.undefined else []
            answered += [(item, first_mention(item, mentions)) for item in document.undefined]
        yield _row(f"`natural/{name}`", answered, dictionary)


def fold_resolvers(every: Sequence[Lesson], dictionary: Dictionary) -> list[Resolver]:
    """Train as for the built-in network, but each time without one fold's documents."""
    resolvers = []
    for fold in range(FOLDS):
        kept = (each for each in every if each.document is None or _fold(each.document) != fold)
        weights = replace(load_weights(), inference=fit_choices(weighted(kept)))
        resolvers.append(Resolver(dictionary, infer_undefined=True, weights=weights))
    return resolvers


def masked_row(data: Path) -> list[object]:
    with gzip.open(data / "undefined" / "part-09-masked.jsonl.gz") as lines:
        records = list(map(json.loads, lines))
    items = [Item(each["text"], each["short_form"], (each["long_form"],)) for each in records]
    dictionary = mine(read_corpus(split_medline(data)[0]), jobs=JOBS)
    found = Resolver(dictionary, infer_undefined=True).pipe(item.text for item in items)
    answered = list(zip(items, map(first_mention, items, found), strict=True))
    return _row(
        "`undefined/`, by parts 00 to 08", answered, dictionary, ["long_form"], Item.is_worded_as
    )


def _row(
    name: str,
    answered: Answered,
    dictionary: Dictionary,
    fields: Sequence[str] = ("long_form", "canonical"),
    is_right: Callable[[Item, str], bool] = Item.accepts,
) -> list[object]:
    """Score the first mentions, which are right if one of these fields is."""
    items = [item for item, _ in answered]
    wordings = ([getattr(each, field) for field in fields if each] for _, each in answered)
    ours = score_answers(items, wordings, is_right)
    senses = (dictionary.lookup(item.short_form)[:1] for item in items)
    commonest = score_answers(
        items, ([sense.long_form for sense in each] for each in senses), is_right
    )
    figures = ours.precision, ours.coverage
    return [name, len(items), *figures, commonest.precision, commonest.coverage]
