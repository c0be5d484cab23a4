"""Porter's stemmer of 1980.

The libraries that have it load every language, or much more, before a first answer can be given.
"""

import re


def _rules(listing: str) -> dict[str, str]:
    pairs = (rule.partition(":") for rule in listing.split())
    return {suffix: ending for suffix, _, ending in sorted(pairs, key=lambda pair: -len(pair[0]))}


# Steps 2 to 4: the least measure that the stem must have, and each suffix with its replacement.
_STEPS = [
    (
        1,
        _rules(
            """
            ational:ate tional:tion enci:ence anci:ance izer:ize abli:able alli:al entli:ent eli:e
            ousli:ous ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous
            aliti:al iviti:ive biliti:ble
            """
        ),
    ),
    (1, _rules("icate:ic ative alize:al iciti:ic ical:ic ful ness")),
    (2, _rules("al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize")),
]
_SUFFIXES = [tuple(rules) for _, rules in _STEPS]
_VOWEL = re.compile("[aeiou]")
_CONSONANT = re.compile("[^Vy]")


def porter_stem(word: str) -> str:
    """Stem a word in lower case."""
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = _without_ed_or_ing(word)
    if word.endswith("y") and "V" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for (least, rules), suffixes in zip(_STEPS, _SUFFIXES, strict=True):
        if word.endswith(suffixes):
            suffix = next(filter(word.endswith, suffixes))
            stem = word.removesuffix(suffix)
            if _measure(stem) >= least and (suffix != "ion" or stem.endswith(("s", "t"))):
                word = stem + rules[suffix]
    if word.endswith("e") and _measure(word[:-1]) > _ends_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _without_ed_or_ing(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    stem = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if stem == word or "V" not in _shape(stem):
        return word
    if stem[-1] == stem[-2:-1] and _shape(stem)[-1] == "C":
        return stem if stem[-1] in "lsz" else stem[:-1]
    needs_e = stem.endswith(("at", "bl", "iz")) or (_measure(stem) == 1 and _ends_short(stem))
    return stem + "e" if needs_e else stem


def _shape(stem: str) -> str:
    """Write each vowel as V and each consonant as C. After a consonant, `y` is a vowel."""
    shape = _CONSONANT.sub("C", _VOWEL.sub("V", stem))
    first, *others = shape.split("y")
    for rest in others:
        first += ("V" if first.endswith("C") else "C") + rest
    return first


def _measure(stem: str) -> int:
    return _shape(stem).count("VC")


def _ends_short(stem: str) -> bool:
    return _shape(stem).endswith("CVC") and stem[-1] not in "wxy"
