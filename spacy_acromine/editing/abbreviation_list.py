"""A list of abbreviations as Markdown, LaTeX, Word or a table. In each, text stays text."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import file_error, import_extra
from ..io.atomic import open_binary_output, open_output, output_format
from ..io.tables import TABLE_FORMATS, write_table
from .latex_text import PREAMBLE, as_latex
from .listing import Abbreviation

LIST_FORMATS = ("md", "tex", "docx", *TABLE_FORMATS)

_ALIASES = {"": "md", "txt": "md", "markdown": "md", "tab": "tsv", "ndjson": "jsonl"}
_HEADINGS = ("Abbreviation", "Meaning")
# CommonMark's marks, and those of GitHub's and Pandoc's tables, maths, citations and links.
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]<>|&~$^@]|:(?=//)|(?<=www)\.")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def list_format(target: Path | None) -> str:
    """Give the format that a file's extension names. Standard output takes Markdown."""
    name = output_format(target)
    name = _ALIASES.get(name, name)
    if name not in LIST_FORMATS:
        cause = f"a list cannot be written as {name!r}. Use one of: {', '.join(LIST_FORMATS)}."
        raise file_error(target or "standard output", cause)
    return name


def write_list(target: Path | None, abbreviations: Sequence[Abbreviation]) -> None:
    format = list_format(target)
    pairs = [
        (_CONTROL.sub(" ", each.short_form), _CONTROL.sub(" ", each.long_form))
        for each in abbreviations
    ]
    if format in TABLE_FORMATS:
        write_table(target, Abbreviation._fields, abbreviations)
    elif format == "docx":
        _write_word(target, pairs)
    else:
        with open_output(target) as file:
            file.writelines(
                f"{line}\n" for line in (_markdown if format == "md" else _latex)(pairs)
            )


def _markdown(pairs: list[tuple[str, str]]) -> list[str]:
    escaped = [[_MARKDOWN_MARK.sub(r"\\\g<0>", cell) for cell in pair] for pair in pairs]
    return [f"| {left} | {right} |" for left, right in [_HEADINGS, ("---", "---"), *escaped]]


def _latex(pairs: list[tuple[str, str]]) -> list[str]:
    # Braces keep a `]` inside the label, and LaTeX refuses a list with no item.
    items = [rf"\item[{{{as_latex(short)}}}] {as_latex(long)}" for short, long in pairs]
    preamble = [PREAMBLE] if any(r"\acrominechar" in item for item in items) else []
    return [*preamble, r"\begin{description}", *items, r"\end{description}"] if items else []


def _write_word(target: Path | None, pairs: list[tuple[str, str]]) -> None:
    document = import_extra("docx", target or "standard output").Document()
    table = document.add_table(0, 2, "Light List")
    for pair in [_HEADINGS, *pairs]:
        for cell, text in zip(table.add_row().cells, pair, strict=True):
            cell.text = text
    # A zip file that meets a full disk fails once more when it is collected, with a traceback.
    content = io.BytesIO()
    document.save(content)
    with open_binary_output(target) as file:
        file.write(content.getvalue())
