"""The commands that make a result: `run` and `derive-rules`."""

import json
from typing import TYPE_CHECKING, Any

import typer

import sqlapriori
from sqlapriori.cli import run_options as o
from sqlapriori.cli.common import Db, Prefix, printable
from sqlapriori.core.options import RULE_OPTIONS

if TYPE_CHECKING:
    from sqlapriori import Result


def run(
    files: o.Files = None,
    db: Db = None,
    table: o.Table = None,
    query: o.Query = None,
    where: o.Where = None,
    transaction: o.Transaction = None,
    item: o.Item = None,
    layout: o.Layout = None,
    label: o.Label = None,
    item_separator: o.ItemSeparator = None,
    bins: o.Bins = None,
    encoding: o.Encoding = None,
    delimiter: o.Delimiter = None,
    header: o.Header = None,
    sheet: o.Sheet = None,
    min_support: o.MinSupport = None,
    min_count: o.MinCount = None,
    top_k: o.TopK = None,
    max_length: o.MaxLength = None,
    exclude: o.Exclude = None,
    rules: o.WithRules = True,
    min_confidence: o.MinConfidence = None,
    min_lift: o.MinLift = None,
    max_consequent: o.MaxConsequent = None,
    antecedent: o.Antecedent = None,
    consequent: o.Consequent = None,
    containing: o.Containing = None,
    non_redundant: o.NonRedundant = None,
    significant: o.Significant = None,
    by: o.By = None,
    weight: o.Weight = None,
    value: o.Value = None,
    taxonomy: o.Taxonomy = None,
    into: o.Into = None,
    output_db: o.OutputDb = None,
    save_sql: o.SaveSql = None,
    as_json: o.Json = False,
    quiet: o.Quiet = False,
    algorithm: o.Algorithm = "packed",
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
    temp_dir: o.TempDir = None,
    max_results: o.MaxResults = None,
) -> None:
    """Mine a table, a query or files, and store the itemsets and rules as tables."""
    options = _given(locals(), "files", "as_json", "quiet")
    from sqlapriori.cli.progress import showing_progress

    with showing_progress(quiet) as progress:
        if files and not db and not output_db:
            from sqlapriori.sources import default_file_db

            options["db"] = default_file_db(files, into)
        result = sqlapriori.mine(files or None, progress=progress, **options)
    _conclude(result, as_json, quiet)


def derive_rules(
    db: Db = None,
    prefix: Prefix = None,
    min_confidence: o.MinConfidence = None,
    min_lift: o.MinLift = None,
    max_consequent: o.MaxConsequent = None,
    antecedent: o.Antecedent = None,
    consequent: o.Consequent = None,
    containing: o.Containing = None,
    non_redundant: o.NonRedundant = None,
    significant: o.Significant = None,
    reset: o.Reset = False,
    as_json: o.Json = False,
    quiet: o.Quiet = False,
    memory_limit: o.MemoryLimit = None,
    threads: o.Threads = None,
    temp_dir: o.TempDir = None,
    max_results: o.MaxResults = None,
) -> None:
    """Replace a result's rules, from its stored itemsets. Options left out keep their values."""
    options = _given(locals(), "db", "prefix", "reset", "as_json", "quiet")
    defaults = dict.fromkeys(RULE_OPTIONS if reset else ())
    _conclude(sqlapriori.load(prefix, db=db).derive_rules(**defaults | options), as_json, quiet)


def _given(arguments: dict[str, Any], *others: str) -> dict[str, Any]:
    return {
        name: value for name, value in arguments.items() if value is not None and name not in others
    }


def _conclude(result: "Result", as_json: bool, quiet: bool) -> None:
    if as_json:
        typer.echo(json.dumps(result.summary(), indent=2))
    elif not quiet:
        from sqlapriori.cli.summary import show_summary

        show_summary(result)
    for note in result.notes:
        typer.echo(f"Note: {printable(note)}", err=True)
