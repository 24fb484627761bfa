"""The data sets. Each is built once, as a DuckDB file with a table `sales(tid, item, ...)`."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from sqlapriori.core.templates import DUCKDB
from sqlapriori.generate import generate

DEFAULT_FOLDER = Path(os.environ.get("SQLAPRIORI_BENCH_DATA", Path(__file__).parent / "data"))
TABLE = "sales"
_SHUFFLED = "CREATE TABLE sales AS FROM source.sales ORDER BY hash(tid::BIGINT << 32 | item)"
_NEW_BASKET_ID = "CAST(tid AS BIGINT) + {copy} * 100000000000"

Recipe = Callable[[duckdb.DuckDBPyConnection, "Cache"], None]


class MissingDataError(Exception):
    """A public data set is not at hand."""


@dataclass(frozen=True)
class Data:
    path: Path
    rows: int
    baskets: int
    items: int


@dataclass(frozen=True)
class Cache:
    folder: Path = DEFAULT_FOLDER

    def get(self, name: str, recipe: Recipe | None = None) -> Data:
        """The data set of that name, built first if need be."""
        path = self.folder.absolute() / f"{name}.duckdb"
        if not path.exists():
            print(f"Building {path}", file=sys.stderr, flush=True)
            with self.scratch() as scratch:
                unfinished = Path(scratch) / "unfinished.duckdb"
                with duckdb.connect(unfinished, config={"memory_limit": "6GB"}) as connection:
                    connection.execute("SET enable_progress_bar = false")
                    (recipe or RECIPES[name])(connection, self)
                    connection.execute(
                        "CREATE TABLE IF NOT EXISTS size AS SELECT count(*) AS rows, "
                        "count(DISTINCT tid) AS baskets, count(DISTINCT item) AS items FROM sales"
                    )
                unfinished.replace(path)
        with duckdb.connect(path, read_only=True) as connection:
            return Data(path, *connection.execute("FROM size").fetchall()[0])

    def scratch(self) -> TemporaryDirectory[str]:
        """A temporary folder on the same disk as the data."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return TemporaryDirectory(prefix="work-", dir=self.folder.absolute())


def public_path(name: str) -> Path:
    folder = os.environ.get("SQLAPRIORI_DATASETS")
    if not folder or not (Path(folder) / name).is_file():
        raise MissingDataError(f"set SQLAPRIORI_DATASETS to a folder that holds {name}")
    return Path(folder) / name


def public_file(name: str) -> str:
    """The path of a public data set, as SQL."""
    return DUCKDB.quote(str(public_path(name)))


def generated(**model: Any) -> Recipe:
    def build(connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
        generate(db=connection, table=TABLE, **model)

    return build


def _derived(source: str, script: str) -> Recipe:
    """Run statements that read another data set as `source`."""

    def build(connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
        path = DUCKDB.quote(str(cache.get(source).path))
        connection.execute(f"ATTACH {path} AS source (READ_ONLY); {script}")

    return build


def _fimi(name: str) -> Recipe:
    def build(connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
        connection.execute(f"""
            CREATE TABLE sales AS
            SELECT DISTINCT tid, unnest(string_split(trim(line), ' '))::INTEGER AS item
            FROM (
                SELECT (row_number() OVER ())::INTEGER AS tid, line
                FROM read_csv({public_file(name)}, columns = {{line: 'TEXT'}}, header = false)
            )
            ORDER BY ALL""")

    return build


def _journey(basket: str, item: str, *more: str) -> Recipe:
    """Baskets and items are numbered densely, which spares the peers that work."""

    def build(connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
        connection.execute(f"""
            CREATE TABLE sales AS
            SELECT DISTINCT
                (dense_rank() OVER (ORDER BY {basket}))::INTEGER AS tid,
                (dense_rank() OVER (ORDER BY {item}))::INTEGER AS item,
                {", ".join(more)}
            FROM {public_file("journey_transactions.parquet")}
            LEFT JOIN {public_file("journey_products.parquet")} USING (product_id)
            WHERE {item} IS NOT NULL
            ORDER BY ALL""")

    return build


def _copies(source: str, copies: int, percent_dropped: int) -> Recipe:
    """Dropping rows at random keeps the copies of a basket from being equal."""
    return _derived(
        source,
        f"""
        CREATE TABLE sales AS
        FROM (
            SELECT (tid + range * (SELECT max(tid) FROM source.sales))::INTEGER AS tid, item
            FROM source.sales, range({copies})
        )
        WHERE hash(tid::BIGINT << 32 | item) % 100 >= {percent_dropped}
        ORDER BY ALL""",
    )


def _shop(lines: Callable[[], str], new_id: str, copies: int) -> Recipe:
    """Copies of a shop's lines as it keeps them: its ids and codes, in till order, with repeats."""

    def build(connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
        connection.execute(f"CREATE TEMP TABLE lines AS {lines()}")
        for copy in range(copies):
            connection.execute(f"""
                {"INSERT INTO sales" if copy else "CREATE TABLE sales AS"}
                SELECT {new_id.format(copy=copy)} AS tid, item FROM lines
                WHERE hash(rowid * {copies} + {copy}) % 10 > 0""")

    return build


def _invoice_lines() -> str:
    return f"""
        SELECT InvoiceNo AS tid, StockCode AS item
        FROM read_csv({public_file("OnlineRetail.csv.gz")}, encoding='latin-1', all_varchar=true)"""


def _journey_lines(item: str) -> str:
    return f"""
        SELECT basket_id AS tid, {item} AS item
        FROM read_parquet({public_file("journey_transactions.parquet")}, file_row_number = true) t
        LEFT JOIN {public_file("journey_products.parquet")} USING (product_id)
        ORDER BY t.file_row_number"""


def _paid(source: str, customers: int) -> Recipe:
    """The lines with a customer and a week for each basket, and an amount that varies by line."""
    return _derived(
        source,
        f"""
        CREATE TABLE sales AS
        SELECT
            tid, item,
            (hash(tid) % {customers})::INTEGER AS customer,
            (1 + hash(tid + 1) % 52)::INTEGER AS week,
            ((50 + hash(tid, item) % 2000) / 100)::DECIMAL(9, 2) AS amount
        FROM source.sales""",
    )


def _groceries(connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
    connection.execute(f"""
        CREATE TABLE sales AS
        SELECT tid, trim(unnest(string_split(line, ','))) AS item
        FROM read_csv(
            {public_file("groceries.csv")}, columns = {{line: 'TEXT'}}, header = false, sep = '|'
        ) WITH ORDINALITY AS lines (line, tid)""")


def _named(source: str, item: str) -> Recipe:
    """The lines with items as text, a label for each, and a week for each basket."""
    return _derived(
        source,
        f"""
        CREATE TABLE sales AS
        SELECT
            tid, {item} AS item, 'A pack of ' || {item} AS label,
            (1 + hash(tid) % 52)::INTEGER AS week
        FROM source.sales""",
    )


def _shifted(source: str, copies: int) -> Recipe:
    """Exact copies, one after another, under new basket ids."""
    inserts = "".join(
        f"INSERT INTO sales SELECT tid + {copy} * (SELECT baskets FROM source.size), item "
        "FROM source.sales;"
        for copy in range(copies)
    )
    return _derived(
        source,
        f"""
        CREATE TABLE sales (tid INTEGER, item INTEGER);
        {inserts}
        CREATE TABLE size AS
        SELECT rows * {copies} AS rows, baskets * {copies} AS baskets, items FROM source.size""",
    )


RECIPES: dict[str, Recipe] = {
    "tiny": generated(baskets=500, basket_size=8, items=40, patterns=10),
    "t10": generated(baskets=1_000_000),
    "t20": generated(baskets=1_000_000, basket_size=20, pattern_size=6),
    "wide": generated(baskets=1_000_000, items=500_000, patterns=100_000),
    "retail": _fimi("retail.dat"),
    "t10i4d100k": _fimi("T10I4D100K.dat"),
    "mushroom": _fimi("mushroom.dat"),
    "chess": _fimi("chess.dat"),
    "connect": _fimi("connect.dat.gz"),
    "households": _journey("household_id", "product_id"),
    "journey": _journey("basket_id", "product_type"),
    "journey-stores": _journey("basket_id", "product_id", "store_id AS store"),
    "retail-x40": _copies("retail", 40, 10),
    "journey-x30": _copies("journey", 30, 10),
    "connect-x15": _copies("connect", 15, 2),
    "invoices": _shop(_invoice_lines, "'{copy}-' || tid", 30),
    "grocer": _shop(partial(_journey_lines, "product_id"), _NEW_BASKET_ID, 25),
    "aisles": _shop(partial(_journey_lines, "product_type"), _NEW_BASKET_ID, 15),
    "t10-paid": _paid("t10", 50_000),
    "connect-paid": _paid("connect", 5_000),
    "connect-x10": _shifted("connect", 10),
    "connect-x10-paid": _paid("connect-x10", 50_000),
    "journey-paid": _journey(
        "basket_id", "product_id", "household_id AS customer", "week", "sales_value AS amount"
    ),
    "groceries": _groceries,
    "groceries-named": _named("groceries", "item"),
    "t10-named": _named("t10", "printf('SKU-%05d', item)"),
    "t10-text": _derived(
        "t10",
        "CREATE TABLE sales AS SELECT printf('INV-2024-%08d', tid) AS tid, "
        "printf('catalogue item %d', item) AS item FROM source.sales",
    ),
    "t10-shop": _derived(
        "t10",
        """
        CREATE TABLE sales AS
        SELECT
            tid, item,
            (hash(tid) % 4)::INTEGER AS store,
            (1 + hash(tid + 1) % 3)::INTEGER AS weight,
            ((50 + hash(item) % 2000) / 100)::DECIMAL(9, 2) AS amount
        FROM source.sales;
        CREATE TABLE taxonomy AS
        SELECT range::INTEGER AS item, range // 4 AS category, range // 16 AS department
        FROM range(1000)""",
    ),
    # The commonest items, so that few of them can be dropped as infrequent.
    "wide-giant": _derived(
        "wide",
        """
        CREATE TABLE sales AS
        SELECT 0 AS tid, item FROM source.sales
        GROUP BY item ORDER BY count(*) DESC, item LIMIT 50000;
        INSERT INTO sales FROM source.sales""",
    ),
    # A million baskets of 3,000 kinds, as where whole kits are sold.
    "kits": _derived(
        "tiny",
        """
        CREATE TABLE sales AS
        SELECT i // 12 AS tid, CAST(hash(hash(i // 12) % 3000, i % 12) % 2000 AS INTEGER) AS item
        FROM range(12000000) AS lines (i)""",
    ),
    # Three million baskets of three items, as at a kiosk.
    "kiosk": _derived(
        "tiny",
        """
        CREATE TABLE sales AS
        SELECT i // 3 AS tid, CAST(hash(i) % 150 AS INTEGER) AS item
        FROM range(9000000) AS lines (i)""",
    ),
    "t10-shuffled": _derived("t10", _SHUFFLED),
    "t10-100m": generated(baskets=10_000_000),
    "t10-100m-shuffled": _derived("t10-100m", _SHUFFLED),
    "t10-1b": _shifted("t10-100m", 10),
}
