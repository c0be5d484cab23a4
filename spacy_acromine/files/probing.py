"""Finding out before a long run that its output could not be written."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .atomic import atomic_path, refuse_overwriting


class _Abandoned(Exception):
    """Leaves `atomic_path` without replacing its target."""


def check_output(target: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Raise the error that writing `target` would, or one if it is among `inputs`."""
    if target is None:
        return
    refuse_overwriting(target, inputs)
    with suppress(_Abandoned), atomic_path(target):
        raise _Abandoned
