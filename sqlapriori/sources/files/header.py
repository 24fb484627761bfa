"""Tell a title, a header and baskets apart: names do not come again, and items do."""

import re
from collections import Counter
from collections.abc import Iterable

from sqlapriori.core.options import Options
from sqlapriori.sources import columns as names
from sqlapriori.sources.columns import about_baskets, ascend, is_called, matching
from sqlapriori.sources.files.head import TOP_ROWS, Cells, Head

COLUMN_NAMES = (names.ID_NAMES, names.ITEM_NAMES, names.LIST_NAMES, names.SLOT_NAMES)
# What pandas, R and spreadsheets call columns that have no names.
POSITIONS = re.compile(r"(v|x|col|column|field|var)?\d+")


def named_header(head: Head, options: Options) -> int | None:
    """The row that names the columns, if the options or the usual names give it away."""
    top, width = head.rows[:TOP_ROWS], _usual_width(head)
    wanted = [*about_baskets(options), *options.item]
    for place, row in enumerate(top):
        if wanted and all(matching(row, name) for name in wanted):
            return place
    for place, row in enumerate(top):
        below = [other for other in head.filled(place + 1) if other != row]
        first = all(count(above) < min(width, count(row)) for above in top[:place])
        # Above the rows' numbers stands a word, or from R and pandas an empty cell.
        if first and row[1:] and row[-1] and not row[0].isdecimal() and ascend(ids_of(below)):
            return place
        known = [cell for cell in row[:100] if is_called(cell, *COLUMN_NAMES)]
        if all(map(is_slot, row)) and not any(map(is_slot, cells_of(below[:TOP_ROWS]))):
            known = row
        lone = count(row) == 1 and is_called(row[0], names.LIST_NAMES) and ragged(below)
        named = len(known) > 1 or (known and first and (lone or count(row) >= min(width, 2)))
        # "ticket" and "product_7" can be items too, but then they come again.
        if named and all(map(str.isdecimal, cells_of(top[: place + 1]) & cells_of(below))):
            slots = [int(re.sub(r"\D", "", cell)) for cell in known if is_slot(cell)]
            in_order = slots in ([*range(len(slots))], [*range(1, len(slots) + 1)])
            return place if not slots or (in_order and len(row) >= width) else None
    return None


def below_title(head: Head, *, table: bool) -> int:
    """The first row that is no title. Above baskets, an empty line must set a title apart."""
    rows, width = head.rows, _usual_width(head)
    # With the space, since a hashtag may be an item.
    top = [n for n, row in enumerate(rows) if any(row) and not re.match("# |```", " ".join(row))]
    for place in top[:TOP_ROWS] if table else ():
        set_apart = count(rows[place]) < width and not any(map(any, rows[place + 1 : place + 2]))
        if 2 * count(rows[place]) > width and not set_apart:
            return place
    start = top[0] if top else 0
    gaps = [place for place, row in enumerate(rows) if place > start and not any(row)]
    if table or not gaps or gaps[0] - start > 3:
        return start
    title, body = rows[start : gaps[0]], head.filled(gaps[0])
    wordy = all(count(row) <= 2 or head.delimiter == " " for row in title)
    unsold = not cells_of(title) & cells_of(body) and not all(map(str.isdecimal, cells_of(title)))
    return gaps[0] if wordy and unsold and len(body) >= max(10, 2 * len(gaps)) else start


def ragged(rows: list[Cells]) -> bool:
    """Whether the rows differ in length more than those of a table with a few empty cells."""
    return max(Counter(map(count, rows)).values(), default=0) < 0.9 * len(rows)


def ids_of(rows: list[Cells]) -> Cells:
    """The first cells of the first rows, without a last row that may hold totals."""
    return [row[0] for row in rows[: min(TOP_ROWS, max(3, len(rows) - 1))]]


def is_slot(name: str) -> bool:
    return is_called(name, names.SLOT_NAMES, POSITIONS)


def count(row: Cells) -> int:
    return sum(map(bool, row))


def cells_of(rows: Iterable[Cells]) -> set[str]:
    return {cell for row in rows for cell in row if cell}


def _usual_width(head: Head) -> int:
    extents = (max(n for n, cell in enumerate(row, 1) if cell) for row in head.filled())
    return max(Counter(extents).items(), key=lambda pair: pair[1], default=(0, 0))[0]
