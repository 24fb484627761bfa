"""Settle the layout and the columns. What is not plain is asked, never guessed."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NoReturn

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import Options, flag
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import are_flags, is_called, listing, resembling
from sqlapriori.sources.origin import FILENAME, Origin
from sqlapriori.workspace import Workspace

_SAMPLED_ROWS = 500
_SAMPLED_CELLS = 100_000
_SEPARATORS = (",", ";", "|")
_ONLY_FOR = {
    "label": "long",
    "category": "long",
    "value": "long",
    "item_separator": "baskets",
    "bins": "categorical",
}


@dataclass(frozen=True)
class Plan:
    """Which column plays which part. Without `basket`, each row is a basket."""

    layout: str
    basket: Sequence[Column]
    items: Sequence[Column]
    label: Column | None
    category: Column | None
    by: Column | None
    weight: Column | None
    value: Column | None


def check_layout_options(options: Options, layout: str | None) -> None:
    for option, only in _ONLY_FOR.items():
        if layout and layout != only and getattr(options, option):
            raise UsageError(f"{flag(option)} is for the {only} layout, not for {layout}.")
    if layout == "long" and len(options.item) > 1:
        raise UsageError("The long layout has one --item column.")


def stated_layout(options: Options) -> str | None:
    """The layout that the user gave, or that an option leaves no doubt about."""
    implied = "categorical" if options.bins else "baskets" if options.item_separator else None
    return options.layout or implied


def recorded(plan: Plan, origin: Origin, options: Options) -> Options:
    """The options that give this plan again without any inference."""
    return replace(
        options,
        layout=plan.layout,
        transaction=tuple(column.name for column in plan.basket),
        item=options.item if origin.listed_as else tuple(column.name for column in plan.items),
        by=plan.by.name if plan.by else None,
    )


def choices(plan: Plan, origin: Origin, options: Options) -> str | None:
    """What was inferred, in the words of the options."""
    if plan.layout == "long":
        inferred = not (options.transaction and options.item)
        return f"Using {_long_options(plan.basket, plan.items)}" if inferred else None
    if origin.listed_as or options.item:
        return None if stated_layout(options) else f"Using --layout {plan.layout}"
    if len(plan.items) == 1:
        return f"Using --layout {plan.layout} --item {shlex.quote(plan.items[0].name)}"
    used = {*plan.basket, *plan.items, plan.by, plan.weight}
    left_out = listing([column for column in origin.columns if column not in used], types=False)
    return f"Using --layout {plan.layout}, with items from {len(plan.items):,} columns" + (
        f" (not {left_out})" if left_out else ""
    )


class Planner:
    def __init__(self, work: Workspace, origin: Origin, options: Options) -> None:
        self.work, self.origin, self.options = work, origin, options
        self.basket = [self._named(name, "transaction") for name in options.transaction]
        given = () if origin.listed_as else options.item
        self.items = [self._named(name, "item") for name in given]
        self.extras = {
            option: self._named(name, option) if (name := getattr(options, option)) else None
            for option in ("label", "category", "by", "weight", "value")
        }
        taken = {*self.basket, *self.items, *self.extras.values()}
        self.free = [
            column
            for column in origin.columns
            if column not in taken and not (origin.several_files and column.name == FILENAME)
        ]

    def plan(self) -> Plan:
        layout = self.origin.listed_as or stated_layout(self.options) or self._layout()
        check_layout_options(self.options, layout)
        basket, items = self.basket, self.items
        if self.origin.listed_as:
            items = [self.origin.columns[-1]]
        elif layout == "long":
            basket, items = self._long_columns()
        elif layout == "baskets":
            items = self._basket_columns()
        elif layout == "onehot":
            items = items or [column for column in self.free if not self._names_rows(column)]
        else:
            items = items or self.free
        if items and items[0].kind == "list" and layout == "long":
            return self._checked(Plan("baskets", basket, items, **self.extras))
        return self._checked(Plan(layout, basket, items, **self.extras))

    def _named(self, name: str, option: str) -> Column:
        return names.named(self.origin.columns, name, flag(option), types=not self.origin.untyped)

    @cached_property
    def _sample(self) -> dict[Column, list[str]]:
        """The first values of each column. They choose a layout, and never a type."""
        columns = [column for column in self.origin.columns if column.kind not in ("list", "other")]
        if not columns:
            return {}
        rows = self.work.rows(
            "sources/sample",
            origin=self.origin,
            columns=[Name(column.name) for column in columns],
            limit=min(_SAMPLED_ROWS, _SAMPLED_CELLS // len(columns) + 1),
        )
        return {
            column: [row[place] for row in rows if row[place] is not None]
            for place, column in enumerate(columns)
        }

    def _holds_flags(self, column: Column) -> bool:
        return column.kind == "boolean" or (
            column in self._sample and are_flags(self._sample[column])
        )

    def _names_rows(self, column: Column) -> bool:
        # In a one-hot table, "ticket" and "cart" may be things that were sold.
        return is_called(column.name, names.ID_NAMES) and not self._holds_flags(column)

    def _layout(self) -> str:
        if len(self.items) == 1:
            return "baskets" if self.items[0].kind == "list" else "long"
        if not self.items:
            if any(column.kind != "list" for column in resembling(self.free, names.ITEM_NAMES)):
                return "long"
            if any(column.kind == "list" for column in self.free):
                return "baskets"
        cells = self.items or [column for column in self.free if not self._names_rows(column)]
        filled = any(self._sample.get(column) for column in cells)
        if len(cells) > 1 and filled and all(map(self._holds_flags, cells)):
            return "onehot"
        if self.items:
            self._ask("What do the --item columns hold?", *_ROW_LAYOUTS)
        slots = resembling(self.free, names.SLOT_NAMES)
        if len(slots) > 1 and self._fill_from_left(slots):
            return "baskets"
        return "long"

    def _fill_from_left(self, slots: list[Column]) -> bool:
        """Whether `item_1`, `item_2`, ... hold items, rather than being items or questions."""
        first, last = (self._sample.get(slot, []) for slot in (slots[0], slots[-1]))
        return len(first) > len(last) and not all(map(self._holds_flags, slots))

    def _long_columns(self) -> tuple[list[Column], list[Column]]:
        basket = self.basket or resembling(self.free, names.BASKET_NAMES)
        items = self.items or resembling(self.free, names.ITEM_NAMES)
        rest = [column for column in self.free if column not in (*basket, *items)]
        if len(rest) == 1 and not _is_measure(rest[0]):
            if basket and not items:
                items = rest
            elif not basket and (self.items or is_called(rest[0].name, names.ID_NAMES)):
                basket = rest
        for column in items or resembling(self.free, names.LIST_NAMES):
            if self._may_be_joined(basket, column) and self._separator(column):
                self._ask(
                    f"Does {column.name} hold several items in a row?",
                    f"if so: {self._split_options(column)}",
                    f"if not: --layout long {_long_options(basket, [column])}",
                )
        if len(items) != 1 or not (self.basket or len(basket) == 1):
            self._ask_for_columns(basket, items)
        return basket, items

    def _may_be_joined(self, basket: list[Column], item: Column) -> bool:
        if self.options.layout or (self.basket and self.items):
            return False
        if not is_called(item.name, names.ITEM_NAMES):
            return True
        # Looking costs a server a query, and a file next to nothing.
        ids = self._sample.get(basket[0], []) if basket and self.origin.untyped else []
        return len(set(ids)) == len(ids) > 1

    def _ask_for_columns(self, basket: list[Column], items: list[Column]) -> NoReturn:
        if len(self.free) == 2 and not basket and not items:
            basket, items = self.free[:1], self.free[1:]
        codes = [column for column in items if not is_called(column.name, names.LABEL_NAMES)]
        suggested = _long_options(self.basket or basket[:1], (codes or items)[:1])
        if len(codes) == 1 and len(items) == 2 and not self.options.label:
            label = next(column for column in items if column not in codes)
            suggested += f" --label {shlex.quote(label.name)}"
        question = "Which column names the basket, and which the item?"
        if self.options.layout or (basket and items and len(self.free) > 2):
            self._ask(question, suggested)
        self._ask(question, f"for one row per item: {suggested}", *_ROW_LAYOUTS)

    def _basket_columns(self) -> list[Column]:
        items = self.items
        if not items and self.options.item_separator:
            texts = [column for column in self.free if column.kind == "text"]
            items = self._one_of([c for c in texts if not is_called(c.name, names.ID_NAMES)])
        elif not items and (lists := [column for column in self.free if column.kind == "list"]):
            items = self._one_of(lists)
        elif not items:
            items = resembling(self.free, names.SLOT_NAMES) or [
                column for column in self.free if not is_called(column.name, names.ID_NAMES)
            ]
            if whole := resembling(items, names.LIST_NAMES) or resembling(items, names.ITEM_NAMES):
                items = whole[:1]
        if self.options.item_separator:
            if [column.kind for column in items] != ["text"]:
                self._ask("--item-separator splits one text column. Which?", "--item COLUMN")
        elif len(items) == 1 and items[0].kind != "list":
            self._ask(f"What separates the items in {items[0].name}?", self._split_options(*items))
        return items

    def _one_of(self, candidates: list[Column]) -> list[Column]:
        called = [c for c in candidates if is_called(c.name, names.LIST_NAMES, names.ITEM_NAMES)]
        if len(called or candidates) != 1:
            ways = [f"--item {shlex.quote(column.name)}" for column in (called or candidates)[:5]]
            self._ask("Which column holds each basket's items?", *ways or ["--item COLUMN"])
        return called or candidates

    def _separator(self, column: Column) -> str | None:
        """What seems to stand between several items in one cell."""
        values = self._sample.get(column, []) if column.kind == "text" else []
        counts = {mark: sum(mark in value for value in values) for mark in _SEPARATORS}
        if is_called(column.name, names.LIST_NAMES) and not any(counts.values()):
            counts = {" ": sum(" " in value for value in values)}
        mark = max(counts, key=counts.__getitem__)
        return mark if counts[mark] > len(values) / 4 else None

    def _split_options(self, column: Column) -> str:
        mark = self._separator(column) or ","
        return f"--item {shlex.quote(column.name)} --item-separator '{mark}'"

    def _ask(self, question: str, *ways: str) -> NoReturn:
        columns = listing(self.origin.columns, types=not self.origin.untyped)
        options = f" {ways[0]}" if len(ways) == 1 else "".join(f"\n  {way}" for way in ways)
        # What the reader skipped, such as other sheets, may be why the columns look wrong.
        told = [question, *self.origin.notes, f"The columns are: {columns}. Add:{options}"]
        raise SqlAprioriError(" ".join(told))

    def _checked(self, plan: Plan) -> Plan:
        check_layout_options(self.options, plan.layout)
        if not plan.items:
            raise SqlAprioriError("No column is left to hold the items.")
        if both := [column for column in plan.items if column in plan.basket]:
            raise UsageError(f"{both[0].name} cannot be both --transaction and --item.")
        for option, column in (("--weight", plan.weight), ("--value", plan.value)):
            numeric = ("text",) if self.origin.untyped else ("integer", "fraction")
            if column and column.kind not in numeric:
                raise SqlAprioriError(f"{option} needs a number column, not {listing([column])}.")
        if not self.origin.listed_as:
            _check_item_types(plan)
        # A one-hot file may well lack an item that another has.
        items = () if plan.layout == "onehot" else plan.items
        for column in (*plan.basket, *items, *self.extras.values()):
            if column and column.name in self.origin.missing:
                raise SqlAprioriError(
                    f"{self.origin.missing[column.name]} has no column {column.name!r}, which "
                    "the other files have. Leave that file out, or rename its column."
                )
        return plan


_ROW_LAYOUTS = (
    "for one basket a row, with an item in each cell: --layout baskets",
    "for a column per item, holding 0/1 or quantities: --layout onehot",
    "for items that read column=value: --layout categorical",
)


def _check_item_types(plan: Plan) -> None:
    for column in plan.items:
        if plan.layout == "onehot":
            fits = column.kind in ("boolean", "integer", "fraction", "text")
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


def _is_measure(column: Column) -> bool:
    return column.kind in ("fraction", "boolean", "time") or is_called(
        column.name, names.MEASURE_NAMES
    )


def _long_options(basket: Sequence[Column], items: Sequence[Column]) -> str:
    keys = transaction_options([column.name for column in basket] or ["COLUMN"])
    item = shlex.quote(items[0].name) if items else "COLUMN"
    return f"{keys} --item {item}"


def transaction_options(keys: Sequence[str]) -> str:
    return " ".join(f"--transaction {shlex.quote(key)}" for key in keys)
