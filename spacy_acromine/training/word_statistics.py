"""Learning word statistics from the definitions that a first scorer finds in unlabelled text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..detect.alignment import Aligner
from ..detect.features import Describer
from ..detect.forms import SKIP_CONTENT
from ..detect.lexicon import TABLES, Lexicon, joint_keys, word_keys
from ..detect.scorer import Match
from ..detect.site import Site
from ..lang.language import Language
from ..lang.words import WORD, fold_word, squash
from ..mining.privacy import FEWEST_DOCUMENTS, is_public

_SURE = 0.7
_SURELY_NOT = 0.15
# A key seen once tells little, and would double the file.
_FEWEST = 2
_RAREST_PER_MILLION = 50
_WORDS_BEFORE = 3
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
        letters = describer.takers[site.short_form].letters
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


def shareable(lexicon: Lexicon, texts: Iterable[str], language: Language) -> Lexicon:
    """Keep the words that are public or that many texts hold, since people share their weights."""
    holders: Counter[str] = Counter()
    for text in set(texts):
        holders.update(set(map(fold_word, set(WORD.findall(text)))))

    def is_kept(key: str) -> bool:
        # The other keys are a few letters of a word.
        word = squash(key) if key.isalnum() else ""
        return not word or holders[word] >= FEWEST_DOCUMENTS or is_public(key, language)

    tables: dict[str, Any] = {
        name: {key: counts for key, counts in getattr(lexicon, name).items() if is_kept(key)}
        for name in (*TABLES, "frequencies")
    }
    return Lexicon(**tables, names=list(filter(is_kept, lexicon.names)))


def _observe(site: Site, match: Match | None, describer: Describer) -> Iterator[Observation]:
    def keys(word: str) -> tuple[str, ...]:
        return word_keys(describer.givers[word].letters)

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
        yield from _observe_alignment(site.short_form, words, describer)


def _observe_alignment(
    short_form: str, words: list[str], describer: Describer
) -> Iterator[Observation]:
    taker, givers = describer.takers[short_form], [describer.givers[word] for word in words]
    aligner = Aligner(taker)
    for index, giver in reversed(list(enumerate(givers))):
        aligner.take(giver, index, SKIP_CONTENT)
    link, silent = aligner.link, set(range(len(words)))
    while link is not None:
        silent.remove(link.word)
        spelling, places = link.spelling, [link.place]
        for letter in taker.letters[link.first + 1 : link.end]:
            places.append(spelling.find(letter, places[-1] + 1))
        inner = {place for place in places if place > 1 and place - 1 not in places}
        if inner and all(spelling.count(spelling[place], 1) == 1 for place in inner):
            for place in range(2, len(spelling)):
                yield "joints", ("", *joint_keys(spelling, place)), place in inner
        link = link.following
    for index, giver in enumerate(givers):
        yield "silent", word_keys(giver.letters), index in silent
