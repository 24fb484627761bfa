"""A table of baskets, with the statistics that decide how it is paired and projected."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple, Self

from sqlapriori.core.templates import Name
from sqlapriori.mining import tuning
from sqlapriori.workspace import Workspace


class Size(NamedTuple):
    """The rows that have so many items. Only long ones are told apart by their group's `base`."""

    items: int
    rows: int
    weight: int
    heaviest: int
    base: int


@dataclass(frozen=True)
class Baskets:
    """Rows of (base, items, size, weight), each with two or more items."""

    relation: Name
    sorted: bool
    weighted: bool
    grouped: bool
    # Every code is below `width`, and every base + code below `roots`.
    width: int
    roots: int
    # Longest first. Rows of another size are in the relation, but are not among these baskets.
    sizes: tuple[Size, ...]
    # The sizes of the longest rows, if together they weigh too little to make anything frequent.
    giants: tuple[Size, ...] = ()

    @property
    def shortest(self) -> int:
        return self.sizes[-1].items if self.sizes else 0

    @property
    def longest(self) -> int:
        return self.sizes[0].items if self.sizes else 0

    @property
    def rows(self) -> int:
        return sum(size.rows for size in self.sizes)

    @property
    def lines(self) -> int:
        return sum(size.items * size.rows for size in self.sizes)

    @property
    def pairs(self) -> int:
        return sum(comb(size.items, 2) * size.rows for size in self.sizes)

    @property
    def weighted_pairs(self) -> int:
        """As `pairs`, if each row were repeated as often as it weighs."""
        return sum(comb(size.items, 2) * size.weight for size in self.sizes)

    @property
    def giant_weight(self) -> int:
        """The most that the giants of one group weigh."""
        weights: Counter[int] = Counter()
        for size in self.giants:
            weights[size.base] += size.weight
        return max(weights.values(), default=0)

    def longest_weighing(self, weight: int) -> int:
        """The size of the longest row that weighs so much by itself."""
        return max((size.items for size in self.sizes if size.heaviest >= weight), default=0)

    def only(self, sizes: Iterable[Size]) -> Self:
        return replace(self, sizes=tuple(sizes))

    def without_giants(self, min_count: int) -> Self:
        """Set the longest rows aside, until those of some group would reach the threshold."""
        weights: Counter[int] = Counter()
        shortest_giant = 0
        for size in self.sizes:
            weights[size.base] += size.weight
            if size.items <= tuning.LONG_BASKET or weights[size.base] >= min_count:
                shortest_giant = size.items + 1
                break
        giants = tuple(size for size in self.sizes if size.items >= shortest_giant)
        return replace(self, sizes=self.sizes[len(giants) :], giants=giants)


def sizes_of(work: Workspace, relation: Name) -> tuple[Size, ...]:
    rows = work.rows("mining/encode/sizes", baskets=relation, long=tuning.LONG_BASKET)
    return tuple(Size(*map(int, row)) for row in rows)
