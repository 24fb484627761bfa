"""The command that tells what differs between two sets of baskets."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Count, Db, Prefix, Quiet, Text, source_option
from sqlapriori.cli.declared import taking
from sqlapriori.cli.filters import in_group
from sqlapriori.cli.output import File, Format, Output, say
from sqlapriori.cli.reading import Group
from sqlapriori.cli.using import SourceDb
from sqlapriori.core.options import RESOURCE_OPTIONS
from sqlapriori.core.wording import counted

if TYPE_CHECKING:
    from sqlapriori.questions.table import ResultTable

_SHOWN_RULES = 10
_COLUMNS = ("rule", "confidence_a", "confidence_b", "change", "count_a", "count_b", "p_value")


@taking(*RESOURCE_OPTIONS)
def compare(
    db: Db = None,
    prefix: Prefix = None,
    where: Annotated[
        Text,
        source_option("SQL", "The rows of set a, such as the earlier ones. Default: the run's."),
    ] = None,
    against: Annotated[
        Text,
        source_option("SQL", "The rows of set b. With neither option, show the last comparison."),
    ] = None,
    source_db: SourceDb = None,
    group: Group = None,
    limit: Annotated[
        Count,
        typer.Option(
            metavar="N",
            min=0,
            help=f"The most rules. Default: {_SHOWN_RULES} each way in a table, else all.",
            rich_help_panel="Output",
        ),
    ] = None,
    format: Format = None,
    output: File = None,
    quiet: Quiet = False,
    **resources: Any,
) -> None:
    """Recount the rules in two sets of baskets, and show those whose confidence really changed."""
    from sqlapriori.cli.progress import showing_progress

    destination = Output(format, output)
    result = sqlapriori.load(prefix, db=db, **resources)
    if where is not None or against is not None:
        with showing_progress(quiet) as progress:
            result.compare(where, against, source_db=source_db, progress=progress)
        if not quiet:
            say(f"Stored {result.prefix}_comparison in {result.database}.")
    with result.held():
        rules, compared = in_group(result, result.comparison, group), result.compared
    if not quiet:
        say(f"a: {counted(compared.baskets_a, 'basket')}, {compared.where or 'every row'}")
        say(f"b: {counted(compared.baskets_b, 'basket')}, {compared.against}")
    for note in compared.notes:
        say(f"Note: {note}")
    if output or format not in (None, "table"):
        destination.send(rules, "rule", limit)
    elif format or not quiet:
        _show_changes(rules, result.run.options.by, _SHOWN_RULES if limit is None else limit)


def _show_changes(rules: "ResultTable", by: str | None, limit: int) -> None:
    from sqlapriori.cli.display import show_rows

    with rules.opened() as opened:
        changed, total = opened.where("changed", "=", True), len(opened)
        rose, fell = changed.where("change", ">", 0), changed.where("change", "<", 0)
        up, down = len(rose), len(fell)
        if not up + down:
            typer.echo(f"Of {counted(total, 'rule')}, none changed by more than chance explains.")
            return
        typer.echo(
            f"Of {counted(total, 'rule')}, {up + down:,} changed by more than chance explains: "
            f"{up:,} rose and {down:,} fell in confidence from a to b."
        )
        for title, moved in (
            ("Rose most", rose.sort("change")),
            ("Fell most", fell.sort("change", descending=False)),
        ):
            if rows := [*iter(moved.head(limit))]:
                typer.echo(f"\n{title}:")
                show_rows(rows, [by, *_COLUMNS] if by else _COLUMNS)
    say("For every rule: --format csv or --output FILE.")
