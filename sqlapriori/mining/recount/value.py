"""Sum --value over each itemset's lines, in the baskets that hold the whole itemset."""

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining.level import Lattice
from sqlapriori.workspace import Table
from sqlapriori.workspace.slices import sliced

_BYTES_PER_LINE = 300
# Each itemset in each basket probes the slice's lines, so they had better fit in the cache.
_LARGEST_SLICE = 2_000_000 * _BYTES_PER_LINE


def itemset_values(lattice: Lattice) -> Table:
    """Rows of (id, value), for the itemsets of every level."""
    work, lines, rows = lattice.work, lattice.gathered.lines, lattice.gathered.source_lines
    count = work.slices(rows * _BYTES_PER_LINE, max(_LARGEST_SLICE, rows * _BYTES_PER_LINE / 32))
    overlapping = bool(lines.related and work.rows("mining/recount/overlap", lines=lines))
    partial = None
    columns = ["item", "group_id", "times", "value", *(["leaf"] if overlapping else [])]
    for some_lines, key_slice in sliced(work, lines, rows, count, columns):
        held = amounts = work.table(
            "amounts",
            "mining/recount/amounts",
            AS_WRITTEN,
            lines=some_lines,
            singles=lattice.singles,
            slice=key_slice,
            overlapping=overlapping,
        )
        for level in lattice.levels:
            if level.k > 1:
                shorter = held
                held = work.table(
                    f"held{level.k}",
                    "mining/recount/extend",
                    AS_WRITTEN,
                    k=level.k,
                    level=level.table,
                    held=shorter,
                    amounts=amounts,
                    overlapping=overlapping,
                )
                work.drop(shorter if level.k > 2 else None)
            partial = work.extend(partial, "partial", "mining/recount/total", rows=held)
        work.drop(*{held, amounts})
    return work.table("values", "mining/recount/total", rows=partial)
