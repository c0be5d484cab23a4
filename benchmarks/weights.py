"""Training the built-in weights: `python -m benchmarks.weights DATA OUTPUT`."""

import argparse
import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from string import ascii_uppercase

from spacy_acromine import Document, mine, read_corpus
from spacy_acromine.detect.weights import load_weights
from spacy_acromine.dictionary.layers import open_layers
from spacy_acromine.evaluation.gold import Pair, normal_pair, read_gold
from spacy_acromine.lang.language import get_language
from spacy_acromine.text.form import form_of
from spacy_acromine.text.text import Text
from spacy_acromine.training.examples import Attested, JudgedText
from spacy_acromine.training.run import Trainer

# Model-labelled pairs of documents in `medline/` and `corpus/`.
JUDGED_PAIRS = Path(__file__).with_name("judged-pairs.tsv")
JUDGED_WEIGHT = 0.7
# The authors' lists hold right pairs alone, and would teach the scorer to accept too much.
LISTED_WEIGHT = 0.2
# How many documents of each field the word statistics are counted in.
WORD_SAMPLE = {
    "medline": 50_000,
    "corpus/biomedical": 50_000,
    "corpus/arxiv": 30_000,
    "corpus/wikipedia": 8_000,
    "corpus/articles": 1_200,
}
# Other languages borrow short forms from English, and their words have no statistics. Without
# these log odds, their pairs are right more often than their scores say.
RULES = {"is_not_english": 0.5}
LONGEST_PIECE = 3_000
BRACKET = re.compile(r" \(([^(),;\n]{1,14})[),;]")
EXCERPT = 140
# The scorer's features tell no counts apart above 50 or so.
MOST_EXCERPTS = 100
# Model-written phrases, after which real papers give initials and suppliers that fit by chance.
PEOPLE = (
    "one reviewer", "a second reviewer", "the first author", "the senior author", "a third author",
    "one investigator", "an experienced radiologist", "a blinded observer", "the same surgeon",
    "a trained rater", "one researcher", "a single pathologist", "one of the authors", "one of us",
)  # fmt: skip
GOODS = {
    "NEB": ["nicking enzyme buffer", "the endonuclease BsaI", "nuclease in elution buffer"],
    "BD": ["binding dye", "a blood draw tube", "antibody diluent"],
    "IDT": ["indexed DNA templates", "inverted dT oligos"],
    "Sigma": ["silica gel matrix", "a single magnetic bead", "sodium glutamate"],
    "Roche": ["a protease inhibitor cocktail", "random octamer chemistry"],
    "Promega": ["a protein marker gel", "the proteinase mega kit"],
    "Gibco": ["growth medium with bovine collagen", "glucose in buffered culture solution"],
    "Abcam": ["an antibody to cadherin", "antibodies against calmodulin"],
}

# By document and verdict.
Verdicts = dict[str, dict[str, set[Pair]]]


def make_trainer(data: Path, lists: str = "builtin") -> Trainer:
    """Give a trainer in which each half of the labelled texts has a dictionary of its own.

    The built-in dictionary was mined by a scorer that knew all the labels, and repeats them. So
    each half's is mined by one that knows the other half alone, from a corpus without those texts.
    """
    verdicts = _verdicts()
    judged = [*_judged_texts(data, verdicts), *_listed_texts(data), *_written_texts()]
    trainer = Trainer(read_gold(data / "gold" / "train"), get_language(), judged)
    others = (each.text for each in _corpus(data) if each.id not in verdicts)
    excerpts, lexicon = _excerpts(others, trainer), load_weights().lexicon
    examples, (first,) = trainer.examples(lexicon), trainer.attested
    halves = [trainer.fit(lexicon, examples[1 - half :: 2]) for half in (0, 1)]
    mined = [mine(excerpts, weights=weights, jobs=1) for weights in halves]
    trainer.attested = [
        Attested(open_layers(each), open_layers(lists), [each, *first.counted]) for each in mined
    ]
    return trainer


def _corpus(data: Path) -> Iterable[Document]:
    return read_corpus([data / "medline", data / "corpus"])


def _excerpts(texts: Iterable[str], trainer: Trainer) -> list[str]:
    """Cut out what bears on a labelled site: its short form in brackets, after its last word."""

    def topic(short_form: str, before: str) -> tuple[str, str]:
        return form_of(short_form).key, before.lower().replace("-", " ").rpartition(" ")[2][:4]

    sites = (site for text in trainer.labelled for readings in text for site in readings.sites)
    wanted = {topic(site.short_form, site.context): MOST_EXCERPTS for site in sites}
    excerpts = []
    for text in texts:
        for bracket in BRACKET.finditer(text):
            before = text[max(0, bracket.start() - EXCERPT) : bracket.start()].rpartition("\n")[2]
            if wanted.get(key := topic(bracket[1], before[-30:])):
                wanted[key] -= 1
                whole_words = before.partition(" ")[2] if len(before) == EXCERPT else before
                excerpts.append(f"{whole_words} ({bracket[1]}) {bracket[1]}.")
    return excerpts


def _verdicts() -> Verdicts:
    verdicts: Verdicts = defaultdict(lambda: defaultdict(set))
    with JUDGED_PAIRS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            pair = normal_pair(row["short_form"], row["long_form"])
            verdicts[row["document"]][row["verdict"]].add(pair)
    return verdicts


def _judged_texts(data: Path, verdicts: Verdicts) -> Iterator[JudgedText]:
    for document in _corpus(data):
        if pairs := verdicts.get(document.id):
            right, wrong = frozenset(pairs["right"]), frozenset(pairs["wrong"])
            yield JudgedText(document.text, right, wrong, JUDGED_WEIGHT)


def _listed_texts(data: Path) -> Iterator[JudgedText]:
    with gzip.open(data / "natural" / "articles.jsonl.gz") as lines:
        for article in map(json.loads, lines):
            right = [
                normal_pair(short, long) for short, longs in article["defined"] for long in longs
            ]
            yield JudgedText(article["text"], frozenset(right), frozenset(), LISTED_WEIGHT)


def _written_texts() -> Iterator[JudgedText]:
    random = Random(0)
    pairs = [(firm, phrase) for firm, phrases in GOODS.items() for phrase in phrases]
    for person in PEOPLE * 6:
        role = person.split()[-1]
        initials = (
            role[0].upper() + random.choice(random.choice((role[1:], ascii_uppercase))).upper()
        )
        pairs.append((random.choice((initials, initials, ".".join(initials) + ".")), person))
    for short_form, phrase in pairs:
        wrong = frozenset([normal_pair(short_form, phrase)])
        yield JudgedText(f"It was done with {phrase} ({short_form}).", frozenset(), wrong)


def word_sample(data: Path) -> list[str]:
    """Sample every field. Long documents are cut at line ends, so that all count about alike."""
    pieces = []
    for name, count in WORD_SAMPLE.items():
        for document in islice(read_corpus(data / name), count):
            piece = ""
            for line in document.text.splitlines(keepends=True):
                if len(piece) > LONGEST_PIECE:
                    pieces.append(piece)
                    piece = ""
                piece += line
            pieces.append(piece)
    return pieces


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.weights")
    parser.add_argument("data", type=Path, help="the data folder of docs/benchmarks.md")
    parser.add_argument("output", type=Path, help="the weights file to write")
    parser.add_argument("--lists", default="builtin", help="the dictionary of listed pairs")
    parser.add_argument("--keep-words", action="store_true", help="keep the word statistics")
    arguments = parser.parse_args()
    trainer = make_trainer(arguments.data, arguments.lists)
    lexicon = load_weights().lexicon
    if not arguments.keep_words:
        sample = word_sample(arguments.data)
        lexicon = trainer.learn_lexicon([Text(piece, trainer.language) for piece in sample])
    weights = trainer.fit(lexicon)
    weights = replace(weights, network=weights.network.with_rules(RULES))
    arguments.output.write_bytes(weights.to_bytes())
