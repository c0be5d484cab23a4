"""Training the built-in inference network: `python -m benchmarks.inference_model DATA OUTPUT`."""

import argparse
import csv
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_acromine import Dictionary, Resolver, Sense
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.store import Store, StoredSense
from spacy_acromine.dictionary.usage import NO_USAGE, Usage
from spacy_acromine.evaluation.gold import read_gold
from spacy_acromine.lang.language import get_language
from spacy_acromine.text.passage import cut_passages
from spacy_acromine.text.text import Text
from spacy_acromine.training.fitting import Example
from spacy_acromine.training.inference import (
    examples_of,
    fit_choices,
    masked_examples,
    strangers_in,
    with_sentences,
)
from spacy_acromine.training.masking import Item, mask_definitions, read_labelled

from .inference_domains import CoreRow, core_rows
from .measuring import read_texts

NATURAL = ("clinical", "fields", "wikipedia", "articles")
# Model-labelled: what short forms that the authors' lists omit mean, if anything. Many are names.
JUDGED = Path(__file__).with_name("judged-inferences.tsv")
MASKS_PER_DOCUMENT = 3
# Characters of an article that are kept around a mask.
EXCERPT = 10_000
# Texts that no dictionary has seen, with the domains whose listed long forms are shortened in them.
MORE = {
    "aci-bench": ("clinical",),
    "tat-qa": ("business", "general"),
    "18f-handbook": ("government", "business", "computing", "general"),
}
SHORTENED_PER_SENSE = 4
OBSCURE = 900
# The smaller dictionaries are mined from one in so many documents of these.
SMALLER = ("medline/part-01.jsonl.gz", "corpus/arxiv/part-01.jsonl.xz")
SHARES = (1, 8, 80)
WEIGHTS = {
    "natural": 4,
    "judged": 3,
    "masked": 1,
    "shortened": 1,
    "strangers": 1,
    "obscure": 1,
    "mined only": 0.7,
    "version 1": 0.4,
    "other language": 0.3,
    "smaller": 0.3,
}


class Lesson(NamedTuple):
    kind: str
    # The labelled document that the example comes from, if it is one that is scored.
    document: str | None
    example: Example


Items = dict[Item, str | None]


def lessons(data: Path, dictionary: Dictionary) -> Iterator[Lesson]:
    """Describe labelled items as this dictionary sees them, and as users' own would."""
    source = store_of(dictionary).database.source
    kinds = labelled_items(data)
    both = kinds["natural"] | kinds["masked"] | kinds["strangers"]
    kinds["obscure"] = obscure_items(kinds["shortened"] | kinds["masked"], dictionary)
    asked = [(kind, items, dictionary) for kind, items in kinds.items()] + [
        ("mined only", _every(2, both, 0), Dictionary(_MinedOnly(source))),
        ("version 1", _every(4, both, 1), Dictionary(_WithoutUsage(source))),
        ("other language", _every(4, both, 3), Dictionary(_InAnotherLanguage(source))),
    ]
    for kind, items, layer in asked:
        for item, example in examples_of(items, Resolver(layer)):
            yield Lesson(kind, items[item], example)


def corpus_lessons(data: Path) -> Iterator[Lesson]:
    texts = read_texts(*(data / each for each in SMALLER))
    for example in masked_examples(texts, SHARES, load_weights(), get_language()):
        yield Lesson("smaller", None, example)


def weighted(chosen: Iterable[Lesson]) -> list[Example]:
    return [each.example._replace(weight=WEIGHTS[each.kind]) for each in chosen]


def labelled_items(data: Path) -> dict[str, Items]:
    """Give the items of each kind, each with its document. No dictionary saw these."""
    verdicts = defaultdict(list)
    with JUDGED.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            meanings = tuple(filter(None, [row["long_form"]]))
            verdicts[row["document"]].append((row["short_form"], meanings))
    natural: Items = {}
    judged: Items = {}
    masked: Items = {}
    shortened: Items = {}
    resolver, chance = Resolver(None), random.Random(0)
    for name in NATURAL:
        for document in read_labelled(data / "natural" / f"{name}.jsonl.gz"):
            text = _clean(document.text)
            own = [item._replace(text=text) for item in document.undefined]
            natural |= dict.fromkeys(with_sentences(own), document.id)
            own = [Item(text, *verdict) for verdict in verdicts[document.id]]
            judged |= dict.fromkeys(with_sentences(own), document.id)
            own = list(mask_definitions([text], resolver))
            own = list(map(_excerpt, chance.sample(own, min(len(own), MASKS_PER_DOCUMENT))))
            masked |= dict.fromkeys(with_sentences(own), document.id)
    abstracts = [_clean(each.text) for each in read_gold(data / "gold" / "train")]
    masked |= dict.fromkeys(with_sentences(list(mask_definitions(abstracts, resolver))))
    for name, domains in MORE.items():
        texts = list(map(_clean, read_texts(data / "corpus-more" / f"{name}.jsonl.xz")))
        own = list({each[1:]: each for each in mask_definitions(texts, resolver)}.values())
        masked |= dict.fromkeys(with_sentences(own))
        rows = [row for row in core_rows() if row.domain in domains]
        shortened |= dict.fromkeys(with_sentences(list(_shorten(texts, rows, chance))))
    strangers = strangers_in(natural | masked | shortened)
    return {
        "natural": natural,
        "judged": judged,
        "masked": masked,
        "shortened": shortened,
        "strangers": {_excerpt(item): document for item, document in strangers.items()},
    }


def obscure_items(items: Items, dictionary: Dictionary) -> Items:
    """Put short forms that were seen once, or that only inventories list, into unrelated texts."""
    chance, keys = random.Random(0), list(store_of(dictionary).keys())
    keys = [key.upper() for key in keys if key.isalpha() and 2 < len(key) < 6]
    chance.shuffle(keys)
    forms = (key for key in keys if _is_obscure(dictionary.lookup(key)))
    chosen = with_sentences(chance.sample(list(items), 2 * OBSCURE // 3))
    return {
        Item(item.text.replace(item.short_form, form), form, ()): items.get(item)
        for item, form in zip(chosen, forms, strict=False)
    }


def _is_obscure(senses: Sequence[Sense]) -> bool:
    return bool(senses) and all(each.count < 2 and "core" not in each.origin for each in senses)


def _shorten(
    texts: Sequence[str], rows: Sequence[CoreRow], chance: random.Random
) -> Iterator[Item]:
    """Put listed short forms in the place of their long forms, as often as their shares say."""
    passages = [each for text in texts for each in cut_passages(text)]
    chance.shuffle(passages)
    made: Counter[str] = Counter()
    for row in rows:
        wanted = int(SHORTENED_PER_SENSE * row.share + chance.random())
        words = set(row.long_form.lower().encode().split())
        for passage in (each for each in passages if words <= each.vocabulary):
            if made[row.long_form] >= wanted:
                break
            if row.short_form not in passage.text and passage.find(row.long_form):
                made[row.long_form] += 1
                pattern = rf"(?i)\b{re.escape(row.long_form)}\b"
                text = re.sub(pattern, row.short_form, passage.text)
                yield Item(text, row.short_form, (row.long_form,))


def _excerpt(item: Item) -> Item:
    start = max(0, item.text.find(item.short_form) - EXCERPT // 2)
    return item._replace(text=item.text[start : start + EXCERPT])


def _clean(text: str) -> str:
    return Text(text, get_language()).clean


def _every(step: int, items: Mapping[Item, str | None], first: int) -> Items:
    """Take one in so many texts."""
    texts = set(list(dict.fromkeys(item.text for item in items))[first::step])
    return {item: document for item, document in items.items() if item.text in texts}


class _MinedOnly(Store):
    """A dictionary without lists and domains, as `mine` gives it."""

    def rows(self, key: str) -> list[StoredSense]:
        return [row._replace(sources=None) for row in super().rows(key) if row.count]

    def wording_index(self, key: str) -> None:
        return None


class _WithoutUsage(_MinedOnly):
    def usage(self, key: str) -> Usage:
        return NO_USAGE


class _InAnotherLanguage(_MinedOnly):
    """There are no vectors for it."""

    def __init__(self, source: Path | bytes) -> None:
        super().__init__(source)
        self.language = get_language("de", self.provenance.function_words)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    every = [*lessons(arguments.data, Dictionary.open()), *corpus_lessons(arguments.data)]
    arguments.output.write_text(json.dumps(fit_choices(weighted(every)).to_json()) + "\n")
