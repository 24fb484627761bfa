"""Repeat the experiments of Agrawal and Srikant (1994, section 3) with all six algorithms."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import charts
from benchmarks.data import DEFAULT_FOLDER, Cache, generated
from benchmarks.features import mine
from benchmarks.markdown import seconds, table
from benchmarks.process import Measurement, measure
from benchmarks.suite import fresh_copy
from sqlapriori import Result
from sqlapriori.core.options import ALGORITHMS

SHAPES = ((5, 2), (10, 4), (20, 6))
SUPPORTS = (0.02, 0.01, 0.005, 0.0025)
SCALE_UP_SUPPORT = 0.0075
_STYLES = {
    "packed": (charts.BLUE, "o"),
    "apriori": (charts.ORANGE, "s"),
    "tid": (charts.GREEN, "^"),
    "hybrid": (charts.SKY, "x"),
    "ais": (charts.RED, "D"),
    "setm": (charts.PURPLE, "+"),
}


@dataclass(frozen=True)
class Point:
    """One place on a panel's x axis."""

    label: str
    data: Path
    threshold: dict[str, float]


@dataclass(frozen=True)
class Panel:
    """Where an algorithm may run out of time, the points come in order of difficulty."""

    title: str
    axis: str
    points: Sequence[Point]


Curves = dict[str, list[Measurement]]


@dataclass(frozen=True)
class Trial:
    point: Point
    algorithm: str
    tiny: Path

    def warm_up(self, folder: Path) -> None:
        self._mining(self.tiny, {"min_support": 0.2}, folder)()

    def prepare(self, folder: Path) -> Callable[[], object]:
        return self._mining(self.point.data, self.point.threshold, folder)

    def _mining(
        self, data: Path, threshold: dict[str, float], folder: Path
    ) -> Callable[[], object]:
        path = fresh_copy(data, folder)
        return partial(mine, path, algorithm=self.algorithm, rules=False, **threshold)

    def inspect(self, result: Result) -> dict[str, Any]:
        passes = result.passes
        return {
            "candidates": sum(done.candidates for done in passes if done.k > 2),
            "pairs": sum(done.candidates for done in passes if done.k == 2),
            "frequent": [done.frequent for done in passes if done.frequent],
            "switch": next((done.k for done in passes if done.method == "tid"), None),
        }


@dataclass(frozen=True)
class Experiment:
    cache: Cache
    baskets: int
    time_limit: float

    def data(self, size: int, pattern: int, baskets: int, items: int = 1000) -> Path:
        recipe = generated(baskets=baskets, basket_size=size, pattern_size=pattern, items=items)
        return self.cache.get(f"T{size}.I{pattern}.D{baskets}.N{items}", recipe).path

    def by_support(self) -> list[Panel]:
        return [
            Panel(
                f"T{size}.I{pattern}.D{_thousands(self.baskets)}",
                "minimum support",
                [
                    Point(
                        f"{s * 100:g}%", self.data(size, pattern, self.baskets), {"min_support": s}
                    )
                    for s in SUPPORTS
                ],
            )
            for size, pattern in SHAPES
        ]

    def scale_up(self) -> list[Panel]:
        base, support = self.baskets, {"min_support": SCALE_UP_SUPPORT}
        at = f"at {SCALE_UP_SUPPORT:.2%}"
        # As in the paper, larger baskets are fewer, and the threshold is a fixed count.
        count = {"min_count": round(SCALE_UP_SUPPORT * base)}
        return [
            Panel(
                f"T10.I4 {at}",
                "baskets",
                [
                    Point(_thousands(d), self.data(10, 4, d), support)
                    for d in (base // 4, base, base * 4)
                ],
            ),
            Panel(
                f"T10.I4.D{_thousands(base)} {at}",
                "items",
                [Point(f"{n:,}", self.data(10, 4, base, n), support) for n in (1000, 3000, 10_000)],
            ),
            Panel(
                f"I4, {_thousands(base * 10)} rows, minimum count {count['min_count']}",
                "basket size",
                [Point(str(t), self.data(t, 4, base * 10 // t), count) for t in (5, 15, 45)],
            ),
        ]

    def run(self, panel: Panel) -> Curves:
        """An algorithm that runs out of time is spared the harder points."""
        curves: Curves = {algorithm: [] for algorithm in ALGORITHMS}
        tiny = self.cache.get("tiny").path
        for algorithm, curve in curves.items():
            for index, point in enumerate(panel.points):
                with self.cache.scratch() as folder:
                    run = measure(Trial(point, algorithm, tiny), Path(folder), self.time_limit, 1)
                curve.append(run)
                cpu = f"({seconds(run.cpu_seconds)} of CPU)" if run.done else ""
                print(panel.title, point.label, algorithm, _time(run), cpu, file=sys.stderr)
                if not run.done:
                    break
                first = curves[ALGORITHMS[0]][index : index + 1]
                if first and first[0].done and first[0].facts["frequent"] != run.facts["frequent"]:
                    raise SystemExit(f"{algorithm} and {ALGORITHMS[0]} found different itemsets.")
        return curves


def _thousands(number: int) -> str:
    return f"{number / 1000:g}K" if number < 1e6 else f"{number / 1e6:g}M"


def _time(run: Measurement) -> str:
    if run.status == "timed out":
        return f"> {seconds(run.seconds)}"
    if not run.done:
        return run.facts.get("error", run.status)
    return seconds(run.seconds)


def _cell(algorithm: str, run: Measurement) -> str:
    if not run.done:
        return _time(run)
    switch = run.facts["switch"] if algorithm == "hybrid" else None
    candidates = f"{run.facts['pairs']:,} + {run.facts['candidates']:,}"
    return f"{_time(run)}; {candidates}" + (f"; Tid from pass {switch}" if switch else "")


def markdown(panel: Panel, curves: Curves) -> str:
    rows = [
        [point.label]
        + [_cell(name, runs[index]) if index < len(runs) else "" for name, runs in curves.items()]
        for index, point in enumerate(panel.points)
    ]
    return f"## {panel.title}\n\n{table([panel.axis, *curves], rows)}"


def draw(
    measured: list[tuple[Panel, Curves]],
    path: Path,
    label: str,
    value: Callable[[Measurement], float | None],
) -> None:
    figure = charts.new_figure(11, 3.9)
    for axes, (panel, curves) in zip(figure.subplots(1, 3, sharey=True), measured, strict=True):
        for algorithm, runs in curves.items():
            colour, marker = _STYLES[algorithm]
            heights = [value(run) or float("nan") for run in runs]
            done = sum(run.done for run in runs)
            axes.plot(
                heights[:done], color=colour, marker=marker, fillstyle="none", label=algorithm
            )
            last = range(max(0, done - 1), len(runs))
            axes.plot(last, heights[last.start :], color=colour, linestyle=":")
        axes.set_xticks(range(len(panel.points)), [point.label for point in panel.points])
        axes.set(title=panel.title, xlabel=panel.axis, yscale="log")
        axes.set_xlim(-0.2, len(panel.points) - 0.8)
        axes.yaxis.set_major_formatter(lambda y, _: f"{y:,.0f}" if y >= 1 else f"{y:g}")
        axes.grid(axis="y", alpha=0.3)
    low, high = figure.axes[0].get_ylim()
    figure.axes[0].yaxis.get_major_locator().set_params(
        subs=(1, 2, 5) if high < 300 * low else (1,)
    )
    figure.axes[0].yaxis.set_minor_formatter("")
    figure.axes[0].set_ylabel(label)
    handles = figure.axes[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside lower center", ncols=len(ALGORITHMS), frameon=False)
    charts.save(figure, path)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.paper", description=__doc__)
    parser.add_argument("--baskets", type=int, default=100_000, help="the paper's D")
    parser.add_argument("--time-limit", type=float, default=12, help="seconds for one run")
    parser.add_argument("--data", type=Path, default=DEFAULT_FOLDER, help="the cache folder")
    parser.add_argument("--images", type=Path, default=charts.IMAGES, help="where to draw")
    arguments = parser.parse_args()
    experiment = Experiment(Cache(arguments.data), arguments.baskets, arguments.time_limit)
    by_support = [(panel, experiment.run(panel)) for panel in experiment.by_support()]
    scale_up = [(panel, experiment.run(panel)) for panel in experiment.scale_up()]

    print("Each cell has the time, then the candidates of pass 2 + those of later passes.")
    for panel, curves in by_support + scale_up:
        print("\n" + markdown(panel, curves))
    label = "seconds (dotted: stopped there)"
    for name, measured in (("time", by_support), ("scale-up", scale_up)):
        draw(measured, arguments.images / f"paper-{name}.png", label, lambda run: run.seconds)
    draw(
        by_support,
        arguments.images / "paper-candidates.png",
        "candidates after pass 2",
        lambda run: run.facts.get("candidates"),
    )


if __name__ == "__main__":
    main()
