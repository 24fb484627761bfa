"""The commands that put a result to use: `recommend`, `cross-sell` and `baskets`."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sqlapriori
from sqlapriori.cli.common import Count, Db, Prefix, Quiet, Text, Texts, load_taking, source_option
from sqlapriori.cli.declared import taking
from sqlapriori.cli.filters import in_group
from sqlapriori.cli.output import File, Format, Limit, Output, say
from sqlapriori.cli.reading import Group
from sqlapriori.core.options import RESOURCE_OPTIONS
from sqlapriori.core.wording import counted

if TYPE_CHECKING:
    from sqlapriori import Result

_ADVICE = ("rank", "item", "confidence", "lift", "count", "rule", "score")
_PARTNERS = ("item", "rank", "partner", "count", "confidence", "lift", "cosine")

SourceDb = Annotated[
    str | None,
    typer.Option(
        metavar="DATABASE",
        help="The database with the baskets, if the result was stored with --output-db.",
    ),
]


@taking("where", "transaction", "item", "layout", "item_separator", *RESOURCE_OPTIONS)
def recommend(
    items: Annotated[
        Texts, typer.Argument(metavar="[ITEM]...", help="One basket's items, or their labels.")
    ] = None,
    db: Db = None,
    prefix: Prefix = None,
    limit: Annotated[
        Count, typer.Option(metavar="N", help="The most items for a basket. Default: all.")
    ] = None,
    method: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="rules: by each item's best rule. pairs: by the sum of its cosines with the "
            "basket's items, and then the best sellers.",
        ),
    ] = "rules",
    exclude: Annotated[
        Texts, typer.Option(metavar="ITEM", help="An item or label never to offer. Repeatable.")
    ] = None,
    group: Group = None,
    table: Annotated[
        Text, source_option("NAME", "A table of baskets. Stores P_recommendations.")
    ] = None,
    source_db: SourceDb = None,
    format: Format = None,
    output: File = None,
    quiet: Quiet = False,
    **options: Any,
) -> None:
    """Rank the items to add to a basket, or to each basket of a table."""
    from sqlapriori.cli.progress import showing_progress

    destination = Output(format, output)
    result = load_taking(prefix, db, options)
    with showing_progress(quiet or not table) as progress:
        advice = result.recommend(
            items or None,
            limit=limit,
            method=method,
            exclude=exclude,
            table=table,
            source_db=source_db,
            **options,
            progress=progress,
        )
    with result.held():
        _note_unseen(result, items or [], None)
        _note_unseen(result, exclude or [], "--exclude")
        names = [column.name for column in advice.columns]
        chosen = in_group(result, advice, group, names[0])
    if method == "rules" and not result.run.rule_count:
        say("Note: The result has no rules. Try --method pairs, or see derive-rules.")
    columns = [*names[: names.index("rank")], *_ADVICE]
    if items:
        # --limit has cut each group already, and what it left is shown in full.
        rows = None if limit is None else sys.maxsize
        destination.send(chosen, "recommendation", rows, columns)
        return
    if not quiet:
        stored = counted(len(advice), "recommendation")
        say(f"Stored {stored} as {result.prefix}_recommendations in {result.database}.")
    if format or output or not quiet:
        destination.send(chosen, "recommendation", None, columns, "--format csv or --output FILE")


@taking(*RESOURCE_OPTIONS)
def cross_sell(
    items: Annotated[
        Texts, typer.Argument(metavar="[ITEM]...", help="Items, or their labels. Default: all.")
    ] = None,
    db: Db = None,
    prefix: Prefix = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most partners for an item.")] = 5,
    group: Group = None,
    format: Format = None,
    output: File = None,
    **resources: Any,
) -> None:
    """For each item, list what to put beside it: its partners, ranked by cosine."""
    destination = Output(format, output)
    result = sqlapriori.load(prefix, db=db, **resources)
    partners = result.cross_sell(items or None, limit=limit)
    by = partners.columns[0].name if result.run.options.by else None
    partners = in_group(result, partners, group, by)
    # The partners of items that were named are shown in full.
    rows = sys.maxsize if items and not by else None
    more = "name an item, or give --format csv or --output FILE"
    if not destination.send(partners, "partner", rows, [by, *_PARTNERS], more):
        say(
            f"Note: No pair{' with such an item' if items else ''} has lift above 1 among those "
            f"stored, which have --min-count {result.min_count} or more"
            f"{' and --max-length 1' if result.run.options.max_length == 1 else ''}."
        )


@taking(*RESOURCE_OPTIONS)
def baskets(
    items: Annotated[list[str], typer.Argument(metavar="ITEM...", help="Items, or their labels.")],
    db: Db = None,
    prefix: Prefix = None,
    source_db: SourceDb = None,
    group: Group = None,
    limit: Limit = None,
    format: Format = None,
    output: File = None,
    **resources: Any,
) -> None:
    """List the baskets that hold all these items, by their ids in the source."""
    destination = Output(format, output)
    result = sqlapriori.load(prefix, db=db, **resources)
    found = result.baskets(items, source_db=source_db)
    destination.send(in_group(result, found, group), "basket", limit)


def _note_unseen(result: "Result", items: list[str], option: str | None) -> None:
    """A new product is no error, but a misspelt one should not pass for an answer."""
    from sqlapriori.questions.naming import unknown

    if not items:
        return
    with result.open() as store:
        for note in unknown(store, result.run.options, items, option):
            say(f"Note: {note}")
