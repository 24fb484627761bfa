"""Time each way in against loading the same data with DuckDB and mining the table.

python -m benchmarks.inputs [--rows N] [--only NAME ...]
"""

import argparse
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import duckdb

import sqlapriori
from benchmarks import markdown
from benchmarks.data import Cache, generated

TARGET = 1.5
MIN_SUPPORT = 0.005
ITEMS_PER_BASKET = 10
ONEHOT_COLUMNS = 50

LONG = "SELECT tid, item FROM sales"
PRICED = "SELECT tid, item, CAST(hash(tid, item) % 20 AS INTEGER) AS quantity FROM sales"
DATED = "SELECT tid, item, strftime(DATE '2024-01-13' + tid::INTEGER // 3000, '%d/%m/%Y') AS day"
DATED += " FROM sales"
LISTS = "SELECT list(item) AS items FROM sales GROUP BY tid"
JOINED = "SELECT string_agg(item, '{}') FROM sales GROUP BY tid"
ONEHOT = "SELECT {} FROM (SELECT bit_or(1::BIGINT << item % {}) AS held FROM sales GROUP BY tid)"
ONEHOT = ONEHOT.format(
    ", ".join(f"held >> {n} & 1 AS item_{n}" for n in range(ONEHOT_COLUMNS)), ONEHOT_COLUMNS
)
CATEGORICAL = "SELECT {} FROM (SELECT DISTINCT tid FROM sales)".format(
    ", ".join(f"'v' || hash(tid || '/{n}') % 40 AS c{n}" for n in range(ITEMS_PER_BASKET))
)
AS_LINES = "(HEADER false, QUOTE '', DELIMITER '|')"
SPLIT = """
    SELECT string_split(line, '{}')::INTEGER[] AS items
    FROM read_csv($data, columns = {{'line': 'TEXT'}}, delim = '|', header = false)
"""


@dataclass(frozen=True)
class Route:
    """`rows` is written to `file`, or fetched by `fetch`. `load` is how one would load it."""

    name: str
    rows: str = LONG
    file: str | None = None
    written: str = ""
    fetch: Callable[[duckdb.DuckDBPyRelation], Any] | None = None
    load: str = "FROM read_csv($data)"
    options: dict[str, Any] = field(default_factory=dict)
    reading: dict[str, Any] = field(default_factory=dict)
    piped: bool = False


def _baskets(rows: duckdb.DuckDBPyRelation) -> list[list[int]]:
    return [basket for (basket,) in rows.fetchall()]


ROUTES = [
    Route("CSV", file="long.csv"),
    Route("CSV with --where", PRICED, "priced.csv", options={"where": "quantity > 0"}),
    Route("CSV, --where on dates", DATED, "dated.csv", options={"where": "day > '2024-02-01'"}),
    Route("CSV, gzip", file="long.csv.gz"),
    Route("CSV with --encoding", file="long.csv", reading={"encoding": "cp1252"}),
    Route("standard input", file="long.csv", piped=True),
    Route("Parquet", file="long.parquet", load="FROM read_parquet($data)"),
    Route("JSON Lines", file="long.jsonl", written="(FORMAT json)", load="FROM read_json($data)"),
    Route("FIMI .dat", JOINED.format(" "), "lines.dat", AS_LINES, load=SPLIT.format(" ")),
    Route("CSV, baskets", JOINED.format(","), "lines.csv", AS_LINES, load=SPLIT.format(",")),
    Route("CSV, one-hot", ONEHOT, "onehot.csv", options={"max_length": 2}),
    Route("CSV, categorical", CATEGORICAL, "wide.csv", options={"layout": "categorical"}),
    Route("pandas", fetch=lambda rows: rows.df()),
    Route("Polars", fetch=lambda rows: rows.pl()),
    Route("Arrow", fetch=lambda rows: rows.to_arrow_table()),
    Route("DuckDB relation", fetch=lambda rows: rows),
    Route("list of baskets", LISTS, fetch=_baskets),
]


def _data(route: Route, source: duckdb.DuckDBPyConnection, folder: Path) -> Any:
    if route.fetch:
        return route.fetch(source.sql(route.rows))
    path = folder / str(route.file)
    if not path.exists():
        source.execute(f"COPY ({route.rows}) TO $path {route.written}", {"path": str(path)})
    return str(path)


def _direct(route: Route, data: Any, db: duckdb.DuckDBPyConnection) -> sqlapriori.Result:
    with ExitStack() as stack:
        if route.piped:
            stack.enter_context(patch("sys.stdin", stack.enter_context(Path(data).open())))
        return _mine("-" if route.piped else data, db=db, **route.options, **route.reading)


def _loaded(route: Route, data: Any, db: duckdb.DuckDBPyConnection) -> sqlapriori.Result:
    if route.file:
        db.execute(f"CREATE TABLE sales AS {route.load}", {"data": data})
    else:
        if isinstance(data, list):
            import pyarrow

            data = pyarrow.table({"items": data})
        elif isinstance(data, duckdb.DuckDBPyRelation):
            data = data.to_arrow_reader()
        db.register("frame", data).execute("CREATE TABLE sales AS FROM frame")
    return _mine(table="sales", db=db, **route.options)


_mine = partial(sqlapriori.mine, min_support=MIN_SUPPORT)


def _timed(
    way: Callable[..., sqlapriori.Result], route: Route, data: Any, clock: Callable[[], float]
) -> tuple[float, int]:
    with duckdb.connect() as db:
        db.execute("SET enable_progress_bar = false")
        started = clock()
        result = way(route, data, db)
        return clock() - started, result.run.itemset_count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000, help="items in all baskets")
    parser.add_argument("--only", nargs="+", default=[""], help="routes whose name holds this")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter
    cache, baskets = Cache(), arguments.rows // ITEMS_PER_BASKET
    sales = cache.get(f"inputs-{baskets}", generated(baskets=baskets))
    _mine([["warm", "up"]])
    lines, missed = [], False
    with cache.scratch() as folder, duckdb.connect(sales.path, read_only=True) as source:
        source.execute("SET enable_progress_bar = false")
        for route in ROUTES:
            if not any(part in route.name for part in arguments.only):
                continue
            print(route.name, file=sys.stderr, flush=True)
            (loaded, expected), (direct, found) = (
                _timed(way, route, _data(route, source, Path(folder)), clock)
                for way in (_loaded, _direct)
            )
            if found != expected:
                raise SystemExit(f"{route.name}: {found:,} itemsets, but {expected:,} when loaded")
            met = direct <= TARGET * loaded
            missed |= not met
            times = [*map(markdown.seconds, (direct, loaded)), markdown.times(direct / loaded)]
            lines.append([route.name, *times, markdown.verdict(met)])
    print(f"{sales.rows:,} items in {sales.baskets:,} baskets, at {MIN_SUPPORT:.1%} support\n")
    header = ["source", "mined directly", "loaded, then mined", "ratio", f"at most {TARGET}x"]
    print(markdown.table(header, lines))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
