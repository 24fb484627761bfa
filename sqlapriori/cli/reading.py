"""The commands that list what a result holds: `rules` and `itemsets`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Count, Db, Prefix, Text, Texts
from sqlapriori.cli.declared import taking
from sqlapriori.cli.filters import Filters, in_group
from sqlapriori.cli.output import File, Format, Limit, Output
from sqlapriori.core.errors import UsageError
from sqlapriori.core.options import RESOURCE_OPTIONS

_KINDS = {
    "frequent": "itemset",
    "closed": "closed itemset",
    "maximal": "maximal itemset",
    "generators": "generator",
    "negative_border": "border itemset",
}
_RULE_COLUMNS = (
    "rank",
    "antecedent",
    "consequent",
    "count",
    "support",
    "confidence",
    "lift",
    "p_value",
)
# The border may have billions of rows, which only making them would count.
_MOST_COUNTED = {"negative_border": 100_000}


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
MinCustomers = Annotated[Count, _filter("N", "Bought by at least this many customers.")]
MinLength = Annotated[Count, _filter("N", "The fewest items in all.", min=1)]
MaxLength = Annotated[Count, _filter("N", "The most items in all.", min=1)]
MaxAntecedent = Annotated[Count, _filter("N", "The most items on the left.", min=1)]
MaxConsequent = Annotated[Count, _filter("N", "The most items on the right.", min=1)]
CrossCategory = Annotated[
    bool, _filter("", "The two sides share no --category.", "--cross-category")
]
Conditions = Annotated[
    Texts, _filter("CONDITION", "Any measure, as 'jaccard>=0.2'. Repeatable.", "--filter")
]
Where = Annotated[Texts, _filter("CONDITION", "The same as --filter.")]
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


@taking(*RESOURCE_OPTIONS)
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
    min_customers: MinCustomers = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    max_antecedent: MaxAntecedent = None,
    max_consequent: MaxConsequent = None,
    cross_category: CrossCategory = False,
    conditions: Conditions = None,
    where: Where = None,
    group: Group = None,
    sort: Sort = None,
    ascending: Ascending = None,
    limit: Limit = None,
    format: Format = None,
    output: File = None,
    **resources: Any,
) -> None:
    """Show or export a result's rules, highest lift first."""
    filters, destination = Filters(locals()), Output(format, output)
    result = sqlapriori.load(prefix, db=db, **resources)
    table = (result.findings if findings else result.rules).containing(item or ())
    table = table.cross_category() if cross_category else table
    table = table.containing(antecedent or (), "antecedent")
    table = table.containing(consequent or (), "consequent")
    if ascending is not None:
        sort = sort or ("rank" if findings else "lift")
    table = filters.apply(result, in_group(result, table, group), sort, ascending)
    columns = filters.shown(result, _RULE_COLUMNS, sort)
    destination.send(table, "finding" if findings else "rule", limit, columns)


@taking(*RESOURCE_OPTIONS)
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
    where: Where = None,
    group: Group = None,
    sort: Sort = None,
    ascending: Ascending = None,
    limit: Limit = None,
    format: Format = None,
    output: File = None,
    **resources: Any,
) -> None:
    """Show or export a result's itemsets, commonest first."""
    arguments = dict(locals())
    kind = _one_kind(arguments)
    filters, destination = Filters(arguments), Output(format, output)
    result = sqlapriori.load(prefix, db=db, **resources)
    table = getattr(result, "itemsets" if kind == "frequent" else kind).containing(item or ())
    table = in_group(result, table, group)
    if ascending is not None:
        sort = sort or ("length" if kind == "negative_border" else "count")
    table = filters.apply(result, table, sort, ascending)
    columns = filters.shown(result, ("items", "length", "count", "support"), sort)
    destination.send(table, _KINDS[kind], limit, columns, most_counted=_MOST_COUNTED.get(kind))


def _one_kind(arguments: Mapping[str, Any]) -> str:
    kinds = {kind for kind in _KINDS if arguments.get(kind)}
    if arguments["kind"]:
        kinds.add(arguments["kind"].replace("-", "_"))
    if len(kinds) > 1 or not kinds <= set(_KINDS):
        names = ", ".join(kind.replace("_", "-") for kind in _KINDS)
        raise UsageError(f"Choose one kind of itemsets from: {names}.")
    return kinds.pop() if kinds else "frequent"
