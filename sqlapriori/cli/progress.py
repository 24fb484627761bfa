"""Show a run's progress on stderr: a line for each pass, and on a terminal a live status."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import current_thread, main_thread

import typer
from rich.console import Console
from rich.progress import Progress as Spinner
from rich.progress import SpinnerColumn, TextColumn, TimeElapsedColumn

from sqlapriori.cli.common import printable
from sqlapriori.core.progress import Pass, Progress


class _Shown(Progress):
    def __init__(self, spinner: Spinner, stored: Callable[[], None]) -> None:
        self._spinner = spinner
        self._stored = stored
        self._task = spinner.add_task("Opening the database")

    def working(self, on: str) -> None:
        self._spinner.update(self._task, description=on)

    def chose(self, choice: str) -> None:
        self._say(printable(choice))

    def finished(self, done: Pass) -> None:
        self._say(
            f"Pass {done.k:<2} {done.candidates:>13,} candidates {done.frequent:>11,} frequent "
            f"{done.seconds:8.2f} s  {done.method}"
        )

    def stored(self) -> None:
        self._stored()

    def _say(self, line: str) -> None:
        self._spinner.console.out(line, highlight=False)


@contextmanager
def showing_progress(quiet: bool, stored: Callable[[], None] = lambda: None) -> Iterator[Progress]:
    console = Console(stderr=True, quiet=quiet)
    columns = (SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
    spinner = Spinner(*columns, console=console, transient=True)
    with spinner if console.is_terminal and not quiet else nullcontext():
        yield _Shown(spinner, stored)


@contextmanager
def finishing_once_stored() -> Iterator[Callable[[], None]]:
    """Gives what to call when the result is stored. From then on Ctrl-C has nothing to stop."""
    handlers = []

    def stored() -> None:
        if current_thread() is main_thread():
            handlers.append(signal.signal(signal.SIGINT, signal.SIG_IGN))

    try:
        yield stored
    except KeyboardInterrupt:
        if not handlers:
            raise
        typer.echo("The result was stored before the run could be stopped.", err=True)
    finally:
        for handler in handlers[:1]:
            signal.signal(signal.SIGINT, handler)
