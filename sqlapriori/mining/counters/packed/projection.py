"""Cut each basket down, for each of its items, to the partners that item can still grow with."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.encode.trim import Baskets
from sqlapriori.mining.level import Span
from sqlapriori.workspace import Table, Workspace


@dataclass(frozen=True)
class Projected:
    """Rows of (root, weight) with the root's partners: as `mask_words` words, or else as a list."""

    table: Table
    mask_words: int = 0

    @property
    def size(self) -> int:
        return self.table.rows * _row_size(self.mask_words)

    def size_to_pack(self, bits_per_row: float) -> float:
        """A mask is copied for each bit that its weight takes."""
        return (
            self.size
            + self.table.rows * (bits_per_row - 1) * self.mask_words * tuning.BYTES_PER_MASK_WORD
        )


def projections(
    work: Workspace, baskets: Baskets, giants: Table | None, partners: Table, singles: Table
) -> Iterator[Projected]:
    """Tables that between them cover every root in every basket once."""
    reaches = work.rows("mining/counters/packed/partner_reach", partners=partners, singles=singles)
    mask_words = _mask_words(baskets, reaches) if work.engine.has.masks else 0
    values = {"baskets": baskets, "partners": partners, "masked_reach": mask_words}
    if mask_words:
        yield from _in_slices(
            work, baskets, "mining/counters/packed/project_masks", mask_words, values
        )
    if listed := sum(roots for reach, roots, _ in reaches if reach > mask_words):
        bits = max(tuning.PARTNER_BITS, tuning.BITS_PER_PARTNER * partners.rows) // listed
        values["bits"] = min(bits, baskets.width)
        yield from _in_slices(work, baskets, "mining/counters/packed/project", 0, values)
    if giants:
        yield Projected(
            work.table(
                "projected",
                "mining/counters/packed/project_giants",
                giants=giants,
                partners=partners,
            )
        )


def _mask_words(baskets: Baskets, reaches: list[tuple[int, int, float]]) -> int:
    """How wide a mask pays best. Masks are cheap for each root, but every basket needs one."""
    tail = baskets.pairs / max(1, baskets.lines) * (1 if baskets.sorted else 2)

    def cost(words: int) -> float:
        masked = sum(share for reach, _, share in reaches if reach <= words)
        listed = sum(share for reach, _, share in reaches if reach > words)
        total = 0.0
        if words:
            total += tuning.MASK_SETUP + baskets.rows * words * tuning.MASK_PER_BASKET_WORD
            total += baskets.lines * (
                tuning.MASK_PER_LINE + masked * words * tuning.MASK_PER_ROOT_WORD
            )
        if listed:
            per_root = tuning.LIST_PER_ROOT + tail * tuning.LIST_PER_PAIR
            total += tuning.LIST_SETUP + baskets.lines * (tuning.LIST_PER_LINE + listed * per_root)
        return total

    return min(tuning.MASK_WORDS, key=cost)


def _in_slices(
    work: Workspace, baskets: Baskets, template: str, mask_words: int, values: dict[str, object]
) -> Iterator[Projected]:
    def project(span: Span | None) -> Projected:
        table = work.table("projected", template, AS_WRITTEN, span=span, **values)
        return Projected(table, mask_words)

    count = work.slices(
        baskets.lines / tuning.LINES_PER_ROW * _row_size(mask_words), tuning.LARGEST_PROJECTION
    )
    room = work.room(tuning.LARGEST_PROJECTION)
    if count == 1:
        yield project(None)
        return
    start, end = work.row_range(baskets.relation)
    step = (end - start) // count + 1
    while start < end:
        projected = project((start, start + step))
        yield projected
        start += step
        # The longer a range, the better its rows merge: take the longest that should fit.
        step = (
            int(step * min(tuning.SLICE_GROWTH, tuning.SLICE_FILL * room / max(1, projected.size)))
            + 1
        )


def _row_size(mask_words: int) -> int:
    if mask_words:
        return tuning.BYTES_PER_MASK_ROW + mask_words * tuning.BYTES_PER_MASK_WORD
    return tuning.BYTES_PER_LIST_ROW
