"""Training the built-in weights: `python -m benchmarks.weights DATA OUTPUT`."""

import argparse
import csv
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from string import ascii_uppercase

from spacy_acromine import read_corpus
from spacy_acromine.evaluation.gold import Pair, normal_pair, read_gold
from spacy_acromine.lang.language import get_language
from spacy_acromine.training.examples import JudgedText
from spacy_acromine.training.run import Trainer

# Model-labelled pairs of documents in these corpora.
JUDGED_PAIRS = Path(__file__).with_name("judged-pairs.tsv")
JUDGED_CORPORA = ("corpus/articles", "corpus/wikipedia", "corpus/arxiv", "medline")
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
LONGEST_PIECE = 3_000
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


def make_trainer(data: Path, dictionary: str = "builtin") -> Trainer:
    judged = [*_judged_texts(data), *_listed_texts(data), *_written_texts()]
    return Trainer(read_gold(data / "gold" / "train"), get_language(), judged, dictionary)


def _judged_texts(data: Path) -> Iterator[JudgedText]:
    verdicts: dict[str, dict[str, set[Pair]]] = defaultdict(lambda: defaultdict(set))
    with JUDGED_PAIRS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            pair = normal_pair(row["short_form"], row["long_form"])
            verdicts[row["document"]][row["verdict"]].add(pair)
    for document in read_corpus([data / name for name in JUDGED_CORPORA]):
        if pairs := verdicts.get(document.id):
            right, wrong = frozenset(pairs["right"]), frozenset(pairs["wrong"])
            yield JudgedText(document.text, right, wrong, JUDGED_WEIGHT, is_mined=True)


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
    parser.add_argument("--dictionary", default="builtin", help="the evidence to train with")
    arguments = parser.parse_args()
    trainer = make_trainer(arguments.data, arguments.dictionary)
    weights = trainer.fit(trainer.learn_lexicon(word_sample(arguments.data)))
    arguments.output.write_bytes(weights.to_bytes())
