"""The error that a user's mistake or a bad file raises."""

import logging
from collections.abc import Callable
from importlib import import_module
from os import PathLike
from typing import Any, NoReturn

logger = logging.getLogger("spacy_acromine")


class AcromineError(ValueError):
    """A problem that the user can mend. Its message names the cause and the place."""


# Is told of a broken record. If it returns, reading goes on with the next record.
ErrorHandler = Callable[[AcromineError], None]


def stop(error: AcromineError) -> NoReturn:
    """The handler that lets no error pass."""
    raise error


def file_error(path: str | PathLike[str], cause: str, line: int | None = None) -> AcromineError:
    """Make an error whose message starts with the file and, where known, the line."""
    name = "standard input" if str(path) == "-" else f"{path}"
    place = name if line is None else f"{name}, line {line}"
    return AcromineError(f"{place}: {cause}")


def import_extra(module: str, path: str | PathLike[str]) -> Any:
    """Import a library of the `documents` extra, for the sake of the file at `path`."""
    try:
        return import_module(module)
    except ImportError as error:
        cause = f"this kind of file needs {module}: pip install 'spacy-acromine[documents]'"
        raise file_error(path, cause) from error
