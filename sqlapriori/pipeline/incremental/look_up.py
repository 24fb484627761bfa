"""Run the loop over counts that are known, so that it gives the levels of a full run."""

from collections.abc import Iterator
from functools import cached_property

from sqlapriori.core.options import Options
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.level import Counts, Lattice, Level
from sqlapriori.mining.levelwise import apriori, first_pass
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.pipeline.incremental.state import Reserve
from sqlapriori.workspace import Table, Workspace


def looked_up(
    work: Workspace, gathered: Gathered, reserve: Reserve, options: Options, log: PassLog
) -> Lattice:
    """Of `gathered`, only the items and the totals are read."""
    thresholds = Thresholds.given(work, gathered, options)
    lattice, _ = first_pass(work, gathered, thresholds, options, log)
    for _level in apriori(lattice, LookUp(lattice, options, reserve), options, log):
        pass
    return lattice


class LookUp(Counter):
    """An itemset that is not in the reserve, or has no exact count there, is not frequent."""

    method = "reserve"

    def __init__(self, lattice: Lattice, options: Options, reserve: Reserve) -> None:
        super().__init__(lattice, options)
        self.reserve = reserve

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        counts = self.work.table(
            f"counts{level.k + 1}",
            "pipeline/incremental/look_up",
            AS_WRITTEN,
            k=level.k + 1,
            itemsets=self.reserve.itemsets,
            singles=self._singles,
            level=level.table,
        )
        yield Counts(counts, counts.rows)

    def restart(self) -> None:
        """Nothing is carried from pass to pass."""

    @cached_property
    def _singles(self) -> Table:
        values = {"singles": self.lattice.singles, "items": self.reserve.items}
        return self.work.table("numbered", "pipeline/incremental/numbered_singles", **values)
