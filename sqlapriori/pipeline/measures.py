"""The columns of the itemsets that take a second look at the baskets."""

from dataclasses import replace

from sqlapriori.core.progress import Progress
from sqlapriori.mining.recount.value import itemset_values
from sqlapriori.mining.rules.mined import Mined
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


def with_measures(work: Workspace, mined: Mined, lines: Lines, progress: Progress) -> Mined:
    if not lines.valued:
        return mined
    progress.working("Summing values")
    values = itemset_values(work, mined.itemsets, lines, mined.groups)
    itemsets = work.table(
        "itemsets", "pipeline/measured", itemsets=mined.itemsets, values=values, customers=None
    )
    work.drop(values)
    return replace(mined, itemsets=itemsets)
