"""The default way to count: pairs straight from the baskets, longer itemsets from packed bits."""

from collections.abc import Iterator
from functools import cached_property

from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import limits
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.counters.packed.bits import Bits, carry, pack
from sqlapriori.mining.counters.packed.pairs import count_pairs
from sqlapriori.mining.counters.packed.strategy import basket_form
from sqlapriori.mining.encode.baskets import Baskets
from sqlapriori.mining.encode.trim import Form, baskets_in
from sqlapriori.mining.level import Counts, Level, Span
from sqlapriori.workspace import Table


class Packed(Counter):
    rarest_first = True
    method = "packed"
    _bits: Bits | None = None

    def count(self, level: Level, slices: Iterator[Candidates]) -> Iterator[Counts]:
        if level.k > 1:
            for candidates in slices:
                yield self._count_bits(level, candidates)
        elif level.joined:
            yield from self._count_pairs(level)

    def restart(self) -> None:
        self.work.drop(self._bits.table if self._bits else None)
        self._bits = None

    def drop_baskets(self) -> None:
        """Only passes 2 and 3 read them."""
        if "_baskets" in vars(self):
            self.work.drop(self._giants, self._baskets.relation)

    def _count_pairs(self, singles: Level) -> Iterator[Counts]:
        if self._form.cut:
            longest = self._baskets.longest_weighing(self.lattice.thresholds.highest)
            limits.check_basket(self.lattice, longest, self.options)
        for index, counts in enumerate(count_pairs(self.lattice, self._baskets, self._giants)):
            yield Counts(counts, 0 if index else singles.joined)

    def _count_bits(self, level: Level, candidates: Candidates) -> Counts:
        if self._bits is None:
            singles = self.lattice.singles
            self._bits = pack(self.work, self._baskets, self._giants, singles, level, candidates)
            if not self.options.top_k:
                self.drop_baskets()
        elif self._bits.k < level.k:
            self._bits = carry(self.work, self._bits, level, candidates)
        counts = None
        for span in _overlaps(self._bits.slices, candidates.span):
            counts = self.work.extend(
                counts,
                f"counts{candidates.k}",
                "mining/counters/packed/count",
                AS_WRITTEN,
                k=candidates.k,
                candidates=candidates.table,
                bits=self._bits,
                span=span,
                min_count=self.lattice.thresholds.lowest,
            )
        assert counts
        return Counts(counts, candidates.table.rows, candidates.span)

    @cached_property
    def _form(self) -> Form:
        return basket_form(self.lattice)

    @cached_property
    def _baskets(self) -> Baskets:
        return baskets_in(self.lattice, self._form)

    @cached_property
    def _giants(self) -> Table | None:
        if not self._baskets.giants:
            return None
        return self.work.table("giants", "mining/counters/packed/giants", baskets=self._baskets)


def _overlaps(slices: list[Span | None], span: Span | None) -> list[Span | None]:
    """The parts of `span` that lie in each of the slices."""
    if span is None:
        return slices
    cut = [(max(span[0], low), min(span[1], high)) for low, high in filter(None, slices)]
    return [(low, high) for low, high in cut if low < high] or [span]
