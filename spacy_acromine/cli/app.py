"""The `spacy-acromine` program. Each command imports what it needs only when it runs."""

from typing import Annotated

from typer import Exit, Option, Typer

from .. import __version__
from .annotate import annotate
from .evaluate import evaluate, train
from .exchange import export, import_table, merge
from .explain import explain
from .failures import reporting_failures
from .lookup import info, lookup
from .mine import mine
from .terms import terms

_COMMANDS = {
    "mine": mine,
    "annotate": annotate,
    "lookup": lookup,
    "explain": explain,
    "info": info,
    "export": export,
    "import": import_table,
    "merge": merge,
    "evaluate": evaluate,
    "train": train,
    "terms": terms,
}

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in _COMMANDS.items():
    app.command(name)(reporting_failures(command))  # type: ignore[arg-type]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"spacy-acromine {__version__}")
        raise Exit


@app.callback()
def _program(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Learn acronyms from a corpus, resolve them in text, and rank a corpus's terms."""


def main() -> None:
    app(prog_name="spacy-acromine")
