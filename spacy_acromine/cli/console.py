"""Progress and messages, all on standard error."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from ..jobs.progress import Progress

if TYPE_CHECKING:
    from ..jobs.scanning import Scan

_REDRAW_SECONDS = 0.1
# In a log file, a line now and then takes the place of the bar.
_LOG_SECONDS = 30.0
_BAR_WIDTH = 20
_CLEAR_LINE = "\r\x1b[K"


def say(message: str) -> None:
    """Print a message, over the progress bar if there is one."""
    print(_CLEAR_LINE * sys.stderr.isatty() + message, file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class ProgressBar(Progress):
    """Shows a stage's progress, rate and time left. It needs no thread, so workers can fork."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self._on_terminal = sys.stderr.isatty()
        self._run_began = time.monotonic()
        self.start("", None, "")

    def start(self, stage: str, total: int | None, unit: str) -> None:
        self._stage, self._total = stage, total
        self._done = self._documents = 0
        self._began = self._shown = time.monotonic()
        if stage and self._on_terminal:
            self._show()

    def advance(self, amount: int, documents: int = 0) -> None:
        self._done += amount
        self._documents += documents
        if time.monotonic() - self._shown >= (
            _REDRAW_SECONDS if self._on_terminal else _LOG_SECONDS
        ):
            self._show()

    def report_scan(self, scan: "Scan") -> None:
        """Say what a scan reused or left out. Broken records are told even when quiet."""
        if scan.reused_files and not self._quiet:
            say(f"Scanned {count(scan.scanned_files, 'file')} and reused {scan.reused_files:,}.")
        if scan.superseded and not self._quiet:
            say(f"Left out {count(scan.superseded, 'superseded or deleted PubMed record')}.")
        if scan.skipped:
            say(f"Skipped {count(scan.skipped, 'broken record')}.")

    def summarise(self, message: str, documents: int) -> None:
        """End the run with a line that says what it did, and how fast."""
        if not self._quiet:
            seconds = max(time.monotonic() - self._run_began, 0.001)
            rate = documents / seconds
            say(f"{message} in {seconds:,.1f} s ({rate:,.{int(rate < 10)}f} documents/s).")

    def clear(self) -> None:
        if self._on_terminal and not self._quiet:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    def _show(self) -> None:
        self._shown = time.monotonic()
        if self._quiet:
            return
        seconds = max(self._shown - self._began, 0.001)
        share = min(self._done / self._total, 1) if self._total else None
        fields = [self._stage]
        if share is not None:
            fields.append(f"[{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {share:.0%}")
        if self._documents:
            fields.append(
                f"{count(self._documents, 'document')}, {self._documents / seconds:,.0f}/s"
            )
        if share:
            fields.append(f"{timedelta(seconds=round(seconds / share - seconds))} left")
        line = "  ".join(fields)
        if self._on_terminal and len(line) >= (width := _terminal_width()):
            # A line that wraps cannot be drawn over. The bar is what can best be spared.
            line = re.sub(r"\[[#-]+\] ", "", line)[: width - 1]
        print(
            _CLEAR_LINE + line if self._on_terminal else line + "\n",
            end="",
            file=sys.stderr,
            flush=True,
        )


def _terminal_width() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80


@contextmanager
def showing_progress(quiet: bool) -> Iterator[ProgressBar]:
    bar = ProgressBar(quiet)
    try:
        yield bar
    finally:
        bar.clear()
