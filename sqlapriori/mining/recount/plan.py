"""Sort itemsets into units, each over so few items that a basket's part of them is one word.

A unit starts as the itemsets with one rarest item, its root, and only baskets that hold the root
are looked at for it. Where those itemsets have too many items between them, they are split by
their second rarest item, and so on.
"""

from dataclasses import dataclass
from itertools import count

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN, WORD_BITS
from sqlapriori.mining import tuning
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.lines import Lines


@dataclass(frozen=True)
class Tier:
    """The units with more slots than `above`, and at most `width`. One statement serves them."""

    width: int
    above: int


@dataclass(frozen=True)
class Plan:
    codes: Table
    units: Table
    masks: Table
    tiers: list[Tier]
    # The most items that all itemsets of a unit share.
    shared: int
    lines: int
    coded_lines: int

    @property
    def flags(self) -> int:
        """The bits of a basket's signature, which tell at a glance whether it holds an item."""
        return max(1, min(self.codes.rows, tuning.MOST_FLAGS))

    @property
    def shares_flags(self) -> bool:
        return self.codes.rows > tuning.MOST_FLAGS


def make_plan(work: Workspace, itemsets: Name, lines: Lines) -> Plan:
    tally = work.table("tally", "mining/recount/plan/tally", lines=lines)
    codes = work.table("codes", "mining/recount/plan/codes", tally=tally, itemsets=itemsets)
    extent = work.row("mining/recount/plan/extent", tally=tally, codes=codes, itemsets=itemsets)
    rows, coded_rows, start, end, members = map(int, extent)
    paths = None
    for span in work.spans_to_fit(start, end, members * tuning.BYTES_PER_RECOUNTED_ITEM):
        values = {"itemsets": itemsets, "codes": codes, "span": span}
        paths = work.extend(paths, "paths", "mining/recount/plan/paths", AS_WRITTEN, **values)
    assert paths
    work.drop(tally)
    units, masks = _units(work, paths)
    widths = work.rows("mining/recount/plan/widths", units=units, codes=codes)
    led = {int(width): int(leading) for width, leading, _ in widths}
    tiers = _tiers(
        led, Tier(max(led, default=1), 0), coded_rows * tuning.TIER_PER_LINE + tuning.TIER_SETUP
    )
    shared = max((int(shared) for *_, shared in widths), default=1)
    return Plan(codes, units, masks, tiers, shared, rows, coded_rows)


def _units(work: Workspace, paths: Table) -> tuple[Table, Table]:
    wanted, units, masks = paths.rows, None, None
    for depth in count(1):
        if depth > WORD_BITS:
            raise SqlAprioriError(f"An itemset of more than {WORD_BITS} items cannot be recounted.")
        whole = paths
        paths = work.table(
            "paths", "mining/recount/plan/split", paths=whole, units=units, depth=depth
        )
        work.drop(whole)
        values = {"paths": paths, "depth": depth, "slots": WORD_BITS, "narrow": tuning.NARROW_UNIT}
        units = work.extend(units, "units", "mining/recount/plan/units", **values)
        masks = work.extend(
            masks, "masks", "mining/recount/plan/masks", AS_WRITTEN, paths=paths, units=units
        )
        if masks.rows == wanted:
            break
    assert units and masks
    work.drop(paths)
    return units, masks


def _tiers(led: dict[int, int], tier: Tier, cost: int) -> list[Tier]:
    """Halve a tier where that saves the most empty slots, while that is worth another tier's cost.

    `led` is how many lines lead to units of each width.
    """
    widths = [width for width in led if tier.above < width < tier.width]
    saving = {
        cut: (tier.width - cut) * sum(led[width] for width in widths if width <= cut)
        for cut in widths
    }
    cut = max(saving, key=saving.__getitem__, default=0)
    if not cut or saving[cut] <= cost:
        return [tier]
    return [*_tiers(led, Tier(tier.width, cut), cost), *_tiers(led, Tier(cut, tier.above), cost)]
