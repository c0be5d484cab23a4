"""The phrases that announce a definition or join several, in every language at once."""

import re
from collections.abc import Iterable


def any_of(phrases: Iterable[str]) -> str:
    """Give a pattern for any of these phrases, which tries the longest first."""
    ordered = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, ordered))})"


def in_any_case(phrases: Iterable[str]) -> list[str]:
    """List phrases as written, in lower case and with a capital. Ignoring case matches slowly."""
    return [form for each in phrases for form in (each, each.lower(), each[0].upper() + each[1:])]


def _phrases(listing: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in listing.split(","))


# Each table has English first, then German, French, Spanish, Italian, Portuguese, Dutch and Danish.

# Between a long form and its short form: `mean time to repair, abbreviated as MTTR`.
NAMING_CUES = _phrases(
    """
    abbreviated, abbr., abbrev., abbreviated to, shortened to, hereafter, hereinafter, henceforth,
    herein, in short, for short, from now on,
    abgekürzt, Abk., kurz, nachfolgend, nachstehend, im Folgenden, im Weiteren,
    ci-après, en abrégé, abrégé, abrégée,
    en adelante, en lo sucesivo, abreviado, abreviada, abreviadamente,
    di seguito, in seguito, abbreviato, abbreviata,
    doravante, adiante,
    hierna, te noemen, afgekort, kortweg,
    herefter, forkortet
    """
)
# The same, but they also introduce names that abbreviate nothing.
CALLING_CUES = _phrases(
    """
    or, i.e., aka, a.k.a., known, called, termed, named, dubbed, designated, denoted, referred to,
    acronym, abbreviation,
    oder,
    ou, dénommé, dénommée, appelé, appelée, dit, dite, sigle, acronyme,
    o, denominado, denominada, llamado, llamada, conocido, conocida, siglas,
    detto, detta, sigla,
    designado, designada,
    oftewel, ofwel,
    eller, kaldet, benævnt
    """
)
# These may stand around either kind: `also commonly known as the`.
CUE_FILLERS = _phrases(
    """
    here, also, now, often, commonly, usually, sometimes, simply, better, collectively, which, is,
    are, we, as, to, by, its, their, the,
    auch, als, der, die, das, aussi, en, le, la, les, también, como, por, sus, el, anche, il, ook,
    de, het, tot, også, til
    """
)
ARTICLES = _phrases("the, a, an, der, die, das, den, le, la, les, el, los, las, il, o, de, het")
# After the short form: `total suspended solids, TSS for short`.
TRAILING_CUES = _phrases(
    """
    for short, in short, hereafter, henceforth, genannt, abgekürzt, en abrégé,
    por sus siglas, por sus siglas en inglés, en inglés, genoemd
    """
)
# Between a short form and its long form: `LOTO stands for lock out tag out`.
SPELLING_CUES = _phrases(
    """
    stands for, stand for, standing for, stood for, short for, shorthand for, acronym for,
    acronym of, abbreviation for, abbreviation of, initialism for, abbreviates, expands to,
    steht für, kurz für, Abkürzung für, Akronym für,
    acronyme de, abréviation de, sigle de,
    siglas de, sigla de, acrónimo de, abreviatura de,
    sta per, acronimo di, sigla di,
    staat voor, afkorting van, afkorting voor,
    står for, forkortelse for
    """
)
# What may lead up to one of those: `, which is an`.
SPELLING_FILLERS = _phrases(
    """
    which, here, is, are, was, a, an, the, ist, die, das, eine, ein, est, le, la, l', un, une, es,
    son, el, las, è, é, de, een, er, en
    """
)
# The same, but they also introduce explanations that spell nothing out.
MEANING_CUES = _phrases(
    """
    means, shall mean, meaning, denotes, refers to, represents, indicates, is, are, or, i.e.,
    bedeutet, bezeichnet, oder, signifie, désigne, ou, significa, o, betekent, betyder, eller
    """
)
# Any run of these may open a bracket: `(hereinafter referred to as the “Bank”)`.
BRACKET_CUES = NAMING_CUES + CALLING_CUES + SPELLING_CUES
BRACKET_CUES += _phrases(
    """
    for, encoding, here, also, now, often, commonly, usually, sometimes, simply, collectively, as,
    the, auch, als, die, le, la, el, como
    """
)

LIST_CONJUNCTIONS = _phrases("and, or, y, et, und, og")
CONJUNCTIONS = LIST_CONJUNCTIONS + _phrases("and/or, versus, vs, vs., but not, as well as, nor")

CITATION_CUES = _phrases("see, also, e.g., cf., reviewed in, reviewed by, after, from, following")

# Headings are compared without regard to case. The entries under these are abbreviations.
ABBREVIATION_HEADINGS = _phrases(
    """
    abbreviation, abbreviations, acronym, acronyms, initialisms, abkürzungen, abkürzungsverzeichnis,
    abréviations, sigles, acronymes, abreviaturas, siglas, acrónimos, abbreviazioni, acronimi,
    afkortingen, forkortelser
    """
)
# Those under these may also be terms with explanations.
GLOSSARY_HEADINGS = _phrases(
    "glossary, nomenclature, definitions, glossar, glossaire, glosario, glossario, glossário"
)
SECTION_HEADINGS = _phrases(
    """
    abstract, summary, introduction, background, methods, materials and methods, results,
    discussion, conclusion, conclusions, references, acknowledgements, acknowledgments, appendix,
    authors' contributions, author contributions, competing interests, funding
    """
)
