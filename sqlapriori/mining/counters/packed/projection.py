"""Cut each basket down, for each of its items, to the partners that item can still grow with."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlapriori.engines.base import AS_WRITTEN, NO_HINTS
from sqlapriori.mining import tuning
from sqlapriori.mining.counters.packed.strategy import bit_string_words, mask_words
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.level import Span
from sqlapriori.workspace import Table, Workspace

_FOLDER = "mining/counters/packed"


@dataclass(frozen=True)
class Projected:
    """Rows of (root, weight) with the root's partners: as `mask_words` words, or else as a list."""

    table: Table
    mask_words: int = 0

    @property
    def size(self) -> int:
        return self.table.rows * _row_size(self.mask_words)

    def size_to_pack(self, bits: int) -> int:
        """A mask is copied for each of the `bits` that the weights take. Copies share a list."""
        return self.size + (bits - self.table.rows) * self.mask_words * tuning.BYTES_PER_MASK_WORD


def projections(
    work: Workspace, baskets: Baskets, giants: Table | None, partners: Table, singles: Table
) -> Iterator[Projected]:
    """Tables that between them cover every root in every basket once."""
    has, words, listed = work.engine.has, 0, True
    if has.masks or has.bit_strings:
        widths = work.rows(f"{_FOLDER}/mask_widths", partners=partners, singles=singles)
        shares: dict[int, float] = dict(widths)
        words = (mask_words if has.masks else bit_string_words)(baskets, shares)
        listed = max(shares) > words
    values = {"baskets": baskets, "partners": partners, "words": words}
    if words and has.masks:
        yield from _in_slices(work, baskets, f"{_FOLDER}/project_masks", words, values)
    elif words:
        yield from _in_slices(work, baskets, f"{_FOLDER}/project_bit_strings", 0, values)
    if listed:
        # A root that can grow has two partners or more.
        roots = min(baskets.roots, partners.rows // 2)
        bits = max(tuning.PARTNER_BITS, tuning.BITS_PER_PARTNER * partners.rows) // roots
        values["bits"] = min(bits, baskets.width)
        yield from _in_slices(work, baskets, f"{_FOLDER}/project", 0, values)
    if giants:
        of_giants = {"giants": giants, "partners": partners}
        yield Projected(work.table("projected", f"{_FOLDER}/project_giants", NO_HINTS, **of_giants))


def _in_slices(
    work: Workspace, baskets: Baskets, template: str, words: int, values: dict[str, object]
) -> Iterator[Projected]:
    def project(span: Span | None) -> Projected:
        return Projected(work.table("projected", template, AS_WRITTEN, span=span, **values), words)

    size = baskets.lines / tuning.LINES_PER_ROW * _row_size(words)
    count = work.slices(size, tuning.LARGEST_PROJECTION)
    if count == 1:
        yield project(None)
        return
    room = tuning.SLICE_FILL * work.room(tuning.LARGEST_PROJECTION)
    start, end = work.row_range(baskets.relation)
    step = (end - start) // count + 1
    while start < end:
        projected = project((start, start + step))
        yield projected
        start += step
        # The longer a range, the better its rows merge: take the longest that should fit.
        step = int(step * min(tuning.SLICE_GROWTH, room / max(1, projected.size))) + 1


def _row_size(words: int) -> int:
    if words:
        return tuning.BYTES_PER_MASK_ROW + words * tuning.BYTES_PER_MASK_WORD
    return tuning.BYTES_PER_LIST_ROW
