"""Fitting the network that chooses what an undefined short form means."""

import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from ..dictionary.dictionary import store_of
from ..dictionary.store import Store
from ..language.normaliser import Normaliser
from ..matching.network import Network
from ..matching.weights import Weights
from ..mining.run import mine
from ..resolving.choice_features import Question, feature_matrix, feature_names
from ..resolving.choices import Chooser
from ..resolving.occurrences import find_occurrences
from ..resolving.resolver import Resolver
from ..text.short_forms import short_key
from ..text.view import clean_view
from .fitting import Example, fit_network
from .masking import Item, mask_definitions, one_sentence

# How often a short form is also put into a text that has nothing to do with it, by its length.
# The shorter it is, the likelier that another field has another meaning for it.
_STRANGERS = {2: 0.3, 3: 0.15}
_MOST_MASKED_TEXTS = 3000


def examples_of(items: Iterable[Item], chooser: Chooser, store: Store) -> Iterator[Example]:
    """Describe the choices of each item that has any."""
    reading = chooser.read("")
    for item in items:
        if item.text != reading.text:
            reading = chooser.read(item.text)
        starts = [start for start, _ in find_occurrences(item.text, [item.short_form])]
        if starts and (question := chooser.ask(item.short_form, reading, starts)):
            targets = np.zeros(len(question.choices), np.float32)
            if right := _right_choices(question, item, store):
                targets[right[0]] = 1
            yield Example(feature_matrix([question]).astype(np.float32), targets)


def _right_choices(question: Question, item: Item, store: Store) -> list[int]:
    """Give the indexes of the right choices. Of near twins, the commonest comes first."""
    variants = {
        sense.long_form: [each.long_form for each in sense.variants[:5]]
        for sense in store.senses(short_key(item.short_form))
        if any(choice.canonical == sense.long_form for choice in question.choices)
    }
    right = []
    for index, choice in enumerate(question.choices):
        written = [item.text[slice(*choice.span)]] if choice.span else []
        if any(map(item.accepts, [*written, *variants.get(choice.canonical or "", ())])):
            right.append(index)
    return sorted(right, key=lambda index: -question.choices[index].sense.definitions)


def with_strangers(items: Sequence[Item]) -> list[Item]:
    """Add short forms in texts where they do not belong, which teach abstention."""
    chance = random.Random(0)
    strangers = []
    for item in items:
        other = chance.choice(items).short_form
        if chance.random() < _STRANGERS.get(len(other), 0) and other not in item.text:
            strangers.append(Item(item.text.replace(item.short_form, other), other, ()))
    return [*items, *strangers]


def with_sentences(items: Sequence[Item]) -> list[Item]:
    """Users also pass single sentences, in which few context words can match."""
    return [*items, *map(one_sentence, items[::2])]


def masked_examples(
    texts: Sequence[str], shares: Iterable[int], weights: Weights, normaliser: Normaliser
) -> Iterator[Example]:
    """Mask some texts, and ask dictionaries that were mined from one in so many of the others."""
    step = max(8, len(texts) // _MOST_MASKED_TEXTS)
    rest = [text for index, text in enumerate(texts) if index % step]
    lang, function_words = normaliser.lang, normaliser.function_words
    resolver = Resolver(None, lang=lang, function_words=function_words, weights=weights)
    masked = mask_definitions([clean_view(text).text for text in texts[::step]], resolver)
    items = with_strangers(with_sentences(list(masked)))
    for share in shares:
        mined = mine(rest[::share], lang=lang, function_words=function_words, weights=weights)
        store = store_of(mined)
        yield from examples_of(items, Chooser(store, weights.lexicon, normaliser), store)


def fit_choices(examples: Sequence[Example]) -> Network:
    with threadpool_limits(1):
        return fit_network(examples, feature_names(), members=3, hidden=24, steps=4000)


def fit_inference(texts: Sequence[str], weights: Weights, normaliser: Normaliser) -> Network | None:
    """Learn from a corpus alone, with a large, a small and a tiny dictionary.

    English keeps the built-in network, which has also learned from labelled texts.
    """
    if normaliser.lang == "en":
        return None
    examples = list(masked_examples(texts, (1, 12, 150), weights, normaliser))
    return fit_choices(examples) if examples else None
