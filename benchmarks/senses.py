"""How clean the built-in dictionary's mined senses are, by samples that were model-labelled.

`sense-labels.json` holds the labels. What they do not cover is printed, to be labelled:

- `senses` maps "SHORT = long form" to whether it is right: the long form is what the short form
  stands for, with no word missing and none that is no part of the name.
- `short_forms` maps a short key to the digest of the senses that were read, and to the pairs of
  them that name one concept.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_acromine import Dictionary, Sense
from spacy_acromine.text.form import form_of

from .measuring import digest, print_table

LABELS = Path(__file__).with_name("sense-labels.json")
SEED = "held out"
SAMPLE = 300
COMMONEST = 50
# A split matters more where the lesser sense has this share of the short form's definitions.
NOTABLE = 0.01


def run(data: Path) -> None:
    senses = [sense for sense in Dictionary.open() if sense.count]
    labels = json.loads(LABELS.read_text(encoding="utf-8"))

    sample = random_senses(senses, SEED)
    verdicts = [labels["senses"][each] for each in sample if each in labels["senses"]]
    unlabelled = [each for each in sample if each not in labels["senses"]]

    split = notable = read = 0
    for key, group in commonest_short_forms(senses).items():
        counts = {sense.long_form: sense.count for sense in group}
        label = labels["short_forms"].get(key)
        if label is None or label["digest"] != digest(counts):
            unlabelled.append(f"{key} {digest(counts)}: {counts}")
            continue
        lesser = [min(counts[one], counts[other]) for one, other in label["splits"]]
        read += 1
        split += bool(lesser)
        notable += max(lesser, default=0) >= NOTABLE * sum(counts.values())

    rows = [
        ["Random senses that are right", sum(verdicts), len(verdicts)],
        ["Commonest short forms with a split concept", split, read],
        [f"The same, where the lesser sense has {NOTABLE:.0%} of the definitions", notable, read],
    ]
    title = f"The built-in dictionary's {len(senses):,} mined senses, model-labelled"
    print_table(title, ["Measure", "Count", "Of"], rows)
    if unlabelled:
        print("Not labelled:", *unlabelled, "", sep="\n")


def random_senses(senses: Iterable[Sense], seed: str) -> list[str]:
    """Draw by a hash of each pair, so that most of a sample outlives a new dictionary."""
    pairs = (f"{sense.short_form} = {sense.long_form}" for sense in senses)
    return sorted(pairs, key=lambda pair: digest([seed, pair]))[:SAMPLE]


def commonest_short_forms(senses: Iterable[Sense]) -> dict[str, Sequence[Sense]]:
    by_key = defaultdict(list)
    for sense in senses:
        by_key[form_of(sense.short_form).key].append(sense)
    ranked = sorted(by_key, key=lambda key: (-sum(sense.count for sense in by_key[key]), key))
    return {key: by_key[key] for key in ranked[:COMMONEST]}
