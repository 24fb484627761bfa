"""What a run prints when it is done."""

import re

import typer

from sqlapriori.api.result import Result
from sqlapriori.cli.common import printable
from sqlapriori.cli.display import show_rows

_TOP = 10


def show_summary(result: Result) -> None:
    run, options = result.run, result.run.options
    rules = f" and {run.rule_count:,} rules" if options.rules else ""
    threshold = "" if options.by else f", minimum count {run.min_count:,}"
    typer.echo(
        f"Found {run.itemset_count:,} itemsets{rules} in {run.transactions:,} baskets"
        f"{threshold} ({run.seconds:.1f} s)."
    )
    group = [options.by] if options.by else []
    if run.rule_count:
        typer.echo("\nThe rules with the highest lift:")
        columns = ["antecedent", "consequent", "count", "support", "confidence", "lift"]
        show_rows(result.rules.head(_TOP), [*group, *columns], result.rules.distinct_names())
        query = f"SELECT rule, confidence, lift FROM {_table(result, 'rules')} ORDER BY lift DESC"
    else:
        if run.itemset_count:
            typer.echo("\nThe most frequent itemsets:")
            show_rows(result.itemsets.head(_TOP), [*group, "items", "count", "support"])
        query = f"SELECT * FROM {_table(result, 'itemsets')} ORDER BY count DESC"
    typer.echo("\n" + printable(f"Stored as {result.prefix}_* in {result.database}."))
    if run.itemset_count:
        typer.echo(f"Try: {printable(query)} LIMIT 20")


def _table(result: Result, suffix: str) -> str:
    with result.open() as store:
        parts = store.name(suffix).parts
        qualified = "." in (result.run.options.into or "")
        return ".".join(
            part
            if re.fullmatch("[a-z_][a-z0-9_]*", part)
            else store.engine.dialect.quote_name(part)
            for part in (parts if qualified else parts[-1:])
        )
