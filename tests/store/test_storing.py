"""What a run may and may not do to the database."""

import datetime
import decimal
import uuid
from dataclasses import replace

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from tests import oracle
from tests.oracle import baskets
from tests.reading import itemsets_of, rules_of, words
from tests.sites.duckdb import DuckDBSite

SETTINGS = "SELECT name, value FROM duckdb_settings() ORDER BY name"


@pytest.fixture
def shop(tmp_path):
    made = DuckDBSite(tmp_path / "shop.duckdb")
    made.load(baskets("abc*3 ab d"))
    made.db.close()
    return tmp_path / "shop.duckdb"


@pytest.mark.every_engine
def test_a_rerun_leaves_nothing_stale(site):
    first = site.mine(baskets("abc*2"))
    assert site.tables() == {"sales", *first.run.tables}
    assert "sales_l3" in site.tables()
    second = site.mine(max_length=2, rules=False)
    assert site.tables() == {"sales", *second.run.tables}
    assert "sales_rules" not in site.tables()
    assert site.query("SELECT item_3, count FROM sales_l3") == []
    with pytest.raises(SqlAprioriError, match="replaced"):
        len(first.itemsets)
    assert [result.prefix for result in sqlapriori.list_results(db=site.db)] == ["sales"]
    sqlapriori.drop("sales", db=site.db)
    assert site.tables() == {"sales"}


@pytest.mark.parametrize("table", ["sales_items", "sales_l2", "sales_run"])
def test_a_users_table_is_never_overwritten(site, table):
    site.create(table, {"mine": "INTEGER"}, [(1,)])
    with pytest.raises(SqlAprioriError, match=rf"{table}.*--into"):
        site.mine(baskets("ab"))
    assert site.tables() == {"sales", table}
    assert site.query(f"SELECT * FROM {table}") == [(1,)]


def test_a_table_put_in_the_place_of_ours_is_the_users(site):
    site.mine(baskets("ab"))
    site.query("DROP VIEW sales_closed")
    site.create("sales_closed", {"mine": "INTEGER"}, [(1,)])
    with pytest.raises(SqlAprioriError, match="sales_closed"):
        site.mine()
    sqlapriori.drop(db=site.db)
    assert site.tables() == {"sales", "sales_closed"}


def test_results_with_nested_prefixes_stay_apart(site):
    site.mine(baskets("ab"), into="x")
    other = site.mine(into="x_y")
    sqlapriori.drop("x", db=site.db)
    assert site.tables() == {"sales", *other.run.tables}


def test_a_result_cannot_replace_its_own_source(duck):
    duck.mine(baskets("ab"))
    with pytest.raises(SqlAprioriError, match="--into"):
        duck.mine(table="sales_items", transaction="count", item="item", into="sales")


@pytest.mark.every_engine
def test_text_stays_text(site):
    items = ["x,y", "p|q", "=1+1", "</script>", "O'Brien", 'say "hi"', "back\\slash", "{{ 1 }}%s"]
    result = site.mine([items[:4], items[4:], ["${a}"]], max_length=1, exclude=items[4:7])
    assert {row["item"] for row in result.items} == {*items, "${a}"}
    assert set(itemsets_of(result.itemsets)) == {(item,) for item in [*items[:4], items[7], "${a}"]}


def test_awkward_names(duck):
    duck.query('CREATE SCHEMA "my schema"')
    duck.query(
        """CREATE TABLE "my schema"."a ""b"".c" AS
           FROM (VALUES (1, 'x'), (1, 'y')) t("select", "it'em")"""
    )
    result = duck.mine(
        table='"my schema"."a ""b"".c"',
        transaction="SELECT",
        item="it'em",
        into='"my schema".order',
    )
    assert words(result.itemsets) == {"x": 1, "y": 1, "xy": 1}
    assert duck.query('SELECT count(*) FROM "my schema".order_rules') == [(2,)]


@pytest.mark.parametrize(
    ("type_", "low", "high"),
    [
        ("HUGEINT", -(10**30), 10**30),
        ("UBIGINT", 9, 2**64 - 1),
        ("DECIMAL(5, 2)", decimal.Decimal("1.10"), decimal.Decimal("10.00")),
        ("DOUBLE", -0.5, float("inf")),
        ("BOOLEAN", False, True),
        ("DATE", datetime.date(1999, 1, 2), datetime.date(2020, 1, 1)),
        ("TIMESTAMP", datetime.datetime(1999, 1, 2, 3), datetime.datetime(2020, 1, 1)),
        ("UUID", uuid.UUID(int=1), uuid.UUID(int=2**127)),
        ("BLOB", b"\x00", b"\xff"),
        ("ENUM('small', 'large')", "small", "large"),
    ],
)
def test_ids_and_items_of_any_type(duck, type_, low, high):
    duck.query(f"CREATE TABLE sales (tid {type_}, item {type_})")
    duck.db.executemany("INSERT INTO sales VALUES (?, ?)", [(low, high), (low, low), (high, high)])
    result = duck.mine()
    assert itemsets_of(result.itemsets) == {(low,): 1, (high,): 2, (low, high): 1}
    assert len(result.rules) == 2
    assert duck.query("SELECT typeof(item_1) FROM sales_l2") == duck.query(
        "SELECT DISTINCT typeof(item) FROM sales"
    )


def test_values_compare_as_the_database_compares_them(duck):
    duck.query("CREATE TABLE sales (tid TEXT COLLATE NOCASE, item TEXT COLLATE NOCASE)")
    duck.query("INSERT INTO sales VALUES ('x','Tea'), ('X','milk'), ('y','tea'), ('y','MILK')")
    result = duck.mine()
    assert {word.lower(): n for word, n in words(result.itemsets).items()} == {
        "tea": 2,
        "milk": 2,
        "milktea": 2,
    }
    assert len(result.rules) == 2


@pytest.mark.every_engine
def test_a_query_with_a_composite_key_and_a_condition(site):
    rows = [(1, 1, "a", 1), (1, 1, "b", 1), (1, 2, "a", 1), (2, 1, "b", 1), (2, 2, "c", -1)]
    site.create("sales", {"till": "INTEGER", "nr": "INTEGER", "item": "TEXT", "n": "INTEGER"}, rows)
    result = site.mine(
        query="SELECT * FROM sales -- all of it\n;",
        where="n > 0 -- no returns",
        transaction=["till", "nr"],
    )
    assert (result.prefix, result.transactions) == ("apriori", 3)
    assert words(result.itemsets) == {"a": 2, "b": 2, "ab": 1}


def test_a_random_condition_is_drawn_once(duck):
    duck.query("CREATE TABLE sales AS FROM range(3000) b(tid), range(2) i(item)")
    result = duck.mine(where="random() < 0.5")
    found = itemsets_of(result.itemsets)
    assert found[(0,)] + found[(1,)] - found[0, 1] == result.transactions


@pytest.mark.parametrize(
    "source", [{"query": "DELETE FROM sales"}, {"where": "true); DROP TABLE sales; SELECT (1"}]
)
def test_users_sql_only_reads(site, source):
    with pytest.raises(SqlAprioriError):
        site.mine(baskets("ab"), **source)
    assert site.query("SELECT count(*) FROM sales") == [(2,)]


def test_a_lent_connection_is_handed_back_as_it_was(duck):
    duck.query("SET memory_limit = '1234MB'; SET perfect_ht_threshold = 7")
    before = duck.query(SETTINGS)
    duck.mine(baskets("abc*2"), memory_limit="200MB", threads=1)
    with pytest.raises(SqlAprioriError):
        duck.mine(min_count=1, max_results=4, memory_limit="100MB")
    with pytest.raises(SqlAprioriError, match="--temp-dir"):
        duck.mine(temp_dir=".")
    assert duck.query(SETTINGS) == before


def test_a_run_joins_the_callers_transaction(duck):
    before = duck.query(SETTINGS)
    duck.query("BEGIN")
    assert len(duck.mine(baskets("abc*2")).itemsets) == 7
    with pytest.raises(SqlAprioriError):
        duck.mine(where="CAST(item AS INTEGER) > 0", threads=1)
    duck.query("ROLLBACK")
    assert duck.tables() == set()
    assert duck.query(SETTINGS) == before


def test_reading_rows_survives_other_statements_on_the_connection(duck):
    result = duck.mine([list(range(14))], min_count=1, rules=False)
    read = 0
    for read, _ in enumerate(result.itemsets, 1):
        if read == 1:
            duck.query("SELECT 1")
    assert read == 2**14 - 1


def test_output_db_leaves_the_source_file_untouched(shop, tmp_path):
    before = shop.read_bytes()
    result = sqlapriori.mine(table="sales", db=shop, output_db=tmp_path / "out.duckdb")
    assert words(result.itemsets)["abc"] == 3
    assert shop.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"shop.duckdb", "out.duckdb"}


def test_a_read_only_connection_needs_output_db(shop, tmp_path):
    with duckdb.connect(shop, read_only=True) as connection:
        with pytest.raises(SqlAprioriError, match="--output-db"):
            sqlapriori.mine(table="sales", db=connection)
        result = sqlapriori.mine(table="sales", db=connection, output_db=tmp_path / "out.duckdb")
        assert len(result.itemsets) == 8
        assert connection.execute("SHOW DATABASES").fetchall() == [("shop",)]


def test_a_path_works_while_this_process_has_it_open(shop):
    with duckdb.connect(shop) as connection:
        before = connection.execute(SETTINGS).fetchall()
        assert len(sqlapriori.mine(table="sales", db=shop, threads=1).itemsets) == 8
        assert connection.execute(SETTINGS).fetchall() == before


def test_a_failed_run_leaves_no_output_file(shop, tmp_path):
    with pytest.raises(SqlAprioriError, match="'sales'"):
        sqlapriori.mine(table="sale", db=shop, output_db=tmp_path / "out.duckdb")
    assert [path.name for path in tmp_path.iterdir()] == ["shop.duckdb"]


def test_a_newer_format_is_refused(duck):
    duck.mine(baskets("ab"))
    assert duck.query("SELECT format_version FROM sales_run") == [(2,)]
    duck.query("UPDATE sales_run SET format_version = 3")
    with pytest.raises(SqlAprioriError, match="Upgrade"):
        sqlapriori.load(db=duck.db)


def test_without_snapshots_a_source_that_changes_is_read_once(duck, monkeypatch):
    create_scratch = DuckDBEngine.create_scratch

    def with_a_write_afterwards(engine, *arguments):
        made = create_scratch(engine, *arguments)
        duck.query("INSERT INTO sales VALUES (9, 'a')")
        return made

    monkeypatch.setattr(DuckDBEngine, "has", replace(DuckDBEngine.has, snapshots=False))
    monkeypatch.setattr(DuckDBEngine, "create_scratch", with_a_write_afterwards)
    result = duck.mine(baskets("ab"))
    assert result.transactions == 1
    assert [row["count"] for row in result.itemsets] == [1, 1, 1]


@pytest.mark.parametrize(
    "setting",
    [
        "default_order = 'desc'",
        "default_null_order = 'nulls_first'",
        "integer_division = true",
        "lock_configuration = true",
    ],
)
def test_the_lenders_settings_do_not_change_the_result(duck, setting):
    data = baskets("ab abc*2 c bcd")
    duck.load(data)
    duck.query(f"SET {setting}")
    before = duck.query(SETTINGS)
    result = duck.mine(min_count=1)
    assert rules_of(result.rules) == oracle.rules(oracle.itemsets(data))
    assert [row["item"] for row in result.items] == ["b", "c", "a", "d"]
    assert [(row["item"], row["rank"]) for row in result.recommend(["a"])] == [("b", 1), ("c", 2)]
    assert duck.query(SETTINGS) == before


def test_a_locked_configuration_refuses_resources(duck):
    duck.query("SET lock_configuration = true")
    with pytest.raises(SqlAprioriError, match="lock_configuration"):
        duck.mine(baskets("ab"), memory_limit="100MB")


def test_a_result_is_found_after_the_lender_uses_another_database(duck):
    duck.query("ATTACH 'other.duckdb'; USE other")
    result = duck.mine(baskets("ab"))
    duck.query("USE memory")
    assert len(result.rules) == 2
