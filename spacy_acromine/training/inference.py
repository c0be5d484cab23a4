"""Fitting the network that chooses what an undefined short form means."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from ..detect.lexicon import Lexicon
from ..detect.network import Network
from ..detect.weights import Weights
from ..dictionary.dictionary import store_of
from ..dictionary.store import Store
from ..lang.language import Language
from ..mining.run import mine
from ..resolve.choice_features import Question, feature_matrix, feature_names
from ..resolve.choices import Chooser
from ..resolve.occurrences import find_occurrences
from ..resolve.resolver import Resolver
from ..text.short_forms import short_key
from ..text.view import clean_view
from .fitting import Example, fit_network
from .masking import Item, mask_definitions, one_sentence

# How often a short form is also put into a text that has nothing to do with it, by its length.
# The shorter it is, the likelier that another field has another meaning for it.
_STRANGERS = {2: 0.3, 3: 0.15}
_MOST_MASKED_TEXTS = 3000

Origin = TypeVar("Origin")


def examples_of(
    items: Iterable[Item], store: Store, lexicon: Lexicon, language: Language
) -> Iterator[tuple[Item, Example]]:
    """Describe the choices of each item that has any. The texts are clean views."""
    chooser = Chooser(store, lexicon, language)
    read = lru_cache(maxsize=2)(chooser.read)
    asked = []
    for item in items:
        starts = [start for start, _ in find_occurrences(item.text, [item.short_form])]
        if starts and (question := chooser.ask(item.short_form, read(item.text), starts)):
            asked.append((item, question))
    if not asked:
        return
    rows = iter(feature_matrix([question for _, question in asked]).astype(np.float32))
    for item, question in asked:
        targets = np.zeros(len(question.choices), np.float32)
        targets[_right_choices(question, item, store)[:1]] = 1
        yield item, Example(np.array([next(rows) for _ in targets]), targets)


def _right_choices(question: Question, item: Item, store: Store) -> list[int]:
    """Give the indexes of the right choices. Of near twins, the commonest comes first."""
    variants = {
        row.long_form: [row.long_form, *(long for _, long, _ in row.variants[:3])]
        for row in store.sense_rows(short_key(item.short_form))
    }
    right = []
    for index, choice in enumerate(question.choices):
        if any(map(item.accepts, [choice.long_form, *variants.get(choice.canonical, ())])):
            right.append(index)
    return sorted(right, key=lambda index: -question.choices[index].sense.definitions)


def strangers_in(items: Mapping[Item, Origin]) -> dict[Item, Origin]:
    """Give short forms in texts where they do not belong, which teach abstention."""
    chance = random.Random(0)
    forms = [item.short_form for item in items]
    strangers = {}
    for item, origin in items.items():
        other = chance.choice(forms)
        if chance.random() < _STRANGERS.get(len(other), 0) and other not in item.text:
            strangers[Item(item.text.replace(item.short_form, other), other, ())] = origin
    return strangers


def with_sentences(items: Sequence[Item]) -> list[Item]:
    """Users also pass single sentences, in which few context words can match."""
    return [*items, *map(one_sentence, items[::2])]


def masked_examples(
    texts: Sequence[str], shares: Iterable[int], weights: Weights, language: Language
) -> Iterator[Example]:
    """Mask some texts, and ask dictionaries that were mined from one in so many of the others."""
    step = max(8, len(texts) // _MOST_MASKED_TEXTS)
    rest = [text for index, text in enumerate(texts) if index % step]
    lang, function_words = language.lang, language.function_words
    resolver = Resolver(None, lang=lang, function_words=function_words, weights=weights)
    masked = mask_definitions([clean_view(text).text for text in texts[::step]], resolver)
    items = with_sentences(list(masked))
    items += strangers_in(dict.fromkeys(items))
    for share in shares:
        mined = mine(rest[::share], lang=lang, function_words=function_words, weights=weights)
        for _, example in examples_of(items, store_of(mined), weights.lexicon, language):
            yield example


def fit_choices(examples: Sequence[Example]) -> Network:
    with threadpool_limits(1):
        return fit_network(examples, feature_names(), members=6, hidden=16, steps=3000)


def fit_inference(texts: Sequence[str], weights: Weights, language: Language) -> Network | None:
    """Learn from a corpus alone, with a large, a small and a tiny dictionary.

    English keeps the built-in network, which has also learned from labelled texts.
    """
    if language.lang == "en":
        return None
    examples = list(masked_examples(texts, (1, 12, 150), weights, language))
    return fit_choices(examples) if examples else None
