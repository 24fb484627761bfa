"""The columns of the itemsets that take a second look at the baskets."""

from dataclasses import replace

from sqlapriori.core.progress import Progress
from sqlapriori.mining.recount import Recount
from sqlapriori.mining.recount.value import itemset_values
from sqlapriori.mining.rules.mined import Mined
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


def with_measures(work: Workspace, mined: Mined, lines: Lines, progress: Progress) -> Mined:
    values = customers = None
    if lines.with_customers:
        progress.working("Counting customers")
        customers = Recount(work, mined.itemsets, lines, mined.groups).customers()
    if lines.valued:
        progress.working("Summing values")
        values = itemset_values(work, mined.itemsets, lines, mined.groups)
    if not (values or customers):
        return mined
    itemsets = work.table(
        "itemsets", "pipeline/measured", itemsets=mined.itemsets, values=values, customers=customers
    )
    work.drop(values, customers)
    return replace(mined, itemsets=itemsets)
