"""The commands that list what a result holds: `rules` and `itemsets`."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Count, Db, Prefix, Text, Texts
from sqlapriori.cli.output import File, Format, Limit, Output, say
from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import Options, flag

if TYPE_CHECKING:
    from sqlapriori import Result
    from sqlapriori.questions.table import ResultTable

Comparison = tuple[str, str, object]

_KINDS = {
    "frequent": "itemset",
    "closed": "closed itemset",
    "maximal": "maximal itemset",
    "generators": "generator",
    "negative_border": "border itemset",
}
_THRESHOLDS = ("min_support", "min_count", "min_confidence", "min_lift")
_LENGTHS = {
    "min_length": ("length", ">="),
    "max_length": ("length", "<="),
    "max_antecedent": ("antecedent_length", "<="),
    "max_consequent": ("consequent_length", "<="),
}
_CONDITION = re.compile(r"\s*([^<>=!]+?)\s*(>=|<=|!=|=|>|<)=?\s*(\S+)\s*")
_FIRST_TO_LAST = ("rank", "items", "labels", "antecedent", "consequent", "rule", "p_value")


def _filter(metavar: str, help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel="Filters", **settings)


def _kind(name: str, help: str) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Kind")


Item = Annotated[Texts, _filter("ITEM", "Holds this item or label. Repeat it for all of several.")]
Antecedent = Annotated[Texts, _filter("ITEM", "The left side holds this item.")]
Consequent = Annotated[Texts, _filter("ITEM", "The right side holds this item.")]
MinSupport = Annotated[Text, _filter("SHARE", "As 0.01 or 1%.")]
MinCount = Annotated[Count, _filter("N", "In at least this many baskets.")]
MinConfidence = Annotated[Text, _filter("SHARE", "As 0.8 or 80%.")]
MinLift = Annotated[float | None, _filter("LIFT", "The lowest lift.")]
MinLength = Annotated[Count, _filter("N", "The fewest items in all.", min=1)]
MaxLength = Annotated[Count, _filter("N", "The most items in all.", min=1)]
MaxAntecedent = Annotated[Count, _filter("N", "The most items on the left.", min=1)]
MaxConsequent = Annotated[Count, _filter("N", "The most items on the right.", min=1)]
CrossCategory = Annotated[
    bool, _filter("", "The two sides share no --category.", "--cross-category")
]
Conditions = Annotated[
    Texts,
    _filter("CONDITION", "Any measure, as 'jaccard>=0.2'. Repeatable.", "--filter", "--where"),
]
Group = Annotated[Text, _filter("VALUE", "One group of a result mined with --by.")]
Sort = Annotated[
    Text,
    typer.Option(
        metavar="COLUMN",
        help="Sort by this column: measures highest first, p_value and items lowest first.",
        rich_help_panel="Output",
    ),
]
Ascending = Annotated[
    bool | None,
    typer.Option("--ascending/--descending", help="Which way to sort.", rich_help_panel="Output"),
]


def rules(
    db: Db = None,
    prefix: Prefix = None,
    findings: Annotated[
        bool, _kind("--findings", "Only those worth reading first, by rank.")
    ] = False,
    item: Item = None,
    antecedent: Antecedent = None,
    consequent: Consequent = None,
    min_support: MinSupport = None,
    min_count: MinCount = None,
    min_confidence: MinConfidence = None,
    min_lift: MinLift = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    max_antecedent: MaxAntecedent = None,
    max_consequent: MaxConsequent = None,
    cross_category: CrossCategory = False,
    conditions: Conditions = None,
    group: Group = None,
    sort: Sort = None,
    ascending: Ascending = None,
    limit: Limit = None,
    format: Format = None,
    output: File = None,
) -> None:
    """Show or export a result's rules, highest lift first."""
    comparisons, destination = _comparisons(locals()), Output(format, output)
    result = sqlapriori.load(prefix, db=db)
    table = (result.findings if findings else result.rules).containing(item or ())
    table = table.cross_category() if cross_category else table
    table = table.containing(antecedent or (), "antecedent")
    table = table.containing(consequent or (), "consequent")
    table = _chosen(
        result,
        in_group(result, table, group),
        comparisons,
        sort or ("rank" if findings else "lift"),
        ascending,
    )
    columns = [
        "rank",
        "antecedent",
        "consequent",
        "count",
        "support",
        "confidence",
        "lift",
        "p_value",
    ]
    destination.send(
        table, "finding" if findings else "rule", limit, _shown(result, columns, comparisons, sort)
    )


def itemsets(
    db: Db = None,
    prefix: Prefix = None,
    closed: Annotated[bool, _kind("--closed", "No superset has the same count.")] = False,
    maximal: Annotated[bool, _kind("--maximal", "No superset is frequent.")] = False,
    generators: Annotated[bool, _kind("--generators", "No subset has the same count.")] = False,
    negative_border: Annotated[
        bool, _kind("--negative-border", "Infrequent, with every proper subset frequent.")
    ] = False,
    kind: Annotated[Text, _kind("--kind", "One of the above by name, or frequent.")] = None,
    item: Item = None,
    min_support: MinSupport = None,
    min_count: MinCount = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    conditions: Conditions = None,
    group: Group = None,
    sort: Sort = None,
    ascending: Ascending = None,
    limit: Limit = None,
    format: Format = None,
    output: File = None,
) -> None:
    """Show or export a result's itemsets, commonest first."""
    arguments = dict(locals())
    kind = _one_kind(arguments)
    comparisons, destination = _comparisons(arguments), Output(format, output)
    result = sqlapriori.load(prefix, db=db)
    table = getattr(result, "itemsets" if kind == "frequent" else kind).containing(item or ())
    table = in_group(result, table, group)
    if sort or ascending is not None:
        sort = sort or ("length" if kind == "negative_border" else "count")
    table = _chosen(result, table, comparisons, sort, ascending)
    columns = _shown(result, ["items", "length", "count", "support"], comparisons, sort)
    destination.send(table, _KINDS[kind], limit, columns)


def in_group(result: "Result", table: "ResultTable", group: str | None) -> "ResultTable":
    if group is None:
        return table
    groups, by = result.groups, result.run.options.by or ""
    if not len(groups.where(by, "=", group)):
        if group.upper() == "NULL" and len(groups.where(by, "=", None)):
            return table.where(by, "=", None)
        known = ", ".join("NULL" if row[by] is None else str(row[by]) for row in groups.head(10))
        raise SqlAprioriError(f"--group: no {by} is {group!r}. The groups include: {known}.")
    return table.where(by, "=", group)


def _one_kind(arguments: Mapping[str, Any]) -> str:
    kinds = {kind for kind in _KINDS if arguments.get(kind)}
    if arguments["kind"]:
        kinds.add(arguments["kind"].replace("-", "_"))
    if len(kinds) > 1 or not kinds <= set(_KINDS):
        names = ", ".join(kind.replace("_", "-") for kind in _KINDS)
        raise UsageError(f"Choose one kind of itemsets from: {names}.")
    return kinds.pop() if kinds else "frequent"


def _comparisons(arguments: Mapping[str, Any]) -> list[Comparison]:
    given = {name: value for name, value in arguments.items() if value is not None}
    thresholds = {name: given[name] for name in _THRESHOLDS if name in given}
    parsed = Options.parse(thresholds)
    found: list[Comparison] = [
        *((name.removeprefix("min_"), ">=", getattr(parsed, name)) for name in thresholds),
        *((*_LENGTHS[name], given[name]) for name in _LENGTHS if name in given),
    ]
    for text in given.get("conditions", ()):
        if not (condition := _CONDITION.fullmatch(text)):
            raise UsageError(
                f"--filter takes one comparison, such as 'lift>=2'; not {text!r}. "
                "Repeat it for several."
            )
        found.append((condition[1], condition[2], condition[3]))
    return found


def _chosen(
    result: "Result",
    table: "ResultTable",
    comparisons: list[Comparison],
    sort: str | None,
    ascending: bool | None,
) -> "ResultTable":
    for column, operator, value in comparisons:
        table = table.where(column, operator, value)
        _note_if_below_mined(result, f"min_{column}", value)
    if not sort:
        return table
    if ascending is None:
        ascending = sort in (*_FIRST_TO_LAST, result.run.options.by)
    return table.sort(sort, descending=not ascending)


def _note_if_below_mined(result: "Result", option: str, value: object) -> None:
    """A filter cannot bring back what the run left out."""
    if option not in _THRESHOLDS or not isinstance(value, int | float):
        return
    mined = result.min_count if option == "min_count" else getattr(result.run.options, option)
    if mined and value < mined:
        way = "derive-rules" if option in ("min_confidence", "min_lift") else "run"
        say(
            f"Note: this result holds nothing below {flag(option)} {mined}. "
            f"For more: sqlapriori {way} {flag(option)} {value}"
        )


def _shown(
    result: "Result", columns: list[str], comparisons: list[Comparison], sort: str | None
) -> list[str | None]:
    """The usual columns, and any other that the reader sorted or filtered by."""
    asked = (column for column, _, _ in comparisons)
    return [result.run.options.by, *columns, "value", *asked, sort]
