"""The error that a user's mistake or a bad file raises."""

import logging
from collections.abc import Callable
from os import PathLike
from typing import NoReturn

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
