"""Refuse a plan that cannot work, and data that would be misread."""

from collections.abc import Sequence
from typing import Any

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import Options
from sqlapriori.engines.base import Column
from sqlapriori.sources.columns import are_flags, listing
from sqlapriori.sources.origin import Origin
from sqlapriori.sources.plan import Plan, check_layout_options


def check_plan(plan: Plan, origin: Origin, options: Options) -> None:
    check_layout_options(options, plan.layout)
    if not plan.items:
        raise SqlAprioriError("No column is left to hold the items.")
    if both := [column for column in plan.items if column in plan.basket]:
        raise UsageError(f"{both[0].name} cannot be both --transaction and --item.")
    if not origin.listed_as:
        _check_item_types(plan)
    # A one-hot file may well lack an item that another has.
    items = () if plan.layout == "onehot" else plan.items
    for column in (*plan.basket, *items, *vars(plan).values()):
        if isinstance(column, Column) and column.name in origin.missing:
            raise SqlAprioriError(
                f"{origin.missing[column.name]} has no column {column.name!r}, which "
                "the other files have. Leave that file out, or rename its column."
            )


def _check_item_types(plan: Plan) -> None:
    for column in plan.items:
        if plan.layout == "onehot":
            is_matrix = column.kind == "list" and len(plan.items) == 1
            fits = is_matrix or column.kind in ("boolean", "integer", "fraction", "text")
        else:
            fits = column.kind != "list" or (plan.layout == "baskets" and len(plan.items) == 1)
        if not fits:
            raise SqlAprioriError(
                f"{listing([column])} cannot hold items in the {plan.layout} layout. "
                "Choose the columns by repeating --item."
            )
        if plan.layout == "baskets" and column.type.upper().startswith(("STRUCT", "ARRAY<STRUCT")):
            raise SqlAprioriError(
                f"{column.name} holds records, not items. Pick their field with --query."
            )


def refuse_matrix(rows: Sequence[Sequence[Any]], *, in_text: bool) -> None:
    """Rows such as [1, 1, 0] are hardly baskets of the items 0 and 1. The first may name them."""
    body = rows[1:] if len(rows) > 2 else rows
    cells = [str(cell) for row in body for cell in row if cell is not None and cell == cell]
    even = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    if cells and set(cells) <= {"True", "False"}:
        held = "only True and False"
    elif cells and even and are_flags(cells):
        held = "only 0 and 1"
    elif even and 2 * sum(cell in ("0", "0.0") for cell in cells) > len(cells) + len(body):
        held = "mostly 0"
    else:
        return
    onehot = f"--layout onehot{' --no-header' if in_text else ''}"
    if any(isinstance(cell, str) and cell.isalpha() and not are_flags([cell]) for cell in rows[0]):
        onehot = "--layout onehot" if in_text else "give a data frame with these as its columns"
        way = f"if the first row names the items: {onehot}"
    else:
        way = f"if each column is an item, known by its number from 1: {onehot}"
    raise SqlAprioriError(
        f"This looks like a one-hot matrix with no item names: its rows hold {held}. A header or "
        "a data frame can name the items. Or add, in Python as layout=:"
        f"\n  {way}\n  if these values are the items: --layout baskets"
    )
