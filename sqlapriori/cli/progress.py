"""Show a run's progress on stderr: a line for each pass, and on a terminal a live status."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.progress import Progress as Spinner
from rich.progress import SpinnerColumn, TextColumn, TimeElapsedColumn

from sqlapriori.cli.common import printable
from sqlapriori.core.progress import Pass, Progress


class _Shown(Progress):
    def __init__(self, spinner: Spinner) -> None:
        self._spinner = spinner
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

    def _say(self, line: str) -> None:
        self._spinner.console.out(line, highlight=False)


@contextmanager
def showing_progress(quiet: bool) -> Iterator[Progress]:
    if quiet:
        yield Progress()
        return
    console = Console(stderr=True)
    columns = (SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
    spinner = Spinner(*columns, console=console, transient=True)
    with spinner if console.is_terminal else nullcontext():
        yield _Shown(spinner)
