"""The `export`, `import` and `merge` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import AcromineError
from . import options
from .console import count, say

_NewDictionary = Annotated[
    Path, Option("--output", "-o", metavar="FILE", help="The dictionary to write.")
]


def export(
    dictionary: options.DictionaryName = "builtin",
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .tsv, .csv, .jsonl, .json or .parquet table, or an .html page.",
            show_default="TSV on standard output",
        ),
    ] = None,
) -> None:
    """Write a dictionary as a table to edit, or as a page to search.

    Example: spacy-acromine export -d pubmed.acromine -o pubmed.csv
    """
    from ..atomic import refuse_overwriting
    from ..dictionary.dictionary import Dictionary, dictionary_path
    from ..dictionary.exporting import export_table
    from ..writers.html import is_page
    from ..writers.html_dictionary import write_dictionary_page

    refuse_overwriting(output, [dictionary_path(dictionary)])
    if output and is_page(output):
        write_dictionary_page(output, Dictionary.open(dictionary))
    else:
        export_table(Dictionary.open(dictionary), output)


def import_table(
    table: Annotated[
        Path,
        Argument(
            metavar="TABLE",
            help="CSV, TSV, JSON Lines, JSON or Parquet; - for standard input.",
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
    quiet: options.Quiet = False,
    lang: Annotated[
        str | None, Option(help="The pairs' language.", show_default="en, or that of --base")
    ] = None,
    function_words: options.FunctionWordsFile = None,
    encoding: options.Encoding = None,
) -> None:
    """Build a dictionary from a table of short and long forms.

    Example: spacy-acromine import pubmed.csv --base pubmed.acromine -o edited.acromine
    """
    from ..atomic import refuse_overwriting
    from ..dictionary.importing import import_edits, import_pairs
    from ..readers.function_words import load_normaliser

    if base is None:
        refuse_overwriting(output, [function_words] if function_words else [])
        import_pairs(table, output, load_normaliser(lang or "en", function_words), encoding)
        summary = "."
    elif lang or function_words:
        raise AcromineError("--base sets the language. Leave out --lang and --function-words.")
    else:
        edits = import_edits(table, output, base, encoding)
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
) -> None:
    """Join dictionaries, adding their counts.

    Example: spacy-acromine merge builtin ours.acromine -o both.acromine
    """
    from ..dictionary.merging import merge_dictionaries

    merge_dictionaries(dictionaries, output)
    if not quiet:
        say(f"{_wrote(output)}.")


def _wrote(output: Path) -> str:
    from ..dictionary.dictionary import Dictionary

    # What went into a pipe cannot be read back.
    if not output.is_file():
        return "Wrote the dictionary"
    sizes = Dictionary.open(output.absolute()).info()
    senses, short_forms = count(sizes["senses"], "sense"), count(sizes["short_forms"], "short form")
    return f"Wrote {senses} of {short_forms} to {output}"
