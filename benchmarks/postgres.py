"""`packed` against `apriori` and pyfim, on a throwaway PostgreSQL: python -m benchmarks.postgres

Each goes from a table of (tid, item) to a table of frequent itemsets, on one server with its
default settings. pyfim's time includes copying the rows out and the itemsets back.
`apriori` is stopped once `packed` has met the target, which makes its time a lower bound.
"""

import argparse
import io
import sys
import threading
import time
from pathlib import Path

import duckdb
import fim
import psycopg

import sqlapriori
from benchmarks import markdown
from benchmarks.data import Cache, MissingDataError
from tests.sites.postgres import running_server, what_is_missing

SUPPORT = 0.001
TARGET = 5
PYFIM_TARGET = 0.5
WORKLOADS = {"retail": "retail", "t10": "Quest T10.I4.D1M"}


def load(connection: psycopg.Connection, cache: Cache, name: str) -> int:
    data = cache.get(name)
    with cache.scratch() as folder, duckdb.connect(data.path, read_only=True) as source:
        path = Path(folder) / "sales.csv"
        source.sql("SELECT tid, item FROM sales").write_csv(str(path), header=False)
        with connection.transaction():
            connection.execute("DROP TABLE IF EXISTS sales")
            connection.execute("CREATE TABLE sales (tid INTEGER, item INTEGER)")
            with connection.cursor().copy("COPY sales FROM STDIN (FORMAT csv, FREEZE)") as copy:
                copy.write(path.read_bytes())
    connection.execute("ANALYZE sales; CHECKPOINT")
    return data.rows


def mine(connection: psycopg.Connection, algorithm: str, support: float = SUPPORT):
    options = {"min_support": support, "algorithm": algorithm, "rules": False}
    return sqlapriori.mine(db=connection, table="sales", into=algorithm, **options)


def export_to_pyfim(connection: psycopg.Connection, min_count: int) -> None:
    cursor, text = connection.cursor(), io.BytesIO()
    # One row a basket: fetching one a line takes the driver longer than grouping takes the server.
    with cursor.copy(
        "COPY (SELECT string_agg(CAST(item AS TEXT), ' ') FROM sales GROUP BY tid) TO STDOUT"
    ) as copy:
        text.writelines(copy)
    baskets = [list(map(int, line.split())) for line in text.getvalue().splitlines()]
    cursor.execute("DROP TABLE IF EXISTS pyfim_itemsets")
    cursor.execute("CREATE TABLE pyfim_itemsets (items INTEGER[], count BIGINT)")
    with cursor.copy("COPY pyfim_itemsets FROM STDIN") as copy:
        for items, count in fim.fpgrowth(baskets, supp=-min_count):
            copy.write_row((sorted(items), count))


def timed(job, *arguments) -> tuple[float, object]:
    started = time.perf_counter()
    outcome = job(*arguments)
    return time.perf_counter() - started, outcome


def finishes_within(connection: psycopg.Connection, seconds: float) -> bool:
    """Run `apriori`, and cancel it when the time is up."""
    over, late = threading.Event(), threading.Event()

    def cancel() -> None:
        # Again and again, since a cancellation between two statements is lost.
        while not over.wait(0.2 if late.is_set() else seconds):
            late.set()
            connection.cancel_safe()

    watch = threading.Thread(target=cancel)
    watch.start()
    try:
        mine(connection, "apriori")
    except sqlapriori.SqlAprioriError:
        if not late.is_set():
            raise
        return False
    finally:
        over.set()
        watch.join()
    return True


def require_same_counts(connection: psycopg.Connection, other: str) -> None:
    packed, theirs = (
        sorted(connection.execute(f"SELECT items, count FROM {name}_itemsets").fetchall())
        for name in ("packed", other)
    )
    if packed != theirs:
        sys.exit(f"packed and {other} disagree: {len(packed):,} and {len(theirs):,} itemsets")


def compare(connection: psycopg.Connection, least_patience: float) -> list[object]:
    packed, result = timed(mine, connection, "packed")
    print(f"packed: {markdown.seconds(packed)}", file=sys.stderr, flush=True)
    pyfim, _ = timed(export_to_pyfim, connection, result.min_count)
    require_same_counts(connection, "pyfim")
    limit = max(least_patience, TARGET * packed)
    apriori, finished = timed(finishes_within, connection, limit)
    if finished:
        require_same_counts(connection, "apriori")
    bound, apriori = ("", apriori) if finished else ("over ", limit)
    return [
        f"{result.run.itemset_count:,}",
        markdown.seconds(packed),
        bound + markdown.seconds(apriori),
        bound + markdown.times(apriori / packed),
        markdown.verdict(apriori >= TARGET * packed),
        markdown.seconds(pyfim),
        markdown.times(pyfim / packed),
        markdown.verdict(pyfim >= PYFIM_TARGET * packed),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS), help="data sets by name")
    parser.add_argument(
        "--patience", type=float, default=30, help="let apriori run at least this many seconds"
    )
    arguments = parser.parse_args()
    if missing := what_is_missing():
        sys.exit(missing)
    cache, rows = Cache(), []
    with running_server() as server, server.connect("admin") as connection:
        # Imports are not timed.
        load(connection, cache, "tiny")
        mine(connection, "packed", 0.1)
        for name in arguments.workloads:
            try:
                size = load(connection, cache, name)
            except MissingDataError as error:
                print(f"Skipping {name}: {error}", file=sys.stderr)
                continue
            figures = compare(connection, arguments.patience)
            rows.append([WORKLOADS.get(name, name), f"{size:,}", *figures])
        version = connection.info.parameter_status("server_version").split()[0]
    header = ["workload", "rows", "itemsets", "packed", "apriori", "apriori / packed"]
    header += [f"target {TARGET}x", "export to pyfim", "pyfim / packed", f"target {PYFIM_TARGET}x"]
    print(f"PostgreSQL {version}, support {SUPPORT:.1%}\n\n{markdown.table(header, rows)}")


if __name__ == "__main__":
    main()
