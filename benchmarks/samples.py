"""Model-labelled samples of what we say about full articles, and how much of their lists we give.

`sample-labels.tsv` has a verdict for each item. Items that it lacks are printed, to be labelled.
"""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_acromine import Document, Resolver, read_corpus
from spacy_acromine.dictionary.usage import written_form
from spacy_acromine.editing.checking import Checker
from spacy_acromine.editing.listing import list_senses
from spacy_acromine.editing.manuscript import Manuscript
from spacy_acromine.training.masking import read_labelled

from .measuring import digest, print_table

LABELS = Path(__file__).with_name("sample-labels.tsv")


class Item(NamedTuple):
    document: Document
    offset: int
    claim: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.document.id, str(self.offset), " ".join(self.claim.split())

    def in_context(self) -> str:
        text, reach = self.document.text, 25 + len(self.claim)
        marked = f"{text[max(0, self.offset - reach) : self.offset]}«{text[self.offset :][:40]}"
        return "\t".join([*self.key, " ".join(marked.split())])


def run(data: Path) -> None:
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None)
        verdicts = {tuple(key): verdict == "right" for *key, verdict in rows}
    table, unlabelled = [], []
    for name, sample in samples(data).items():
        known = [verdicts[item.key] for item in sample if item.key in verdicts]
        table.append([name, sum(known), len(known), sum(known) / max(len(known), 1)])
        unlabelled += [item.in_context() for item in sample if item.key not in verdicts]
    print_table("Full articles, model-labelled", ["Sample", "Right", "Of", "Share"], table)
    if unlabelled:
        print("Not labelled:", *unlabelled, "", sep="\n")
    table = [[name, _listed_share(data, infers)] for name, infers in [("no", False), ("yes", True)]]
    print_table("The authors' pairs that `list` gives", ["Inference", "Share"], table)


def samples(data: Path) -> dict[str, list[Item]]:
    every = list(read_corpus(data / "fulltext"))
    articles = every[1::2]
    pairs, later = {}, []
    for article, mentions in zip(articles, Resolver().pipe(a.text for a in articles), strict=True):
        for each in mentions:
            item = Item(article, each.start_char, f"{each.short_form} = {each.long_form}")
            if each.is_definition:
                pairs.setdefault((article.id, item.claim), item)
            else:
                later.append(item)
    # No rule of `check` was made or mended on these.
    manuscripts = list(read_corpus(data / "corpus" / "articles"))[40::173]
    return {
        "Pairs": _draw(pairs.values(), 300),
        "Later mentions": _draw(later, 300),
        "Findings of `check`": _draw(_findings(manuscripts), 150),
    }


def _findings(articles: Iterable[Document]) -> Iterator[Item]:
    check = Checker()
    for article in articles:
        for finding in check(Manuscript.of_text(article.text)):
            yield Item(article, finding.start, f"{finding.short_form}: {finding.kind}")


def _draw(items: Iterable[Item], size: int) -> list[Item]:
    """Draw by a hash of each item, so that most of a sample outlives a change to the product.

    To look for faults, read the items with the lowest hashes: mending these would spoil the sample.
    """
    return sorted(items, key=lambda item: digest(item.key))[-size:]


def _listed_share(data: Path, infers: bool) -> float:
    resolver, found = Resolver(infer_undefined=infers), []
    for article in read_labelled(data / "natural" / "articles.jsonl.gz"):
        rows = list_senses([Manuscript.of_text(article.text)], resolver)
        for item in (*article.defined, *article.undefined):
            own = (
                row for row in rows if written_form(row.short_form) == written_form(item.short_form)
            )
            found.append(any(item.accepts(row.long_form) for row in own))
    return sum(found) / len(found)
