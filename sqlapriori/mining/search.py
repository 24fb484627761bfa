"""From the lines to the itemsets that the options ask for."""

from sqlapriori.core.options import Options
from sqlapriori.mining import top_k
from sqlapriori.mining.choice import at_chosen_thresholds
from sqlapriori.mining.encode.floor import Floor
from sqlapriori.mining.encode.gather import gather
from sqlapriori.mining.encode.tally import tally
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.levelwise import all_frequent
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


def frequent_itemsets(
    work: Workspace, lines: Lines, options: Options, log: PassLog
) -> tuple[Lattice, Options]:
    """The itemsets, and the options with whatever the search chose filled in."""
    log.begin(1)
    gathered = gather(work, tally(work, lines, options), Floor.of(options))
    if options.leaves_threshold:
        return at_chosen_thresholds(work, gathered, options, log)
    thresholds = Thresholds.given(work, gathered, options)
    search = top_k.most_frequent if options.top_k else all_frequent
    return search(work, gathered, thresholds, options, log), options
