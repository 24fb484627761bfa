"""Read the lines again, and gather each basket's items as small integers."""

from dataclasses import dataclass

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines.base import AS_WRITTEN, WORD_BITS
from sqlapriori.mining import tuning
from sqlapriori.mining.encode.floor import NO_FLOOR, Floor, totals_if_floored
from sqlapriori.mining.encode.order import Order
from sqlapriori.mining.encode.tally import Tally
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines
from sqlapriori.workspace.slices import sliced


@dataclass(frozen=True)
class Codes:
    """The tally's rows with a `code`. Only an item that is `kept` is gathered."""

    table: Table
    # Rows of (group_id, item, code, kept): the codes that a line with this item adds to its basket.
    dictionary: Table
    type: Sql
    # Every kept code is below this.
    width: int
    kept_lines: int
    # How many of the commonest items are bits of a word rather than members of a list.
    head: int
    # Whether some items are not kept, so that some baskets may not be gathered either.
    floored: bool


@dataclass(frozen=True)
class Gathered:
    tally: Tally
    codes: Codes
    # Rows of (group_id, item, lines, n, eligible, code). `n` is exact, or NULL below the floor.
    items: Name
    # Rows of (part, group_id, weight, items, size), and `head` if there is one.
    baskets: Table
    parts: int
    # Rows of (group_id, transactions).
    totals: Name
    distinct_lines: int
    # As `distinct_lines`, if each basket were repeated as often as it weighs.
    weighted_lines: int
    # The size of the basket that a random line is in.
    typical: float
    # What the long baskets weigh together.
    long_weight: int

    @property
    def lines(self) -> Lines:
        return self.tally.lines


def gather(work: Workspace, tally: Tally, floor: Floor = NO_FLOOR) -> Gathered:
    """The baskets, with at least the items that can reach the floor."""
    lines, _ = tally.to_read
    order = Order.of(work, tally)
    totals = totals_if_floored(work, tally, floor, order)
    codes = _code(work, tally, floor, totals)
    baskets, parts = _baskets(work, tally, codes, order)

    summary = work.row("mining/encode/basket_summary", gathered=baskets, long=tuning.LONG_BASKET)
    distinct, weighted, squares, long_weight, uneven = map(int, summary)
    if uneven:
        raise SqlAprioriError(
            f"--weight {tally.options.weight} varies within {uneven:,} baskets. It says how many "
            "times a basket counts, so all lines of a basket need the same weight."
        )
    items = codes.table
    if distinct < codes.kept_lines:
        items = work.table("items", "mining/encode/recount", codes=codes, gathered=baskets)
    totals = totals or work.view("totals", "mining/encode/totals", baskets=baskets, lines=lines)
    typical = squares / max(1, distinct)
    return Gathered(
        tally, codes, items, baskets, parts, totals, distinct, weighted, typical, long_weight
    )


def _code(work: Workspace, tally: Tally, floor: Floor, totals: Name | None) -> Codes:
    type_ = Sql("SMALLINT" if tally.items.rows < 2**15 else "INTEGER")
    table = work.table(
        "codes",
        "mining/encode/codes",
        tally=tally.items,
        totals=totals,
        floor=floor,
        code_type=type_,
    )
    width, kept, in_head = map(
        int, work.row("mining/encode/code_summary", codes=table, head=WORD_BITS)
    )
    head = WORD_BITS if in_head > tuning.HEAD_SHARE * kept else 0
    dictionary = table
    if by_key := tally.by_key:
        dictionary = work.table(
            "dictionary",
            "mining/encode/dictionary",
            codes=table,
            tally=by_key.keys,
            keyed=by_key.keyed,
        )
    return Codes(table, dictionary, type_, width, kept, head, floored=totals is not None)


def _baskets(work: Workspace, tally: Tally, codes: Codes, order: Order) -> tuple[Table, int]:
    """The baskets, and in how many parts they were gathered."""
    lines, rows = tally.to_read
    sort = order.sorting_pays and not codes.head
    largest = tuning.LARGEST_GATHER * (tuning.LARGER_GATHER if codes.head or sort else 1)
    rows += lines.without_item
    size = (codes.kept_lines + lines.without_item) * tuning.BYTES_PER_LINE
    if codes.floored:
        size += min(codes.kept_lines, rows // tuning.LINES_PER_BASKET) * tuning.BYTES_PER_BASKET
    count = work.slices(size, largest)
    columns = ["item", *(["group_id", "times"] if lines.grouped or lines.weighted else [])]
    baskets, part = None, 0
    for part, (some_lines, key_slice) in enumerate(sliced(work, lines, rows, count, columns)):
        baskets = work.extend(
            baskets,
            "gathered",
            "mining/encode/gather_words" if codes.head else "mining/encode/gather",
            AS_WRITTEN,
            lines=some_lines,
            codes=codes,
            sort=sort,
            short=tuning.SHORT_LIST,
            slice=key_slice,
            part=part,
        )
    assert baskets
    return baskets, part + 1
