"""Read the lines a first time, to see how many each item has."""

from dataclasses import dataclass, replace

from sqlapriori.core.options import Options
from sqlapriori.mining import tuning
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.items import described, find_items
from sqlapriori.workspace.lines import Keyed, Lines


@dataclass(frozen=True)
class ByKey:
    """Keyed lines, in the form of `Tally.lines`, with their own tally and number."""

    keyed: Keyed
    lines: Lines
    keys: Table
    rows: int


@dataclass(frozen=True)
class Tally:
    # Those that belong to a basket, with `group_id`, and their weight as `times`.
    lines: Lines
    segments: Table | None
    # Rows of (group_id, item, lines, n, eligible). `n` weighs the lines, and so bounds the count.
    items: Table
    eligible_items: int
    # The lines that name an item.
    source_lines: int
    options: Options

    by_key: ByKey | None = None

    @property
    def to_read(self) -> tuple[Lines, int]:
        """The lines from which the baskets are quickest to gather, and their number."""
        if self.by_key:
            return self.by_key.lines, self.by_key.rows
        return self.lines, self.source_lines

    @property
    def spares_rare_items(self) -> bool:
        """Whether an item with too few lines to be frequent may go uncounted."""
        return self.source_lines > tuning.MANY_LINES and not self.lines.weighted


def tally(work: Workspace, lines: Lines, options: Options) -> Tally:
    keyed = lines.keyed if lines.keyed and lines.keyed.of == lines.relation else None
    read = replace(lines, relation=keyed.relation) if keyed else lines
    segments = (
        work.table("segments", "mining/encode/segments", lines=read) if lines.grouped else None
    )
    lines = _known(work, lines, segments)
    read = _known(work, read, segments) if keyed else lines
    items, by_key = work.table("tally", "mining/encode/tally", lines=read), None
    if keyed:
        (keyed_lines, _) = work.row("mining/encode/tally_summary", items=items)
        by_key = ByKey(keyed, read, items, int(keyed_lines))
        items = work.table("tally", "mining/encode/tally_by_key", tally=items, keyed=keyed)
    items = _with_eligible(work, items, lines, options)
    source_lines, eligible = map(int, work.row("mining/encode/tally_summary", items=items))
    return Tally(lines, segments, items, eligible, source_lines, options, by_key)


def _known(work: Workspace, lines: Lines, segments: Table | None) -> Lines:
    known = work.view("known_lines", "mining/encode/known_lines", lines=lines, segments=segments)
    return replace(lines, relation=known)


def _with_eligible(work: Workspace, tallied: Table, lines: Lines, options: Options) -> Table:
    known = described(work, tallied, lines)
    named = {
        option: find_items(work, known, lines.labelled, getattr(options, option), f"--{option}")
        for option in ("antecedent", "consequent", "containing")
    }
    # Tonight's data may well lack an item that is always left out.
    named["exclude"] = find_items(work, known, lines.labelled, options.exclude, None)
    work.drop(known if lines.described else None)
    both_sides_fixed = named["antecedent"] and named["consequent"]
    if not named["exclude"] and not both_sides_fixed:
        return tallied
    items = work.table(
        "tally",
        "mining/encode/eligible",
        tally=tallied,
        excluded=named["exclude"],
        allowed=named["antecedent"] + named["consequent"] if both_sides_fixed else (),
    )
    work.drop(tallied)
    return items
