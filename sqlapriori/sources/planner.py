"""Settle the layout and the columns. What is not plain is asked, never guessed."""

import re
import shlex
from dataclasses import replace
from typing import Any, NoReturn

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.kinds import flag
from sqlapriori.core.options import Options
from sqlapriori.engines.base import Column
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import are_flags, is_called, listing, plain, resembling
from sqlapriori.sources.origin import FILENAME, Origin
from sqlapriori.sources.plan import (
    PARTS,
    Plan,
    check_layout_options,
    long_options,
    stated_layout,
    transaction_options,
)
from sqlapriori.sources.refusals import check_plan, refuse_matrix
from sqlapriori.sources.sample import Sample
from sqlapriori.workspace import Workspace

_ROW_LAYOUTS = (
    "for one basket a row, with an item in each cell: --layout baskets",
    "for a column per item, holding 0/1 or quantities: --layout onehot",
    "for items that read column=value: --layout categorical",
)


class Planner:
    def __init__(self, work: Workspace, origin: Origin, options: Options) -> None:
        self.origin, self.options, self.sample = origin, options, Sample(work, origin)
        self.basket = [self._named(name, "transaction") for name in options.transaction]
        given = () if origin.listed_as else options.item
        self.items = [self._named(name, "item") for name in given]
        self.extras: dict[str, Any] = {
            option: self._named(name, option) if (name := getattr(options, option)) else None
            for option in PARTS
        }
        taken = {*self.basket, *self.items, *self.extras.values()}
        # An order number that only grows may well be the basket's key too.
        mark = self.extras["incremental"]
        if mark and not self.basket and is_called(mark.name, names.BASKET_NAMES):
            taken.remove(mark)
        self.free = [
            column
            for column in origin.columns
            if column not in taken and not (origin.several_files and column.name == FILENAME)
        ]

    def plan(self) -> Plan:
        origin, sample = self.origin, self.sample
        layout = origin.listed_as or stated_layout(self.options) or self._layout()
        check_layout_options(self.options, layout)
        basket, items = self.basket, self.items
        if origin.listed_as:
            items = [origin.columns[-1]]
        elif layout == "long":
            basket, items = self._long_columns()
            layout = "baskets" if items[0].kind == "list" else layout
        elif layout == "baskets":
            items = self._basket_columns()
        else:
            is_id = sample.is_no_quantity if layout == "onehot" else sample.numbers_rows
            items = items or [column for column in self.free if not is_id(column)]
            if layout == "onehot" and not self.options.layout:
                items = sample.flags(items)
        plan = Plan(layout, basket, items, **self.extras)
        check_plan(plan, origin, self.options)
        own_list = items[0].kind == "list" and items[0] not in origin.added
        if layout == "baskets" and not stated_layout(self.options) and own_list:
            refuse_matrix(sample.lists(items[0]), in_text=origin.has_blanks)
        if layout == "baskets" and len(items) > 1 and origin.untyped:
            plan = replace(plan, padding=names.padding(sample.rows(items)))
        return plan if basket or layout == "categorical" else self._keyed(plan)

    def _keyed(self, plan: Plan) -> Plan:
        """Where the items were told from an id, that id is the key: its rows are one basket."""
        others = set(self.free) - set(plan.items)
        ids = [c for c in resembling(self.free, names.ID_NAMES) if c in others]
        ids = [column for column in ids if self.sample.names_rows(column)]
        keys = resembling(ids, names.BASKET_NAMES) or [c for c in ids if plain(c.name) == "id"]
        repeated = [column for column in ids if self.sample.repeats(column)]
        # Each of several files may well number its own rows.
        may_merge = not self.origin.several_files or set(keys) & set(repeated)
        if len(keys) == 1 and not self.items and may_merge and self.sample.is_full(keys[0]):
            return replace(plan, basket=keys)
        notes = tuple(
            f"Each row was taken as a basket, although {column.name} repeats. To put such rows "
            f"together, add {transaction_options([column.name])}."
            for column in repeated[:1]
        )
        return replace(plan, notes=notes)

    def _named(self, name: str, option: str) -> Column:
        return names.named(
            (*self.origin.added, *self.origin.columns),
            name,
            flag(option),
            types=not self.origin.untyped,
        )

    def _called(self, pattern: re.Pattern[str]) -> list[Column]:
        return self.sample.filled(resembling(self.free, pattern))

    def _layout(self) -> str:
        sample = self.sample
        if self.origin.usual_layout and not (self.basket and len(self.items) == 1):
            return self.origin.usual_layout
        if len(self.items) == 1:
            return "baskets" if self.items[0].kind == "list" else "long"
        if not self.items:
            if any(column.kind != "list" for column in self._called(names.ITEM_NAMES)):
                return "long"
            if any(column.kind == "list" for column in self.free):
                return "baskets"
        cells = self.items or [column for column in self.free if not sample.names_rows(column)]
        if len(cells) > 1 and any(map(sample.values, cells)):
            flags = sample.flags(cells)
            if flags == cells or (flags and not self.items):
                return "onehot"
            # item_1, item_2, ... hold items if they fill from the left, and may else be questions.
            slots = [] if self.items else resembling(self.free, names.SLOT_NAMES)
            if len(slots) > 1 and sample.fill_from_left(slots):
                return "baskets"
        if self.items:
            self._ask("What do the --item columns hold?", *_ROW_LAYOUTS)
        return "long"

    def _long_columns(self) -> tuple[list[Column], list[Column]]:
        known_basket, known_item = names.shop_export(self.origin.columns)
        basket = self.basket or known_basket or self._called(names.BASKET_NAMES)
        items = self.items or known_item or self._called(names.ITEM_NAMES)
        items = [c for c in items if not is_called(c.name, names.LESSER_ITEM_NAMES)] or items
        if not (basket and items):
            rest = self.sample.filled([c for c in self.free if c not in (*basket, *items)])
            if len(rest) > 1:
                rest = [column for column in rest if not self.sample.numbers_rows(column)]
            if len(rest) == 1 and not _is_measure(rest[0]):
                if basket:
                    items = rest
                elif self.items or is_called(rest[0].name, names.ID_NAMES):
                    basket = rest
        for column in items or resembling(self.free, names.LIST_NAMES):
            if self._may_be_joined(basket, column) and self.sample.separator(column):
                self._ask(
                    f"Does {column.name} hold several items in a row?",
                    f"if so: {self._split_options(column)}",
                    f"if not: --layout long {long_options(basket, [column])}",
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
        ids = self.sample.values(basket[0]) if basket and self.origin.untyped else []
        return len(set(ids)) == len(ids) > 1

    def _ask_for_columns(self, basket: list[Column], items: list[Column]) -> NoReturn:
        if len(self.free) == 2 and not basket and not items:
            basket, items = self.free[:1], self.free[1:]
        codes = [column for column in items if not is_called(column.name, names.LABEL_NAMES)]
        suggested = long_options(self.basket or basket[:1], (codes or items)[:1])
        if len(codes) == 1 and len(items) == 2 and not self.options.label:
            label = next(column for column in items if column not in codes)
            suggested += f" --label {shlex.quote(label.name)}"
        question = "Which column names the basket, and which the item?"
        named = resembling(self.free, names.BASKET_NAMES) + resembling(self.free, names.ITEM_NAMES)
        if empty := [column for column in named if column not in self.sample.filled(named)]:
            question += f" {empty[0].name} is empty, and would give no baskets."
        elif 2 * sum(map(self.sample.holds_flags, self.free)) > len(self.free) > 2:
            for column in self.free:
                if not (self.sample.names_rows(column) or self.sample.holds_flags(column)):
                    cell = next((v for v in self.sample.values(column) if not are_flags([v])), "")
                    question = f"Is this a one-hot table, although {column.name} holds {cell!r}?"
        if self.options.layout or (basket and items and len(self.free) > 2):
            self._ask(question, suggested)
        self._ask(question, f"for one row per item: {suggested}", *_ROW_LAYOUTS)

    def _basket_columns(self) -> list[Column]:
        items = self.items
        if not items and self.options.item_separator:
            texts = [column for column in self.free if column.kind == "text"]
            texts = [column for column in texts if not self.sample.names_rows(column)]
            items = self._one_of(self.sample.filled(texts))
        elif not items and (lists := [column for column in self.free if column.kind == "list"]):
            items = self._one_of(lists)
        elif not items:
            items = resembling(self.free, names.SLOT_NAMES) or [
                column for column in self.free if not self.sample.names_rows(column)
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

    def _split_options(self, column: Column) -> str:
        mark = self.sample.separator(column) or ","
        return f"--item {shlex.quote(column.name)} --item-separator '{mark}'"

    def _ask(self, question: str, *ways: str) -> NoReturn:
        columns = listing(self.origin.columns, types=not self.origin.untyped)
        options = f" {ways[0]}" if len(ways) == 1 else "".join(f"\n  {way}" for way in ways)
        # What the reader skipped, such as other sheets, may be why the columns look wrong.
        told = [question, *self.origin.notes, f"The columns are: {columns}. Add:{options}"]
        raise SqlAprioriError(" ".join(told))


def _is_measure(column: Column) -> bool:
    return column.kind in ("fraction", "boolean", "time") or is_called(
        column.name, names.MEASURE_NAMES
    )
