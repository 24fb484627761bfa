"""Where the reading commands' rows go: a table on the terminal, data on stdout, or a file."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sqlapriori.cli.common import printable
from sqlapriori.core.errors import UsageError
from sqlapriori.core.wording import counted

if TYPE_CHECKING:
    from sqlapriori.questions.table import ResultTable

SHOWN_ROWS = 20
_FORMATS = ("table", "csv", "json")

Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="table, csv or json. A table shows the first rows; the others give every row "
        "and column.",
        rich_help_panel="Output",
    ),
]
File = Annotated[
    Path | None,
    typer.Option(
        "--output",
        metavar="FILE",
        help="Write every row to a .csv, .json, .jsonl, .parquet or .xlsx file.",
        rich_help_panel="Output",
    ),
]
Limit = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=0,
        help=f"The most rows. Default: {SHOWN_ROWS} in a table, else all.",
        rich_help_panel="Output",
    ),
]


def say(message: str) -> None:
    typer.echo(printable(message), err=True)


@dataclass(frozen=True)
class Output:
    """The options are checked on creation, before any work is done."""

    format: str | None
    file: Path | None

    def __post_init__(self) -> None:
        if self.file:
            from sqlapriori.questions.export import format_of

            format_of(self.file, self.format)
        elif self.format not in (None, *_FORMATS):
            raise UsageError(
                f"--format is one of {', '.join(_FORMATS)}; not {self.format!r}. "
                "For Parquet or xlsx, give --output a file with that suffix."
            )

    def send(
        self,
        table: "ResultTable",
        noun: str,
        limit: int | None = None,
        columns: Sequence[str | None] = (),
        more: str = "--limit N, --format csv or --output FILE",
        most_counted: int | None = None,
    ) -> int:
        """`columns` are those that a table shows, where the rows have them; by default, all.

        Gives the number of rows. Under a table, those beyond `most_counted` are not counted.
        """
        if not self.file and self.format in (None, "table"):
            shown = SHOWN_ROWS if limit is None else limit
            return _show(table, noun, shown, columns, more, most_counted)
        table = table if limit is None else table.head(limit)
        if not self.file:
            return _print(table, self.format)
        rows = table.export(self.file, self.format)
        say(f"Wrote {counted(rows, noun)} to {self.file}.")
        return rows


def _show(
    table: "ResultTable",
    noun: str,
    limit: int,
    columns: Sequence[str | None],
    more: str,
    most_counted: int | None,
) -> int:
    from sqlapriori.cli.display import show_rows

    with table.opened() as opened:
        # Not list(), which would count the rows first.
        rows = [*iter(opened.head(limit))]
        most = most_counted and max(most_counted, limit)
        to_count = opened.head(most + 1) if most else opened
        total = len(to_count) if len(rows) == limit else len(rows)
        names = opened.distinct_names()
    if rows:
        show_rows(
            rows,
            [name for name in dict.fromkeys(columns or rows[0]) if name and name in rows[0]],
            names,
        )
    if total > len(rows):
        of = f"over {counted(most, noun)}" if most and total > most else counted(total, noun)
        say(f"The first {len(rows):,} of {of}. For more: {more}.")
    else:
        say(f"{counted(total, noun)}." if total else f"No {noun}s.")
    return total


def _print(table: "ResultTable", format: str | None) -> int:
    from sqlapriori.core.scratch import ScratchFolder

    # Through a file, so that a slow reader of the pipe does not keep the database locked.
    with ScratchFolder() as folder:
        path = folder / "rows"
        rows = table.export(path, format)
        with path.open("rb") as file:
            if sys.stdout.isatty():
                for line in file:
                    typer.echo(printable(line.decode().strip("\t\n")))
            else:
                shutil.copyfileobj(file, sys.stdout.buffer)
                sys.stdout.buffer.flush()
    return rows
