"""Undefined short forms: precision and coverage at the default threshold, and the first answer."""

import gzip
import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from zlib import crc32

from spacy_acromine import Dictionary, Mention, Resolver, mine, read_corpus
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.training.inference import fit_choices
from spacy_acromine.training.masking import (
    Item,
    Labelled,
    first_mention,
    read_labelled,
    score_answers,
)

from .inference_model import NATURAL, corpus_lessons, lessons, weighted
from .measuring import JOBS, RACES, print_table, seconds, split_medline

FOLDS = 5
_FIRST_ANSWER = """
from spacy_acromine import Resolver
assert Resolver(infer_undefined=True)("Heart rate (HR) was high in the ICU.")[1].source == "context"
"""

Answered = list[tuple[Item, Mention | None]]


def run(data: Path) -> None:
    builtin = Dictionary.open()
    read = {
        name: list(read_labelled(data / "natural" / f"{name}.jsonl.gz"))
        for name in (*NATURAL, "sciad")
    }
    resolvers = _fold_resolvers(data, builtin)
    rows = []
    for name in NATURAL:
        found = [resolvers[_fold(each.id)](each.text) for each in read[name]]
        undefined = _answers(read[name], found, "undefined")
        rows.append(_row(f"`natural/{name}`, cross-validated", undefined, builtin))
        if name == "articles":
            both = undefined + _answers(read[name], found, "defined")
            rows.append(_row("The same, with the pairs that the text defines", both, builtin))
    found = list(Resolver(infer_undefined=True).pipe(each.text for each in read["sciad"]))
    rows.append(_row("`natural/sciad`", _answers(read["sciad"], found, "undefined"), builtin))
    rows.append(_masked_row(data))
    headings = ["Items", "Precision", "Coverage", "Right", "Commonest sense: precision", "coverage"]
    print_table("Undefined short forms", ["Set", *headings], rows)
    start = partial(subprocess.run, [sys.executable, "-c", _FIRST_ANSWER], check=True)
    taken = sorted(seconds(start) for _ in range(RACES))[RACES // 2]
    print(f"The first inferred answer in a new process: {taken:.2f} s.\n")


def _fold(document: str) -> int:
    return crc32(document.encode()) % FOLDS


def _fold_resolvers(data: Path, dictionary: Dictionary) -> list[Resolver]:
    """Train as for the built-in network, but each time without one fold's documents."""
    every = [*lessons(data, dictionary), *corpus_lessons(data)]
    resolvers = []
    for fold in range(FOLDS):
        kept = (each for each in every if each.document is None or _fold(each.document) != fold)
        weights = replace(load_weights(), inference=fit_choices(weighted(kept)))
        resolvers.append(Resolver(dictionary, infer_undefined=True, weights=weights))
    return resolvers


def _answers(documents: Sequence[Labelled], found: Iterable[list[Mention]], kind: str) -> Answered:
    return [
        (item, first_mention(item, mentions))
        for document, mentions in zip(documents, found, strict=True)
        for item in getattr(document, kind)
    ]


def _masked_row(data: Path) -> list[object]:
    with gzip.open(data / "undefined" / "part-09-masked.jsonl.gz") as lines:
        records = list(map(json.loads, lines))
    items = [Item(each["text"], each["short_form"], (each["long_form"],)) for each in records]
    dictionary = mine(read_corpus(split_medline(data)[0]), jobs=JOBS)
    found = Resolver(dictionary, infer_undefined=True).pipe(item.text for item in items)
    answered = list(zip(items, map(first_mention, items, found), strict=True))
    return _row("`undefined/`, by parts 00 to 08", answered, dictionary, ["long_form"])


def _row(
    name: str,
    answered: Answered,
    dictionary: Dictionary,
    fields: Sequence[str] = ("long_form", "canonical"),
) -> list[object]:
    """Score the first mentions, which are right if one of these fields is."""
    items = [item for item, _ in answered]
    wordings = ([getattr(each, field) for field in fields if each] for _, each in answered)
    ours = score_answers(items, wordings)
    senses = (dictionary.lookup(item.short_form)[:1] for item in items)
    commonest = score_answers(items, ([sense.long_form for sense in each] for each in senses))
    figures = ours.precision, ours.coverage, ours.right / ours.items
    return [name, len(items), *figures, commonest.precision, commonest.coverage]
