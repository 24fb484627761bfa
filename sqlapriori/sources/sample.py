"""What the first rows of a source show. They choose a layout or a column, and never a type."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import are_flags, is_called, resembling
from sqlapriori.sources.origin import Origin
from sqlapriori.workspace import Workspace

_ROWS = 500
_CELLS = 100_000
# Each column takes memory, however few the rows. Of more, those at either end stand for the rest.
_COLUMNS = 200
_LISTS = 50
_SEPARATORS = (",", ";", "|")


class Sample:
    def __init__(self, work: Workspace, origin: Origin) -> None:
        self._work, self._origin = work, origin

    @cached_property
    def cells(self) -> dict[Column, list[str | None]]:
        columns = [c for c in self._origin.columns if c.kind not in ("list", "other")]
        ends = [*columns[: _COLUMNS // 2], *columns[-_COLUMNS // 2 :]]
        columns = list(dict.fromkeys([*ends, *resembling(columns, names.ID_NAMES)]))
        if not columns:
            return {}
        rows = self._first(columns, min(_ROWS, _CELLS // len(columns) + 1), as_text=True)
        return {column: [row[place] for row in rows] for place, column in enumerate(columns)}

    def _first(self, columns: Sequence[Column], limit: int, *, as_text: bool) -> list[Any]:
        return self._work.rows(
            "sources/sample",
            origin=self._origin,
            columns=[Name(column.name) for column in columns],
            as_text=as_text,
            limit=limit,
        )

    def lists(self, column: Column) -> list[list[Any]]:
        return [cell for (cell,) in self._first([column], _LISTS, as_text=False) if cell]

    def rows(self, columns: Sequence[Column]) -> list[list[str]]:
        """Each row's filled cells."""
        cells = (self.cells[column] for column in columns if column in self.cells)
        return [list(filter(None, row)) for row in zip(*cells, strict=True)]

    def values(self, column: Column) -> list[str]:
        return [cell for cell in self.cells.get(column, ()) if cell]

    def filled(self, columns: list[Column]) -> list[Column]:
        """Without the empty ones. A query is not run an extra time just to find those."""
        if not (self._origin.stable or self._origin.ordered):
            return columns
        return [column for column in columns if self.values(column) or not self.cells.get(column)]

    def is_full(self, column: Column) -> bool:
        """But for the last row, which may hold totals."""
        return all(self.cells.get(column, [])[:-1])

    def repeats(self, column: Column) -> bool:
        return len(set(self.values(column))) < len(self.values(column))

    def holds_flags(self, column: Column) -> bool:
        return column.kind not in ("list", "other", "time") and are_flags(self.values(column))

    def flags(self, columns: Sequence[Column]) -> list[Column]:
        """The items among these columns, if they make a one-hot table."""
        plain = {c: self.values(c) if c.kind not in ("list", "other") else ["..."] for c in columns}
        flags = names.onehot_among(plain)
        return flags if any(plain[column] for column in flags) else []

    def numbers_rows(self, column: Column) -> bool:
        return is_called(column.name, names.ROW_NAMES) and names.ascend(self.values(column))

    def names_rows(self, column: Column) -> bool:
        first = column == self._origin.columns[0] and self.is_full(column)
        looked_at = first or is_called(column.name, names.ID_NAMES, names.ROW_NAMES)
        return looked_at and names.names_rows(column.name, self.values(column), first=first)

    def is_no_quantity(self, column: Column) -> bool:
        """What rises from each row to the next numbers them, whatever its name and place."""
        values = self.values(column)
        rises = len(values) > 3 and self.is_full(column) and names.ascend(values)
        return rises or self.names_rows(column)

    def fill_from_left(self, slots: list[Column]) -> bool:
        slots = sorted(slots, key=lambda slot: int(re.sub(r"\D", "", slot.name)))
        rows = self.rows(slots)
        padding = names.padding(rows) if self._origin.untyped else None
        first, last = (sum(v != padding for v in self.values(c)) for c in (slots[0], slots[-1]))
        of_orders = first == last and bool(resembling(self._origin.columns, names.BASKET_NAMES))
        return (first > last or of_orders) and not all(map(self.holds_flags, slots))

    def separator(self, column: Column) -> str | None:
        """What seems to stand between several items in one cell."""
        values = self.values(column) if column.kind == "text" else []
        counts = {mark: sum(mark in value for value in values) for mark in _SEPARATORS}
        if is_called(column.name, names.LIST_NAMES) and not any(counts.values()):
            counts = {" ": sum(" " in value for value in values)}
        mark = max(counts, key=counts.__getitem__)
        return mark if counts[mark] > len(values) / 4 else None
