"""Recall on SQLite's FTS5 with and without `expand_query`, where the two forms differ."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from spacy_acromine import Mention, Resolver, expand_query, mine
from spacy_acromine.lang.words import squash
from spacy_acromine.text.text import Text

from .measuring import JOBS, print_table, read_texts, split_medline

TOP = 10
MOST_QUERIES = 500
# A short query is the form and so many of the title's other words.
OTHER_WORDS = 2

Search = Callable[[str], set[int]]


class Query(NamedTuple):
    document: int
    title: str
    short: str


def run(data: Path) -> None:
    seen, unseen = split_medline(data)
    measure(
        "MEDLINE part 09, with a dictionary of parts 00 to 08",
        read_texts(unseen),
        Resolver(mine(seen, jobs=JOBS)),
    )
    measure("ACL Anthology, with the built-in dictionary", unseen_acl(data), Resolver())


def unseen_acl(data: Path) -> list[str]:
    """Leave out the papers that the built-in dictionary met as preprints."""
    titles = {squash(text.partition("\n")[0]) for text in read_texts(data / "corpus" / "arxiv")}
    return [
        text for text in read_texts(data / "acl") if squash(text.partition("\n")[0]) not in titles
    ]


def measure(name: str, texts: Sequence[str], resolver: Resolver) -> None:
    abstracts, queries = make_collection(texts)
    search = _indexed(abstracts)
    rows = []
    seconds: list[float] = []
    # Without a dictionary, a query is only quoted.
    resolvers = Resolver(None), resolver
    for kind, own in queries.items():
        seconds += [_seconds(each.short, resolver) for each in own]
        for field, operator in [("short", "AND"), ("short", "OR"), ("title", "OR")]:
            recalls = [_recall(search, own, field, operator, each) for each in resolvers]
            shape = "Whole title" if field == "title" else "Short"
            rows.append([kind, len(own), shape, operator, *recalls])
    headings = ["Title has", "Queries", "Query", "Words joined by", "As typed", "Expanded"]
    print_table(f"Recall at {TOP} in {len(abstracts):,} abstracts: {name}", headings, rows)
    again = [_seconds(each.short, resolver) for own in queries.values() for each in own]
    print(
        f"Median query: {1000 * median(seconds):.2f} ms new, {1000 * median(again):.2f} ms again\n"
    )


def make_collection(texts: Iterable[str]) -> tuple[list[str], dict[str, list[Query]]]:
    """Give abstracts without their titles, each with only the form that its title lacks."""
    finder = Resolver(None)
    language = finder.language
    abstracts: list[str] = []
    queries: dict[str, list[Query]] = {"A short form": [], "A long form": [], "No short form": []}
    for number, text in enumerate(texts):
        title, _, abstract = text.partition("\n")
        mentions = finder(abstract)
        kind, form = "", ""
        for pair in (each for each in mentions if each.is_definition):
            long_form = re.compile(rf"(?i)\b{re.escape(pair.long_form)}\b")
            short, long = (
                Text(title, language).occurrences([pair.short_form]),
                long_form.search(title),
            )
            if bool(short) != bool(long):
                kind, form = ("A long form", long[0]) if long else ("A short form", pair.short_form)
                abstract = _with_one_form(abstract, pair, mentions, long_form if long else None)
                break
        if not (kind or Text(title, language).forms):
            kind = "No short form"
        if kind and abstract and len(queries[kind]) < MOST_QUERIES:
            # The longest words stand for those that someone would choose.
            words = [
                word.text
                for word in language.words(title.replace(form, " ") if form else title)
                if not word.is_function
            ]
            chosen = sorted(words, key=len, reverse=True)[: OTHER_WORDS + (not form)]
            keywords = " ".join([form, *filter(chosen.__contains__, words)])
            queries[kind].append(Query(number, title.lower(), keywords.lower()))
        abstracts.append(abstract)
    return abstracts, queries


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
