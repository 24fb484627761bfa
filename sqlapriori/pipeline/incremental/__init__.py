"""`--incremental`: find a full run's itemsets from the new rows and the last run's state.

Either way of running leaves a reserve of counts: `reserve` mines one from all rows, and `update`
brings the last one up to date. The loop then looks its counts up there.
"""

from dataclasses import dataclass, replace

from sqlapriori.core.options import THRESHOLDS, Options
from sqlapriori.engines.base import Definition
from sqlapriori.mining.choice import at_chosen_thresholds
from sqlapriori.mining.encode.gather import Gathered, gather
from sqlapriori.mining.encode.tally import Tally, tally
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.search import frequent_itemsets
from sqlapriori.pipeline.incremental import reserve
from sqlapriori.pipeline.incremental.changes import Changes
from sqlapriori.pipeline.incremental.look_up import looked_up
from sqlapriori.pipeline.incremental.settled import CannotAdd, Cut
from sqlapriori.pipeline.incremental.state import State, settings_of
from sqlapriori.pipeline.incremental.update import Update
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


@dataclass(frozen=True)
class Found:
    lattice: Lattice
    # The options with whatever was chosen filled in.
    options: Options
    incremental: bool = False
    notes: tuple[str, ...] = ()
    state: tuple[Definition, ...] = ()


def find(
    store: Store, work: Workspace, lines: Lines, options: Options, log: PassLog, *, scripted: bool
) -> Found:
    """The frequent itemsets: from the new rows alone, if that is asked for and can be done."""
    if not options.incremental or options.top_k:
        found = Found(*frequent_itemsets(work, lines, options, log))
        why_not = _in_full("--top-k has no fixed threshold to count towards")
        return replace(found, notes=why_not) if options.incremental else found
    log.progress.working("Checking the older rows")
    tallied, settings = tally(work, lines, options), settings_of(work, lines, options)
    notes: tuple[str, ...] = ()
    try:
        if scripted:
            raise CannotAdd("the script of --save-sql must not depend on an earlier run")
        old = State.read(store, settings)
        state, gathered = _from_new_rows(store, work, tallied, old, log.unreported())
    except CannotAdd as why:
        notes = _in_full(str(why))
    if notes:
        state, gathered = _from_all_rows(work, tallied, settings, log.unreported())
    options = replace(options, **state.chosen)
    lattice = looked_up(work, gathered, state.reserve, options, log)
    return Found(lattice, options, not notes, notes, (*state.definitions(store, tallied.segments),))


def _from_new_rows(
    store: Store, work: Workspace, tallied: Tally, old: State, log: PassLog
) -> tuple[State, Gathered]:
    unsettled, added = old.cut.since(work, tallied.lines, old.open_lines)
    log.progress.working("Mining the new rows")
    changes = Changes.of(work, tallied, old, added, store.name("_ancestors"))
    update = Update(work, tallied, changes, replace(tallied.options, **old.chosen), log)
    updated, gathered = update.applied_to(old.reserve)
    old.check_still_stored(store)
    cut, open_lines = old.cut.advanced(work, unsettled)
    return State(old.settings, old.chosen, cut, open_lines, updated), gathered


def _from_all_rows(
    work: Workspace, tallied: Tally, settings: dict[str, str], log: PassLog
) -> tuple[State, Gathered]:
    log.begin(1)
    given = options = tallied.options
    gathered = gather(work, tallied, reserve.floor(given))
    if given.leaves_threshold:
        _, options = at_chosen_thresholds(work, gathered, given, log)
    values = {name: getattr(options, name) for name in THRESHOLDS}
    chosen = {name: value for name, value in values.items() if value != getattr(given, name)}
    mined = reserve.mine_reserve(work, gathered, options, log)
    return State(settings, chosen, *Cut().advanced(work, tallied.lines), mined), gathered


def _in_full(why: str) -> tuple[str, ...]:
    return (f"Ran in full, because {why}.",)
