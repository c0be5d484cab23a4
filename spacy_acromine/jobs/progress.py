"""Watching a long run, and interrupting it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType


class Progress:
    """Ignores every report. Subclass it to show them; it is called in the main process only."""

    def start(self, stage: str, total: int | None, unit: str) -> None:
        """Begin a stage of `total` units, or of unknown size. This ends the stage before it."""

    def advance(self, amount: int, documents: int = 0) -> None:
        """Note that a further `amount` of the stage's units, and `documents`, are done."""


TERMINATING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP")]


class Terminated(KeyboardInterrupt):
    """The process was asked to end by the signal whose number is `signal`."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.signal = number


@contextmanager
def interrupt_on_termination() -> Iterator[None]:
    """Raise `Terminated` on SIGTERM and SIGHUP, unless the program has its own use for them."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in TERMINATING_SIGNALS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, _interrupt)
                    stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise Terminated(number)
