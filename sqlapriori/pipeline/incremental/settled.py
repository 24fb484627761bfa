"""Tell the lines that the last run counted from those that came since.

Most old lines are *settled*: only their fingerprint is kept. Lines with the highest mark may get
company, as the last day of a date column does, and so may those with no mark. Those stay *open*:
the state has a copy of them. The mark only says where to look; the proof is the lines themselves.
"""

from dataclasses import dataclass, replace
from typing import Self

from sqlapriori.core.templates import Name
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines

# More lines than both of these are not worth a copy, as when the first load has one mark.
_OPEN_LINES = 500_000
_OPEN_SHARE = 0.1


class CannotAdd(Exception):
    """The new rows cannot be added to the state. The message says why, to follow 'because'."""


@dataclass(frozen=True)
class Cut:
    """Which lines are settled, and their fingerprint. At first, none are."""

    # The highest mark, as text.
    mark: str | None = None
    last_is_open: bool = True
    nulls_are_open: bool = True
    lines: int = 0
    hash: int = 0
    open_lines: int = 0

    def advanced(self, work: Workspace, unsettled: Lines) -> tuple[Self, Table]:
        """The cut once these lines have been counted too, and the lines that it leaves open."""
        cut = self
        for (mark,) in work.rows("pipeline/incremental/last_mark", lines=unsettled):
            cut = replace(cut, mark=mark, last_is_open=True)
        last, nulls, rows = work.row("pipeline/incremental/open_extent", lines=unsettled, cut=cut)
        most = max(_OPEN_LINES, _OPEN_SHARE * (self.lines + rows))
        cut = replace(
            cut,
            last_is_open=cut.last_is_open and last <= most,
            nulls_are_open=cut.nulls_are_open and nulls <= most,
        )
        lines, hash_ = cut._fingerprint(work, unsettled)
        left = cut._unsettled(work, unsettled)
        cut = replace(cut, lines=self.lines + lines, hash=self.hash + hash_, open_lines=left.rows)
        return cut, left

    def since(self, work: Workspace, lines: Lines, were_open: Name) -> tuple[Lines, Table]:
        """The lines that are not settled, and those among them that are new."""
        changed = "older rows have been changed or removed, or new ones put among them"
        if self._fingerprint(work, lines) != (self.lines, self.hash):
            raise CannotAdd(changed)
        table = self._unsettled(work, lines)
        unsettled = replace(lines, relation=table)
        added = work.table("added", "pipeline/incremental/added", lines=unsettled, open=were_open)
        if table.rows - added.rows != self.open_lines:
            raise CannotAdd(changed)
        return unsettled, added

    def _fingerprint(self, work: Workspace, lines: Lines) -> tuple[int, int]:
        count, hash_ = work.row("pipeline/incremental/fingerprint", lines=lines, cut=self)
        return int(count), int(hash_)

    def _unsettled(self, work: Workspace, lines: Lines) -> Table:
        return work.table("unsettled", "pipeline/incremental/unsettled", lines=lines, cut=self)
