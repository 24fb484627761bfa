"""Bring the reserve up to date from the changed baskets.

An itemset that is not in the reserve has a count of at most its group's *bound*. The changed
baskets are mined at a count called the *step*, so whatever is not found there ends below the
bound plus the step, which is the next bound. What is found joins the reserve with the most that
its count can be, as in Lossy Counting (Manku and Motwani, 2002). The old baskets are read only
for an itemset that might be frequent by that figure.
"""

from dataclasses import replace
from itertools import count

from sqlapriori.core.errors import TooManyResultsError
from sqlapriori.core.options import Options
from sqlapriori.mining.encode.gather import Gathered, gather
from sqlapriori.mining.encode.tally import Tally, tally
from sqlapriori.mining.levelwise import all_frequent
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.recount import Recount
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.pipeline.incremental.changes import Changes
from sqlapriori.pipeline.incremental.reserve import MARGIN
from sqlapriori.pipeline.incremental.settled import CannotAdd
from sqlapriori.pipeline.incremental.state import Reserve
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines

# The changed baskets may give this many itemsets, or so many times the reserve, before a larger
# step is tried. At a low step, two long baskets that are alike have more subsets than any disk.
_FOUND = 100_000
_FOUND_PER_KEPT = 3
# A recount in more lines than both of these takes as long as a full run, which renews the reserve.
_RECOUNTED_LINES = 1_000_000
_RECOUNTED_SHARE = 0.4
_USED_UP = "the new rows bring too many itemsets near the threshold"


class Update:
    def __init__(
        self, work: Workspace, tallied: Tally, changes: Changes, options: Options, log: PassLog
    ) -> None:
        self.work, self.tally, self.changes = work, tallied, changes
        self.options, self.log = options, log
        self.thresholds = Thresholds.among(work, changes.totals, options)
        self.groups = work.view("groups", "pipeline/incremental/groups", totals=changes.totals)

    def applied_to(self, old: Reserve) -> tuple[Reserve, Gathered]:
        """The next reserve, and the changed baskets with the items and totals of all."""
        work, items = self.work, self.changes.items
        kept = work.table(
            "kept", "pipeline/incremental/identified", itemsets=old.itemsets, items=items
        )
        steps, found, gathered = self._mined(max(_FOUND, _FOUND_PER_KEPT * kept.rows))
        differences = Recount(work, kept, self.changes.lines, self.groups).counts()
        values = {"kept": kept, "changes": differences, "found": found, "steps": steps}
        merged = work.view("merged", "pipeline/incremental/merged", items=items, **values)
        itemsets = work.table(
            "itemsets", "pipeline/incremental/identified", itemsets=merged, items=items
        )
        work.drop(merged, kept, differences, found)
        reserve = self._without_doubt(itemsets, steps)
        return reserve, replace(
            gathered,
            tally=self.tally,
            codes=replace(gathered.codes, floored=self.tally.spares_rare_items),
            items=work.table("items", "pipeline/incremental/coded", items=reserve.items),
            totals=self.changes.totals,
        )

    def _mined(self, most: int) -> tuple[Table, Table, Gathered]:
        """The smallest steps that are affordable, the itemsets that reach them, and the baskets."""
        work, options, tried = self.work, self.options, None
        search = Options(
            max_length=options.max_length,
            algorithm=options.algorithm,
            rules=False,
            max_results=most,
        )
        for attempt in count():
            steps = work.table(
                "steps",
                "pipeline/incremental/steps",
                totals=self.changes.totals,
                thresholds=self.thresholds.table,
                share=MARGIN,
                times=2**attempt,
            )
            if (total := work.row("pipeline/incremental/step_summary", steps=steps)) == tried:
                break
            tried = total
            gathered = self._hopeful(steps, search)
            table = work.table(
                "thresholds",
                "pipeline/incremental/step_thresholds",
                steps=steps,
                segments=gathered.tally.segments,
            )
            try:
                lattice = all_frequent(work, gathered, Thresholds.of(work, table), search, self.log)
            except TooManyResultsError:
                continue
            listed = {"levels": lattice.levels, "stem": "value"}
            return steps, work.table("found", "pipeline/incremental/listed", **listed), gathered
        raise CannotAdd(_USED_UP)

    def _hopeful(self, steps: Table, search: Options) -> Gathered:
        """The changed baskets, without the items that are themselves within the next bound."""
        work, changes, source = self.work, self.changes, self.tally.lines
        values = {"changes": changes.lines, "items": changes.items, "steps": steps}
        lines = replace(
            changes.lines,
            relation=work.view("hopeful", "pipeline/incremental/hopeful", **values),
            grouped=source.grouped,
            weighted=source.weighted,
            related=source.related
            and work.table(
                "related", "pipeline/incremental/related", related=source.related, **values
            ),
        )
        return gather(work, tally(work, lines, search))

    def _without_doubt(self, itemsets: Table, steps: Table) -> Reserve:
        """Count in all baskets whatever the result needs exactly."""
        work, items, source = self.work, self.changes.items, self.tally.lines
        values = {"itemsets": itemsets, "thresholds": self.thresholds.table}
        doubtful = work.table("doubtful", "pipeline/incremental/doubtful", **values)
        values["doubtful"] = doubtful
        wanted = work.table("wanted", "pipeline/incremental/doubtful_items", items=items, **values)
        counts = None
        if wanted.rows:
            every, some = work.row("pipeline/incremental/doubtful_share", items=items, some=wanted)
            if some > max(_RECOUNTED_LINES, _RECOUNTED_SHARE * int(every)):
                raise CannotAdd(_USED_UP)
            self.log.progress.working("Recounting in the older rows")
            table = work.table("lines", "pipeline/incremental/lines_of", lines=source, items=wanted)
            lines = Lines(table, source.keys, grouped=True, weighted=True)
            items = work.table(
                "items", "pipeline/incremental/counted_items", items=items, lines=lines, anew=True
            )
            counts = Recount(work, doubtful, lines, self.groups).counts() if doubtful.rows else None
            work.drop(table)
        resolved = work.table(
            "reserve", "pipeline/incremental/resolved", counts=counts, steps=steps, **values
        )
        return Reserve(steps, items, resolved)
