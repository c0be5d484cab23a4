"""The arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import AcromineError

if TYPE_CHECKING:
    from ..io.corpus import Corpus

_READING = "Reading"
_LANGUAGE = "Language"
_RUNNING = "Running"

Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="Files, archives, folders or globs; - for standard input."),
]
Dictionaries = Annotated[
    list[str] | None,
    Option(
        "--dictionary",
        "-d",
        metavar="FILE",
        help="A dictionary file, builtin, or none. Repeat it for layers, the first on top.",
        show_default="builtin",
    ),
]
Domain = Annotated[
    str,
    Option(
        "--domain",
        help="The texts' field: biomedical, clinical, computing, engineering, business, "
        "government, chat or general. auto judges each text.",
    ),
]
Force = Annotated[
    bool, Option("--force", help="Replace the output even if this program did not write it.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress and no summary.")]
WeightsFile = Annotated[
    Path | None, Option("--weights", metavar="FILE", help="The scorer's weights, from `train`.")
]

Lang = Annotated[str, Option("--lang", help="The text's language.", rich_help_panel=_LANGUAGE)]
FunctionWordsFile = Annotated[
    Path | None,
    Option(
        "--function-words",
        metavar="FILE",
        help="Replace the language's function words with these, one a line.",
        rich_help_panel=_LANGUAGE,
    ),
]

Format = Annotated[
    str | None,
    Option(
        "--format",
        help="The inputs' format, where it is not recognised, such as wos, endnote, bibtex or "
        "xlsx. lines is a document a line. docx, html and pdf also read those files in a folder.",
        rich_help_panel=_READING,
    ),
]
Encoding = Annotated[
    str | None,
    Option(
        "--encoding", help="The encoding, where it is not recognised.", rich_help_panel=_READING
    ),
]
IdField = Annotated[
    str | None, Option("--id-field", help="The field that holds the id.", rich_help_panel=_READING)
]
TextFields = Annotated[
    list[str] | None,
    Option(
        "--text-field",
        help="A field that holds text; a.b for a nested one. Repeatable.",
        rich_help_panel=_READING,
    ),
]
SkipErrors = Annotated[
    bool,
    Option("--skip-errors", help="Report broken records and go on.", rich_help_panel=_READING),
]
MaxLength = Annotated[
    int,
    Option("--max-length", min=1, help="The most characters a document.", rich_help_panel=_READING),
]

Jobs = Annotated[
    int | None,
    Option(
        "--jobs", "-j", help="Processes to use.", show_default="all cores", rich_help_panel=_RUNNING
    ),
]
WorkDir = Annotated[
    Path | None,
    Option(
        "--work-dir",
        metavar="DIR",
        help="Keep scan files here, to resume a run or add files to it.",
        rich_help_panel=_RUNNING,
    ),
]
Scheduler = Annotated[
    str | None,
    Option(
        "--scheduler", metavar="ADDR", help="Run on this Dask cluster.", rich_help_panel=_RUNNING
    ),
]


def open_corpus(
    inputs: list[str],
    format: str | None,
    encoding: str | None,
    id_field: str | None,
    text_fields: list[str] | None,
    skip_errors: bool,
    max_length: int,
    output: Path | None = None,
) -> "Corpus":
    """Open the inputs as the reading options say, less the `output` of an earlier run."""
    from ..io.corpus import Corpus, read_corpus
    from .outputs import without_earlier_output

    corpus = read_corpus(
        inputs,
        format=format,
        encoding=encoding,
        id_field=id_field,
        text_fields=tuple(text_fields or ()),
        skip_errors=skip_errors,
        max_length=max_length,
    )
    return Corpus(without_earlier_output(corpus.paths, inputs, output), corpus.options)


def dictionary_layers(names: list[str] | None) -> list[str]:
    """Give the `dictionary` setting for what `-d` named: by default the built-in one."""
    if not names:
        return ["builtin"]
    layers = [name for name in names if name.lower() not in ("none", "null")]
    if layers and len(layers) < len(names):
        raise AcromineError("-d none means no dictionary, so it cannot stand beside another -d.")
    return layers
