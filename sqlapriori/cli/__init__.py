"""The command line. Commands import the API when they run, so that `--help` comes up at once."""

import atexit
import gc
import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from sqlapriori.cli import compare, evaluate, generate, manage, reading, report, run, using
from sqlapriori.cli.common import one_line_errors
from sqlapriori.cli.declared import NoRepeats
from sqlapriori.core.version import __version__

app = typer.Typer(
    help="Mine frequent itemsets and association rules inside your database.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback that shows local variables could show a password.
    pretty_exceptions_enable=False,
)

COMMANDS: dict[str, Callable[..., None]] = {
    "run": run.run,
    "rules": reading.rules,
    "itemsets": reading.itemsets,
    "derive-rules": run.derive_rules,
    "recommend": using.recommend,
    "cross-sell": using.cross_sell,
    "compare": compare.compare,
    "evaluate": evaluate.evaluate,
    "baskets": using.baskets,
    "report": report.report,
    "list": manage.list_results,
    "drop": manage.drop,
    "generate": generate.generate,
}
for name, command in COMMANDS.items():
    app.command(name, cls=NoRepeats)(one_line_errors(command))


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"sqlapriori {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Searching the imported modules for garbage, as they load and at exit, is a fifth of a
    # short command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As on stderr: a character that the encoding lacks is spelled out.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="sqlapriori")
