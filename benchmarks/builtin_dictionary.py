"""Build the built-in dictionary: the mined senses, the core list and twelve inventories.

spacy-acromine mine DATA/medline DATA/corpus -o mined.acromine
python -m benchmarks.builtin_dictionary DATA mined.acromine spacy_acromine/data/builtin.acromine
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_acromine import Dictionary, Sense, read_corpus
from spacy_acromine.dictionary.dictionary import store_of
from spacy_acromine.dictionary.entries import Record, Source
from spacy_acromine.dictionary.importing import import_pairs
from spacy_acromine.dictionary.layers import Layers, open_layers
from spacy_acromine.dictionary.merging import merge_dictionaries
from spacy_acromine.dictionary.writing import write_file
from spacy_acromine.io.tables import write_table
from spacy_acromine.lang.language import get_language

from .builtin_lists import Row, core_rows, inventory_rows, synonym_rows

# By folder: the origin that its senses get, and their domain.
CORPORA = {
    "medline": ("pubmed", "biomedical"),
    "corpus/biomedical": ("pubmed", "biomedical"),
    "corpus/articles": ("pmc", "biomedical"),
    "corpus/arxiv": ("arxiv", "computing"),
    "corpus/wikipedia": ("wikipedia", "general"),
}
# Astronomy is nearest to the field of NASA's list.
SUBSETS = {"arxiv-astro": ("arxiv", "engineering")}

# The words that a profile keeps: for its first definition, for each further one, and at most.
FIRST_WORDS, MORE_WORDS, MOST_WORDS = 10, 8, 60

BRACKET = re.compile(r"[(\[]([^()\[\];,]{1,100})[)\];,]")
CONTEXT = 200

# By a sense's short and long form, its definitions in each origin and domain.
Definitions = dict[tuple[str, str], Counter[tuple[str, str]]]


def build(data: Path, mined: Path, target: Path, definitions: Definitions) -> None:
    with TemporaryDirectory() as folder:
        corpus, lists = Path(folder, "corpus.acromine"), Path(folder, "lists.acromine")
        store = store_of(Dictionary.open(mined))
        records = (prepare(record, definitions) for record in store.entries())
        write_file(corpus, records, store.provenance)
        listed = inventory_rows(data / "inventories/shippable", open_layers(mined))
        rows = [*core_rows(), *listed, *synonym_rows()]
        write_table(lists.with_suffix(".tsv"), Row._fields, rows)
        import_pairs(lists.with_suffix(".tsv"), lists, get_language("en"), reference=True)
        merge_dictionaries([str(corpus), str(lists)], target)


def count_definitions(data: Path, layers: Layers) -> Definitions:
    """Find again where the mined senses are defined, since one run mined all the corpora."""
    definitions: Definitions = defaultdict(Counter)
    for folder, source in CORPORA.items():
        for document in read_corpus([data / folder], text_fields=("source", "text")):
            subset, _, text = document.text.partition("\n")
            for short_form, context in bracketed_pairs(text):
                entry = layers.entry_of(short_form)
                starts = entry.wordings_ending(context) if entry else ()
                if starts and (sense := entry.sense_of(context[min(starts) :])):
                    definitions[sense.short_form, sense.long_form][SUBSETS.get(subset, source)] += 1
    return definitions


def bracketed_pairs(text: str) -> Iterator[tuple[str, str]]:
    """Yield what may be a short form, with the words in which its long form would end."""
    for bracket in BRACKET.finditer(text):
        before = text[max(0, bracket.start() - CONTEXT) : bracket.start()].rstrip(' "”')
        inside = bracket[1].strip('"“” ')
        if inside.count(" ") < 2 and not inside[-3:].isdigit():
            yield inside, before
        if len(inside) > 6 and not (word := before.rpartition(" ")[2]).islower():
            yield word, inside


def prepare(record: Record, definitions: Definitions) -> Record:
    """Give the senses their sources, and leave out what hardly changes an answer."""

    def with_sources(sense: Sense) -> Sense:
        found = definitions.get((sense.short_form, sense.long_form), Counter())
        scale = min(1, sense.count / max(found.total(), 1))
        sources = [
            Source(sense.short_form, origin, domain, None, max(1, round(scale * count)))
            for (origin, domain), count in found.most_common()
        ]
        return replace(sense, sources=tuple(sources))

    sizes = (min(FIRST_WORDS + MORE_WORDS * (each.count - 1), MOST_WORDS) for each in record.senses)
    profiles = tuple(map(dict, map(islice, (each.items() for each in record.profiles), sizes)))
    senses = tuple(map(with_sources, record.senses))
    return replace(record, senses=senses, profiles=profiles, evidence=None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the built-in dictionary.")
    for name in ("data", "mined", "target"):
        parser.add_argument(name, type=Path)
    paths = parser.parse_args()
    counted = count_definitions(paths.data, open_layers(paths.mined))
    build(paths.data, paths.mined, paths.target, counted)
