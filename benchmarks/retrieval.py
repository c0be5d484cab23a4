"""Recall on SQLite's FTS5 with and without `expand_query`, where the two forms differ."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from spacy_acromine import Mention, Resolver, expand_query
from spacy_acromine.lang.words import squash
from spacy_acromine.text.text import Text

from .measuring import print_table, read_texts

TOP = 10
MOST_QUERIES = 400
# A short query is the form and so many of the title's other words.
OTHER_WORDS = 2

SHORT = "Has the short form, and its abstract only the long one"
LONG = "Has the long form, and its abstract only the short one"
ORDINARY = "Has no short form; all abstracts as written"
# These can only lose, to the abstracts that were made to have a short form alone.
LEFT = "Has no short form, and no long form that its abstract defines"

Search = Callable[[str], set[int]]


class Query(NamedTuple):
    document: int
    title: str
    short: str


class Collection(NamedTuple):
    """Abstracts without their titles: as written, and with only the form that the title lacks."""

    written: list[str]
    hidden: list[str]
    queries: dict[str, list[Query]]


def run(data: Path) -> None:
    measure("Ab3P and BIOADI", read_texts(data / "gold" / "train"))
    measure("ACL Anthology", unseen_acl(data))


def unseen_acl(data: Path) -> list[str]:
    """Leave out the papers that the built-in dictionary met as preprints."""
    titles = {squash(text.partition("\n")[0]) for text in read_texts(data / "corpus" / "arxiv")}
    return [
        text for text in read_texts(data / "acl") if squash(text.partition("\n")[0]) not in titles
    ]


def measure(name: str, texts: Sequence[str]) -> None:
    collection = make_collection(texts)
    hidden, written = _indexed(collection.hidden), _indexed(collection.written)
    # Without a dictionary, a query is only quoted.
    plain, resolver = Resolver(None), Resolver()
    short = [each.short for own in collection.queries.values() for each in own[:MOST_QUERIES]]
    new, again = (median([_seconds(each, resolver) for each in short]) for _ in range(2))
    rows = []
    for kind, own in collection.queries.items():
        search, queries = written if kind == ORDINARY else hidden, own[:MOST_QUERIES]
        for field, operator in [("short", "AND"), ("short", "OR"), ("title", "OR")]:
            recalls = [_recall(search, queries, field, operator, e) for e in (plain, resolver)]
            shape = "Whole title" if field == "title" else "Short"
            rows.append([kind, len(queries), shape, operator, *recalls])
    headings = ["Title", "Queries", "Query", "Words joined by", "As typed", "Expanded"]
    print_table(f"Recall at {TOP} in {len(texts):,} abstracts: {name}", headings, rows)
    print(f"Median short query: {1000 * new:.2f} ms when new, {1000 * again:.2f} ms again\n")


def make_collection(texts: Iterable[str]) -> Collection:
    finder = Resolver(None)
    collection = Collection([], [], {kind: [] for kind in (SHORT, LONG, ORDINARY, LEFT)})
    for number, text in enumerate(texts):
        title, _, abstract = text.partition("\n")
        read = Text(title, finder.language)
        kind, form, hidden = _hide(read, abstract, finder(abstract))
        collection.written.append(abstract)
        collection.hidden.append(hidden)
        if kind and abstract:
            collection.queries[kind].append(Query(number, title.lower(), _shorten(read, form)))
        if abstract and kind != SHORT and not read.forms:
            for each in [ORDINARY] if kind else [ORDINARY, LEFT]:
                collection.queries[each].append(Query(number, title.lower(), _shorten(read, "")))
    return collection


def _hide(title: Text, abstract: str, mentions: Sequence[Mention]) -> tuple[str, str, str]:
    """Give the kind of form that a title has, that form, and the abstract with the other alone."""
    for pair in (each for each in mentions if each.is_definition):
        long_form = re.compile(rf"(?i)\b{re.escape(pair.long_form)}\b")
        has_short, long = title.occurrences([pair.short_form]), long_form.search(title.clean)
        if long and not has_short:
            return LONG, long[0], _with_one_form(abstract, pair, mentions, long_form)
        if has_short and not long:
            return SHORT, pair.short_form, _with_one_form(abstract, pair, mentions, None)
    return "", "", abstract


def _shorten(title: Text, form: str) -> str:
    """Keep a form and a title's longest other words, which stand for those that people choose."""
    rest = title.clean.replace(form, " ") if form else title.clean
    words = [word.text for word in title.language.words(rest) if not word.is_function]
    chosen = sorted(words, key=len, reverse=True)[: OTHER_WORDS + (not form)]
    return " ".join([form, *filter(chosen.__contains__, words)]).lower()


def _with_one_form(
    abstract: str, pair: Mention, mentions: Sequence[Mention], long_form: re.Pattern[str] | None
) -> str:
    """Write the short form for this long form throughout, or without one the reverse."""
    if long_form:
        return long_form.sub(lambda _: pair.short_form, abstract).replace(
            f" ({pair.short_form})", ""
        )
    for each in reversed(mentions):
        if each.canonical == pair.canonical:
            wording = "" if each.is_definition else pair.long_form
            abstract = abstract[: each.start_char] + wording + abstract[each.end_char :]
    return abstract


def _recall(
    search: Search, queries: Sequence[Query], field: str, operator: str, resolver: Resolver
) -> float:
    found = 0
    for query in queries:
        match = expand_query(getattr(query, field), resolver, "fts5")
        found += query.document in search(match.replace(" AND ", f" {operator} "))
    return found / len(queries)


def _indexed(abstracts: Sequence[str]) -> Search:
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE docs USING fts5(text, tokenize='porter unicode61')")
    index.executemany("INSERT INTO docs (rowid, text) VALUES (?, ?)", enumerate(abstracts))
    statement = f"SELECT rowid FROM docs(?) ORDER BY rank LIMIT {TOP}"
    return cache(lambda match: {number for (number,) in index.execute(statement, [match])})


def _seconds(query: str, resolver: Resolver) -> float:
    began = time.process_time()
    expand_query(query, resolver, "fts5")
    return time.process_time() - began
