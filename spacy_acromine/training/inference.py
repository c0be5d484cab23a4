"""Fitting the network that chooses what an undefined short form means."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from ..detect.network import Network
from ..detect.weights import Weights
from ..lang.language import Language
from ..mining.run import mine
from ..resolve.choice_features import Choice, Question, feature_matrix, feature_names
from ..resolve.resolver import Resolver
from ..text.text import Text
from .fitting import Example, fit_network
from .masking import Item, mask_definitions, one_sentence

# How often a short form is also put into a text that has nothing to do with it, by its length.
# The shorter it is, the likelier that another field has another meaning for it.
_STRANGERS = {2: 0.3, 3: 0.15}
_MOST_MASKED_TEXTS = 3000

Origin = TypeVar("Origin")


def examples_of(items: Iterable[Item], resolver: Resolver) -> Iterator[tuple[Item, Example]]:
    """Describe the choices of each item that inference would ask about."""
    asked = list(_questions(items, resolver))
    if not asked:
        return
    rows = iter(feature_matrix([question for _, question in asked]).astype(np.float32))
    for item, question in asked:
        is_right = [_is_right(choice, item) for choice in question.choices]
        targets = np.zeros(len(is_right), np.float32)
        if any(is_right):
            # Of near twins, the most usual is to win.
            priors = [each.fit.prior for each in question.choices]
            targets[max(range(len(priors)), key=lambda index: (is_right[index], priors[index]))] = 1
        yield item, Example(np.array([next(rows) for _ in targets]), targets)


def _questions(items: Iterable[Item], resolver: Resolver) -> Iterator[tuple[Item, Question]]:
    chooser = resolver.chooser
    for source, of_text in groupby(items, attrgetter("text")):
        reading = chooser.read(Text(source, resolver.language))
        by_form = {form: own for own in resolver.inferrer.places(reading) for _, form in own}
        for item in of_text:
            use = item.short_form in by_form and chooser.use(reading, by_form[item.short_form])
            if use and (question := chooser.ask(use, use.known.tiers[-1])):
                yield item, question


def _is_right(choice: Choice, item: Item) -> bool:
    variants = choice.known.variants[:3] if choice.known else ()
    wordings = [choice.long_form, choice.canonical, *(each.long_form for each in variants)]
    return any(map(item.accepts, wordings))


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
    masked = mask_definitions([Text(text, language).clean for text in texts[::step]], resolver)
    items = with_sentences(list(masked))
    items += strangers_in(dict.fromkeys(items))
    for share in shares:
        mined = mine(rest[::share], lang=lang, function_words=function_words, weights=weights)
        for _, example in examples_of(items, Resolver(mined, weights=weights)):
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
