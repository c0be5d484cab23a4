"""The error that a user's mistake or a bad file raises."""

from os import PathLike


class AcromineError(ValueError):
    """A problem that the user can mend. Its message names the cause and the place."""


def file_error(path: str | PathLike[str], cause: str, line: int | None = None) -> AcromineError:
    """Make an error whose message starts with the file and, where known, the line."""
    place = f"{path}" if line is None else f"{path}, line {line}"
    return AcromineError(f"{place}: {cause}")
