"""Time every command, typed and from Python, on a small and a large result.

The part `limited` reads very large results under a memory limit instead, and gives the peak RSS.
"""

import os
import shlex
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import sqlapriori
from benchmarks import markdown
from benchmarks.data import Cache, public_path
from benchmarks.process import Measurement, measure
from benchmarks.suite import fresh_copy

# The data set, its minimum count, and two items that are often bought together.
RESULTS = {
    "small": ("groceries-named", 10, "yogurt", "butter"),
    "large": ("t10-named", 750, "SKU-00533", "SKU-00468"),
}
_SHOWN = {"count": "N", "a": "A", "b": "B", "baskets": "N"}
_RUN = "run --table sales --label label --where 'week < 49' --min-count {count}"
_MINE = "mine(db=db, table='sales', label='label', where='week < 49', min_count={count})"
# Each command, and the same in Python. Some have only one form.
COMMANDS = [
    (_RUN, _MINE),
    ("--help", ""),
    ("list", "list_results(db=db)"),
    ("", "load(db=db).summary()"),
    ("rules", "list(result.rules.head(20))"),
    ("rules --item {a}", "list(result.rules.containing('{a}').head(20))"),
    ("rules --findings", "list(result.findings)"),
    ("rules --output rules.parquet", "result.rules.export(folder / 'rules.parquet')"),
    ("rules --output rules.csv", "result.rules.export(folder / 'rules.csv')"),
    *(("", f"result.rules.to_{kind}()") for kind in ("arrow", "polars", "pandas", "mlxtend")),
    ("itemsets", "list(result.itemsets.head(20))"),
    *(
        (f"itemsets --{kind.replace('_', '-')}", f"list(result.{kind}.head(20))")
        for kind in ("closed", "maximal", "generators", "negative_border")
    ),
    ("", "result.items.to_arrow()"),
    ("cross-sell {a}", "list(result.cross_sell('{a}'))"),
    ("cross-sell --output partners.xlsx", "result.cross_sell().export(folder / 'partners.xlsx')"),
    ("recommend {a} {b}", "list(result.recommend(['{a}', '{b}']))"),
    ("recommend {a} {b} --method pairs", "list(result.recommend(['{a}', '{b}'], method='pairs'))"),
    (
        "recommend --table sales --where 'week >= 49' --limit 5",
        "result.recommend(table='sales', where='week >= 49', limit=5)",
    ),
    ("evaluate --where 'week >= 49'", "result.evaluate('week >= 49')"),
    (
        "compare --where 'week < 27' --against 'week >= 27'",
        "result.compare('week < 27', 'week >= 27')",
    ),
    ("baskets {a} {b}", "list(result.baskets(['{a}', '{b}']))"),
    ("report", "result.report(folder / 'report.html')"),
    ("derive-rules --min-confidence 0.6", "result.derive_rules(min_confidence=0.6)"),
    ("drop", "drop(db=db)"),
    ("generate --baskets {baskets} --table made", ""),
]

_LIMIT = 256_000_000
_CHESS_BASKET = " ".join(map(str, [*range(1, 32, 2), *range(34, 61, 2)]))
# How each result is mined, and the commands to read it with under the limit.
LIMITED = {
    "run chess.dat --min-support 0.72": [
        "rules",
        "rules --output rules.parquet",
        "rules --output rules.csv",
        "itemsets --closed",
        f"recommend {_CHESS_BASKET}",
        "baskets 52 58",
        "report",
    ],
    "run retail.dat --min-count 10": [
        "itemsets --negative-border",
        "itemsets --negative-border --min-length 2",
        "itemsets --negative-border --output border.parquet",
        "itemsets --closed --output closed.csv",
        "cross-sell --output partners.csv",
        "recommend 39 48 --method pairs",
    ],
}


def typed(command: str, folder: Path) -> Measurement:
    """From Python's start to its exit, on the only database in the folder."""
    words = [sys.executable, "-m", "sqlapriori", *shlex.split(command)]
    started, hidden = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(words, cwd=folder, stdout=hidden, stderr=hidden) as process:
        _, status, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measurement("failed" if status else "done", time.perf_counter() - started, peak)


@dataclass(frozen=True)
class Call:
    """An expression, on a fresh copy of a stored result. Only its first run pays for imports."""

    stored: Path
    expression: str

    def warm_up(self, folder: Path) -> None:
        pass

    def prepare(self, folder: Path) -> Callable[[], object]:
        db = fresh_copy(self.stored, folder)
        names = {name: getattr(sqlapriori, name) for name in sqlapriori.__all__}
        names |= {"db": db, "folder": folder, "result": sqlapriori.load(db=db)}
        return partial(eval, self.expression, names)

    def inspect(self, outcome: object) -> dict[str, Any]:
        return {}


def _time(run: Measurement) -> str:
    return markdown.seconds(run.seconds) if run.done else run.status


def _times(size: str, commands: list[tuple[str, str]], cache: Cache) -> Iterator[list[str]]:
    name, count, a, b = RESULTS[size]
    data = cache.get(name)
    values = {"count": count, "a": a, "b": b, "baskets": data.baskets}
    with cache.scratch() as home, cache.scratch() as scratch:
        stored, folder = fresh_copy(data.path, Path(home)), Path(scratch)
        typed(_RUN.format(**values), Path(home))
        print(f"{size}: {sqlapriori.load(db=stored)}", file=sys.stderr)
        for command, expression in commands:
            cells = ["", ""]
            if command:
                copies = (fresh_copy(stored, folder) for _ in range(2))
                runs = [typed(command.format(**values), copy.parent) for copy in copies]
                cells[0] = _time(min(runs, key=lambda run: run.seconds))
            if expression:
                cells[1] = _time(measure(Call(stored, expression.format(**values)), folder, 120))
            print(size, command or expression, *cells, sep="; ", file=sys.stderr, flush=True)
            yield cells


def timed(sizes: list[str], words: list[str], cache: Cache) -> str:
    chosen = [forms for forms in COMMANDS if any(word in " ".join(forms) for word in words)]
    rows = [[f"`{(command or call).format(**_SHOWN)}`"] for command, call in chosen]
    for size in sizes:
        rows = [row + cells for row, cells in zip(rows, _times(size, chosen, cache), strict=True)]
    forms = [f"{size}, {form}" for size in sizes for form in ("CLI", "API")]
    return markdown.table(["command", *forms], rows)


def limited(cache: Cache) -> str:
    rows = []
    for mining, commands in LIMITED.items():
        with cache.scratch() as scratch:
            folder, name = Path(scratch), mining.split()[1]
            (folder / name).symlink_to(public_path(name).absolute())
            typed(mining, folder)
            for command in commands:
                run = typed(f"{command} --memory-limit {_LIMIT // 10**6}MB", folder)
                held = markdown.verdict(run.done and run.peak_rss <= 2 * _LIMIT)
                shown = f"`{command.replace(_CHESS_BASKET, '(30 items)')}`"
                rows.append([name, shown, _time(run), markdown.size(run.peak_rss), held])
    return markdown.table(["result", "command", "time", "peak RSS", "within 2 x 256MB"], rows)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parts = [*RESULTS, "limited"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--only", nargs="+", default=[""], help="the commands with these words")
    arguments = parser.parse_args()
    if sizes := [part for part in arguments.parts if part in RESULTS]:
        print(timed(sizes, arguments.only, Cache()), end="\n\n")
    if "limited" in arguments.parts:
        print(limited(Cache()))


if __name__ == "__main__":
    main()
