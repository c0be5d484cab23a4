"""The `lookup` and `info` commands."""

import json
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import AcromineError
from . import options
from .console import say
from .screen import print_table

if TYPE_CHECKING:
    from ..dictionary.entries import Sense

_VARIANTS_SHOWN = 5


def lookup(
    short_form: Annotated[str | None, Argument(metavar="[SHORT]", help="A short form.")] = None,
    long_form: Annotated[
        str | None, Option("--long", metavar="TEXT", help="Look up a long form instead.")
    ] = None,
    dictionary: options.DictionaryName = "builtin",
    as_json: options.AsJson = False,
    synonyms: Annotated[
        bool, Option("--synonyms", help="With --json, list a short form's synonyms too.")
    ] = False,
) -> None:
    """Show a short form's senses, or a long form's short forms, commonest first.

    Example: spacy-acromine lookup ER
    """
    from ..dictionary.dictionary import Dictionary

    opened = Dictionary.open(dictionary)
    if short_form is not None and long_form is None:
        found = opened.lookup(short_form)
        found += opened.synonyms(short_form) if synonyms or not as_json else []
    elif long_form is not None and short_form is None:
        found = opened.lookup_long(long_form)
    else:
        raise AcromineError("Give either a short form, or a long form after --long.")
    if as_json:
        print(json.dumps([_as_json(sense) for sense in found], indent=2))
    elif not found:
        hint = (
            " It is a long form: use --long."
            if short_form and opened.lookup_long(short_form)
            else ""
        )
        say(f"{long_form if short_form is None else short_form!r} is not in the dictionary.{hint}")
    else:
        _print_senses("Long form", [sense for sense in found if sense.kind != "synonym"])
        _print_senses("Synonym", [sense for sense in found if sense.kind == "synonym"])


def info(dictionary: options.DictionaryName = "builtin", as_json: options.AsJson = False) -> None:
    """Check a dictionary, and say how large it is and how it was made.

    Example: spacy-acromine info -d pubmed.acromine
    """
    from ..dictionary.dictionary import Dictionary, store_of

    opened = Dictionary.open(dictionary)
    store_of(opened).check()
    facts = opened.info()
    if as_json:
        print(json.dumps(facts, indent=2))
        return
    facts |= {
        "settings": json.dumps(facts["settings"]),
        "function_words": len(facts["function_words"]),
    }
    for name, value in facts.items():
        print(f"{name.replace('_', ' ').capitalize():<20}{value}")


def _as_json(sense: "Sense") -> dict[str, Any]:
    return {
        "short_form": sense.short_form,
        "long_form": sense.long_form,
        "count": sense.count,
        "score": sense.score,
        "variants": [variant._asdict() for variant in sense.variants],
        "kind": sense.kind,
    }


def _print_senses(heading: str, senses: list["Sense"]) -> None:
    rows: list[tuple[Any, ...]] = []
    for sense in senses:
        mark = " (letters do not match)" if sense.kind == "unmatched" else ""
        rows.append((sense.short_form, sense.count, sense.score, sense.long_form + mark))
        variants = sense.variants if len(sense.variants) > 1 else ()
        rows += [
            ("", "", "", f"  {variant.count} x {variant.long_form} ({variant.short_form})")
            for variant in variants[:_VARIANTS_SHOWN]
        ]
        if len(variants) > _VARIANTS_SHOWN:
            rows.append(("", "", "", f"  and {len(variants) - _VARIANTS_SHOWN} more (see --json)"))
    if rows:
        print_table(("Short form", "Count", "Score", heading), rows)
