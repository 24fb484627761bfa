"""A full run that mines a little below the thresholds, so that later runs need not."""

from sqlapriori.core.errors import TooManyResultsError
from sqlapriori.core.options import Options
from sqlapriori.mining.encode.gather import Floor, Gathered
from sqlapriori.mining.levelwise import all_frequent
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.pipeline.incremental.state import Reserve
from sqlapriori.workspace import Workspace

# How far below, as a share of the minimum count. More lasts longer, and costs a full run more.
MARGIN = 0.2


def floor(options: Options) -> Floor:
    given = Floor.of(options)
    return Floor(max(1, int(given.count * (1 - MARGIN))), given.support * (1 - MARGIN))


def mine_reserve(work: Workspace, gathered: Gathered, options: Options, log: PassLog) -> Reserve:
    try:
        return _mined(work, gathered, options, log, MARGIN)
    except TooManyResultsError:
        # The result itself may yet fit.
        return _mined(work, gathered, options, log, 0.0)


def _mined(
    work: Workspace, gathered: Gathered, options: Options, log: PassLog, margin: float
) -> Reserve:
    given = Thresholds.given(work, gathered, options).table
    groups = work.table(
        "thresholds", "pipeline/incremental/reserve_thresholds", thresholds=given, share=margin
    )
    lattice = all_frequent(work, gathered, Thresholds.of(work, groups), options, log)
    items = work.table(
        "numbers",
        "pipeline/incremental/first_numbers",
        items=gathered.items,
        singles=lattice.singles,
    )
    itemsets = work.table(
        "reserve", "pipeline/incremental/listed", levels=lattice.levels, stem="item"
    )
    work.drop(*(level.table for level in lattice.levels))
    return Reserve(groups, items, itemsets)
