"""The command that tests the recommendations on baskets that the run has not seen."""

from typing import Annotated, Any

import typer

from sqlapriori.cli.common import Db, Prefix, Quiet, Text, load_taking, printable, source_option
from sqlapriori.cli.declared import taking
from sqlapriori.cli.filters import in_group
from sqlapriori.cli.output import File, Format, Output, say
from sqlapriori.cli.reading import Group
from sqlapriori.cli.using import SourceDb
from sqlapriori.core.options import RESOURCE_OPTIONS

# The three methods of seven groups.
_SHOWN_ROWS = 21


@taking("transaction", "item", "layout", "item_separator", *RESOURCE_OPTIONS)
def evaluate(
    db: Db = None,
    prefix: Prefix = None,
    limit: Annotated[int, typer.Option(metavar="K", help="How many offers may hold the item.")] = 5,
    where: Annotated[
        Text, source_option("SQL", "The rows to test on. Baskets that the run mined are left out.")
    ] = None,
    table: Annotated[Text, source_option("NAME", "Another table of baskets to test on.")] = None,
    source_db: SourceDb = None,
    group: Group = None,
    format: Format = None,
    output: File = None,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Hide items of new baskets, and see whether rules, pairs or the best sellers offer them."""
    from sqlapriori.cli.progress import showing_progress

    destination = Output(format, output)
    result = load_taking(prefix, db, options)
    # A wrong group is refused before anything is stored.
    in_group(result, result.itemsets, group)
    with showing_progress(quiet) as progress:
        methods = result.evaluate(
            where, table=table, limit=limit, source_db=source_db, progress=progress, **options
        )
    if not quiet:
        say(f"Stored {result.prefix}_evaluation in {result.database}.")
    with result.held():
        methods = in_group(result, methods, group, methods.columns[0].name)
        verdict, notes = result.verdict, result.evaluation_notes
    if format or output or not quiet:
        rows = _SHOWN_ROWS if not output and format in (None, "table") else None
        destination.send(methods, "row", rows, more="--group, --format csv or --output FILE")
    if not quiet:
        start = "Over all groups: " if result.run.options.by else ""
        typer.echo(start + printable(verdict), err=format in ("csv", "json"))
    for note in notes:
        say(f"Note: {note}")
