"""Counting the words of each field: `python -m benchmarks.inference_domains DATA OUTPUT`."""

import argparse
import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_acromine import read_corpus
from spacy_acromine.lang.domain_words import DomainWords
from spacy_acromine.lang.language import get_language
from spacy_acromine.resolve.domains import FIELDS, PAPERS
from spacy_acromine.text.passage import cut_passages
from spacy_acromine.training.domain_words import learn_domain_words

ASSETS = Path(__file__).parents[1] / "assets"
# The part of a field's words that is taken from its core list. The rest is from its texts.
LISTED = {
    "biomedical": 0.1, "clinical": 0.5, "computing": 0.4, "engineering": 0.4, "business": 0.4,
    "government": 0.4, "chat": 0.45, "general": 0.2, PAPERS: 0.0,
}  # fmt: skip

# These also take the passages of Wikipedia that their core list's words suit best, by this margin.
IN_WIKIPEDIA = ("computing", "engineering", "business", "government")
MARGIN = 0.15


class CoreRow(NamedTuple):
    domain: str
    short_form: str
    long_form: str
    share: float
    context: str


def core_rows() -> Iterator[CoreRow]:
    for path in sorted((ASSETS / "core").glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                pair = row["short_form"], row["long_form"]
                domain = path.stem.partition("-")[0]
                yield CoreRow(domain, *pair, float(row["share"]) / 100, row["context"] or "")


def domain_texts(data: Path) -> dict[str, list[str]]:
    """Give a sample of each field's texts. No scoring set is among them."""

    def first(path: str, count: int | None = None) -> list[str]:
        return [each.text for each in islice(read_corpus(data / path), count)]

    return {
        "biomedical": [
            *first("medline/part-00.jsonl.gz", 4000),
            *first("corpus/biomedical/part-00.jsonl.xz", 2000),
            *first("corpus/articles/part-00.jsonl.xz", 100),
        ],
        "clinical": first("corpus-more/aci-bench.jsonl.xz"),
        "computing": [],
        "engineering": [],
        PAPERS: first("corpus/arxiv/part-00.jsonl.xz", 7000),
        "business": first("corpus-more/tat-qa.jsonl.xz"),
        "government": first("corpus-more/18f-handbook.jsonl.xz"),
        "chat": (ASSETS / "domains" / "chat.txt").read_text(encoding="utf-8").splitlines(),
        "general": first("corpus/wikipedia/part-00.jsonl.xz"),
    }


def learn(data: Path) -> DomainWords:
    texts, language = domain_texts(data), get_language()
    lists: dict[str, list[str]] = {field: [] for field in FIELDS}
    for row in core_rows():
        # `ALL` in a list says nothing of the word `all`.
        short_form = "" if language.word(row.short_form).is_common else row.short_form
        lists[row.domain].append(f"{short_form} {row.long_form} {row.context}")
    wikipedia, texts["general"] = texts["general"], []
    by_lists = learn_domain_words([[(lists[each], 1)] for each in FIELDS[:-1]], [], language)
    odds = dict(zip(by_lists.words, by_lists.odds, strict=True))
    for passage in (each for text in wikipedia for each in cut_passages(text)):
        known = [odds[word] for word in sorted(passage.vocabulary) if word in odds]
        mean = np.mean(known or [by_lists.odds[0] * 0], axis=0)
        best = FIELDS[mean.argmax()]
        is_plain = mean.max() - mean[FIELDS.index("general")] > MARGIN
        texts[best if is_plain and best in IN_WIKIPEDIA else "general"].append(passage.text)
    samples = [
        [(lists[field], LISTED[field]), (_sentences(texts[field]), 1 - LISTED[field])]
        for field in FIELDS
    ]
    return learn_domain_words(samples, wikipedia, language)


def _sentences(texts: Iterable[str]) -> Iterator[str]:
    return (sentence for text in texts for sentence in text.replace("\n", ". ").split(". "))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    learn(arguments.data).save(arguments.output)
