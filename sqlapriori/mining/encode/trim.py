"""Cut the baskets down to their frequent items."""

from collections import Counter
from dataclasses import dataclass

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining import tuning
from sqlapriori.mining.level import Lattice
from sqlapriori.workspace import Table


@dataclass(frozen=True)
class Form:
    """What is done to the gathered baskets."""

    # Whether infrequent items are taken out.
    cut: bool = True
    sorted: bool = False
    # Whether equal baskets, which must be sorted, become one row with their total weight.
    merged: bool = False


AS_GATHERED = Form(cut=False)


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
    # The size of the longest row that is frequent by its own weight, if all its items are frequent.
    longest_frequent: int


def trim(lattice: Lattice, form: Form) -> Table:
    gathered, baskets = lattice.gathered, None
    template = "mining/encode/trim_words" if gathered.codes.head else "mining/encode/trim"
    for part in range(gathered.parts):
        baskets = lattice.work.extend(
            baskets,
            "baskets",
            template,
            AS_WRITTEN,
            gathered=gathered,
            singles=lattice.singles,
            width=lattice.width,
            form=form,
            part=part,
        )
    assert baskets
    return baskets


def baskets_in(lattice: Lattice, form: Form) -> Baskets:
    """The baskets in that form, measured, with the giants among them picked."""
    work, gathered = lattice.work, lattice.gathered
    lowest, highest = lattice.thresholds.lowest, lattice.thresholds.highest
    relation: Name
    if form == AS_GATHERED:
        relation = work.view("baskets", "mining/encode/untrimmed", gathered=gathered.baskets)
    else:
        relation = trim(lattice, form)
    sizes = [
        tuple(map(int, row))
        for row in work.rows("mining/encode/sizes", baskets=relation, long=tuning.LONG_BASKET)
    ]
    set_aside: Counter[int] = Counter()
    longest = 0
    for size, _, weight, _, base in sizes:
        set_aside[base] += weight
        if size <= tuning.LONG_BASKET or set_aside[base] >= lowest:
            longest = size
            break
    giants: Counter[int] = Counter()
    for size, _, weight, _, base in sizes:
        if size > longest:
            giants[base] += weight
    ordinary = [(size, rows) for size, rows, *_ in sizes if size <= longest]
    return Baskets(
        relation,
        form.sorted,
        weighted=any(weight != rows or heaviest > 1 for _, rows, weight, heaviest, _ in sizes),
        grouped=gathered.lines.grouped,
        width=lattice.width if form.cut else gathered.codes.width,
        roots=lattice.roots if form.cut else gathered.codes.width,
        longest=longest,
        giant_weight=max(giants.values(), default=0),
        rows=sum(rows for _, rows in ordinary),
        lines=sum(size * rows for size, rows in ordinary),
        pairs=sum(size * (size - 1) // 2 * rows for size, rows in ordinary),
        weighted_pairs=sum(
            size * (size - 1) // 2 * weight for size, _, weight, *_ in sizes if size <= longest
        ),
        longest_frequent=max(
            (row[0] for row in sizes if form.cut and row[3] >= highest), default=0
        ),
    )
