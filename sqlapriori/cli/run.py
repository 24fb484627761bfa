"""The commands that make a result: `run` and `derive-rules`."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Db, Prefix, Quiet, Text, Texts, printable
from sqlapriori.cli.declared import given, taking
from sqlapriori.core.options import OPTIONS, OUTPUT, RESOURCE_OPTIONS, RULE_OPTIONS, RULES

if TYPE_CHECKING:
    from sqlapriori import Progress, Result


def _output(metavar: str | None, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=OUTPUT.title)


Files = Annotated[
    Texts, typer.Argument(metavar="[FILE]...", help="Files or globs to mine; - is standard input.")
]
OutputDb = Annotated[
    Text, _output("FILE", "Another DuckDB file for the results; the source stays read-only.")
]
SaveSql = Annotated[Text, _output("FILE", "Write the run as an SQL script that replays it.")]
Json = Annotated[bool, _output(None, "Print the summary as JSON.", "--json")]
Reset = Annotated[
    bool,
    typer.Option(
        "--reset",
        help="Start from the default rule options, not the stored ones.",
        rich_help_panel=RULES.title,
    ),
]


@taking(*OPTIONS)
def run(
    files: Files = None,
    db: Db = None,
    output_db: OutputDb = None,
    save_sql: SaveSql = None,
    as_json: Json = False,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Mine a table, a query or files, and store the itemsets and rules as tables."""
    from sqlapriori.sources import default_file_db, needs_no_database

    if not db and not output_db and (files or needs_no_database(options["query"], None)):
        db = default_file_db(files or (), options["into"])
    places = {"db": db, "output_db": output_db, "save_sql": save_sql}

    def mine(progress: "Progress") -> "Result":
        return sqlapriori.mine(files or None, progress=progress, **given(options | places))

    _make(mine, as_json, quiet)


@taking(*RULE_OPTIONS, *RESOURCE_OPTIONS)
def derive_rules(
    db: Db = None,
    prefix: Prefix = None,
    reset: Reset = False,
    as_json: Json = False,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Replace a result's rules, from its stored itemsets. Options left out keep their values."""
    changes = dict.fromkeys(RULE_OPTIONS if reset else ()) | given(options)

    def derive(progress: "Progress") -> "Result":
        return sqlapriori.load(prefix, db=db).derive_rules(progress=progress, **changes)

    _make(derive, as_json, quiet)


def _make(make: Callable[["Progress"], "Result"], as_json: bool, quiet: bool) -> None:
    from sqlapriori.cli.progress import finishing_once_stored, showing_progress

    with finishing_once_stored() as stored:
        with showing_progress(quiet, stored) as progress:
            result = make(progress)
        if as_json:
            typer.echo(json.dumps(result.summary(), indent=2))
        elif not quiet:
            from sqlapriori.cli.summary import show_summary

            show_summary(result)
        for note in result.notes:
            typer.echo(f"Note: {printable(note)}", err=True)
