"""Put the report together as one HTML file."""

from base64 import b64encode
from dataclasses import asdict, fields
from pathlib import Path

from markupsafe import Markup

from sqlapriori.core.errors import UsageError, optional_import
from sqlapriori.core.kinds import flag, many
from sqlapriori.core.options import OPTIONS, Options
from sqlapriori.questions.destination import replacing
from sqlapriori.questions.html.markup import Grid, grid, render
from sqlapriori.questions.stored import StoredResult
from sqlapriori.report.data import Embedding

FOLDER = Path(__file__).parent
_LISTED = 10
# These say nothing about the rules, and the report is meant to be passed on.
_UNREPORTED = ("into", "memory_limit", "threads", "temp_dir", "max_results")
# Where these name a file, its folder is nobody else's business.
_FILES = ("join", "taxonomy")


def write_report(result: StoredResult, path: Path) -> None:
    """Write the report, whole or not at all."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            f"The report is a web page: give it a name that ends in .html, not {path}."
        )
    with replacing(path, result.run, result.open) as draft, result.held():
        draft.write_text(_page(result), encoding="utf-8")


def _page(result: StoredResult) -> str:
    run = result.run
    plotly = optional_import("plotly.offline", "The report", "report")
    embedding = Embedding(result)
    rows = embedding.read()
    return render(
        "report.html",
        FOLDER,
        result=result,
        run=run,
        options=run.options,
        style=Markup((FOLDER / "report.css").read_text(encoding="utf-8")),
        data=rows,
        selection=embedding.selection,
        lacks_partners=embedding.lacks_partners,
        comparison=_comparison(result) if result.has_comparison else None,
        modules=_modules(),
        plotly=Markup(plotly.get_plotlyjs()) if rows["rules"] else None,
        itemsets=_itemsets(result),
        groups=_groups(result) if run.options.by else None,
        group_count=len(result.groups) if run.options.by else None,
        passes=grid(map(asdict, result.passes), ["k", "candidates", "frequent", "seconds"]),
        settings=_settings(run.options),
    )


def _modules() -> dict[str, str]:
    """An import map, by which the scripts import each other from within the one file."""
    return {
        path.relative_to(FOLDER).as_posix(): "data:text/javascript;base64,"
        + b64encode(path.read_bytes()).decode()
        for path in sorted(FOLDER.glob("*/*.js"))
    }


def _comparison(result: StoredResult) -> dict[str, object]:
    compared, changed = result.compared, len(result.comparison.where("changed", "=", True))
    where = compared.where or "any basket"
    return asdict(compared) | {"where": where, "notes": compared.notes, "changed": changed}


def _itemsets(result: StoredResult) -> Grid:
    """The commonest combinations, or single items where nothing is bought together."""
    options = result.run.options
    rows = list(result.itemsets.where("length", ">=", 2).head(_LISTED))
    columns = [options.by, "items", "count", "support", options.value and "value"]
    shown = rows or list(result.itemsets.head(_LISTED))
    return grid(shown, [name for name in columns if name], result.itemsets.distinct_names())


def _groups(result: StoredResult) -> Grid:
    largest = result.groups.sort("transactions").head(_LISTED)
    return grid(largest, [column.name for column in result.groups.columns])


def _settings(options: Options) -> list[tuple[str, str]]:
    """The options that differ from the defaults, as the command line spells them."""
    settings = []
    for option in fields(options):
        value = getattr(options, option.name)
        usual = value in (option.default, OPTIONS[option.name].before)
        always = option.name == "min_confidence" and options.rules
        if (usual and not always) or option.name in _UNREPORTED:
            continue
        if isinstance(value, bool):
            settings.append((flag(option.name if value else f"no_{option.name}"), ""))
        elif option.name in _FILES:
            settings += [(flag(option.name), Path(str(each)).name) for each in many(value)]
        else:
            settings += [(flag(option.name), str(each)) for each in many(value)]
    return settings
