"""How many baskets make an itemset frequent, group by group."""

from dataclasses import dataclass
from typing import Self

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.workspace import Table, Workspace


@dataclass(frozen=True)
class Thresholds:
    """A table of (group_id, transactions, min_count), and its extremes."""

    table: Table
    transactions: int
    lowest: int
    highest: int

    @classmethod
    def of(cls, work: Workspace, table: Table) -> Self:
        return cls(table, *map(int, work.row("mining/threshold_summary", thresholds=table)))

    @classmethod
    def given(cls, work: Workspace, gathered: Gathered, options: Options) -> Self:
        return cls.among(work, gathered.totals, options)

    @classmethod
    def among(cls, work: Workspace, totals: Name, options: Options) -> Self:
        """`totals` has (group_id, transactions)."""
        table = work.table(
            "thresholds",
            "mining/thresholds",
            totals=totals,
            support=options.min_support or 0.0,
            at_least=options.min_count or 1,
        )
        return cls.of(work, table)
