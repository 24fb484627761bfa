"""What all commands share: the options that pick a result, and how errors end a command."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sqlapriori
from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import RESOURCE_OPTIONS, SOURCE

if TYPE_CHECKING:
    from sqlapriori import Result

Text = str | None
Texts = list[str] | None
Count = int | None

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="DATABASE",
        help="A DuckDB file, a postgresql:// URL, or Spark (sc://, spark://, local\\[2]). "
        "Default: $SQLAPRIORI_DB, else the only *.duckdb here.",
    ),
]
Prefix = Annotated[
    str | None,
    typer.Option("--from", metavar="PREFIX", help="The result. Default: the only one there."),
]
Quiet = Annotated[
    bool, typer.Option("--quiet", help="Print only notes and errors.", rich_help_panel="Output")
]

INTERRUPTED = 130


def source_option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=SOURCE.title)


def load_taking(prefix: str | None, db: str | None, options: dict[str, Any]) -> "Result":
    """Load the result under the limits among a command's options, and leave it the others."""
    return sqlapriori.load(prefix, db=db, **{name: options.pop(name) for name in RESOURCE_OPTIONS})


def printable(text: object) -> str:
    """Users' text with control characters spelled out, so that none can steer the terminal."""
    return "".join(
        char if char.isprintable() or char == "\u00a0" else char.encode("unicode_escape").decode()
        for char in str(text)
    )


def one_line_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**arguments: Any) -> None:
        try:
            command(**arguments)
        except SqlAprioriError as error:
            typer.echo("Error: " + "\n".join(map(printable, str(error).split("\n"))), err=True)
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        except KeyboardInterrupt:
            typer.echo("Interrupted.", err=True)
            raise typer.Exit(INTERRUPTED) from None

    return guarded
