"""The ways in which a word may show up in a short form."""

import re

from .words import fold_word

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "zeta": "ζ",
    "theta": "θ", "kappa": "κ", "lambda": "λ", "sigma": "σ", "omega": "ω",
}  # fmt: skip
_GREEK_NAME = re.compile("|".join(GREEK) + "|" + "|".join(map(str.title, GREEK)))
_NUMBERS = [
    ("1", "i", "one first single primary mono"),
    ("2", "ii", "two second double secondary"),
    ("3", "iii", "three third triple tertiary"),
    ("4", "iv", "four fourth"),
    ("5", "v", "five fifth"),
    ("6", "vi", "six sixth"),
    ("7", "vii", "seven seventh"),
    ("8", "viii", "eight eighth"),
    ("9", "ix", "nine ninth"),
    ("10", "x", "ten tenth"),
    ("11", "xi", "eleven"),
    ("12", "xii", "twelve"),
]
# Elements whose symbols do not follow their English names, and words that stand as a sign.
_SYMBOLS = {
    "sodium": "na", "potassium": "k", "iron": "fe", "ferric": "fe", "ferrous": "fe", "copper": "cu",
    "silver": "ag", "gold": "au", "mercury": "hg", "mercuric": "hg", "lead": "pb", "tin": "sn",
    "antimony": "sb", "tungsten": "w", "hydroxy": "oh", "hydroxyl": "oh", "hydroxide": "oh",
    "dioxide": "o2", "water": "h2o", "to": "2", "for": "4", "micro": "μ", "mu": "μ",
}  # fmt: skip
_PREFIXES = {"ex": "x", "trans": "x", "cross": "x", "hydroxy": "oh", "micro": "μ"}
_GREEK_LETTER = re.compile(f"[{''.join(GREEK.values())}]")
_RESPELT = re.compile("|".join([*GREEK, *(f"^{prefix}" for prefix in _PREFIXES)]))
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
SIGNS = frozenset(_SYMBOLS.values())


def _aliases() -> dict[str, tuple[str, ...]]:
    aliases: dict[str, tuple[str, ...]] = {word: (sign,) for word, sign in _SYMBOLS.items()}
    for digits, numeral, names in _NUMBERS:
        aliases |= {digits: (numeral,), numeral: (digits,)}
        aliases |= dict.fromkeys(names.split(), (digits, numeral))
    return aliases


_ALIASES = _aliases()


def with_greek_letters(text: str) -> str:
    """Write the names of Greek letters as the letters."""
    return _GREEK_NAME.sub(lambda name: GREEK[name[0].lower()], text)


def spellings(word: str) -> tuple[str, ...]:
    """Give the folded word, then the other strings whose letters may stand for it."""
    folded = fold_word(word) or word
    if folded.isascii() and folded not in _ALIASES and not _RESPELT.search(folded):
        return (folded,)
    others = [
        with_greek_letters(folded),
        _GREEK_LETTER.sub(lambda letter: _GREEK_NAMES[letter[0]], folded),
        *_ALIASES.get(folded, ()),
    ]
    for prefix, sign in _PREFIXES.items():
        if folded.startswith(prefix):
            others.append(sign + folded[len(prefix) :])
    return tuple(dict.fromkeys([folded, *others]))
