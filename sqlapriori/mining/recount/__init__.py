"""Count given itemsets in given baskets, or sum their value, or count their customers.

Each measure takes three steps, whose templates lie in a folder of its name:

1. `gather` makes a row of each basket.
2. `project` cuts each basket down to the items of each unit (see `plan`) whose root it holds.
   What is left is a mask, and equal masks merge.
3. `total` tests the merged masks against the unit's itemsets.

So no row is ever made for one itemset in one basket, of which dense data has billions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.recount.plan import make_plan
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines
from sqlapriori.workspace.slices import sliced


def in_groups(work: Workspace, lines: Lines, groups: Name | None) -> Lines:
    """The lines of a basket in one of the groups, each with its `group_id` and `times`."""
    known = work.view("lines", "mining/recount/lines", lines=lines, groups=groups)
    return replace(lines, relation=known)


class Recount:
    """Some itemsets, and the lines to look for them in.

    `itemsets` has the columns (id, group_id, items): a whole number of its own, and a list of
    distinct items of the lines' type. If the lines are grouped, `groups` has (group_id, segment),
    and lines of any other segment are passed over; if not, every group_id is 1.
    In the table of a measure, an itemset that no basket holds may have no row.
    """

    def __init__(
        self, work: Workspace, itemsets: Name, lines: Lines, groups: Name | None = None
    ) -> None:
        self.work = work
        self.lines = in_groups(work, lines, groups)
        self.plan = make_plan(work, itemsets, self.lines)

    def counts(self) -> Table:
        """(id, count): the baskets that hold the itemset, each as often as it weighs."""
        return self._total("count", self._projected("count", self._gathered("count")))

    def values(self) -> Table:
        """(id, value): the sum over the itemset's lines in those baskets, times their weight."""
        lines = self.lines
        if lines.related and self.work.rows("mining/recount/shared_value/needed", lines=lines):
            baskets = self._gathered("shared_value", ["value", "leaf"])
            return self._total("value", self._projected("shared_value", baskets))
        baskets = self._added_up(self._gathered("value", ["value"]))
        return self._total("value", self._projected("value", baskets))

    def customers(self) -> Table:
        """(id, customers): the distinct customers among those baskets."""
        numbers = self.work.table("customers", "mining/recount/customers/numbers", lines=self.lines)
        baskets = self._gathered("customers", ["customer"], numbers=numbers)
        projected = self._projected("customers", self._for_each_customer(baskets, numbers))
        settled = self.work.table(
            "settled", "mining/recount/customers/settle", AS_WRITTEN, projected=projected
        )
        self.work.drop(numbers, projected)
        return self._total("customers", settled)

    def _gathered(
        self, measure: str, columns: Sequence[str] = (), **values: object
    ) -> Iterator[Table]:
        """The baskets, a slice at a time."""
        work, plan = self.work, self.plan
        # A line may be a basket of its own, with a whole signature.
        line_size = tuning.BYTES_PER_RECOUNTED_LINE + plan.flags / 8
        largest = max(tuning.CACHED_LINES, plan.coded_lines / tuning.FEW_SLICES) * line_size
        count = work.slices(plan.coded_lines * line_size, largest)
        columns = ["item", "group_id", "times", *columns]
        for lines, key_slice in sliced(work, self.lines, plan.lines, count, columns):
            values |= {"lines": lines, "slice": key_slice, "plan": plan}
            baskets = work.table(
                "baskets", f"mining/recount/{measure}/gather", AS_WRITTEN, **values
            )
            yield baskets
            work.drop(baskets)

    def _added_up(self, slices: Iterator[Table]) -> Iterator[Table]:
        """The baskets with one amount for each item. Where many are equal, those become one."""
        work = self.work
        for baskets in slices:
            values = {"baskets": baskets, "lines": self.lines, "plan": self.plan}
            repeating = added = None
            if self._are_much_alike(baskets):
                added = work.table("added", "mining/recount/value/add_equals", **values)
            else:
                repeating = work.table("repeating", "mining/recount/value/repeating", **values)
            if repeating and repeating.rows:
                values["repeating"] = repeating
                added = work.table("added", "mining/recount/value/add_repeats", **values)
            yield added or baskets
            work.drop(repeating, added)

    def _are_much_alike(self, baskets: Table) -> bool:
        if self.plan.shares_flags:
            return False
        count = min(baskets.rows, tuning.SAMPLED_BASKETS)
        (different,) = self.work.row("mining/recount/value/variety", baskets=baskets, count=count)
        return bool(different <= tuning.AMOUNTS_ALIKE * count)

    def _for_each_customer(self, slices: Iterator[Table], numbers: Table) -> Iterator[Table]:
        """The baskets, and again for each further customer that their lines name."""
        work = self.work
        for baskets in slices:
            yield baskets
            if work.row("mining/recount/customers/shared", baskets=baskets)[0]:
                values = {"baskets": baskets, "lines": self.lines, "numbers": numbers}
                others = work.table("others", "mining/recount/customers/others", **values)
                yield others
                work.drop(others)

    def _projected(self, measure: str, slices: Iterator[Table]) -> Table:
        projected = None
        for baskets in slices:
            for tier in self.plan.tiers:
                projected = self.work.extend(
                    projected,
                    "projected",
                    f"mining/recount/{measure}/project",
                    AS_WRITTEN,
                    baskets=baskets,
                    plan=self.plan,
                    tier=tier,
                )
        assert projected
        return projected

    def _total(self, measure: str, projected: Table) -> Table:
        values = {"projected": projected, "plan": self.plan}
        totals = self.work.table(measure, f"mining/recount/{measure}/total", AS_WRITTEN, **values)
        self.work.drop(projected)
        return totals
