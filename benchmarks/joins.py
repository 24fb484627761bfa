"""Time a run with --join against mining the same lines joined beforehand.

python -m benchmarks.joins [--only NAME ...] [--cpu]
"""

import argparse
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

import sqlapriori
from benchmarks import markdown
from benchmarks.data import Cache

MIN_SUPPORT = 0.005
STAR = """
    CREATE TABLE lines AS SELECT tid AS order_id, item AS product_id FROM source.sales;
    CREATE TABLE products AS
    SELECT range::INTEGER AS product_id, 'product ' || range AS name, 'kind ' || range // 2 AS kind
    FROM range(1000);
    CREATE TABLE orders AS
    SELECT
        order_id,
        (hash(order_id) % 4)::INTEGER AS store,
        CASE WHEN hash(order_id + 1) % 10 = 0 THEN 'refunded' ELSE 'paid' END AS status
    FROM (SELECT DISTINCT order_id FROM lines)
    ORDER BY order_id
"""


@dataclass(frozen=True)
class Case:
    name: str
    lookup: str
    options: dict[str, Any]
    target: float = 1.3
    # The lines and the lookup are files of this kind, or else tables.
    suffix: str = ""


CASES = [
    Case(f"{use}, {suffix or 'tables'}", lookup, options, target, suffix)
    for suffix in ("", "parquet", "csv")
    for use, lookup, options, target in [
        ("--label", "products", {"label": "name"}, 1.1),
        ("--item", "products", {"item": "kind"}, 1.3),
        ("--by", "orders", {"by": "store"}, 1.3),
        ("--where", "orders", {"where": "status = 'paid'"}, 1.3),
    ]
]


def _sources(db: duckdb.DuckDBPyConnection, case: Case, folder: Path) -> list[dict[str, Any]]:
    """The source joined beforehand, and the source with its lookup."""
    key = "order_id" if case.lookup == "orders" else "product_id"
    db.execute(
        f"CREATE OR REPLACE TABLE joined AS SELECT l.*, k.* EXCLUDE ({key}) "
        f"FROM lines AS l LEFT JOIN {case.lookup} AS k USING ({key}) ORDER BY l.rowid; CHECKPOINT"
    )
    if not case.suffix:
        return [{"table": "joined"}, {"table": "lines", "join": case.lookup}]
    files = {
        name: str(folder / f"{name}.{case.suffix}") for name in ("joined", "lines", case.lookup)
    }
    for name, path in files.items():
        db.execute(f"COPY {name} TO $path", {"path": path})
    return [{"data": files["joined"]}, {"data": files["lines"], "join": files[case.lookup]}]


def _timed(path: Path, options: dict[str, Any], clock: Callable[[], float]) -> tuple[float, int]:
    plain = {"transaction": "order_id", "item": "product_id", "min_support": MIN_SUPPORT}
    started = clock()
    result = sqlapriori.mine(db=path, into="result", **plain | options)
    return clock() - started, result.run.itemset_count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="cases whose name holds this")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--repeat", type=int, default=3, help="take the best of so many runs")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter
    cache = Cache()
    sales = cache.get("t10")
    sqlapriori.mine([["warm", "up"]], where="len(items) > 0", by="1 AS one")
    lines, missed = [], False
    with cache.scratch() as folder:
        path = Path(folder) / "star.duckdb"
        with duckdb.connect(path) as db:
            db.execute(f"ATTACH '{sales.path}' AS source (READ_ONLY); {STAR}")
        for case in (one for one in CASES if any(part in one.name for part in arguments.only)):
            print(case.name, file=sys.stderr, flush=True)
            with duckdb.connect(path) as db:
                sources = _sources(db, case, Path(folder))
            turns = [
                [_timed(path, source | case.options, clock) for source in sources]
                for _ in range(arguments.repeat)
            ]
            (before, expected), (joined, found) = map(min, zip(*turns, strict=True))
            if found != expected:
                raise SystemExit(f"{case.name}: {found:,} itemsets, but {expected:,} when joined")
            met = joined <= case.target * before
            missed |= not met
            times = [*map(markdown.seconds, (joined, before)), markdown.times(joined / before)]
            lines.append([case.name, *times, f"{case.target}x: {markdown.verdict(met)}"])
    print(f"{sales.rows:,} lines in {sales.baskets:,} baskets, at {MIN_SUPPORT:.1%} support\n")
    header = ["the lookup gives", "with --join", "joined beforehand", "ratio", "at most"]
    print(markdown.table(header, lines))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
