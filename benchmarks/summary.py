"""The measurements as Markdown tables and as a chart."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import charts
from benchmarks.markdown import seconds, size, table
from benchmarks.miners import MINERS, NATIVE, OURS, package
from benchmarks.process import Measurement
from benchmarks.results import Results, Runs, fastest
from benchmarks.targets import speedup, targets
from benchmarks.workloads import WORKLOADS

_PEERS = [name for name in dict.fromkeys(map(package, MINERS)) if name != OURS]
_SECTIONS = {
    "Tables as shops keep them, with rules": ("shop",),
    "Large tables": ("large", "100m"),
    "Small tables": ("small",),
    "Other kinds of work": ("pairs", "varied"),
    "Memory": ("memory", "billion"),
}


def describe(run: Measurement) -> str:
    if run.done:
        return f"{seconds(run.seconds)}, {size(run.peak_rss)}"
    return f"> {seconds(run.seconds)}" if run.status == "timed out" else run.status


def _best_of(runs: Runs, peer: str) -> str:
    tried = [(miner, run) for miner, run in runs.items() if package(miner) == peer]
    if not tried:
        return ""
    miner, run = fastest(runs, [peer]) or tried[0]
    variant = miner.partition(" ")[2]
    return describe(run) + (f" ({variant})" if peer in NATIVE and run.done else "")


def _section(results: Results, names: list[str]) -> str:
    ran = {package(miner) for name in names for miner in results.runs(name)}
    peers = [peer for peer in _PEERS if peer in ran]
    rows = []
    for name in names:
        workload, runs, ours = WORKLOADS[name], results.runs(name), results.ours(name)
        digests = ours.facts["digests"] if ours else {}
        found = ", ".join(f"{digest['rows']:,} {kind}" for kind, digest in digests.items())
        rows.append(
            [
                workload.title,
                f"{results.workloads[name]['rows'] / 1e6:,.1f}M",
                f"{workload.support * 100:g}%",
                found + ("" if not ours or results.is_confirmed(name) else " (unchecked)"),
                *(_best_of(runs, peer) for peer in (OURS, *peers)),
                speedup(results, name, NATIVE) or speedup(results, name, _PEERS) or "",
            ]
        )
    return table(["workload", "rows", "support", "found", OURS, *peers, "speed-up"], rows)


def _measured(results: Results, groups: tuple[str, ...]) -> list[str]:
    return [name for name in WORKLOADS if WORKLOADS[name].group in groups and results.runs(name)]


def markdown(results: Results) -> Iterator[str]:
    yield f"Measured on {results.machine}."
    yield (
        "Each cell has the time and the peak RSS of a package's best variant; > marks a run that "
        "was stopped. The speed-up is the fastest peer's time over sqlapriori's."
    )
    for title, groups in _SECTIONS.items():
        if names := _measured(results, groups):
            yield f"## {title}"
            yield _section(results, names)
    yield "## Targets"
    yield table(["work", "target", "measured", "verdict"], targets(results))


def draw(results: Results, path: Path) -> None:
    """A bar for each workload, from 1: to the right for a win, to the left for a loss."""
    names = [name for groups in _SECTIONS.values() for name in _measured(results, groups)]
    ratios = {name: ratio for name in names if (ratio := speedup(results, name))}
    if not ratios:
        return
    figure = charts.new_figure(11, 1.3 + 0.32 * len(ratios))
    axes = figure.subplots()
    for place, ratio in enumerate(ratios.values()):
        wins = ratio.value >= 1
        axes.barh(place, ratio.value - 1, left=1, color=charts.BLUE if wins else charts.RED)
        axes.annotate(
            str(ratio),
            (ratio.value, place),
            xytext=(4 if wins else -4, 0),
            textcoords="offset points",
            ha="left" if wins else "right",
            va="center",
        )
    labels = [
        f"{WORKLOADS[name].title} at {WORKLOADS[name].support * 100:g}%"
        f" ({results.workloads[name]['rows'] / 1e6:.3g}M rows)"
        for name in ratios
    ]
    values = [1, *(ratio.value for ratio in ratios.values())]
    axes.set_yticks(range(len(ratios)), labels)
    axes.invert_yaxis()
    axes.set_xscale("log", base=2)
    axes.set_xlim(min(values) / 1.8, max(values) * 1.8)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.axvline(1, color="black", linewidth=1)
    axes.set_xlabel("the peer's time over sqlapriori's; below 1x, sqlapriori is slower")
    figure.suptitle("sqlapriori against the fastest C or Rust miner, from table to table")
    charts.save(figure, path)
