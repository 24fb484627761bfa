"""What a run prints when it is done: its totals, its findings, and what to run next."""

import re
import shlex
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import typer

from sqlapriori.api import Result
from sqlapriori.cli.common import printable
from sqlapriori.cli.display import show_rows
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.wording import counted, labelled
from sqlapriori.engines import database
from sqlapriori.store.relations import Store, stored_prefixes

_TOP = 10


def show_summary(result: Result) -> None:
    run, options = result.run, result.run.options
    rules = f" and {run.rule_count:,} rules" if options.rules else ""
    threshold = "" if options.by else f", minimum count {run.min_count:,}"
    typer.echo(
        f"Found {run.itemset_count:,} itemsets{rules} in {run.transactions:,} baskets"
        f"{threshold} ({run.seconds:.1f} s)."
    )
    with result.held() as store:
        table, commands = _show_best(result)
        name, which = _as_typed(store, table, options.into), _which(result, store)
    typer.echo("\n" + printable(f"Stored as {result.prefix}_* in {result.database}."))
    if commands:
        typer.echo(printable(f"In SQL: SELECT * FROM {name}"))
        typer.echo("Next:")
    for command in commands:
        typer.echo(printable(f"  sqlapriori {command}{which}"))


def _show_best(result: Result) -> tuple[str, list[str]]:
    """Print the best that the result has. Gives its table, and the commands that show more."""
    run = result.run
    group = [run.options.by] if run.options.by else []
    if not run.itemset_count:
        return "itemsets", []
    if not run.rule_count:
        typer.echo("\nThe most frequent itemsets:")
        top = result.itemsets.head(_TOP)
        show_rows(top, [*group, "items", "count", "support"], top.distinct_names())
        return "itemsets", ["itemsets"]
    with result.findings.opened() as findings:
        rows, total, names = [*iter(findings.head(_TOP))], len(findings), findings.distinct_names()
    if not rows:
        # Where there are rules, a note on them can only be that they may all be chance.
        warning = "" if run.rule_notes else "No rule is clearly above chance. "
        typer.echo(f"\n{warning}The rules with the highest lift:")
        columns = ["antecedent", "consequent", "count", "support", "confidence", "lift"]
        show_rows(result.rules.head(_TOP), [*group, *columns], names)
        return "rules", ["rules"]
    typer.echo(f"\nWorth reading first ({len(rows)} of {counted(total, 'finding')}):")
    plain = [{name: row[name] for name in group} | _in_plain_words(row, names) for row in rows]
    show_rows(plain, list(plain[0]))
    return "findings", ["rules --findings", "cross-sell"]


def _in_plain_words(rule: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, object]:
    both, left, right = rule["count"], rule["antecedent_count"], rule["consequent_count"]
    return {
        "baskets with": labelled(rule, "antecedent", names),
        "also hold": labelled(rule, "consequent", names),
        "how often": rule["confidence"],
        # A finding's left side is never in every basket.
        "otherwise": (right - both) / (round(both / rule["support"]) - left),
        "baskets": both,
        **({"customers": rule["customers"]} if "customers" in rule else {}),
    }


def _as_typed(store: Store, suffix: str, into: str | None) -> str:
    parts = store.name(suffix).parts
    return ".".join(
        part if re.fullmatch("[a-z_][a-z0-9_]*", part) else store.engine.dialect.quote_name(part)
        for part in (parts if "." in (into or "") else parts[-1:])
    )


def _which(result: Result, store: Store) -> str:
    """The options by which another command finds this result, where it needs any."""
    options = ["--db", str(result.database)]
    with suppress(SqlAprioriError):
        options = [] if str(database(None)) == str(result.database) else options
    if len(stored_prefixes(store.engine)) > 1:
        options += ["--from", result.run.options.into or result.prefix]
    return "".join(f" {shlex.quote(word)}" for word in options)
