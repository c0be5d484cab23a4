"""Undefined short forms: precision and coverage, beside always taking the commonest sense."""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path

from spacy_acromine import Dictionary, Resolver, mine, read_corpus
from spacy_acromine.training.masking import Item, first_mention, mask_definitions, score_answers

from .measuring import JOBS, print_table, read_texts, split_medline


def run(data: Path) -> None:
    with gzip.open(data / "undefined" / "part-09-masked.jsonl.gz") as lines:
        medline = [
            Item(row["text"], row["short_form"], [row["long_form"]])
            for row in map(json.loads, lines)
        ]
    acl = read_texts(data / "acl")
    masked_acl = list(mask_definitions(acl[::10], Resolver(None)))
    other_acl = [text for index, text in enumerate(acl) if index % 10]
    trials = [
        (
            "MEDLINE",
            "parts 00 to 08",
            medline,
            mine(read_corpus(split_medline(data)[0]), jobs=JOBS),
        ),
        ("ACL", "built-in", masked_acl, Dictionary.open()),
        ("ACL", "the other ACL abstracts", masked_acl, mine(other_acl, jobs=JOBS)),
    ]
    rows = [
        [texts, len(items), name, *_scores(items, dictionary)]
        for texts, name, items, dictionary in trials
    ]
    headings = ["Precision", "Coverage", "Wrong", "Commonest sense: precision", "coverage"]
    print_table("Undefined short forms", ["Texts", "Items", "Dictionary", *headings], rows)


def _scores(items: Sequence[Item], dictionary: Dictionary) -> list[float]:
    found = Resolver(dictionary, infer_undefined=True).pipe(item.text for item in items)
    first = map(first_mention, items, found)
    ours = score_answers(items, [[each.long_form] if each else [] for each in first])
    senses = (dictionary.lookup(item.short_form) for item in items)
    commonest = score_answers(items, [[each[0].long_form] if each else [] for each in senses])
    wrong = (ours.answered - ours.right) / ours.items
    return [ours.precision, ours.coverage, wrong, commonest.precision, commonest.coverage]
