"""Cut the baskets down to their frequent items."""

from collections import Counter
from dataclasses import dataclass

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.workspace import Table, Workspace

# A basket of more items than this has half a million pairs.
LONG_BASKET = 1000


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
    # Rows longer than `longest` are giants. They weigh `giant_weight` in a group at most,
    # too little to make anything frequent, and are left out of the figures below.
    longest: int
    giant_weight: int
    rows: int
    lines: int
    pairs: int
    # As `pairs`, if each row were repeated as often as it weighs.
    weighted_pairs: int
    # The size of the longest row that is frequent by its own weight.
    longest_frequent: int

    @property
    def trimmed(self) -> bool:
        """Whether the rows are a trimmed copy, rather than a view with every item."""
        return isinstance(self.relation, Table)


def trim(work: Workspace, gathered: Gathered, singles: Table, width: int, *, merge: bool) -> Table:
    baskets = None
    for part in range(gathered.parts):
        baskets = work.extend(
            baskets,
            "baskets",
            "mining/encode/trim",
            AS_WRITTEN,
            gathered=gathered.baskets,
            singles=singles,
            grouped=gathered.lines.grouped,
            head=gathered.head,
            code_type=gathered.code_type,
            width=width,
            merge=merge,
            part=part,
        )
    assert baskets
    return baskets


def measure(
    work: Workspace,
    relation: Name,
    *,
    sorted: bool,
    grouped: bool,
    width: int,
    roots: int,
    min_counts: tuple[int, int],
) -> Baskets:
    """Describe the baskets, and pick the giants among them."""
    lowest, highest = min_counts
    sizes = [
        tuple(map(int, row))
        for row in work.rows("mining/encode/sizes", baskets=relation, long=LONG_BASKET)
    ]
    set_aside: Counter[int] = Counter()
    longest = 0
    for size, _, weight, _, base in sizes:
        set_aside[base] += weight
        if size <= LONG_BASKET or set_aside[base] >= lowest:
            longest = size
            break
    giants: Counter[int] = Counter()
    for size, _, weight, _, base in sizes:
        if size > longest:
            giants[base] += weight
    ordinary = [(size, rows) for size, rows, *_ in sizes if size <= longest]
    return Baskets(
        relation,
        sorted,
        weighted=any(weight != rows or heaviest > 1 for _, rows, weight, heaviest, _ in sizes),
        grouped=grouped,
        width=width,
        roots=roots,
        longest=longest,
        giant_weight=max(giants.values(), default=0),
        rows=sum(rows for _, rows in ordinary),
        lines=sum(size * rows for size, rows in ordinary),
        pairs=sum(size * (size - 1) // 2 * rows for size, rows in ordinary),
        weighted_pairs=sum(
            size * (size - 1) // 2 * weight for size, _, weight, *_ in sizes if size <= longest
        ),
        longest_frequent=max((row[0] for row in sizes if row[3] >= highest), default=0),
    )
