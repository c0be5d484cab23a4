"""Telling the caller of skips and progress while a file is read."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import AcromineError, ErrorHandler, logger


class _CallerError(Exception):
    """Carries a callback's own failure past the readers, which would blame the file for it."""


class Callbacks:
    """A context in which progress adds up to the file's size, even if reading ends early."""

    def __init__(
        self, path: Path, on_skip: ErrorHandler | None, on_progress: Callable[[int], None] | None
    ) -> None:
        self.skipped = 0
        self._on_skip = on_skip or (lambda error: logger.warning("Skipped %s", error))
        self._on_progress = on_progress
        has_size = on_progress and str(path) != "-" and os.path.isfile(path)
        self._unreported = os.path.getsize(path) if has_size else 0

    def skip(self, error: AcromineError) -> None:
        """Report something that is left out."""
        self.skipped += 1
        _call(self._on_skip, error)

    def progress(self, size: int) -> None:
        """Report further bytes read."""
        if self._on_progress:
            self._unreported -= size
            _call(self._on_progress, size)

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, _CallerError):
            raise error.args[0] from None
        if error is None and self._on_progress and self._unreported > 0:
            self._on_progress(self._unreported)


def _call(callback: Callable[[Any], None], argument: Any) -> None:
    try:
        callback(argument)
    except Exception as error:
        raise _CallerError(error) from error
