"""The default way to count: pairs straight from the baskets, longer itemsets from packed bits."""

from collections.abc import Iterator
from functools import cached_property

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN, Hints
from sqlapriori.mining import limits
from sqlapriori.mining.candidates import Candidates
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.counters.packed import pairs
from sqlapriori.mining.counters.packed.bits import Bits, carry, pack
from sqlapriori.mining.encode.trim import LONG_BASKET, Baskets, measure, trim
from sqlapriori.mining.level import Counts, Level, Span
from sqlapriori.workspace import Table

# Up to this size, pairing each item with its whole basket costs less than sorting the basket.
_SHORT_BASKET = 10
# Merging equal baskets pays for the sort once no more than this share of them differ.
_MUCH_ALIKE = 0.4
# With this share of the lines frequent, it is cheapest to leave the others in.
_NEARLY_ALL = 0.97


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
        baskets = self._baskets
        if baskets.trimmed:
            limits.check_basket(self.lattice, baskets.longest_frequent, self.options)
        min_count = self.lattice.thresholds.lowest - baskets.giant_weight
        for index, piece in enumerate(pairs.plan(self.lattice, baskets, min_count)):
            values = {"baskets": baskets, "piece": piece, "min_count": min_count}
            sieve = None
            if piece.sieve_bits:
                hints = Hints(joins_as_written=True, key_bits=piece.sieve_bits)
                sieve = self.work.table("sieve", "mining/counters/packed/sieve", hints, **values)
            counts = self.work.table(
                "counts2",
                "mining/counters/packed/pairs",
                Hints(joins_as_written=True, key_bits=piece.key_bits),
                sieve=sieve,
                giants=self._giants,
                singles=singles.table,
                **values,
            )
            self.work.drop(sieve)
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
                bits=self._bits.table,
                words=self._bits.words,
                span=span,
                min_count=self.lattice.thresholds.lowest,
            )
        assert counts
        return Counts(counts, candidates.table.rows, candidates.span)

    @cached_property
    def _baskets(self) -> Baskets:
        lattice, gathered = self.lattice, self.lattice.gathered
        merge = self._merging_pays()
        width, roots = lattice.width, lattice.roots
        relation: Name
        if (
            merge
            or self._frequent_share < _NEARLY_ALL
            or pairs.side_bits(gathered.items.rows) > pairs.side_bits(width)
        ):
            relation = trim(self.work, gathered, lattice.singles, width, merge=merge)
        else:
            relation = self.work.view(
                "baskets", "mining/encode/untrimmed", gathered=gathered.baskets
            )
            width = roots = gathered.items.rows
        return measure(
            self.work,
            relation,
            sorted=merge,
            grouped=gathered.lines.grouped,
            width=width,
            roots=roots,
            min_counts=(lattice.thresholds.lowest, lattice.thresholds.highest),
        )

    @cached_property
    def _giants(self) -> Table | None:
        if not self._baskets.giant_weight:
            return None
        return self.work.table("giants", "mining/counters/packed/giants", baskets=self._baskets)

    @property
    def _frequent_share(self) -> float:
        return self.lattice.frequent_lines / self.lattice.gathered.weighted_lines

    def _merging_pays(self) -> bool:
        """Whether to sort each basket's items, which also makes equal baskets one row."""
        gathered = self.lattice.gathered
        size = gathered.typical * self._frequent_share
        pair_count = gathered.distinct_lines * self._frequent_share * (size - 1) / 2
        one_array = pairs.one_array_pays(self.lattice, self.lattice.width, pair_count)
        if (
            gathered.head
            or gathered.largest > LONG_BASKET
            or gathered.lines.grouped
            or (size > _SHORT_BASKET and not one_array)
            or not pairs.largest_array(self.lattice)
        ):
            return True
        baskets, distinct = self.work.row(
            "mining/encode/variety", gathered=gathered.baskets, size=round(gathered.typical)
        )
        return bool(distinct <= _MUCH_ALIKE * baskets)


def _overlaps(slices: list[Span | None], span: Span | None) -> list[Span | None]:
    """The parts of `span` that lie in each of the slices."""
    if span is None:
        return slices
    cut = [(max(span[0], low), min(span[1], high)) for low, high in filter(None, slices)]
    return [(low, high) for low, high in cut if low < high] or [span]
