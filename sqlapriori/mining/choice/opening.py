"""The support to start from, as the items' counts foretell it.

Items go together more often than these models say, so the search need only rise from here.
"""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Self

from sqlapriori.mining.choice import scale
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Workspace

# Rarer items add too little to either model to be worth fetching.
_COMMONEST = 20_000
_COMMONEST_IF_DENSE = 200
_STEPS = 40


@dataclass(frozen=True)
class Profile:
    """The largest group's baskets, and the shares of them that its items are in, descending."""

    baskets: int
    shares: list[float]
    # How much more often two items meet than if all baskets were of one size.
    crowding: float

    @classmethod
    def of(cls, work: Workspace, gathered: Gathered, thresholds: Thresholds) -> Self:
        group, baskets, lines, pairs = work.row(
            "mining/choice/largest_group", thresholds=thresholds.table, gathered=gathered.baskets
        )
        counts = work.rows(
            "mining/choice/commonest", items=gathered.items, group=group, limit=_COMMONEST
        )
        crowding = int(pairs) * baskets / max(1, int(lines)) ** 2
        return cls(baskets, [count / baskets for (count,) in counts], max(1.0, crowding))

    @property
    def floor(self) -> float:
        return min(scale.FEWEST_BASKETS / self.baskets, scale.SMALL_TABLE_SUPPORT)

    def opening(self, lowest: float, max_length: int | None) -> float:
        """The lowest round support from `lowest` up that neither model rules out."""
        supports = scale.supports_from(max(lowest, self.floor))
        last = len(supports) - 1
        start = bisect_left(supports, True, hi=last, key=self._few_joins)
        if max_length is None or max_length > scale.CAPPED_LENGTH:
            dense = bisect_left(supports, True, lo=start, hi=last, key=self._few_rules)
            start = start if scale.is_long_tail(supports[dense], self.baskets) else dense
        return supports[start]

    def _few_joins(self, support: float) -> bool:
        """Whether pass 3 is affordable, if items meet by chance in baskets of these sizes."""
        joins = 0
        for place, share in enumerate(self.shares):
            least = support / share / self.crowding
            partners = bisect_right(self.shares, -least, hi=place, key=lambda other: -other)
            if share < support or (place and not partners):
                break
            joins += math.comb(partners, 2)
        return joins <= scale.MOST_JOINS

    def _few_rules(self, support: float) -> bool:
        """Whether independent items would give few enough rules. Each item doubles an itemset's."""
        # By how far along the logarithm from 1 down to `support` an itemset's share lies.
        rules = [1] + [0] * _STEPS
        for share in self.shares[:_COMMONEST_IF_DENSE]:
            if share >= support:
                cost = round(_STEPS * math.log(share) / math.log(support))
                for step in range(_STEPS, cost - 1, -1):
                    rules[step] += 2 * rules[step - cost]
        return sum(rules) <= scale.MOST_RULES
