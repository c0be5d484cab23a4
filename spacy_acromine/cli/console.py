"""What the user sees: progress and messages on standard error, tables on standard output."""

import io
import math
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..jobs.progress import Progress

if TYPE_CHECKING:
    import rich.progress

    from ..jobs.scanning import Scan

_REDRAW_SECONDS = 0.1
# In a log file, a line now and then takes the place of the bar.
_LOG_SECONDS = 30.0
_CLEAR_LINE = "\r\x1b[K"
# A corpus may hold escape codes, which a terminal would act on.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def say(message: str) -> None:
    """Print a message, over the progress bar if there is one."""
    print(_CLEAR_LINE * sys.stderr.isatty() + message, file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def printable(text: str) -> str:
    """Give a text on one line, as standard output can show it and with no escape codes."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub(" ", text).encode(encoding, "backslashreplace").decode(encoding)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[Any]], digits: int = 2) -> None:
    """Print aligned columns, never cut or wrapped. Numbers align right."""
    from rich.console import Console
    from rich.table import Table

    def cell(value: Any) -> str:
        return f"{value:.{digits}f}" if isinstance(value, float) else printable(str(value))

    table = Table(box=None, pad_edge=False)
    for heading, first in zip(headings, rows[0] if rows else headings, strict=True):
        table.add_column(heading, justify="right" if isinstance(first, int | float) else "left")
    for row in rows:
        table.add_row(*map(cell, row))
    plain = Console(file=io.StringIO(), width=sys.maxsize, markup=False, emoji=False)
    for line in plain.render_lines(table, pad=False):
        print("".join(segment.text for segment in line).rstrip())


class ProgressBar(Progress):
    """Shows a stage's progress, rate and time left. It needs no thread, so workers can fork."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self._run_began = self._shown = time.monotonic()
        self._bar = _rich_bar(quiet)
        self._on_terminal = self._bar.console.is_interactive

    def start(self, stage: str, total: int | None, unit: str) -> None:
        for ended in self._bar.task_ids:
            self._bar.remove_task(ended)
        self._task = self._bar.add_task(stage, total=total, rate="")
        self._began, self._documents = time.monotonic(), 0
        self._bar.advance(self._task, 0)  # The time left is estimated from this moment on.
        if self._on_terminal:
            self._bar.start()

    def advance(self, amount: int, documents: int = 0) -> None:
        self._bar.advance(self._task, amount)
        self._documents += documents
        pause = _REDRAW_SECONDS if self._on_terminal else _LOG_SECONDS
        if not self._quiet and time.monotonic() - self._shown >= pause:
            self._show()

    def note(self, message: str) -> None:
        if not self._quiet:
            say(message)

    def report_scan(self, scan: "Scan") -> None:
        """Say what a scan reused or left out. Broken records are told even when quiet."""
        if scan.reused_files:
            scanned = count(scan.scanned_files, "file")
            self.note(f"Scanned {scanned} and reused {scan.reused_files:,}.")
        if scan.superseded:
            self.note(f"Left out {count(scan.superseded, 'superseded or deleted PubMed record')}.")
        if scan.skipped:
            say(f"Skipped {count(scan.skipped, 'broken record')}.")

    def summarise(self, message: str, documents: int) -> None:
        """End the run with a line that says what it did, and how fast."""
        if not self._quiet:
            seconds = max(time.monotonic() - self._run_began, 0.001)
            rate = documents / seconds
            say(f"{message} in {seconds:,.1f} s ({rate:,.{int(rate < 10)}f} documents/s).")

    def clear(self) -> None:
        if self._on_terminal:
            self._bar.stop()

    def _show(self) -> None:
        self._shown = time.monotonic()
        if self._documents:
            speed = self._documents / max(self._shown - self._began, 0.001)
            rate = f"{count(self._documents, 'document')}, {speed:,.0f}/s"
            self._bar.update(self._task, rate=rate)
        if self._on_terminal:
            self._bar.refresh()
        else:
            self._bar.console.print(self._bar)


def _rich_bar(quiet: bool) -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(20),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.fields[rate]}"),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        disable=quiet,
        auto_refresh=False,
        transient=True,
        # A large file may report only once in minutes.
        speed_estimate_period=math.inf,
        # Data goes to standard output untouched, and forked workers must not draw the bar.
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def showing_progress(quiet: bool) -> Iterator[ProgressBar]:
    bar = ProgressBar(quiet)
    try:
        yield bar
    finally:
        bar.clear()
