"""Which of a corpus's words may be stored. People share dictionaries, and rare words are names."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from ..dictionary.entries import Evidence, Sense
from ..lang.language import Language, get_language
from ..lang.lookups import lookup_table

# A word that is not public must stand in so many different documents.
FEWEST_DOCUMENTS = 10
# Of a public word's uses in public text, this share are in lower case. `Brown` and `Stone` fail.
_LOWER_CASE = 0.8
# Past so many of the commonest words, only everyday ones are public: `invoice`, not `naltrexone`.
_COMMONEST = 20_000


def is_public(word: str, language: Language) -> bool:
    """Say whether a word in lower case is common vocabulary, which tells nothing of anyone."""
    if _is_trivial(word) or word in get_language(language.lang).function_words:
        return True
    vectors = language.vectors
    if vectors.rows:
        row = vectors.rows.get(word.encode(), 0)
        if vectors.lower_case[row] < _LOWER_CASE:
            return False
        if row <= _COMMONEST:
            return True
    return word in lemma_table_words(language.lang)


class Spread:
    """Finds the words that enough documents hold. Copies of a document count once."""

    def __init__(self, fewest: int) -> None:
        self.words: set[str] = set()
        self._fewest = fewest
        self._holders: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, word: str, checksums: Iterable[int]) -> None:
        if word not in self.words:
            self._holders[word].update(checksums)
            if len(self._holders[word]) >= self._fewest:
                self.words.add(word)
                del self._holders[word]


def shareable_evidence(
    evidence: Evidence, senses: Iterable[Sense], stems: Collection[str], language: Language
) -> Evidence:
    """Keep the candidates whose every stem is one of `stems`, or stands in one of the pairs."""
    long_forms = (variant.long_form for sense in senses for variant in sense.variants)
    own = {stem for long_form in long_forms for stem in language.long_key(long_form).split()}
    nodes = {
        path: counts
        for path, counts in evidence.nodes.items()
        if all([stem in own or stem in stems or _is_trivial(stem) for stem in path.split()])
    }
    return Evidence(evidence.sites, nodes)


def _is_trivial(word: str) -> bool:
    return len(word) == 1 or (len(word) == 2 and word.isdigit())


@cache
def lemma_table_words(lang: str) -> frozenset[str]:
    """Give the words of the language's lemma table, in all their forms."""
    table = lookup_table(lang, "lemma_lookup")
    lemmas = (each if isinstance(each, str) else each[0] for each in table.values())
    # Only German writes its common nouns with a capital. Elsewhere that marks a name.
    return frozenset(w.lower() for w in (*table, *lemmas) if w.islower() or lang == "de")
