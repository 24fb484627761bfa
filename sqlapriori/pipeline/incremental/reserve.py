"""A full run that mines a little below the thresholds, so that later runs need not."""

from sqlapriori.core.errors import TooManyResultsError
from sqlapriori.core.options import Options
from sqlapriori.mining.encode.floor import Floor
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.level import Lattice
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


def mine_with_reserve(
    work: Workspace, gathered: Gathered, options: Options, log: PassLog
) -> tuple[Lattice, Reserve]:
    given = Thresholds.given(work, gathered, options)
    try:
        lattice = all_frequent(work, gathered, _lowered(work, given, MARGIN), options, log)
    except TooManyResultsError:
        # The result itself may yet fit.
        log.passes.clear()
        lattice = all_frequent(work, gathered, _lowered(work, given, 0.0), options, log)
    values = {"items": gathered.items, "singles": lattice.singles, "levels": lattice.levels}
    reserve = Reserve(
        lattice.thresholds.table,
        work.table("numbers", "pipeline/incremental/first_numbers", **values),
        work.table("reserve", "pipeline/incremental/listed", stem="item", **values),
    )
    lattice.raise_to(given)
    lattice.levels[0] = lattice.levels[0].at(given)
    return lattice, reserve


def _lowered(work: Workspace, given: Thresholds, margin: float) -> Thresholds:
    values = {"thresholds": given.table, "share": margin}
    table = work.table("thresholds", "pipeline/incremental/reserve_thresholds", **values)
    return Thresholds.of(work, table)
