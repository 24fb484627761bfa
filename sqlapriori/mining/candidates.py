"""apriori-gen: C_k from L_(k-1), by a self-join and subset pruning."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlapriori.engines.base import AS_WRITTEN, NO_HINTS
from sqlapriori.mining import tuning
from sqlapriori.mining.level import Level, Span
from sqlapriori.workspace import Table


@dataclass(frozen=True)
class Candidates:
    """Rows of (p, q, item_1 ... item_k): all of C_k, or the slice whose parent p is in `span`."""

    k: int
    table: Table
    span: Span | None


def apriori_gen(level: Level) -> Iterator[Candidates]:
    """C_k in slices that fit in memory, each made when asked for and dropped after its turn."""
    if not level.joined:
        return
    work, k = level.work, level.k + 1
    count = work.slices(
        level.joined * (k + 1) * tuning.BYTES_PER_CANDIDATE_ITEM, tuning.LARGEST_CANDIDATES
    )
    slices: list[Span | None] = [None]
    if count > 1:
        slices = list(
            work.rows("mining/slices", level=level.table, joined=level.joined // count + 1)
        )
    for span in slices:
        # A slice may be far smaller than L_(k-1), and is then the better side to hash.
        hints = NO_HINTS if span else AS_WRITTEN
        table = work.table(f"c{k}", "mining/candidates", hints, k=k, level=level.table, span=span)
        if table.rows:
            yield Candidates(k, table, span)
        work.drop(table)
