"""Leave out the lines of items that cannot be frequent, and count the baskets on their own."""

from dataclasses import dataclass
from typing import Self

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import WORD_BITS
from sqlapriori.mining import tuning
from sqlapriori.mining.encode.order import Order
from sqlapriori.mining.encode.tally import Tally
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.slices import sliced


@dataclass(frozen=True)
class Floor:
    """A promise that nothing will be mined below this count, or this share of a group's baskets."""

    count: int = 1
    support: float = 0.0

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(options.min_count or 1, options.min_support or 0.0)


NO_FLOOR = Floor()


def totals_if_floored(work: Workspace, tally: Tally, floor: Floor, order: Order) -> Name | None:
    """Each group's N, which gathering above the floor will not give. None if no floor pays."""
    if floor == NO_FLOOR or not tally.spares_rare_items:
        return None
    lines, rows = tally.to_read
    about = rows * order.baskets_per_line
    if order.scattered:
        about = float(work.row("mining/encode/rough_baskets", lines=lines)[0])
    values = {"tally": tally.items, "floor": floor, "rate": about / tally.source_lines}
    (kept,) = work.row("mining/encode/above_floor", head=WORD_BITS, **values)
    if kept >= tuning.FLOOR_PAYS_BELOW * tally.source_lines:
        return None

    template = "count_dense_ids" if order.has_dense_ids(about) else "count_baskets"
    # The first lines may have misled.
    count = work.slices(max(about, rows / tuning.LINES_PER_BASKET / 2) * tuning.BYTES_PER_BASKET)
    counted = None
    for some_lines, key_slice in sliced(work, lines, rows, count, ["group_id"]):
        counted = work.extend(
            counted, "counted", f"mining/encode/{template}", lines=some_lines, slice=key_slice
        )
    return work.view("totals", "mining/encode/totals", baskets=counted, lines=lines)
