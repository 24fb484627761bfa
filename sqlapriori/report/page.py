"""Put the report together as one HTML file."""

from dataclasses import asdict, fields
from pathlib import Path

from markupsafe import Markup

from sqlapriori.core.errors import UsageError, optional_import
from sqlapriori.core.options import Options, flag, many
from sqlapriori.questions.destination import replacing
from sqlapriori.questions.html.markup import Grid, grid, render
from sqlapriori.questions.stored import StoredResult
from sqlapriori.report import selection

FOLDER = Path(__file__).parent
_SCRIPTS = ("words.js", "scatter.js", "placement.js", "network.js", "table.js", "report.js")
_LISTED = 10
# These say nothing about the rules, and the report is meant to be passed on.
_UNREPORTED = ("into", "memory_limit", "threads", "temp_dir", "max_results")


def write_report(result: StoredResult, path: Path) -> None:
    """Write the report, whole or not at all."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            f"The report is a web page: give it a name that ends in .html, not {path}."
        )
    with replacing(path, result.run) as draft:
        draft.write_text(_page(result), encoding="utf-8")


def _page(result: StoredResult) -> str:
    run = result.run
    plotly = optional_import("plotly.offline", "The report", "report")
    rankings = selection.rankings(result)
    return render(
        "report.html",
        FOLDER,
        result=result,
        run=run,
        options=run.options,
        style=_asset("report.css"),
        data=selection.chosen_rules(result) if run.rule_count else None,
        scripts=[Markup(plotly.get_plotlyjs()), *map(_asset, _SCRIPTS)] if run.rule_count else [],
        rankings=rankings,
        share_of_each=selection.share_of_each(rankings) if rankings else None,
        itemsets=_itemsets(result),
        groups=_groups(result) if run.options.by else None,
        group_count=len(result.groups) if run.options.by else None,
        passes=grid(map(asdict, result.passes), ["k", "candidates", "frequent", "seconds"]),
        settings=_settings(run.options),
    )


def _asset(name: str) -> Markup:
    return Markup((FOLDER / name).read_text(encoding="utf-8"))


def _itemsets(result: StoredResult) -> Grid:
    """The commonest combinations, or single items where nothing is bought together."""
    options = result.run.options
    rows = list(result.itemsets.where("length", ">=", 2).head(_LISTED))
    columns = [options.by, "items", "count", "support", options.value and "value"]
    return grid(rows or result.itemsets.head(_LISTED), [name for name in columns if name])


def _groups(result: StoredResult) -> Grid:
    largest = result.groups.sort("transactions").head(_LISTED)
    return grid(largest, [column.name for column in result.groups.columns])


def _settings(options: Options) -> list[tuple[str, str]]:
    """The options that differ from the defaults, as the command line spells them."""
    settings = []
    for option in fields(options):
        value = getattr(options, option.name)
        usual = value == option.default and not (option.name == "min_confidence" and options.rules)
        if usual or option.name in _UNREPORTED:
            continue
        if isinstance(value, bool):
            settings.append((flag(option.name if value else f"no_{option.name}"), ""))
        else:
            settings += [(flag(option.name), str(each)) for each in many(value)]
    return settings
