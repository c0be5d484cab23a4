"""Learning word statistics from the definitions that a first scorer finds in unlabelled text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..detect.alignment import align
from ..detect.features import Describer
from ..detect.lexicon import Lexicon, joint_keys, word_keys
from ..detect.scorer import Match
from ..detect.site import Site
from ..lang.words import WORD, squash

_SURE = 0.7
_SURELY_NOT = 0.15
# A key seen once tells little, and would double the file.
_FEWEST = 2
_RAREST_PER_MILLION = 50
_WORDS_BEFORE = 3
_SKIP_COST = 0.5
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_]+\b")

# The table, the word or joint, and whether it counts for or against.
Observation = tuple[str, tuple[str, ...], bool]


def count_words(texts: Sequence[str]) -> Lexicon:
    """Find how common each word is in lower case, and which words are names."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(set(_INSIDE_SENTENCE.findall(text)))
    scaled = {
        word: count * 10**6 // len(texts) for word, count in sorted(counts.items()) if count > 2
    }
    return Lexicon(
        frequencies={
            squash(word): count
            for word, count in scaled.items()
            if word.islower() and count >= _RAREST_PER_MILLION
        },
        names=[
            word.lower()
            for word in scaled
            if word.istitle() and counts[word] > 4 * counts[word.lower()]
        ],
    )


def learn_lexicon(
    matched: Iterable[tuple[Site, Match | None]], describer: Describer, words: Lexicon
) -> Lexicon:
    """Count an observation once a short form, so that rare pairs weigh as much as common ones."""
    seen: set[tuple[str, Observation]] = set()
    for site, match in matched:
        letters = describer.shorts[site.short_form].letters
        seen.update((letters, each) for each in _observe(site, match, describer))
    tables: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(
        lambda: defaultdict(lambda: [0, 0])
    )
    for _, (table, keys, holds) in seen:
        for key in keys:
            tables[table][key][not holds] += 1
    kept: dict[str, Any] = {
        name: {key: counts for key, counts in table.items() if sum(counts) >= _FEWEST}
        for name, table in tables.items()
    }
    return replace(words, **kept)


def _observe(site: Site, match: Match | None, describer: Describer) -> Iterator[Observation]:
    def keys(word: str) -> tuple[str, ...]:
        return word_keys(describer.words[word].spellings[0])

    if not site.layout.is_usual:
        return
    if match is None or match.score < _SURELY_NOT:
        if words := WORD.findall(site.context[-40:]):
            yield "closes", keys(words[-1]), False
    elif match.score > _SURE:
        before = WORD.findall(site.context[: match.start])[-_WORDS_BEFORE:]
        words = WORD.findall(site.context[match.start :])
        yield "closes", keys(words[-1]), True
        yield "opens", keys(words[0]), True
        if before:
            yield "opens", keys(before[-1]), False
        yield from (("belongs", keys(word), True) for word in words)
        yield from (("belongs", keys(word), False) for word in before)
        prepared = [describer.words[word] for word in words]
        *_, whole = align(describer.shorts[site.short_form], prepared, [_SKIP_COST] * len(words))
        givers = {link.word: link for link in whole.links or ()}
        for index, word in enumerate(words):
            yield "silent", keys(word), index not in givers
        for link in givers.values():
            spelling, places = link.spelling, link.places
            inner = {place for place in places if place > 1 and place - 1 not in places}
            if inner and all(spelling.count(spelling[place], 1) == 1 for place in inner):
                for place in range(2, len(spelling)):
                    yield "joints", ("", *joint_keys(spelling, place)), place in inner
