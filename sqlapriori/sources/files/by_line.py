"""Files with one basket a line: whether a file is one, and which fields are its items."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import about_baskets, are_flags, is_called, matching
from sqlapriori.sources.files.head import Cells, Head
from sqlapriori.sources.files.header import cells_of, count, is_slot, ragged
from sqlapriori.sources.formulas import names_in
from sqlapriori.sources.plan import stated_layout

_COLUMN = re.compile(r"column([1-9]\d*)", re.IGNORECASE)
_MOST_SHOWN = 20
_BRACKETS = re.compile(r"(.*\n)?[\[{(].*[\]})]", re.DOTALL)


class Lines:
    """The rows below a header or a title, taken as baskets."""

    def __init__(self, head: Head, header: Cells, rows: list[Cells], options: Options) -> None:
        self.head, self.header, self.options = head, header, options
        self.padding = names.padding([list(filter(None, row)) for row in rows])
        whole = any(head.delimiter in cell for cell in cells_of(rows))
        texts = ["\n".join(row).strip() for row in rows]
        self.brackets = bool(rows) and not whole and all(map(_BRACKETS.fullmatch, texts))
        # In "(new) tea,jam (red)" the brackets are the items' own.
        firsts = (row[0] for row in rows if count(row) > 1)
        self.brackets &= all(
            sum(map(cell.count, "([{")) > sum(map(cell.count, ")]}")) for cell in firsts
        )
        self.rows = [[cell if cell != self.padding else "" for cell in row] for row in rows]
        self.others = self._other_fields()
        self.held = [
            [cell for place, cell in enumerate(row, 1) if place not in self.others] or [""]
            for row in self.rows
        ]
        full = len(rows) > 1 and count(rows[0]) == max(map(count, rows))
        self.may_be_headed = full and not (header or _recurs(rows))

    def _other_fields(self) -> dict[int, str]:
        """The fields that are not items, by their position from 1."""
        header, wanted = self.header, about_baskets(self.options)
        chosen = {place for name in wanted for place in matching(header, name)}
        slotted = any(is_called(cell, names.SLOT_NAMES) for cell in header)
        others = {
            place + 1: name
            for place, name in enumerate(column_names(header))
            if place in chosen
            or is_called(name, names.ID_NAMES, names.MEASURE_NAMES)
            or (slotted and header[place] and not is_slot(name))
        }
        for found in filter(None, map(_COLUMN.fullmatch, () if header else wanted)):
            others[int(found[1])] = found[0].lower()
        # Such as 1, 2, 3 or T1, T2, T3, in front of items that look otherwise.
        ids = {row[0] for row in self.rows}
        stems = {cell.rstrip("0123456789") for cell in ids}
        rest = {cell.rstrip("0123456789") for cell in cells_of(row[1:] for row in self.rows)}
        if len(ids) == len(self.rows) > 2 and len(stems) == 1 and rest and not stems & rest:
            others.setdefault(1, column_names(header or ["column1"])[0])
        return others

    def are_baskets(self, suffix: str) -> bool:
        options, header, held = self.options, self.header, self.held
        layout, separator = stated_layout(options), options.item_separator
        if options.item or layout not in (None, "baskets"):
            return False
        overflowing = 10 * sum(any(row[len(header) :]) for row in self.rows) > len(self.rows)
        if separator:
            # Unless the separator is the delimiter and unquoted, a cell holds the whole basket.
            split = (separator.strip() or " ") == self.head.delimiter
            whole = any(self.head.delimiter in cell for cell in cells_of(self.rows))
            uneven = overflowing if header else ragged(held) or _recurs(held) or self.brackets
            return split and uneven and not whole
        if header and layout:
            return max(map(len, [header, *self.rows])) - len(self.others) > 1
        if header and overflowing:
            lists = is_called(header[-1], names.LIST_NAMES) or header[:-1] == [""]
            return lists or (count(header) == 1 and self._move())
        if any(is_called(cell, names.SLOT_NAMES) for cell in header):
            return ragged(held) and not are_flags(cells_of(held))
        if header:
            return all(map(is_slot, header[1:])) and self._move()
        if layout or options.header or options.transaction:
            return bool(layout)
        if self.head.names_items or (suffix == ".dat" and self.head.delimiter in " \t"):
            return True
        if self.head.numbers:
            # Two or three numbers on every line may be ids and an item.
            return (ragged(held) or len(held[0]) > 3) and not are_flags(cells_of(held))
        return self.brackets or self._move()

    def _move(self) -> bool:
        """Whether the rows are ragged, filled from the left, with items in changing places."""
        rows = self.held
        holes = sum(not all(row[: count(row)]) for row in rows)
        if not ragged(rows) or holes > len(rows) / 10:
            return False
        elsewhere = cells_of(row[1:] for row in rows)
        flags = are_flags(cells_of(row[1:] for row in rows[1:]))
        ids = len({row[0] for row in rows if re.search(r"\d", row[0])}) == len(rows)
        repeats = sum(len(cells_of([row])) < count(row) for row in rows)
        moving = sum(row[0] in elsewhere for row in rows)
        return not (flags or ids or self.may_be_headed) and moving >= len(rows) / 5 >= repeats

    def values(self) -> dict[str, object]:
        return named_fields(self.others) | {
            "padding": self.padding,
            "brackets": self.brackets,
            "remarks": self.head.numbers,
            "id_first": 1 in self.others,
        }


def _recurs(rows: list[Cells]) -> bool:
    return bool(cells_of(rows[:1]) & cells_of(rows[1:]))


def onehot_values(columns: Cells, rows: list[Cells], options: Options) -> dict[str, object] | None:
    """How to read a one-hot table by the line, or None if it may be none."""
    wanted = {place for name in about_baskets(options) for place in matching(columns, name)}
    # Without the last row, which may hold totals.
    cells = [*zip_longest(columns, *(rows[:-1] or rows), fillvalue="")]
    items = {place for name in options.item for place in matching(columns, name)[:1]} or {
        place
        for place, name in enumerate(columns)
        if place not in wanted and not names.names_rows(name, cells[place][1:], first=not place)
    }
    flags = set(names.onehot_among({place: cells[place][1:] for place in items}))
    items = flags if flags and not options.item else items
    if not (options.layout or flags == items) or len(items) < max(len(options.item), 1):
        return None
    shown = [place for place in range(len(columns)) if place not in items][:_MOST_SHOWN]
    shown += [n for name in names_in(replace(options, item=())) for n in matching(columns, name)]
    longest = max(len("  ".join(row)) for row in [columns, *rows])
    return named_fields({place + 1: columns[place] for place in sorted(shown)}) | {
        "names": [name if place in items else None for place, name in enumerate(columns)],
        "buffer": 1 << max(19, (4 * longest).bit_length()),
        "id_first": 0 not in items,
    }


def named_fields(fields: dict[int, str]) -> dict[str, object]:
    items = column_names([*fields.values(), "items"])[-1]
    return {"named": {place: Name(name) for place, name in fields.items()}, "items": Name(items)}


def column_names(header: Sequence[str]) -> list[str]:
    """A name for every column, distinct in any letter case. pandas leaves its index unnamed."""
    columns: dict[str, str] = {}
    for place, cell in enumerate(header, 1):
        name = cell or ("index" if place == 1 else f"column{place}")
        while name.casefold() in columns:
            name = f"{name}_{place}"
        columns[name.casefold()] = name
    return list(columns.values())
