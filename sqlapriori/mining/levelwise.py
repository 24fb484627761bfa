"""The Apriori loop (Agrawal and Srikant, 1994, figure 1)."""

from collections.abc import Iterator

from sqlapriori.core.options import Options
from sqlapriori.mining import limits
from sqlapriori.mining.candidates import apriori_gen
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.counters.by_name import COUNTERS
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.level import Lattice, Level
from sqlapriori.mining.passes import PassLog
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Workspace


def apriori(lattice: Lattice, counter: Counter, options: Options, log: PassLog) -> Iterator[Level]:
    """Add level after level to the lattice. Between two, the caller may raise its thresholds."""
    while (level := lattice.levels[-1]).table.rows and level.k != options.max_length:
        log.begin(level.k + 1)
        limits.look_ahead(lattice, options)
        counted, frequent = 0, None

        candidates = apriori_gen(level)  # make C_k from L_(k-1),
        for counts in counter.count(level, candidates):  # count it, a slice at a time,
            frequent = lattice.keep_frequent(counts, frequent)  # and keep L_k.
            limits.check_found(lattice, frequent.rows, options)
            counted += counts.candidates

        if not frequent or not counted:
            return
        lattice.add(frequent)
        log.record(level.k + 1, counted, frequent.rows, counter.method)
        yield lattice.levels[-1]


def first_pass(
    work: Workspace, gathered: Gathered, thresholds: Thresholds, options: Options, log: PassLog
) -> tuple[Lattice, Counter]:
    """A lattice that holds L_1, and the counter for the passes to come."""
    algorithm = COUNTERS[options.algorithm]
    lattice = Lattice(work, gathered, thresholds, rarest_first=algorithm.rarest_first)
    log.record(1, gathered.tally.eligible_items, lattice.singles.rows, "scan")
    limits.check_found(lattice, 0, options)
    return lattice, algorithm(lattice, options)


def all_frequent(
    work: Workspace, gathered: Gathered, thresholds: Thresholds, options: Options, log: PassLog
) -> Lattice:
    """Every itemset that reaches fixed thresholds."""
    lattice, counter = first_pass(work, gathered, thresholds, options, log)
    for _ in apriori(lattice, counter, options, log):
        pass
    return lattice
