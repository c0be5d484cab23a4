"""Reading the languages' tables, which `languages/en.toml` explains."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("languages")


class Table(NamedTuple):
    stemmer: str
    inflection: str
    capitalises_nouns: bool
    is_spaced: bool
    script: str
    edges: str
    words: Mapping[str, tuple[str, ...]]
    cues: Mapping[str, tuple[str, ...]]
    roles: Mapping[str, str]
    fixed_uses: Mapping[str, list[list[str]]]


@cache
def read_table(code: str) -> Table:
    """Read a language's table. That of a language with no file is empty."""
    path = FOLDER / f"{code}.toml"
    content = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    return Table(
        content.get("stemmer", ""),
        content.get("inflection", ""),
        content.get("capitalises_nouns", False),
        content.get("is_spaced", True),
        content.get("script", ""),
        content.get("edges", ""),
        {name: tuple(listing.split()) for name, listing in content.get("words", {}).items()},
        {name: _phrases(listing) for name, listing in content.get("cues", {}).items()},
        content.get("roles", {}),
        content.get("fixed_uses", {}),
    )


def pattern_of(listing: str) -> str:
    """Give a pattern for any of an entry's patterns, in which `_` is a space."""
    return f"(?:{'|'.join(listing.split()).replace('_', ' ') or '(?!)'})"


def all_tables() -> list[Table]:
    return [read_table(path.stem) for path in sorted(FOLDER.glob("*.toml"))]


def _phrases(listing: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in listing.split(","))
