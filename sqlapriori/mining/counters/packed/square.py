"""Count the pairs of baskets in no order, in an array with a cell for each order of two items.

A few long baskets may hold most of the pairs, though not most of any item's count. They are then
counted last, without the items that the short baskets have ruled out.
"""

from dataclasses import replace
from itertools import accumulate

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.counters.packed.strategy import PairSlice
from sqlapriori.mining.encode.baskets import Baskets, sizes_of
from sqlapriori.mining.level import Lattice
from sqlapriori.workspace import Table

_FOLDER = "mining/counters/packed/pairs"


def count_in_square(lattice: Lattice, baskets: Baskets, piece: PairSlice, min_count: int) -> Table:
    """Rows of (root, code, n) for the pairs that reach `min_count`."""
    work = lattice.work

    def count(cells: Table | None, some: Baskets) -> Table:
        values = {"baskets": some, "piece": piece, "min_count": 1}
        return work.extend(cells, "cells", f"{_FOLDER}/array", piece.hints, **values)

    long = _long_baskets(lattice, baskets)
    cells = count(None, baskets.only(baskets.sizes[len(long.sizes) :]))
    if long.sizes:
        values = {"baskets": long, "cells": cells, "min_count": min_count}
        narrow = work.table("baskets", f"{_FOLDER}/narrow", AS_WRITTEN, **values)
        cells = count(cells, replace(long, relation=narrow, sizes=sizes_of(work, narrow)))
        work.drop(narrow)
    values = {"cells": cells, "parts": 4 if long.sizes else 2, "min_count": min_count}
    pairs = work.table("pairs", f"{_FOLDER}/both_orders", AS_WRITTEN, **values)
    work.drop(cells)
    return pairs


def _long_baskets(lattice: Lattice, baskets: Baskets) -> Baskets:
    """Those to count last: none, unless that spares more pairs than the second array costs."""
    most_lines = tuning.LATE_SHARE * baskets.lines
    running = accumulate(size.items * size.rows for size in baskets.sizes)
    long = baskets.only(baskets.sizes[: sum(lines <= most_lines for lines in running)])
    cost = tuning.LATE_SETUP + baskets.width**2 * tuning.PER_LATE_CELL
    cost += long.lines * tuning.PER_LATE_LINE
    spared = long.pairs * tuning.PER_ARRAY_PAIR
    if spared > cost:
        least = tuning.HOPELESS_BELOW * lattice.thresholds.lowest
        (share,) = lattice.work.row(f"{_FOLDER}/common_share", singles=lattice.singles, least=least)
        spared *= 1 - share**2
    return long if spared > cost else baskets.only(())
