"""Mine a wide one-hot table from each kind of source under a memory limit, and watch the peak RSS.

python -m benchmarks.wide [--columns N] [--rows N ...] [--only NAME ...]
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

import sqlapriori
from benchmarks import markdown
from benchmarks.process import measure

LIMIT = 256_000_000
SOURCES = ("CSV", "Parquet", "table", "pandas", "Arrow")
COMMON_ITEMS = 10


@dataclass(frozen=True)
class Job:
    source: str

    def warm_up(self, folder: Path) -> None:
        sqlapriori.mine([["warm", "up"]])

    def prepare(self, folder: Path) -> Callable[[], object]:
        mine = partial(sqlapriori.mine, min_support=0.05, memory_limit=LIMIT, temp_dir=folder)
        if self.source == "table":
            return partial(mine, table="sales", db=folder / "sales.duckdb")
        if self.source in ("CSV", "Parquet"):
            return partial(mine, folder / f"sales.{self.source.lower()}")
        import numpy

        cells = numpy.load(folder / "sales.npy")
        return partial(mine, _frame(cells, self.source))

    def inspect(self, outcome: Any) -> dict[str, Any]:
        return {"itemsets": outcome.run.itemset_count}


def _frame(cells: Any, kind: str) -> Any:
    import pandas
    import pyarrow

    names = [f"p{number}" for number in range(len(cells))]
    if kind == "pandas":
        return pandas.DataFrame(cells.T, columns=names, copy=False)
    return pyarrow.table(list(cells), names)


def _write(folder: Path, rows: int, columns: int) -> None:
    import numpy
    import pyarrow.csv
    import pyarrow.parquet

    shares = numpy.where(numpy.arange(columns) < COMMON_ITEMS, 0.3, 0.002)
    random = numpy.random.default_rng(1)
    cells = numpy.array([random.random(rows) < share for share in shares], dtype="int8")
    numpy.save(folder / "sales.npy", cells)
    table = _frame(cells, "Arrow")
    pyarrow.csv.write_csv(table, folder / "sales.csv")
    pyarrow.parquet.write_table(table, folder / "sales.parquet")
    with duckdb.connect(folder / "sales.duckdb") as db:
        db.register("frame", table).execute("CREATE OR REPLACE TABLE sales AS FROM frame")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--columns", type=int, default=5000)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--only", nargs="+", default=SOURCES, choices=SOURCES)
    arguments = parser.parse_args()
    lines, missed = [], False
    with TemporaryDirectory() as folder:
        for rows in arguments.rows:
            _write(Path(folder), rows, arguments.columns)
            for source in arguments.only:
                run = measure(Job(source), Path(folder), time_limit=300, repeats=1)
                met = run.done and run.peak_rss <= 2 * LIMIT
                missed |= not met
                found = run.facts.get("itemsets", run.facts.get("error", run.status))
                costs = [markdown.seconds(run.cpu_seconds), markdown.size(run.peak_rss)]
                lines.append([source, f"{rows:,}", found, *costs, markdown.verdict(met)])
    print(f"{arguments.columns:,} columns, under a limit of {markdown.size(LIMIT)}\n")
    header = ["source", "rows", "itemsets", "CPU time", "peak RSS", "within twice the limit"]
    print(markdown.table(header, lines))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
