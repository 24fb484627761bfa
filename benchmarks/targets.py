"""The project's speed and memory targets, held against the measurements."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from benchmarks.markdown import seconds, size, times, verdict
from benchmarks.miners import NATIVE
from benchmarks.results import Results, fastest
from benchmarks.workloads import WORKLOADS

Row = tuple[str, str, str, str]
_SPARSE = ("retail", "t10i4d100k")


@dataclass(frozen=True)
class Ratio:
    """A peer's time over ours. If the peer was stopped, the true ratio is higher."""

    value: float
    is_bound: bool

    def __str__(self) -> str:
        return ("> " if self.is_bound else "") + times(self.value)


def speedup(results: Results, name: str, packages: Collection[str] = NATIVE) -> Ratio | None:
    ours, best = results.ours(name), fastest(results.runs(name), packages)
    return Ratio(best[1].seconds / ours.seconds, not best[1].done) if ours and best else None


def _names(*groups: str) -> list[str]:
    return [name for name, workload in WORKLOADS.items() if workload.group in groups]


def _speed(work: str, ratios: list[Ratio | None], target: float, *, mean: bool = False) -> Row:
    """The geometric mean of the ratios, or the lowest."""
    wanted = f"at least {target:g}x" + (", geometric mean" if mean else "")
    known = [ratio for ratio in ratios if ratio]
    if not known:
        return work, wanted, "", "not run"
    ratio = min(known, key=lambda ratio: ratio.value)
    if mean:
        ratio = Ratio(geometric_mean(r.value for r in known), any(r.is_bound for r in known))
    doubt = "undecided" if ratio.is_bound and ratio.value < target else None
    if len(known) < len(ratios):
        doubt = f"only {len(known)} of {len(ratios)} measured"
    return work, wanted, str(ratio), doubt or verdict(ratio.value >= target)


def _unfinished(results: Results, work: str, wanted: str, name: str) -> Row:
    run = results.runs(name).get(WORKLOADS[name].miner)
    if run and not run.done:
        return work, wanted, run.status, verdict(False)
    return work, wanted, "", "not run"


def _slowdown(results: Results, work: str, name: str, base: str, target: float) -> Row:
    run, plain, wanted = results.ours(name), results.ours(base), f"at most {target:g}x"
    if not (run and plain):
        return _unfinished(results, work, wanted, name)
    ratio = run.seconds / plain.seconds
    return work, wanted, f"{times(ratio)} ({seconds(run.seconds)})", verdict(ratio <= target)


def _memory(results: Results, work: str, name: str, target: float) -> Row:
    run, wanted = results.ours(name), f"at most {size(target)}"
    if not run:
        return _unfinished(results, work, wanted, name)
    measured = f"{size(run.peak_rss)}; scratch disk {size(run.scratch)}"
    return work, wanted, measured, verdict(run.peak_rss <= target)


def _rules_call(results: Results) -> Ratio | None:
    ours, best = results.ours("derive-rules"), fastest(results.runs("derive-rules"), ["mlxtend"])
    if ours and best and best[1].done:
        return Ratio(best[1].facts["call_seconds"] / ours.seconds, False)
    return None


def targets(results: Results) -> Iterator[Row]:
    for group, mean, worst in (("shop", 2, 1), ("large", 1.3, 0.8)):
        ratios = [speedup(results, name) for name in _names(group)]
        yield _speed(f"{group} workloads, against the fastest native peer", ratios, mean, mean=True)
        yield _speed(f"the worst {group} workload", ratios, worst)
    for name in _names("100m"):
        yield _speed(f"100M rows: {WORKLOADS[name].title}", [speedup(results, name)], 3)
    small = [speedup(results, name) for name in _names("small")]
    yield _speed("small workloads, against the fastest native peer", small, 0.3, mean=True)
    for name in _SPARSE:
        against = [speedup(results, name, ["mlxtend"])]
        yield _speed(f"{WORKLOADS[name].title}, against mlxtend", against, 10)
    for name in _names("pairs"):
        yield _speed(f"{WORKLOADS[name].title}, against fastapriori", [speedup(results, name)], 1.5)
    whole = [speedup(results, "derive-rules", ["mlxtend"])]
    yield _speed("a million rules, against mlxtend from table to table", whole, 10)
    yield _speed("the same, against its `association_rules` call alone", [_rules_call(results)], 10)
    yield _slowdown(results, "text, against our time with integers", "t10-text", "t10", 1.5)
    work = "100M shuffled rows in 256MB"
    yield _memory(results, f"{work}: peak RSS", "shuffled-256mb", 512e6)
    yield _slowdown(
        results, f"{work}, against no limit", "shuffled-256mb", "t10-100m-shuffled", 2.5
    )
    work = "a billion rows in 1GB"
    yield _memory(results, f"{work}: peak RSS", "billion", 1.5e9)
    yield _slowdown(results, f"{work}, against 100M rows", "billion", "t10-100m", 13)
    yield _memory(results, "`--algorithm apriori` in 256MB: peak RSS", "apriori-256mb", 512e6)
    yield _slowdown(results, "a 50,000-item basket, against none", "giant-basket", "wide", 2)
