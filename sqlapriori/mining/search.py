"""From the lines to the itemsets that the options ask for."""

from sqlapriori.core.options import Options
from sqlapriori.mining import top_k
from sqlapriori.mining.encode.gather import gather
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.levelwise import all_frequent
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


def frequent_itemsets(work: Workspace, lines: Lines, options: Options, log: PassLog) -> Lattice:
    log.begin(1)
    gathered = gather(work, lines, options)
    thresholds = Thresholds.given(work, gathered, options)
    search = top_k.most_frequent if options.top_k else all_frequent
    return search(work, gathered, thresholds, options, log)
