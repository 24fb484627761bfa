"""L_k, the frequent itemsets of one length, and what the passes share."""

from dataclasses import dataclass, replace
from functools import cached_property

from sqlapriori.engines.base import AS_WRITTEN, Row
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Table, Workspace

Span = tuple[int, int]


@dataclass(frozen=True)
class Level:
    """L_k. Its ids lie in `ids`, and follow on from those of L_(k-1)."""

    work: Workspace
    k: int
    table: Table
    ids: Span

    @property
    def joined(self) -> int:
        """The rows of its self-join."""
        return int(self._classes[0]) // 2

    @property
    def largest_class(self) -> int:
        """The most itemsets that share a prefix."""
        return int(self._classes[1])

    def at(self, thresholds: Thresholds) -> "Level":
        """What is left of it at thresholds that have risen since."""
        values = {"level": self.table, "thresholds": thresholds.table}
        return replace(self, table=self.work.table(f"l{self.k}", "mining/still_frequent", **values))

    @cached_property
    def _classes(self) -> Row:
        return self.work.rows("mining/prefix_classes", AS_WRITTEN, level=self.table)[0]


@dataclass(frozen=True)
class Counts:
    """Rows of (p, q, item, n): the itemset p with one more item is in n baskets."""

    table: Table
    candidates: int
    # The ids of the itemsets p that were extended, if not all.
    span: Span | None = None


class Lattice:
    """The levels found so far, from L_1 up."""

    def __init__(
        self,
        work: Workspace,
        gathered: Gathered,
        thresholds: Thresholds,
        *,
        rarest_first: bool,
        commonest: int | None = None,
    ) -> None:
        self.work = work
        self.gathered = gathered
        self.thresholds = thresholds
        self.singles = work.table(
            "l1",
            "mining/singles",
            items=gathered.items,
            thresholds=thresholds.table,
            rarest_first=rarest_first,
            commonest=commonest,
        )
        summary = work.row("mining/singles_summary", singles=self.singles)
        self.width, self.roots, self.frequent_lines = map(int, summary)
        related = gathered.lines.related
        self.kin = related and work.table(
            "kin", "mining/kin", related=related, singles=self.singles
        )
        self.levels = [Level(work, 1, self.singles, (0, self.singles.rows))]

    @property
    def size(self) -> int:
        return sum(level.table.rows for level in self.levels)

    @property
    def pairs(self) -> int:
        return sum(level.table.rows for level in self.levels[1:2])

    def raise_to(self, thresholds: Thresholds) -> None:
        """Drop the longer itemsets that fall short. L_1 stays whole, as the counters know it."""
        before, self.thresholds = self.thresholds, thresholds
        if thresholds.table.rows > 1 or thresholds.lowest > before.lowest:
            singles, *longer = self.levels
            self.levels = [singles, *(level.at(thresholds) for level in longer)]
            self.work.drop(*(level.table for level in longer))

    def keep_frequent(self, counts: Counts, found: Table | None) -> Table:
        """Add the candidates that reach their threshold to the next level, `found` so far."""
        last = self.levels[-1]
        found = self.work.extend(
            found,
            f"l{last.k + 1}",
            "mining/frequent",
            AS_WRITTEN,
            k=last.k + 1,
            counts=counts.table,
            span=counts.span,
            level=last.table,
            singles=self.singles,
            thresholds=self.thresholds.table,
            kin=self.kin,
            first_id=last.ids[1] + (found.rows if found else 0),
        )
        self.work.drop(counts.table)
        return found

    def add(self, found: Table) -> None:
        last = self.levels[-1]
        ids = (last.ids[1], last.ids[1] + found.rows)
        self.levels.append(Level(self.work, last.k + 1, found, ids))
