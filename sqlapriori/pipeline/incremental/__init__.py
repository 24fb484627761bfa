"""`--incremental`: find a full run's itemsets from the new rows and the last run's state.

A full run mines a `reserve` of itemsets near the threshold. A later run finds the lines that are
not `settled`, turns them into `changes` of baskets, and has `update` apply those to the reserve.
The loop then has only to `look_up` its counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlapriori.core.errors import TooManyResultsError
from sqlapriori.core.options import THRESHOLDS, Options
from sqlapriori.engines.base import Definition
from sqlapriori.mining.choice import at_chosen_thresholds, still_fits
from sqlapriori.mining.encode.gather import gather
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

_OUTGROWN = "the thresholds that the last full run chose now give too many itemsets"


@dataclass(frozen=True)
class Found:
    lattice: Lattice
    # The options with whatever was chosen filled in.
    options: Options
    state: Sequence[Definition] = ()
    incremental: bool = False
    notes: tuple[str, ...] = ()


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
    why = "the script of --save-sql must not depend on an earlier run"
    if not scripted:
        try:
            return _from_new_rows(store, work, tallied, State.read(store, settings), log)
        except CannotAdd as reason:
            why = str(reason)
            log.passes.clear()
    return replace(_from_all_rows(store, work, tallied, settings, log), notes=_in_full(why))


def _from_new_rows(
    store: Store, work: Workspace, tallied: Tally, old: State, log: PassLog
) -> Found:
    options = replace(tallied.options, **old.chosen)
    unsettled, added = old.cut.since(work, tallied.lines, old.open_lines)
    log.progress.working("Mining the new rows")
    changes = Changes.of(work, tallied, old, added, store.name("_ancestors"))
    update = Update(work, tallied, changes, options, log.unreported())
    updated, gathered = update.applied_to(old.reserve)
    old.check_still_stored(store)
    try:
        lattice = looked_up(work, gathered, updated, options, log)
    except TooManyResultsError as error:
        if old.chosen:
            raise CannotAdd(_OUTGROWN) from error
        raise
    if old.chosen and not still_fits(lattice, options):
        raise CannotAdd(_OUTGROWN)
    log.progress.chose(f"Mined only the rows added since the last run, by {options.incremental}")
    state = State(old.settings, old.chosen, *old.cut.advanced(work, unsettled), updated)
    return Found(lattice, options, state.definitions(store, tallied.segments), incremental=True)


def _from_all_rows(
    store: Store, work: Workspace, tallied: Tally, settings: dict[str, str], log: PassLog
) -> Found:
    log.begin(1)
    given = options = tallied.options
    gathered = gather(work, tallied, reserve.floor(given))
    if given.leaves_threshold:
        _, options = at_chosen_thresholds(work, gathered, given, log.unreported())
    values = {name: getattr(options, name) for name in THRESHOLDS}
    chosen = {name: value for name, value in values.items() if value != getattr(given, name)}
    lattice, mined = reserve.mine_with_reserve(work, gathered, options, log)
    state = State(settings, chosen, *Cut().advanced(work, tallied.lines), mined)
    return Found(lattice, options, state.definitions(store, tallied.segments))


def _in_full(why: str) -> tuple[str, ...]:
    return (f"Ran in full, because {why}.",)
