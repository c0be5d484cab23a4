"""The command that widens a search: `query`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options


def query(
    text: Annotated[str, Argument(metavar="TEXT", help="What someone searches for.")],
    syntax: Annotated[
        str,
        Option(
            "--syntax",
            help="plain for an embedding model, lucene for Solr, Elasticsearch and OpenSearch, "
            "or fts5 for SQLite.",
        ),
    ] = "plain",
    dictionary: options.Dictionaries = None,
    domain: options.Domain = "auto",
    glossary: Annotated[
        Path | None, Option("--glossary", metavar="FILE", help="A table of your own pairs.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Add long forms for a query's short forms, and short forms for its long forms.

    Example: spacy-acromine query "copd exacerbation" --syntax lucene
    """
    from ..resolve.resolver import Resolver
    from ..search.queries import expand_query

    resolver = Resolver(options.dictionary_layers(dictionary), glossary=glossary, domain=domain)
    expanded = expand_query(text, resolver, syntax)
    if as_json:
        alternatives = list(map(asdict, resolver.alternatives(text)))
        print(json.dumps({"query": text, "expanded": expanded, "alternatives": alternatives}))
    else:
        print(expanded)
