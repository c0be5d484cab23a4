"""Counting the words of each field: `python -m benchmarks.inference_domains DATA OUTPUT`."""

import argparse
import csv
import json
import lzma
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy_acromine import read_corpus
from spacy_acromine.dictionary.entries import DOMAINS
from spacy_acromine.lang.domain_words import DomainWords
from spacy_acromine.lang.language import get_language
from spacy_acromine.training.domain_words import learn_domain_words

ASSETS = Path(__file__).parents[1] / "assets"
# The part of a field's words that is taken from its core list. The rest is from its texts.
LISTED = {
    "biomedical": 0.1, "clinical": 0.5, "computing": 0.45, "engineering": 0.5, "business": 0.45,
    "government": 0.5, "chat": 0.45, "general": 0.2,
}  # fmt: skip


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

    with lzma.open(data / "corpus/arxiv/part-00.jsonl.xz") as lines:
        arxiv = list(map(json.loads, lines))
    return {
        "biomedical": [
            *first("medline/part-00.jsonl.gz", 4000),
            *first("corpus/biomedical/part-00.jsonl.xz", 2000),
            *first("corpus/articles/part-00.jsonl.xz", 100),
        ],
        "clinical": first("corpus-more/aci-bench.jsonl.xz"),
        "computing": [each["text"] for each in arxiv if "-cs-" in each["source"]][:5000],
        "engineering": [each["text"] for each in arxiv if "-astro" in each["source"]],
        "business": first("corpus-more/tat-qa.jsonl.xz"),
        "government": first("corpus-more/18f-handbook.jsonl.xz"),
        "chat": (ASSETS / "domains" / "chat.txt").read_text(encoding="utf-8").splitlines(),
        "general": first("corpus/wikipedia/part-00.jsonl.xz", 3000),
    }


def learn(data: Path) -> DomainWords:
    texts, rows, language = domain_texts(data), list(core_rows()), get_language()
    samples = []
    for domain in DOMAINS:
        # `ALL` in a list says nothing of the word `all`.
        listed = [
            f"{row.short_form * (row.short_form.lower() not in language.common_words)} "
            f"{row.long_form} {row.context}"
            for row in rows
            if row.domain == domain
        ]
        samples.append([(listed, LISTED[domain]), (_sentences(texts[domain]), 1 - LISTED[domain])])
    return learn_domain_words(samples, texts["general"], language)


def _sentences(texts: Iterable[str]) -> Iterator[str]:
    return (sentence for text in texts for sentence in text.replace("\n", ". ").split(". "))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    learn(arguments.data).save(arguments.output)
