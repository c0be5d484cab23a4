"""The other tools, each as a function from a text to its (short form, long form) pairs."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Finder = Callable[[str], list[tuple[str, str]]]


def pyab3p_finder() -> Finder:
    import pyab3p

    find = pyab3p.Ab3p().get_abbrs
    return lambda text: [
        (pair.short_form, pair.long_form) for passage in text.split("\n") for pair in find(passage)
    ]


def abbreviation_extractor_finder() -> Finder:
    from abbreviation_extractor import extract_abbreviation_definition_pairs as find

    return lambda text: [(pair.abbreviation, pair.definition) for pair in find(text)]


def acronymkit_finder() -> Finder:
    from acronymkit import AcronymEngine

    find = AcronymEngine().extract_definitions
    return lambda text: [(pair.short_form, pair.long_form) for pair in find(text)]


def scispacy_finder() -> Finder:
    import scispacy.abbreviation  # noqa: F401
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("abbreviation_detector")
    return lambda text: [(span.text, span._.long_form.text) for span in nlp(text)._.abbreviations]


PEERS = {
    "pyab3p": pyab3p_finder,
    "abbreviation-extractor": abbreviation_extractor_finder,
    "acronymkit": acronymkit_finder,
    "scispaCy": scispacy_finder,
}


@contextmanager
def silenced() -> Iterator[None]:
    """Discard what pyab3p's C++ prints to standard error."""
    sys.stderr.flush()
    saved = os.dup(2)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
