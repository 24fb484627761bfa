"""What --incremental saves, and what it costs: python -m benchmarks.incremental

A synthetic table gains 1% a night. `grocer` replays the last 30 days of the
Complete Journey. Both mine at 0.1%, with rules, and end by comparing the result with a full run's.
"""

import argparse
import time
from pathlib import Path

import duckdb

import sqlapriori
from benchmarks import markdown
from benchmarks.data import Cache, public_file

OPTIONS = {"table": "sales", "transaction": "tid", "item": "item", "min_support": 0.001}
GROCER_NIGHTS = 30


def timed(path: Path, **options: object) -> tuple[float, sqlapriori.Result]:
    started = time.perf_counter()
    result = sqlapriori.mine(db=path, **OPTIONS, **options)
    return time.perf_counter() - started, result


def state_size(path: Path) -> str:
    """The bytes of a file that holds nothing but the state."""
    copy = path.with_name("state.duckdb")
    with duckdb.connect(path) as connection:
        connection.execute(f"ATTACH '{copy}' AS copy (BLOCK_SIZE 16384)")
        tables = "SELECT table_name FROM duckdb_tables() WHERE table_name LIKE 'sales__state%'"
        for (table,) in connection.execute(tables).fetchall():
            connection.execute(f"CREATE TABLE copy.{table} AS FROM {table}")
    return f"{copy.stat().st_size / 1e6:.1f} MB"


def check(path: Path) -> None:
    with duckdb.connect(path) as connection:
        for table in ("items", "itemsets", "rules", "findings"):
            sums = f"SELECT count(*), sum(hash(t)) FROM {{}}_{table} AS t"
            ours, full = (connection.sql(sums.format(p)).fetchall() for p in ("sales", "full"))
            if ours != full:
                raise SystemExit(f"The {table} differ from those of a full run.")


def play(path: Path, rows: str, nights: int, attach: str = "") -> list[str]:
    """`rows` has a `day`, which is 0 or less for the first load and counts the nights from 1."""

    def load(statement: str) -> None:
        with duckdb.connect(path) as connection:
            connection.execute(f"SET enable_progress_bar = false; {attach}{statement}")

    load(f"CREATE TABLE sales AS FROM ({rows}) WHERE day <= 0")
    first, _ = timed(path, incremental="day")
    quick = []
    for night in range(1, nights + 1):
        load(f"INSERT INTO sales FROM ({rows}) WHERE day = {night}")
        seconds, result = timed(path, incremental="day")
        quick += [seconds] if result.summary()["incremental"] else []
    plain, _ = timed(path, into="full")
    check(path)
    return [
        markdown.seconds(plain),
        f"{markdown.seconds(first)} ({markdown.times(first / plain)})",
        f"{len(quick)} of {nights}",
        " to ".join(map(markdown.seconds, (min(quick), max(quick)))) if quick else "",
        state_size(path),
    ]


def growth(path: Path, cache: Cache, name: str, nights: int) -> list[str]:
    data = cache.get(name)
    day = f"CAST(ceil(100.0 * tid / {data.baskets}) AS INTEGER) - {100 - nights}"
    rows = f"SELECT tid, item, least({day}, {nights}) AS day FROM source.sales"
    return play(path, rows, nights, f"ATTACH '{data.path}' AS source (READ_ONLY);")


def grocer(path: Path) -> list[str]:
    rows = f"""
        SELECT basket_id AS tid, product_id AS item,
            {GROCER_NIGHTS} + CAST(transaction_timestamp AS DATE)
                - max(CAST(transaction_timestamp AS DATE)) OVER () AS day
        FROM {public_file("journey_transactions.parquet")}"""
    return play(path, rows, GROCER_NIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "workloads", nargs="*", default=["grocer", "t10", "t10-100m"], help="or any data set"
    )
    parser.add_argument("--nights", type=int, default=3, help="of a synthetic table")
    arguments = parser.parse_args()
    cache, table = Cache(), []
    # Imports are not timed.
    sqlapriori.mine([["a", "b"]], min_count=1)
    for name in arguments.workloads:
        with cache.scratch() as folder:
            path = Path(folder) / "shop.duckdb"
            figures = (
                grocer(path) if name == "grocer" else growth(path, cache, name, arguments.nights)
            )
        table.append([name, *figures])
    header = ["workload", "plain run", "first run", "incremental nights", "such a night", "state"]
    print(markdown.table(header, table))


if __name__ == "__main__":
    main()
