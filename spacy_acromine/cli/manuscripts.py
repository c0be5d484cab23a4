"""The `check` and `list` commands."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ..io.document import MAX_LENGTH, Document
from . import options
from .console import count, printable, say

if TYPE_CHECKING:
    from ..io.corpus import Corpus

_HAS_FINDINGS = 3


def check(
    inputs: options.Inputs,
    ignore: Annotated[
        Path | None, Option(metavar="FILE", help="Short forms to pass over, one a line.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Also report forms that authors seldom define, such as DNA.")
    ] = False,
    as_json: options.AsJson = False,
    dictionary: options.DictionaryOrNone = "builtin",
    quiet: options.Quiet = False,
    lang: options.Lang = "en",
    format: options.Format = None,
    encoding: options.Encoding = None,
    id_field: options.IdField = None,
    text_fields: options.TextFields = None,
    skip_errors: options.SkipErrors = False,
    max_length: options.MaxLength = MAX_LENGTH,
) -> None:
    """Report short forms that are undefined, unused, used too early or defined again.

    The exit code is 3 if there are any. Example: spacy-acromine check paper.tex
    """
    from ..editing.checking import Checker

    ignored = _read_ignored(ignore) if ignore else []
    checker = Checker(options.dictionary_setting(dictionary), lang, ignored, everything)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length
    )
    rows = []
    for name, document, first_line in _named_documents(corpus):
        place = _placer(document.text, first_line)
        for finding in checker(document.text):
            line, column = place(finding.offset)
            message = finding.message
            if finding.other is not None:
                message += " at {}:{}".format(*place(finding.other))
            rows.append(
                {
                    "kind": finding.kind,
                    "short_form": finding.short_form,
                    "id": document.id,
                    "line": line,
                    "column": column,
                    "message": message,
                }
            )
            if not as_json:
                print(printable(f"{name}:{line}:{column}: {message} [{finding.kind}]"))
    if as_json:
        print(json.dumps(rows, indent=2))
    if not quiet:
        say(f"{count(len(rows), 'finding')}.")
    if rows:
        raise Exit(_HAS_FINDINGS)


def list_abbreviations(
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .md, .tex or .docx file, or a table such as .csv or .xlsx.",
            show_default="Markdown on standard output",
        ),
    ] = None,
    infer: Annotated[
        bool, Option("--infer", help="Also list short forms that the text never defines.")
    ] = False,
    glossary: Annotated[
        Path | None, Option(metavar="FILE", help="A table of your own short and long forms.")
    ] = None,
    dictionary: options.DictionaryOrNone = "builtin",
    quiet: options.Quiet = False,
    lang: options.Lang = "en",
    format: options.Format = None,
    encoding: options.Encoding = None,
    id_field: options.IdField = None,
    text_fields: options.TextFields = None,
    skip_errors: options.SkipErrors = False,
    max_length: options.MaxLength = MAX_LENGTH,
) -> None:
    """Write the list of abbreviations of one or more documents.

    Example: spacy-acromine list chapters/*.tex -o abbreviations.tex
    """
    from ..dictionary.dictionary import dictionary_path
    from ..editing.abbreviation_list import list_format, write_list
    from ..editing.listing import list_senses
    from ..io.atomic import refuse_overwriting
    from ..resolve.resolver import Resolver

    list_format(output)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length
    )
    refuse_overwriting(output, filter(None, [*corpus.paths, glossary, dictionary_path(dictionary)]))
    resolver = Resolver(
        options.dictionary_setting(dictionary), infer_undefined=infer, glossary=glossary, lang=lang
    )
    rows = list_senses(((each.text, resolver(each.text)) for each in corpus), lang)
    write_list(output, rows)
    if not quiet:
        say(f"Listed {count(len(rows), 'abbreviation')}.")
        if inferred := [row.short_form for row in rows if row.source == "context"]:
            say(printable(f"Inferred, so worth a look: {', '.join(inferred)[:2000]}"))


def _read_ignored(path: Path) -> list[str]:
    from ..io.source import open_text

    with open_text(path) as lines:
        return [line.partition("#")[0].strip() for line in lines]


def _named_documents(corpus: "Corpus") -> Iterator[tuple[str, Document, int]]:
    """Yield each document with the name to show, and the line of its file on which it starts."""
    from ..io.corpus import Corpus

    for path in corpus.paths:
        documents = iter(Corpus([path], corpus.options))
        first_two = list(islice(documents, 2))
        for document in chain(first_two, documents):
            if corpus.options.format == "lines":
                yield str(path), document, int(document.id.rpartition(":")[2])
            else:
                yield f"{path}[{document.id}]" if first_two[1:] else str(path), document, 1


def _placer(text: str, first_line: int) -> Callable[[int], tuple[int, int]]:
    """Make a function from an offset to a line and column. In Word or XML a line is a paragraph."""
    starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]

    def place(offset: int) -> tuple[int, int]:
        index = bisect_right(starts, offset) - 1
        return first_line + index, offset - starts[index] + 1

    return place
