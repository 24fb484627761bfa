"""Find the threshold that leaves the k most frequent itemsets, raising it from pass to pass."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from sqlapriori.core.options import DEFAULT_MAX_RESULTS, Options
from sqlapriori.mining import limits
from sqlapriori.mining.candidates import apriori_gen
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.counters.packed.counter import Packed
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.levelwise import apriori, first_pass
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Table, Workspace

# So few pairs give few candidates at any threshold.
_CHEAP_RANK = 200
_FIRST_SHARE = 6


def most_frequent(
    work: Workspace, gathered: Gathered, thresholds: Thresholds, options: Options, log: PassLog
) -> Lattice:
    """Run the loop, and after each pass raise the thresholds to the k-th count so far."""
    assert options.top_k
    thresholds = first_guess(work, gathered, thresholds, options.top_k)
    lattice, counter = first_pass(work, gathered, thresholds, options, log)
    if next(apriori(lattice, counter, options, log), None):
        raise_thresholds(lattice, options)
        for _ in attempts(lattice, counter, options):
            del log.passes[2:]
            for _ in apriori(lattice, counter, options, log):
                raise_thresholds(lattice, options)
    keep_only_subsets(lattice)
    limits.refuse_over(lattice.size, options)
    return lattice


def _pairs_of_commonest(
    work: Workspace, gathered: Gathered, thresholds: Thresholds, wanted: int
) -> Table | None:
    """The pairs among the commonest items: at least `wanted` a group, if there are so many."""
    commonest = 2 * isqrt(2 * wanted) + 16
    while True:
        pilot = Lattice(work, gathered, thresholds, rarest_first=True, commonest=commonest)
        counter = Packed(pilot, Options(max_length=2, max_results=sys.maxsize))
        pairs = None
        for counts in counter.count(pilot.levels[0], apriori_gen(pilot.levels[0])):
            pairs = pilot.keep_frequent(counts, pairs)
        counter.drop_baskets()
        enough = pairs and pairs.rows >= wanted * thresholds.table.rows
        if enough or pilot.width < commonest:
            return pairs
        commonest *= 8


def first_guess(
    work: Workspace, gathered: Gathered, thresholds: Thresholds, top_k: int
) -> Thresholds:
    """The k-th count among any itemsets is a threshold that loses none of the top k."""
    pairs = _pairs_of_commonest(work, gathered, thresholds, top_k)
    return _raised(work, thresholds, [pairs], top_k) if pairs else thresholds


def attempts(lattice: Lattice, counter: Counter, options: Options) -> Iterator[None]:
    """After pass 2, set the lattice up for the later passes, again until they find the top k.

    The k-th pair's count is safe, but may be so far below the k-th itemset's that pass 3 takes
    many times longer than it need. So the count of a better pair is tried first.
    """
    assert options.top_k
    work, safe, (singles, pairs) = lattice.work, lattice.thresholds, lattice.levels
    per_group = pairs.table.rows // safe.table.rows
    rank = max(_CHEAP_RANK, min(options.top_k, per_group) // _FIRST_SHARE)
    while rank < min(options.top_k, per_group) and options.max_length != 2:
        lattice.thresholds = guess = _raised(work, safe, [pairs.table], rank)
        lattice.levels = [singles, pairs.at(guess)]
        yield
        found = [level.table for level in lattice.levels[1:]]
        shortfall = {"levels": found, "guess": guess.table, "safe": safe.table}
        (fewest,) = work.row("mining/shortfall", **shortfall)
        if fewest is None or fewest >= options.top_k:
            return
        counter.restart()
        work.drop(*found)
        # Longer itemsets multiply faster than pairs do, so this errs on the side of enough.
        rank = int(rank * max(1.5, 1.1 * (options.top_k / max(rank, fewest)) ** 0.8))
    lattice.thresholds, lattice.levels = safe, [singles, pairs]
    yield


def raise_thresholds(lattice: Lattice, options: Options) -> None:
    assert options.top_k
    found = [level.table for level in lattice.levels[1:]]
    lattice.raise_to(_raised(lattice.work, lattice.thresholds, found, options.top_k))
    # Ties at a threshold that may still rise are not results yet, but must not fill the disk.
    if lattice.size - lattice.singles.rows > DEFAULT_MAX_RESULTS:
        limits.refuse_over(lattice.size - lattice.singles.rows, options)


def keep_only_subsets(lattice: Lattice) -> None:
    """A single item belongs to the result only as a subset of one of the top itemsets."""
    singles, *longer = lattice.levels
    paired = lattice.work.table(
        "l1",
        "mining/paired_singles",
        singles=singles.table,
        pairs=longer[0].table if longer else None,
    )
    lattice.levels[0] = replace(singles, table=paired)


def _raised(work: Workspace, thresholds: Thresholds, levels: list[Table], top_k: int) -> Thresholds:
    raised = work.table(
        "thresholds",
        "mining/raise_thresholds",
        levels=levels,
        thresholds=thresholds.table,
        top_k=top_k,
    )
    return Thresholds.of(work, raised)
