"""English plurals and articles, for long forms."""

import re
from functools import cache

from .tables import word_set
from .words import shared_length

_IRREGULAR_PLURALS = dict(
    pair.split(":")
    for pair in word_set(
        """
        child:children man:men woman:women mouse:mice tooth:teeth foot:feet life:lives leaf:leaves
        index:indices matrix:matrices cortex:cortices appendix:appendices criterion:criteria
        phenomenon:phenomena ganglion:ganglia mitochondrion:mitochondria bacterium:bacteria
        medium:media serum:sera spectrum:spectra atrium:atria epithelium:epithelia septum:septa
        nucleus:nuclei locus:loci focus:foci stimulus:stimuli bacillus:bacilli embolus:emboli
        thrombus:thrombi fungus:fungi gyrus:gyri corpus:corpora genus:genera vertebra:vertebrae
        larva:larvae base:bases dose:doses axis:axes species:species series:series
        lens:lenses crisis:crises fistula:fistulae lamella:lamellae glomerulus:glomeruli
        villus:villi callus:calli cilium:cilia automaton:automata maximum:maxima minimum:minima
        """
    )
)
# spaCy's lemma table gives these a singular that nobody writes.
_UNCOUNTABLE = word_set("measles mumps shingles rickets news")
_IRREGULAR_SINGULARS = {plural: singular for singular, plural in _IRREGULAR_PLURALS.items()}
# The head of `region of interest` stands before the preposition; that of `point of care test` last.
_HEAD = re.compile(
    r"[^\W\d_]+(?= (?:of|in|for|with) (?:the .*|\S+|\S+ \w+ing)\Z|-(?:of|in|at)-\w+\Z)"
    r"|[^\W\d_]{3,}(?=(?:[ -](?:\w|\d\w|\w\d|I[IV]))?\Z)|\b[A-Z]{2}\Z"
)
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")
_PLURAL = re.compile(r"(?<![siu'’])s\Z")
_PLURAL_BEFORE_PREPOSITION = re.compile(r"([^\W\d_]+)(?= (?:of|in|for|with) )")
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mn])|u[bcrst][aeiou]|eu|one\b)[aeiou]|hour|hon[eo]|heir|8|x-|[αεω]"
)


@cache
def english_table(name: str) -> dict[str, str]:
    """Load one of spacy-lookups-data's English tables."""
    import spacy_lookups_data
    import srsly

    return srsly.read_gzip_json(f"{spacy_lookups_data.en[name]}.gz")


@cache
def inflecting_words() -> frozenset[str]:
    """Give English nouns, verbs and adjectives in all their forms, which few short forms are."""
    table = english_table("lemma_lookup")
    return frozenset(table).union(table.values())


@cache
def english_words() -> frozenset[str]:
    return inflecting_words().union(*english_table("lemma_index").values())


def pluralise(phrase: str) -> str:
    head = _HEAD.search(phrase)
    if head is None or _plural_head(phrase):
        return phrase
    word = head[0].lower()
    if word in _IRREGULAR_PLURALS:
        plural = _IRREGULAR_PLURALS[word]
    elif word.endswith("is"):
        plural = word[:-2] + "es"
    elif word.endswith("y") and word[-2:-1] not in "aeou":
        plural = word[:-1] + "ies"
    else:
        plural = word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
    return _replace(phrase, head, plural)


def singularise(phrase: str) -> str:
    head = _plural_head(phrase)
    if head is None:
        return phrase
    word = head[0].lower()
    if word in _IRREGULAR_SINGULARS:
        singular = _IRREGULAR_SINGULARS[word]
    elif word.endswith(("yses", "oses", "theses", "stases")) and not word.endswith(
        ("poses", "coses")
    ):
        singular = word[:-2] + "is"
    elif word.endswith("ies"):
        singular = english_table("lemma_lookup").get(word, word[:-3] + "y")
    elif word.endswith("sses"):
        singular = word[:-2]
    elif word.endswith(("uses", "xes", "ches", "shes")):
        singular = english_table("lemma_lookup").get(word, word[:-2])
    else:
        singular = word[:-1]
    return _replace(phrase, head, singular)


def is_countable_plural(phrase: str) -> bool:
    """Tell `adverse events` from `diabetes`, `pharmacokinetics` and `Institutes of Health`."""
    head = _plural_head(phrase)
    if head is None or not head[0].islower() or head[0] in _UNCOUNTABLE:
        return False
    return head[0] in _IRREGULAR_SINGULARS or head[0] in english_table("lemma_lookup")


def indefinite_article(phrase: str) -> str:
    """Choose `a` or `an` by the phrase's first sound, as far as its spelling tells."""
    if phrase[:1].isupper() and not phrase[1:2].islower():
        return "an" if phrase[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(phrase.lower()) else "a"


def _plural_head(phrase: str) -> re.Match[str] | None:
    for head in (
        _HEAD.search(phrase),
        _PLURAL_BEFORE_PREPOSITION.search(phrase),
        _LAST_WORD.search(phrase),
    ):
        if head and (head[0].lower() in _IRREGULAR_SINGULARS or _PLURAL.search(head[0])):
            return head
    return None


def _replace(phrase: str, head: re.Match[str], word: str) -> str:
    """Put in a word's new ending, and keep the capitals of the part that stays."""
    kept = shared_length(head[0].lower(), word)
    return phrase[: head.start() + kept] + word[kept:] + phrase[head.end() :]
