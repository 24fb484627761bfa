"""The Apriori loop (Agrawal and Srikant, 1994, figure 1)."""

import time
from dataclasses import dataclass, replace

from sqlapriori.core.options import Options
from sqlapriori.core.progress import Pass, Progress
from sqlapriori.mining import limits, top_k
from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.counters.packed.counter import Packed
from sqlapriori.mining.counters.rowwise import Ais, Apriori, Hybrid, Setm, Tid
from sqlapriori.mining.encode.gather import Gathered
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.thresholds import Thresholds
from sqlapriori.workspace import Workspace

COUNTERS: dict[str, type[Counter]] = {
    "packed": Packed,
    "apriori": Apriori,
    "tid": Tid,
    "hybrid": Hybrid,
    "ais": Ais,
    "setm": Setm,
}


@dataclass
class PassLog:
    """Times the passes, and tells the caller of each."""

    progress: Progress
    started: float
    passes: list[Pass]

    def record(self, k: int, candidates: int, frequent: int, method: str) -> None:
        now = time.perf_counter()
        self.passes.append(Pass(k, candidates, frequent, now - self.started, method))
        self.progress.finished(self.passes[-1])
        self.started = now


def frequent_itemsets(
    work: Workspace, gathered: Gathered, options: Options, log: PassLog
) -> Lattice:
    thresholds = Thresholds.given(work, gathered, options)
    if options.top_k:
        thresholds = top_k.first_guess(work, gathered, thresholds, options.top_k)
    algorithm = COUNTERS[options.algorithm]
    lattice = Lattice(work, gathered, thresholds, rarest_first=algorithm.rarest_first)
    counter = algorithm(lattice, options)
    log.record(1, gathered.eligible_items, lattice.singles.rows, "scan")
    limits.check_found(lattice, 0, options)

    if not options.top_k:
        apriori(lattice, counter, options, log)
        return lattice
    apriori(lattice, counter, replace(options, max_length=2), log)
    for _ in top_k.attempts(lattice, counter, options):
        del log.passes[2:]
        apriori(lattice, counter, options, log)
    top_k.keep_only_subsets(lattice)
    limits.refuse_over(lattice.size, options)
    return lattice


def apriori(lattice: Lattice, counter: Counter, options: Options, log: PassLog) -> None:
    """From L_k make C_(k+1), count it and keep L_(k+1), until nothing is left to extend."""
    while (level := lattice.levels[-1]).table.rows and level.k != options.max_length:
        log.progress.working(f"Pass {level.k + 1}")
        limits.look_ahead(lattice, options)
        candidates, found = 0, None
        for counts in counter.count(level):
            candidates += counts.candidates
            found = lattice.keep_frequent(counts, found)
            limits.check_found(lattice, found.rows, options)
        if not found or not candidates:
            return
        lattice.add(found)
        if options.top_k:
            top_k.raise_thresholds(lattice, options)
        log.record(level.k + 1, candidates, lattice.levels[-1].table.rows, counter.method)
