"""The six mining methods, compared as in the paper's Table 4."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_acromine import Dictionary, mine, read_corpus
from spacy_acromine.detect.sites import find_paper_sites, find_sites
from spacy_acromine.evaluation.gold import GoldDocument, read_gold
from spacy_acromine.evaluation.scores import score_sets
from spacy_acromine.lang.language import get_language
from spacy_acromine.mining.settings import METHODS
from spacy_acromine.text.form import form_of
from spacy_acromine.text.text import Text

from .measuring import JOBS, print_table

long_key = get_language().long_key


def run(data: Path) -> None:
    corpus = read_corpus([data / "medline", data / "gold" / "train", data / "gold" / "test"])
    golds = [read_gold(data / "gold" / part) for part in ("test", "train")]
    rows = []
    with tempfile.TemporaryDirectory() as work_dir:
        for method in METHODS:
            dictionary = mine(corpus, method=method, jobs=JOBS, work_dir=work_dir)
            test, train = (
                score_sets([(_accepted(dictionary, gold), _stemmed(gold))]) for gold in golds
            )
            rows.append([f"`{method}`", test.precision, test.recall, test.f1, train.f1])
    headings = ["Method", "Precision", "Recall", "F1", "F1, training texts"]
    print_table("Mining methods, in the test texts", headings, rows)

    pairs, builtin = (
        _stemmed(read_gold(data / "gold" / "test" / "medstract.xml")),
        Dictionary.open(),
    )
    held = sum(long in _long_keys(builtin, short) for short, long in pairs)
    print(f"MEDSTRACT's pairs in the built-in dictionary: {held} of {len(pairs)}.\n")


def _stemmed(gold: Sequence[GoldDocument]) -> set[tuple[str, str]]:
    return {
        (form_of(short).key, long_key(long)) for document in gold for short, long in document.pairs
    }


def _accepted(dictionary: Dictionary, gold: Sequence[GoldDocument]) -> set[tuple[str, str]]:
    """Give the dictionary's pairs that stand at one of the method's sites in the gold texts."""
    sites_of = find_sites if dictionary.info()["method"] == "default" else find_paper_sites
    return {
        (form_of(site.short_form).key, key)
        for document in gold
        for site in sites_of(Text(document.text, get_language()))
        for key in _long_keys(dictionary, site.short_form)
        if f" {long_key(site.context)}".endswith(f" {key}")
    }


def _long_keys(dictionary: Dictionary, short_form: str) -> Iterable[str]:
    senses = dictionary.lookup(short_form)
    return {long_key(variant.long_form) for sense in senses for variant in sense.variants}
