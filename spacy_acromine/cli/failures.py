"""Turning a user's mistake into one message and an exit code."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from typer import Exit

from ..files.errors import AcromineError, logger
from ..jobs.signals import interrupt_on_termination
from .console import say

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
            raise Exit(1) from None
        except KeyboardInterrupt as interruption:
            say("Interrupted.")
            raise Exit(128 + getattr(interruption, "signal", signal.SIGINT)) from None
        finally:
            logger.removeHandler(handler)

    return run


def _discard_output() -> None:
    """Keep Python's last flush of standard output from failing once more."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
