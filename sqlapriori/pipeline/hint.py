"""When the user's thresholds give nothing, say what the run would have chosen."""

import time
from dataclasses import replace
from decimal import ROUND_DOWN, Context

from sqlapriori.core.options import threshold_flags
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.mining.choice import scale, useful_confidence
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.search import frequent_itemsets
from sqlapriori.store.record import Run
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

# Finding the thresholds takes a run, and nobody asked for a long one.
_MOST_LINES = 2_000_000


def lower_support(lattice: Lattice, lines: Lines, run: Run) -> str | None:
    """The advice, unless it is not the support that stands in the way."""
    options = run.options
    low_enough = lattice.pairs >= scale.ENOUGH_PAIRS or lattice.thresholds.highest == 1
    if low_enough or run.chosen or options.top_k or options.max_length == 1:
        return None
    if lattice.gathered.tally.source_lines > _MOST_LINES:
        return "Give no threshold, and the run will choose ones that suit the data."
    work, log = lattice.work, PassLog(Progress(), time.perf_counter(), [], reported=False)
    unset = replace(options, min_support=None, min_count=None)
    other, chosen = frequent_itemsets(work, lines, unset, log)
    if not other.pairs:
        flags = threshold_flags(replace(chosen, min_confidence=None))
        return f"No pair of items is frequent even at {flags}."
    if other.pairs <= lattice.pairs:
        return None
    itemsets = work.table("itemsets", "pipeline/decode", levels=other.levels[:2])
    chosen = replace(chosen, min_confidence=useful_confidence(work, itemsets))
    return f"Give no threshold, and the run chooses {threshold_flags(chosen)} for this data."


def lower_confidence(work: Workspace, itemsets: Name, best: float) -> str:
    """`best` is the confidence of the best rule that the other options allow."""
    reachable = Context(prec=2, rounding=ROUND_DOWN).create_decimal(repr(best))
    return f"Try --min-confidence {min(float(reachable), useful_confidence(work, itemsets))}."
