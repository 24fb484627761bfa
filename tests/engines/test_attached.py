"""SQLite and PostgreSQL, read through DuckDB's extensions, where a package has installed them."""

import sqlite3
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori.core.progress import Progress
from tests.reading import words

MORE = "INSERT INTO sales SELECT tid + (SELECT max(tid) FROM sales), item FROM sales"


def install(name, monkeypatch):
    """Into a home folder of the test's own, and from no repository."""
    package = find_spec(f"duckdb_extension_{name}")
    pattern = f"extensions/v{duckdb.__version__}/*.duckdb_extension"
    found = list(Path(package.origin).parent.glob(pattern)) if package else []
    if not found:
        pytest.skip(f"needs duckdb-extension-{name.replace('_', '-')}=={duckdb.__version__}")
    monkeypatch.setenv("HOME", str(Path.cwd()))
    with duckdb.connect() as installer:
        installer.execute(f"INSTALL '{found[0]}'")


@pytest.fixture
def shop(monkeypatch):
    install("sqlite_scanner", monkeypatch)
    with closing(sqlite3.connect("shop.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE sales (tid INTEGER, item TEXT)")
        connection.execute("INSERT INTO sales VALUES (1, 'a'), (1, 'b'), (2, 'a')")
        yield connection


def check_one_moment(address, table, write):
    class Writing(Progress):
        def working(self, on):
            if on.startswith("Pass"):
                write(MORE)

    with duckdb.connect() as db:
        db.execute(f"ATTACH {address}")
        result = sqlapriori.mine(table=table, db=db, min_count=1, progress=Writing())
        assert (result.transactions, words(result.itemsets)) == (2, {"a": 2, "b": 1, "ab": 1})


def test_an_attached_sqlite_table_is_read_at_one_moment(shop):
    check_one_moment("'shop.db' AS shop (TYPE sqlite)", "shop.sales", shop.execute)


def test_an_attached_postgres_table_is_read_at_one_moment(postgres_site, monkeypatch):
    install("postgres_scanner", monkeypatch)
    postgres_site.load(["ab", "a"])
    address = f"'{postgres_site.url}' AS shop (TYPE postgres)"
    check_one_moment(address, "shop.miner.sales", postgres_site.query)


def test_an_sqlite_file_is_mined_with_the_option_that_the_error_names(shop, cli):
    run = ["run", "--db", "shop.db", "--table", "sales", "--min-count", 1]
    assert "Add --output-db results.duckdb." in cli(*run, status=1).stderr
    cli(*run, "--output-db", "results.duckdb")
    result = sqlapriori.load(db="results.duckdb")
    assert [row["tid"] for row in result.baskets("b", source_db="shop.db")] == [1]
    assert shop.execute("SELECT name FROM sqlite_master").fetchall() == [("sales",)]
