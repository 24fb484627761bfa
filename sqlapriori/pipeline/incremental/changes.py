"""The baskets that have gained lines, and what that does to the totals and the items' counts."""

from dataclasses import dataclass
from typing import Self

from sqlapriori.core.templates import Name
from sqlapriori.mining.encode.tally import Tally
from sqlapriori.pipeline.incremental.settled import CannotAdd
from sqlapriori.pipeline.incremental.state import State
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines


@dataclass(frozen=True)
class Changes:
    # Each changed basket as it is, and with a negative weight as it was. An item is its number,
    # and a segment its group_id.
    lines: Lines
    # (group_id, transactions, changed, bound) and (group_id, item, number, count, lines, most,
    # eligible). `most` is the lines times their weight, which the count cannot exceed.
    totals: Table
    items: Table

    @classmethod
    def of(
        cls, work: Workspace, tally: Tally, state: State, added: Table, were_related: Name
    ) -> Self:
        old, segments = state.reserve, tally.segments
        numbers = work.table("numbers", "pipeline/incremental/numbers", tally=tally, old=old.items)
        related = {"related": tally.lines.related, "were_related": were_related}
        items, pairs = work.row("pipeline/incremental/admitted", numbers=numbers, **related)
        if items or pairs:
            why = "items that were left out" if items else "items that the taxonomy kept apart"
            raise CannotAdd(f"{why} may now be mined")
        relation = work.table(
            "changes",
            "pipeline/incremental/changes",
            lines=tally.lines,
            cut=state.cut,
            open=state.open_lines,
            added=added,
            segments=segments,
            numbers=numbers,
        )
        lines = Lines(relation, tally.lines.keys + 1, grouped=True, weighted=True)
        totals = work.table(
            "totals",
            "pipeline/incremental/totals",
            changes=lines,
            old=old.groups,
            segments=segments,
        )
        if work.row("pipeline/incremental/uneven", totals=totals)[0]:
            raise CannotAdd("--weight varies within a basket")
        counted = work.table(
            "items", "pipeline/incremental/counted_items", items=numbers, lines=lines, anew=False
        )
        return cls(lines, totals, counted)
