"""The `check` and `list` commands."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ..errors import AcromineError, file_error
from ..io.document import MAX_LENGTH
from . import options
from .console import count, printable, say

if TYPE_CHECKING:
    from ..editing.checking import Finding
    from ..editing.manuscript import Manuscript
    from ..io.corpus import Corpus

_HAS_FINDINGS = 3
_Together = Annotated[bool, Option("--together", help="The inputs, in order, are one manuscript.")]


def check(
    inputs: options.Inputs,
    together: _Together = False,
    ignore: Annotated[
        Path | None, Option(metavar="FILE", help="Short forms to pass over, one a line.")
    ] = None,
    skip: Annotated[
        list[str] | None,
        Option(metavar="KIND", help="A kind of finding to leave out, such as unused. Repeatable."),
    ] = None,
    everything: Annotated[
        bool,
        Option(
            "--all",
            help="Also report forms that authors seldom define, such as DNA, and long forms "
            "that are spelled out again.",
        ),
    ] = False,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="For a Word file: write a copy with each finding as a comment.",
        ),
    ] = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    dictionary: options.Dictionaries = None,
    domain: options.Domain = "auto",
    quiet: options.Quiet = False,
    lang: options.Lang = "en",
    format: options.Format = None,
    encoding: options.Encoding = None,
    id_field: options.IdField = None,
    text_fields: options.TextFields = None,
    skip_errors: options.SkipErrors = False,
    max_length: options.MaxLength = MAX_LENGTH,
) -> None:
    """Report short forms that are undefined, unused, used too early, defined again or respelled.

    The exit code is 3 if there are any. Example: spacy-acromine check thesis.tex
    """
    from ..editing.checking import Checker
    from ..editing.manuscript import read_manuscripts
    from .outputs import guard_output

    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length, output
    )
    if output:
        _require_word_files(corpus, output)
        guard_output(output, [*corpus.paths, ignore], force)
    checker = Checker(
        options.dictionary_layers(dictionary),
        lang=lang,
        domain=domain,
        ignored=_read_ignored(ignore) if ignore else [],
        skipped=[kind.strip() for kinds in skip or () for kind in kinds.split(",")],
        everything=everything,
    )
    rows = []
    for manuscript in read_manuscripts(corpus, together=together):
        findings = checker(manuscript)
        for finding in findings:
            file, line, column = manuscript.place(finding.start)
            message = _message(finding, manuscript)
            rows.append(
                {
                    "kind": finding.kind,
                    "short_form": finding.short_form,
                    "id": file.id,
                    "file": str(file.path),
                    "line": line,
                    "column": column,
                    "message": message,
                }
            )
            if not as_json:
                print(printable(f"{file.name}:{line}:{column}: {message} [{finding.kind}]"))
        if output:
            _write_comments(corpus.paths[0], manuscript, findings, output)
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
    together: _Together = False,
    force: options.Force = False,
    dictionary: options.Dictionaries = None,
    domain: options.Domain = "auto",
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

    Example: spacy-acromine list thesis.tex -o abbreviations.tex
    """
    from ..dictionary.layers import dictionary_paths
    from ..editing.abbreviation_list import list_format, write_list
    from ..editing.listing import list_senses
    from ..editing.manuscript import read_manuscripts
    from ..resolve.resolver import Resolver
    from .outputs import guard_output

    list_format(output)
    corpus = options.open_corpus(
        inputs, format, encoding, id_field, text_fields, skip_errors, max_length, output
    )
    layers = options.dictionary_layers(dictionary)
    guard_output(output, [*corpus.paths, glossary, *dictionary_paths(layers)], force)
    resolver = Resolver(layers, infer_undefined=infer, glossary=glossary, lang=lang, domain=domain)
    uncalled: set[str] = set()
    manuscripts = read_manuscripts(corpus, together=together, listed_in=output, for_list=True)
    rows = list_senses(_noting_declared(manuscripts, uncalled), resolver)
    write_list(output, rows)
    if not quiet:
        say(f"Listed {count(len(rows), 'abbreviation')}.")
        if inferred := [row.short_form for row in rows if row.source == "context"]:
            say(printable(f"Inferred, so worth a look: {', '.join(inferred)[:2000]}"))
        if uncalled := uncalled - {row.short_form for row in rows}:
            say(printable(f"Declared but never called: {', '.join(sorted(uncalled))[:2000]}"))


def _noting_declared(
    manuscripts: Iterable["Manuscript"], forms: set[str]
) -> Iterator["Manuscript"]:
    for manuscript in manuscripts:
        forms.update(each.short_form for each in manuscript.declarations if each.long_form)
        yield manuscript


def _message(finding: "Finding", manuscript: "Manuscript") -> str:
    if finding.other is None:
        return finding.message
    file, line, column = manuscript.place(finding.other)
    name = "" if file is manuscript.place(finding.start).file else f"{file.name}:"
    return f"{finding.message} at {name}{line}:{column}"


def _require_word_files(corpus: "Corpus", output: Path) -> None:
    if output.suffix.lower() != ".docx":
        cause = (
            "-o writes a Word file, whose name ends in .docx. For a report, redirect the output."
        )
        raise file_error(output, cause)
    if [path.suffix.lower() for path in corpus.paths] != [".docx"]:
        raise AcromineError("-o writes a copy of one Word file, so give one .docx as the input.")


def _write_comments(
    source: Path, manuscript: "Manuscript", findings: list["Finding"], output: Path
) -> None:
    from ..editing.word_comments import Comment, write_comments

    def words(finding: "Finding") -> str:
        # Word shows no paragraph numbers, so the other place is quoted.
        if finding.other is None:
            return f"{finding.message} [{finding.kind}]"
        return f"{finding.message} at “{manuscript.words_around(finding.other)}” [{finding.kind}]"

    comments = [Comment(each.start, each.end, words(each)) for each in findings]
    write_comments(source, manuscript.text, comments, output)


def _read_ignored(path: Path) -> list[str]:
    from ..io.source import open_text

    with open_text(path) as lines:
        return [line.partition("#")[0].strip() for line in lines]
