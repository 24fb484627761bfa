"""The commands that look after stored results: `list` and `drop`."""

from typing import Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Db, Prefix, printable
from sqlapriori.cli.declared import taking
from sqlapriori.core.options import RESOURCE_OPTIONS


@taking(*RESOURCE_OPTIONS)
def list_results(db: Db = None, **resources: Any) -> None:
    """List the results stored in a database."""
    from sqlapriori.cli.display import show_rows

    rows = [
        {
            "prefix": result.prefix,
            "source": result.run.source,
            "baskets": result.transactions,
            "min_count": result.min_count,
            "itemsets": result.run.itemset_count,
            "rules": result.run.rule_count,
            "finished_at": f"{result.run.finished_at} UTC",
        }
        for result in sqlapriori.list_results(db=db, **resources)
    ]
    if rows:
        show_rows(rows, list(rows[0]))
    else:
        typer.echo("The database holds no result.", err=True)


def drop(
    name: Annotated[
        str | None, typer.Argument(metavar="[PREFIX]", help="The same as --from.")
    ] = None,
    db: Db = None,
    prefix: Prefix = None,
) -> None:
    """Drop a result's tables, and no others."""
    dropped = sqlapriori.drop(name or prefix, db=db)
    typer.echo(printable(f"Dropped {', '.join(dropped)}."), err=True)
