"""Model-written corpora for mining."""

import json
import random
from itertools import product

PAIRS = [
    ("ER", "estrogen receptor", "tumor breast tamoxifen hormone"),
    ("ER", "emergency room", "visit triage ambulance trauma"),
    ("HR", "heart rate", "exercise pulse resting cardiac"),
    ("HR", "hazard ratio", "cohort survival risk mortality"),
    ("SNPs", "single nucleotide polymorphisms", "allele genotype locus variant"),
    ("SNP", "single-nucleotide polymorphism", "allele genotype locus variant"),
    ("TNF-α", "tumor necrosis factor alpha", "cytokine serum sepsis macrophage"),
    ("MRI", "magnetic resonance imaging", "brain scan lesion contrast"),
]
# Content words that share no stem, and hold no letter of the short forms that tests explain.
FILLERS = ["".join(letters) for letters in product("bgjkqvwxz", repeat=3)]


def varied(long_form, short_form, count):
    """Define a pair after `count` different words."""
    return [f"{word} {long_form} ({short_form})." for word in FILLERS[:count]]


def abstracts(count, seed=0):
    chance = random.Random(seed)
    texts = []
    for _ in range(count):
        short_form, long_form, topic = chance.choice(PAIRS)
        words = chance.sample(topic.split(), 2) + chance.sample(FILLERS, 3)
        texts.append(f"In {' '.join(words)} the {long_form} ({short_form}) was studied.")
    return texts


def write_jsonl(path, texts):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path
