"""Leaving out the terms that would give away a word of a few documents, such as a name."""

from collections.abc import Iterable
from itertools import chain, combinations

from ..dictionary.layers import open_layers
from ..lang.language import Language
from ..lang.words import PLAIN_WORD
from ..mining.privacy import Spread, is_public, lemma_table_words
from .survey import ScannedCorpus, Settings

# Lower than a dictionary's, since rare words are what terms are made of.
MIN_DOCUMENTS = 5
# A short form is public if so many documents of the built-in dictionary's corpus have it.
_PUBLIC_USES = 20


def private_terms(terms: Iterable[str], corpus: ScannedCorpus, settings: Settings) -> set[str]:
    """Give the terms with a word that is not public, widespread in the corpus, or in a pair."""
    language = settings.language
    builtin = open_layers("builtin", language.lang)
    words_of = {term: PLAIN_WORD.findall(term) for term in terms}
    doubtful = {
        word
        for word in {word for words in words_of.values() for word in words}
        if not is_public(word.lower(), language)
        and not (word[1:] != word[1:].lower() and sum(builtin.uses(word)) >= _PUBLIC_USES)
    }
    wanted = {word.lower() for word in doubtful}
    for short_form, _ in corpus.definitions():
        wanted.difference_update(PLAIN_WORD.findall(short_form.lower()))
    spread = Spread(settings.min_documents)
    for batch in corpus.batches():
        if not wanted:
            continue  # The progress bar counts on every batch.
        pieces = list(map(PLAIN_WORD.findall, batch.vocabulary()))
        # `Board` is no one's name where the language and the corpus have `board`.
        wanted -= lemma_table_words(language.lang) & wanted.intersection(
            chain.from_iterable(pieces)
        )
        held = {
            number: found
            for number, words in enumerate(pieces)
            if (found := wanted.intersection(map(str.lower, words)))
        }
        for number, checksum in batch.holders(list(held)):
            for word in held[number]:
                spread.add(word, [checksum])
        wanted -= spread.words
    private = {word for word in doubtful if word.lower() in wanted}
    found = {term for term, words in words_of.items() if not private.isdisjoint(words)}
    return found - _in_long_forms(found, wanted, corpus, language)


def _in_long_forms(
    terms: set[str], rare_words: set[str], corpus: ScannedCorpus, language: Language
) -> set[str]:
    """A long form frees its own phrases alone: not `Mr Okonkwo`, after `John Okonkwo (JO)`."""
    runs = {
        language.long_key(" ".join(words[start:end]))
        for _, words in corpus.definitions()
        if not rare_words.isdisjoint(PLAIN_WORD.findall(" ".join(words).lower()))
        for start, end in combinations(range(len(words) + 1), 2)
    }
    return {term for term in terms if language.long_key(term) in runs}
