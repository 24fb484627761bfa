"""Turn rows in any of the four layouts into lines."""

import re
from collections.abc import Sequence

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources.bins import Cut, cuts_of
from sqlapriori.sources.origin import Origin
from sqlapriori.sources.plan import Plan
from sqlapriori.workspace import Workspace, spans
from sqlapriori.workspace.lines import Lines

# What one thread holds for each column that a statement reads: a block, and a vector for each step.
_COLUMN_BYTES = 200_000


def lines_of(
    work: Workspace, origin: Origin, plan: Plan, options: Options
) -> tuple[Lines, list[str]]:
    """The lines, and notes about them. Whatever is not a stored table is read once."""
    # Rows that are numbered keep their numbers, so there --where has only marked them.
    marked = bool(options.where and not plan.basket)
    shape: dict[str, object] = {
        "origin": origin,
        "rows": origin.relation,
        "marked": marked,
        "basket": _names(plan.basket),
        "label": plan.label and Name(plan.label.name),
        "category": plan.category and Name(plan.category.name),
        "carried": {Name(part): (Name(c.name), c.kind) for part, c in plan.carried.items()},
        "weight": plan.weight and Name(plan.weight.name),
        "value": plan.value and Name(plan.value.name),
    }
    notes = list(plan.notes)
    if plan.layout == "long":
        make = work.view if origin.stable else work.table
        relation = make("lines", "sources/lines", item=Name(plan.items[0].name), **shape)
    else:
        relation = _from_rows(work, origin, plan, options, shape, notes)
    return Lines(
        relation,
        keys=len(plan.basket) or 1,
        labelled=bool(plan.label),
        categorized=bool(plan.category),
        grouped=bool(plan.by),
        weighted=bool(plan.weight),
        valued=bool(plan.value),
        with_customers=bool(plan.customer),
        with_marks=bool(plan.incremental),
    ), notes


def _from_rows(
    work: Workspace,
    origin: Origin,
    plan: Plan,
    options: Options,
    shape: dict[str, object],
    notes: list[str],
) -> Name:
    """The layouts with a basket in each row: list each row's items, then unnest the lists."""
    staged = None
    cuts: dict[str, Cut] = {}
    if options.bins:
        staged = work.table("rows", "sources/needed", columns=_names(plan.columns), **shape)
        shape = shape | {"rows": staged}
        cuts = cuts_of(work, origin, plan.items, options, shape, notes)
    template = "baskets" if origin.listed_as else plan.layout
    cells = [(Name(column.name), column.kind) for column in plan.items]
    count = 1
    if template == "onehot" and (origin.stable or origin.ordered):
        count = work.slices(len(cells) * _COLUMN_BYTES * work.engine.threads())
    if count > 1:
        work.engine.keep_order()
    parts = [
        work.table(
            "baskets",
            f"sources/{template}",
            cells=cells[start:end],
            one_type=len({column.type for column in plan.items}) == 1,
            separator=options.item_separator,
            separator_pattern=re.escape(options.item_separator or ""),
            padding=plan.padding,
            cuts=cuts,
            **shape,
        )
        for start, end in spans(0, len(cells), count)
    ]
    baskets: Name = parts[0]
    if len(parts) > 1:
        baskets = work.table("baskets", "sources/side_by_side", parts=parts)
        work.drop(*parts)
    lines = work.table(
        "lines", "sources/unnest", baskets=baskets, trimmed=bool(options.item_separator), **shape
    )
    work.drop(baskets, staged)
    if plan.layout == "onehot" and (origin.untyped or "text" in dict(cells).values()):
        _refuse_other_cells(work, lines)
    return lines


def _refuse_other_cells(work: Workspace, lines: Name) -> None:
    (cell,) = work.row("sources/stray_cell", lines=lines)
    if cell:
        raise SqlAprioriError(
            f"A one-hot cell is 0 or 1, true or false, or a quantity, but {cell}. If that column "
            "names the basket, give it as --transaction; or choose the columns by repeating "
            "--item; or use --layout categorical."
        )


def _names(columns: Sequence[Column]) -> list[Name]:
    return [Name(column.name) for column in columns]
