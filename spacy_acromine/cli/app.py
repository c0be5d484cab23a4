"""The `spacy-acromine` program. Each command imports what it needs only when it runs."""

import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, ParamSpec

from typer import Exit, Option, Typer

from .. import __version__
from ..errors import AcromineError, logger
from ..jobs.progress import interrupt_on_termination
from .annotate import annotate
from .console import say
from .dictionaries import export, import_table, info, lookup, merge
from .evaluate import evaluate, train
from .manuscripts import check, list_abbreviations
from .mining import explain, mine
from .search import query
from .terms import terms

Parameters = ParamSpec("Parameters")

_SIGPIPE = 13


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def reporting_failures(command: Callable[Parameters, None]) -> Callable[Parameters, None]:
    @wraps(command)
    def run(*arguments: Parameters.args, **options: Parameters.kwargs) -> None:
        handler = _Messages()
        logger.addHandler(handler)
        _escape_unprintable()
        try:
            with interrupt_on_termination():
                command(*arguments, **options)
                sys.stdout.flush()
        except BrokenPipeError:
            # The reader, such as `head`, has had enough.
            _discard_output()
            raise Exit(128 + _SIGPIPE) from None
        except (AcromineError, OSError) as error:
            say(f"Error: {error}")
            _flush_or_discard_output()
            raise Exit(1) from None
        except MemoryError:
            say("Error: out of memory. Try fewer jobs or a smaller input.")
            raise Exit(1) from None
        except KeyboardInterrupt as interruption:
            say("Interrupted.")
            raise Exit(128 + getattr(interruption, "signal", signal.SIGINT)) from None
        finally:
            logger.removeHandler(handler)

    return run


def _escape_unprintable() -> None:
    """Write `\\u03b1` for a character that an ASCII locale or a Windows code page lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _flush_or_discard_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()


def _discard_output() -> None:
    """Keep Python's last flush of standard output from failing once more."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


_COMMANDS = {
    "mine": mine,
    "annotate": annotate,
    "check": check,
    "list": list_abbreviations,
    "lookup": lookup,
    "query": query,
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
