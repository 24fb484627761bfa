"""Sum --value for itemsets whose counts are known, which spares some of them the recount."""

from sqlapriori.core.templates import Name
from sqlapriori.mining.recount import Recount, in_groups
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines


def itemset_values(work: Workspace, itemsets: Name, lines: Lines, groups: Name) -> Table:
    """Rows of (id, value). A single item needs only its lines, and a fixed price only a count."""
    prices = work.table(
        "prices",
        "mining/recount/value/prices",
        lines=in_groups(work, lines, groups),
        itemsets=itemsets,
    )
    values = work.table("values", "mining/recount/value/priced", itemsets=itemsets, prices=prices)
    rest = work.table("rest", "mining/recount/value/unpriced", itemsets=itemsets, priced=values)
    if rest.rows:
        recounted = Recount(work, rest, lines, groups).values()
        values = work.extend(values, "values", "store/copy", table=recounted)
        work.drop(recounted)
    work.drop(prices, rest)
    return values
