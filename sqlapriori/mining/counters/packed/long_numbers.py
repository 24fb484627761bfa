"""Pass 2 on an engine that hashes slowly, but adds up numbers of thousands of digits quickly."""

import math
from dataclasses import dataclass
from typing import Self

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.level import Lattice
from sqlapriori.workspace import Table


@dataclass(frozen=True)
class Fields:
    """The counters in a basket's number. Only codes below `width` have one."""

    # The commonest items have a field each, and the others may share some.
    exact: int
    shared: int
    width: int

    @classmethod
    def of(cls, baskets: Baskets, min_count: int) -> Self:
        """Every field is added for each line and read for each root, used or not."""
        room = min(tuning.CELLS_PER_LINE * baskets.lines, tuning.MOST_CELLS) // baskets.roots
        room = max(1, min(room, tuning.MOST_FIELDS))
        # A pair falls into a field of each of its items.
        to_fill = 2 * baskets.weighted_pairs / baskets.roots / min_count
        shared = max(tuning.FEW_FIELDS, math.ceil(to_fill / tuning.FIELD_LOAD))
        if shared * tuning.ITEMS_PER_FIELD <= baskets.width and tuning.FEW_FIELDS + shared <= room:
            return cls(tuning.FEW_FIELDS, shared, baskets.width)
        worth = tuning.FIELDS_PER_PARTNER * baskets.pairs // max(1, baskets.lines)
        exact = max(1, min(worth, room, baskets.width))
        return cls(exact, 0, exact)


def count_in_long_numbers(lattice: Lattice, baskets: Baskets, min_count: int) -> Table:
    """Rows of (root, code, n): the pairs that reach `min_count`."""
    work, folder = lattice.work, "mining/counters/packed/pairs"
    fields = Fields.of(baskets, min_count)
    values = {"baskets": baskets, "fields": fields, "min_count": min_count}
    values |= {"items": lattice.gathered.items, "type": lattice.gathered.codes.type}
    heavy = work.table("pairs", f"{folder}/long_numbers", AS_WRITTEN, **values)
    if fields.exact >= baskets.width:
        return heavy
    values |= {"heavy": heavy, "batch": tuning.PAIRS_PER_BATCH}
    possible = baskets.roots * baskets.width // 2
    way = "stacks" if baskets.pairs >= tuning.STACKS_PAY_FROM * possible else "sorted_tails"
    pairs = work.table("pairs", f"{folder}/{way}", AS_WRITTEN, **values)
    work.drop(heavy)
    return pairs
