"""The commands that work on a dictionary: `lookup`, `info`, `export`, `import` and `merge`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import AcromineError
from . import options
from .console import count, print_table, say
from .outputs import guard_output

if TYPE_CHECKING:
    from ..dictionary.entries import Sense
    from ..dictionary.layers import Layers

_VARIANTS_SHOWN = 5


def lookup(
    short_form: Annotated[str | None, Argument(metavar="[SHORT]", help="A short form.")] = None,
    long_form: Annotated[
        str | None, Option("--long", metavar="TEXT", help="Look up a long form instead.")
    ] = None,
    dictionary: options.Dictionaries = None,
    as_json: options.AsJson = False,
    synonyms: Annotated[
        bool, Option("--synonyms", help="With --json, list a short form's synonyms too.")
    ] = False,
) -> None:
    """Show a short form's senses, or a long form's short forms: top layer first, commonest first.

    Example: spacy-acromine lookup ER
    """
    opened = _open(dictionary)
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


def info(dictionary: options.Dictionaries = None, as_json: options.AsJson = False) -> None:
    """Check a dictionary, and say how large it is and how it was made.

    With several, each is described in turn, and --json prints a list.

    Example: spacy-acromine info -d pubmed.acromine
    """
    from ..dictionary.dictionary import store_of

    layers = _open(dictionary).dictionaries
    for layer in layers:
        store_of(layer).check()
    described = [layer.info() for layer in layers]
    if len(layers) > 1:
        described = [
            {"file": store_of(layer).database.name, **facts}
            for layer, facts in zip(layers, described, strict=True)
        ]
    if as_json:
        print(json.dumps(described if len(layers) > 1 else described[0], indent=2))
    else:
        print("\n\n".join(map(_describe, described)))


def _describe(facts: dict[str, Any]) -> str:
    brief = facts | {
        "settings": json.dumps(facts["settings"]),
        "function_words": len(facts["function_words"]),
    }
    return "\n".join(
        f"{name.replace('_', ' ').capitalize():<20}{value}" for name, value in brief.items()
    )


def _as_json(sense: "Sense") -> dict[str, Any]:
    return {
        "short_form": sense.short_form,
        "long_form": sense.long_form,
        "count": sense.count,
        "score": sense.score,
        "variants": [variant._asdict() for variant in sense.variants],
        "kind": sense.kind,
        "domains": sense.domains,
        "origin": sense.origin,
        "concept": sense.concept,
    }


def _print_senses(heading: str, senses: list["Sense"]) -> None:
    rows: list[tuple[Any, ...]] = []
    for sense in senses:
        mark = " (letters do not match)" if sense.kind == "unmatched" else ""
        rows.append((sense.short_form, sense.count, sense.score, sense.long_form + mark))
        if sense.origin != "corpus" or sense.domains:
            fields = f"{', '.join(sense.domains)}; " if sense.domains else ""
            rows.append(("", "", "", f"  [{fields}from {sense.origin}]"))
        seen = [variant for variant in sense.variants if variant.count]
        variants = seen if len(seen) > 1 else []
        rows += [
            ("", "", "", f"  {variant.count} x {variant.long_form} ({variant.short_form})")
            for variant in variants[:_VARIANTS_SHOWN]
        ]
        if len(variants) > _VARIANTS_SHOWN:
            rows.append(("", "", "", f"  and {len(variants) - _VARIANTS_SHOWN} more (see --json)"))
    if rows:
        print_table(("Short form", "Count", "Score", heading), rows)


_NewDictionary = Annotated[
    Path, Option("--output", "-o", metavar="FILE", help="The dictionary to write.")
]


def export(
    dictionary: options.Dictionaries = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .tsv, .csv, .xlsx, .jsonl, .json or .parquet table, or an .html page.",
            show_default="TSV on standard output",
        ),
    ] = None,
    solr: Annotated[
        bool, Option("--solr", help="Write synonyms for Solr, Elasticsearch and OpenSearch.")
    ] = False,
    domain: Annotated[
        str | None, Option(help="With --solr: the documents' field, such as clinical.")
    ] = None,
    min_count: Annotated[
        int | None, Option(min=1, help="With --solr: leave out senses with a lower count.")
    ] = None,
    quiet: options.Quiet = False,
    force: options.Force = False,
) -> None:
    """Write a dictionary as a table to edit, a page to search or a search engine's synonyms.

    Example: spacy-acromine export -d pubmed.acromine -o pubmed.csv
    """
    from ..dictionary.layers import dictionary_paths
    from ..dictionary.round_trip import export_table
    from ..pages.dictionary_page import write_dictionary_page
    from ..pages.pages import is_page
    from ..search.synonyms import write_synonyms

    if not solr and (domain is not None or min_count is not None):
        raise AcromineError("--domain and --min-count choose synonyms. Add --solr.")
    guard_output(output, dictionary_paths(options.dictionary_layers(dictionary)), force)
    opened = _open(dictionary)
    if solr:
        rules = write_synonyms(output, opened, domain, min_count)
    elif output and is_page(output):
        write_dictionary_page(output, opened)
    else:
        export_table(opened, output)
    if output and output.is_file() and not quiet:
        say(f"Wrote {count(rules, 'rule') if solr else count(len(opened), 'sense')} to {output}.")


def import_table(
    table: Annotated[
        Path,
        Argument(
            metavar="TABLE",
            help="CSV, TSV, Excel, JSON Lines, JSON or Parquet; - for standard input.",
        ),
    ],
    output: _NewDictionary,
    base: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="The dictionary that the table was exported from, or builtin. The pairs that "
            "the table keeps then keep their scores, context profiles and evidence.",
        ),
    ] = None,
    domain: Annotated[
        str | None,
        Option(help="The field of the pairs that have none in a domain column, such as clinical."),
    ] = None,
    reference: Annotated[
        bool,
        Option(
            "--reference",
            help="The table lists what others write, so a text must bear a pair out. "
            "Without this, the pairs are your own, and are trusted.",
        ),
    ] = False,
    quiet: options.Quiet = False,
    force: options.Force = False,
    lang: Annotated[
        str | None, Option(help="The pairs' language.", show_default="en, or that of --base")
    ] = None,
    function_words: options.FunctionWordsFile = None,
    encoding: options.Encoding = None,
) -> None:
    """Build a dictionary from a table of short and long forms.

    Example: spacy-acromine import pubmed.csv --base pubmed.acromine -o edited.acromine
    """
    from ..dictionary.importing import import_edits, import_pairs
    from ..lang.function_words import load_language

    guard_output(output, [table, function_words], force)
    if base is None:
        language = load_language(lang or "en", function_words)
        import_pairs(table, output, language, encoding, domain=domain, reference=reference)
        summary = "."
    elif lang or function_words:
        raise AcromineError("--base sets the language. Leave out --lang and --function-words.")
    elif reference:
        raise AcromineError("--reference makes a new dictionary. Leave out --base, then `merge`.")
    else:
        edits = import_edits(table, output, base, encoding, domain=domain)
        summary = (
            f": {edits.added:,} added, {edits.reworded:,} reworded, {edits.deleted:,} deleted."
        )
    if not quiet:
        say(_wrote(output) + summary)


def merge(
    dictionaries: Annotated[
        list[str], Argument(metavar="FILE...", help="Two or more dictionary files, or builtin.")
    ],
    output: _NewDictionary,
    quiet: options.Quiet = False,
    force: options.Force = False,
) -> None:
    """Join dictionaries, adding their counts.

    Example: spacy-acromine merge builtin ours.acromine -o both.acromine
    """
    from ..dictionary.merging import merge_dictionaries

    guard_output(output, [], force)
    merge_dictionaries(dictionaries, output)
    if not quiet:
        say(f"{_wrote(output)}.")


def _open(names: list[str] | None) -> "Layers":
    from ..dictionary.layers import open_layers

    if layers := open_layers(options.dictionary_layers(names)):
        return layers
    raise AcromineError("This command needs a dictionary. Give -d a file, or builtin.")


def _wrote(output: Path) -> str:
    from ..dictionary.dictionary import Dictionary

    # What went into a pipe cannot be read back.
    if not output.is_file():
        return "Wrote the dictionary"
    sizes = Dictionary.open(output.absolute()).info()
    senses, short_forms = count(sizes["senses"], "sense"), count(sizes["short_forms"], "short form")
    return f"Wrote {senses} of {short_forms} to {output}"
