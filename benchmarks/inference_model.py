"""Training the built-in inference network: `python -m benchmarks.inference_model DATA OUTPUT`."""

import argparse
import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from spacy_acromine import Dictionary, Resolver
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.store import SenseRow, Store
from spacy_acromine.dictionary.usage import NO_USAGE, Usage
from spacy_acromine.evaluation.gold import read_gold
from spacy_acromine.lang.language import get_language
from spacy_acromine.text.short_forms import short_key
from spacy_acromine.text.view import clean_view
from spacy_acromine.training.fitting import Example
from spacy_acromine.training.inference import (
    examples_of,
    fit_choices,
    masked_examples,
    strangers_in,
    with_sentences,
)
from spacy_acromine.training.masking import Item, mask_definitions, read_labelled

from .measuring import read_texts

NATURAL = ("articles", "wikipedia")
# Model-labelled: what short forms that the authors' lists omit mean, if anything. Many are names.
JUDGED = Path(__file__).with_name("judged-inferences.tsv")
MASKS_PER_DOCUMENT = 3
# The smaller dictionaries are mined from one in so many documents of the built-in one's corpus.
SHARES = (5, 40, 400)
WEIGHTS = {
    "natural": 4,
    "judged": 3,
    "masked": 1,
    "version 1": 0.5,
    "other language": 0.3,
    "imported": 1,
    "merged": 1,
    "smaller": 0.5,
}


class Lesson(NamedTuple):
    kind: str
    # The labelled document that the example comes from, if it is one that is scored.
    document: str | None
    example: Example


def lessons(data: Path, dictionary: Dictionary) -> Iterator[Lesson]:
    """Describe labelled items as this dictionary sees them, and as users' own would."""
    store = store_of(dictionary)
    source = store.database.source
    natural, judged, masked = _labelled_items(data)
    both = natural | masked
    english, other = store.language, get_language("de", store.language.function_words)
    # A user's table has few senses for a short form, so each short form is asked about once.
    listed = dict({short_key(item.short_form): (item, of) for item, of in both.items()}.values())
    for kind, items, asked, language in [
        ("natural", natural, store, english),
        ("judged", judged, store, english),
        ("masked", masked, store, english),
        ("version 1", _every(2, both), _WithoutUsage(source), english),
        ("other language", _every(3, both), store, other),
        ("imported", listed, _Imported(source, listed, is_merged=False), english),
        ("merged", listed, _Imported(source, listed, is_merged=True), english),
    ]:
        for item, example in examples_of(items, asked, load_weights().lexicon, language):
            yield Lesson(kind, items[item], example)


def corpus_lessons(data: Path) -> Iterator[Lesson]:
    texts = read_texts(data / "medline", data / "corpus")
    for example in masked_examples(texts, SHARES, load_weights(), get_language()):
        yield Lesson("smaller", None, example)


def weighted(chosen: Iterable[Lesson]) -> list[Example]:
    return [each.example._replace(weight=WEIGHTS[each.kind]) for each in chosen]


Items = dict[Item, str | None]


def _labelled_items(data: Path) -> tuple[Items, Items, Items]:
    """Give natural, judged and masked items, each with its document. No dictionary saw these."""
    verdicts = defaultdict(list)
    with JUDGED.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            meanings = tuple(filter(None, [row["long_form"]]))
            verdicts[row["document"]].append((row["short_form"], meanings))
    natural: Items = {}
    judged: Items = {}
    masked: Items = {}
    resolver, chance = Resolver(None), random.Random(0)
    for name in NATURAL:
        for document in read_labelled(data / "natural" / f"{name}.jsonl.gz"):
            text = clean_view(document.text).text
            own = [item._replace(text=text) for item in document.undefined]
            natural |= dict.fromkeys(with_sentences(own), document.id)
            own = [Item(text, *verdict) for verdict in verdicts[document.id]]
            judged |= dict.fromkeys(with_sentences(own), document.id)
            own = list(mask_definitions([text], resolver))
            own = chance.sample(own, min(len(own), MASKS_PER_DOCUMENT))
            masked |= dict.fromkeys(with_sentences(own), document.id)
    abstracts = [clean_view(each.text).text for each in read_gold(data / "gold" / "train")]
    masked |= dict.fromkeys(with_sentences(list(mask_definitions(abstracts, resolver))))
    return natural, judged, strangers_in(natural | masked) | masked


def _every(step: int, items: Items) -> Items:
    return dict(list(items.items())[::step])


class _WithoutUsage(Store):
    def usage(self, key: str) -> Usage:
        return NO_USAGE


class _Imported(Store):
    """A dictionary in which some senses, most often the right ones, are a user's bare pairs."""

    def __init__(self, source: Path | bytes, items: Iterable[Item], *, is_merged: bool) -> None:
        super().__init__(source)
        self._items = {short_key(item.short_form): item for item in items}
        self._is_merged = is_merged
        if not is_merged:
            self.provenance = replace(self.provenance, method="import", documents=0)

    def usage(self, key: str) -> Usage:
        usage = super().usage(key) if self._is_merged else NO_USAGE
        own = {row.long_form.lower() for row in self.sense_rows(key) if not row.profile}
        meant = {form: _without(own, counts) for form, counts in usage.meant.items()}
        return Usage(usage.undefined, meant, _without(own, usage.spelled))

    def sense_rows(self, key: str) -> list[SenseRow]:
        item, chance = self._items[key], random.Random(key)
        rows = super().sense_rows(key)
        right = next((row for row in rows if item.accepts(row.long_form)), None)
        if right is None:
            # Users list the senses of their own texts, so such an item would mislead.
            return []
        others = [row for row in rows if not item.accepts(row.long_form)]
        if self._is_merged:
            # What the corpus often defines is no bare pair after a merge.
            rare = [row for row in others if row.frequency < 10]
            is_right = right.frequency < 10 and chance.random() < 0.9
            own = [right] if is_right else chance.sample(rare, bool(rare) * (chance.random() < 0.5))
        else:
            own = [right] * (chance.random() < 0.9) + others[: chance.choice([0, 0, 1, 1, 2, 3])]
        bare = [
            SenseRow(each.long_form, 1, 1, "match", [(item.short_form, each.long_form, 1)], b"")
            for each in own
        ]
        return bare + [row for row in rows if row not in own] if self._is_merged else bare


def _without(long_forms: set[str], counts: Mapping[str, Any]) -> dict[str, Any]:
    return {long_form: count for long_form, count in counts.items() if long_form not in long_forms}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    every = [*lessons(arguments.data, Dictionary.open()), *corpus_lessons(arguments.data)]
    arguments.output.write_text(json.dumps(fit_choices(weighted(every)).to_json()) + "\n")
