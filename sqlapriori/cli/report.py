"""The `report` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Db, Prefix, printable
from sqlapriori.cli.declared import taking
from sqlapriori.core.options import RESOURCE_OPTIONS


@taking(*RESOURCE_OPTIONS)
def report(
    db: Db = None,
    prefix: Prefix = None,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")] = Path(
        "report.html"
    ),
    **resources: Any,
) -> None:
    """Write one HTML file, with findings, partners and searchable rules, that works offline."""
    sqlapriori.load(prefix, db=db, **resources).report(output)
    typer.echo(printable(f"Wrote {output}."), err=True)
