"""Turning a user's mistake into one message and an exit code."""

import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from typer import Exit

from ..errors import AcromineError, logger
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
