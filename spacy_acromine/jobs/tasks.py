"""Tasks and their outcomes as bytes, on their way to a worker and back.

Dask neither searches bytes for nested tasks nor logs an error that returns as a value.
"""

import pickle
import traceback
from collections.abc import Callable
from typing import Any

from .. import __version__
from ..errors import AcromineError


class WorkerTraceback(Exception):
    """Where in a worker an error arose; it is attached as that error's cause."""


def pack_task(function: Callable[[Any], Any], item: Any) -> bytes:
    return pickle.dumps((function, item), pickle.HIGHEST_PROTOCOL)


def run_task(task: bytes, version: str = __version__) -> bytes:
    """Run a task that this `version` of the package packed, and pack its result or error."""
    try:
        if version != __version__:
            raise AcromineError(
                f"A worker has spacy-acromine {__version__}, but this is {version}. "
                "Install the same version on every machine."
            )
        function, item = pickle.loads(task)
        return pickle.dumps((function(item), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        return pickle.dumps((_portable(error), traceback.format_exc()))


def unpack_outcome(outcome: bytes) -> Any:
    """Return the task's result, or raise its error."""
    value, trace = pickle.loads(outcome)
    if trace is not None:
        raise value from WorkerTraceback(trace)
    return value


def _portable(error: Exception) -> Exception:
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        kind = AcromineError if isinstance(error, AcromineError) else RuntimeError
        return kind(f"{type(error).__name__}: {error}")
    return error
