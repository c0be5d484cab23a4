"""Counting which words each field uses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from spacy.lang.en import STOP_WORDS

from ..lang.domain_words import DomainWords
from ..lang.inflection import inflecting_words
from ..lang.language import Language
from ..text.passage import Passage

_WORDS = 30_000
# Any field may use any word, and a small sample lacks most of them.
_BORROWED = 0.06
# A word that a sample has once may be there by chance.
_DISCOUNT = 0.5
_FEWEST_NAMES = 10
_SHORT = 8

# Some lines of text, and their share of what is known of a field.
Sample = tuple[Iterable[str], float]


def learn_domain_words(
    samples: Sequence[Sequence[Sample]], prose: Iterable[str], language: Language
) -> DomainWords:
    """Learn from each domain's samples, and from prose that has many names."""
    skipped = set(map(str.encode, language.function_words))
    shares: list[Counter[bytes]] = []
    for of_domain in samples:
        shares.append(Counter())
        for lines, weight in of_domain:
            counts = Counter(w for line in lines for w in Passage(line).vocabulary - skipped)
            scale = weight / (counts.total() or 1)
            shares[-1].update({word: scale * (count - _DISCOUNT) for word, count in counts.items()})
    overall = sum(shares, Counter())
    ranked = sorted(overall, key=lambda word: (-overall[word], word))
    words = sorted([word for word in ranked if not word.isdigit()][:_WORDS])
    table = np.array([[each[word] for each in shares] for word in words])
    odds = np.log(_BORROWED + table / table.mean(axis=1, keepdims=True))
    sides = _name_sides(prose)
    return DomainWords(
        words,
        (odds - odds.max(axis=1, keepdims=True)).astype(np.float32),
        np.array([sides.get(word, 0) for word in words], np.float32),
        frozenset(w.encode() for w in inflecting_words() if w.isalpha() and len(w) <= _SHORT),
        # spaCy has `ca` for the start of `can't`.
        frozenset(word.encode() for word in STOP_WORDS - {"ca"} if word.isalpha()),
    )


def _name_sides(texts: Iterable[str]) -> Mapping[bytes, float]:
    """Give the log odds that a word is the first of two with capitals, and not the second."""
    opens: Counter[bytes] = Counter()
    closes: Counter[bytes] = Counter()
    for text in texts:
        for one, other in pairwise(text.split()):
            if one.isalpha() and one.istitle() and other.istitle() and len(one) > 3:
                opens[one.lower().encode()] += 1
                closes.update(Passage(other).words[:1])
    return {
        word: float(np.log((opens[word] + 1) / (closes[word] + 1)))
        for word, count in (opens + closes).items()
        if count >= _FEWEST_NAMES
    }
