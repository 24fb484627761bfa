"""`db` as SQLAlchemy and Ibis hold it. dbt's wrapper is run by the project in examples/dbt."""

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests.reading import words

FILL = "CREATE TABLE sales AS SELECT * FROM (VALUES (1, 'a'), (1, 'b'), (2, 'a')) AS t (tid, item)"
FOUND = {"a": 2, "b": 1, "ab": 1}


def mine(data=None, **options):
    source = {"table": "sales"} if data is None else {}
    return sqlapriori.mine(data, **source | {"min_count": 1} | options)


@pytest.fixture
def sqlalchemy():
    return pytest.importorskip("sqlalchemy")


@pytest.fixture(params=["duckdb_engine", "psycopg", "psycopg2"])
def pool(request, sqlalchemy):
    pytest.importorskip(request.param)
    url = "duckdb:///shop.duckdb"
    if request.param != "duckdb_engine":
        url = request.getfixturevalue("postgres_site").url.replace(":", f"+{request.param}:", 1)
    made = sqlalchemy.create_engine(url)
    with made.begin() as connection:
        connection.exec_driver_sql(FILL)
    yield made
    made.dispose()


def test_an_engine_lends_a_connection_for_each_operation(pool):
    result = mine(db=pool)
    assert words(result.itemsets) == words(sqlapriori.load(db=pool).itemsets) == FOUND
    assert [row["tid"] for row in result.baskets("b")] == [1]
    assert pool.pool.checkedout() == 0


def test_a_result_outlives_its_connection(pool):
    with pool.connect() as connection:
        connection.exec_driver_sql('CREATE SCHEMA "my shop"')
        connection.exec_driver_sql("""SET search_path = "my shop" """)
        connection.exec_driver_sql(FILL.replace("'b'", "'c'"))
        connection.commit()
        result = mine(db=connection)
        assert not connection.in_transaction()
    assert words(result.itemsets) == {"a": 2, "c": 1, "ac": 1}


def test_a_connections_transaction_is_joined_or_refused(pool):
    with pool.connect() as connection:
        connection.exec_driver_sql("INSERT INTO sales VALUES (3, 'a')")
        if pool.driver == "psycopg2":
            with pytest.raises(UsageError, match="Commit first"):
                mine(db=connection)
        else:
            assert mine(db=connection).transactions == 3
        connection.rollback()
    assert sqlapriori.list_results(db=pool) == []


def test_an_engine_on_duckdb_mines_files_and_takes_an_output_db(sqlalchemy):
    pytest.importorskip("duckdb_engine")
    pool = sqlalchemy.create_engine("duckdb:///shop.duckdb")
    result = mine([["a", "b"], ["a"]], db=pool, output_db="out.duckdb")
    assert words(result.itemsets) == words(sqlapriori.load(db="out.duckdb").itemsets) == FOUND
    assert (len(result.baskets("a")), sqlapriori.list_results(db=pool)) == (2, [])
    pool.dispose()


def test_an_engine_that_will_not_do_is_explained(sqlalchemy, postgres_site):
    with pytest.raises(UsageError, match="DuckDB or PostgreSQL"):
        mine(db=sqlalchemy.create_engine("sqlite://"))
    url = postgres_site.url.replace(postgres_site.server.password, "not-the-password")
    with pytest.raises(SqlAprioriError, match="authentication failed") as refusal:
        mine(db=sqlalchemy.create_engine(url.replace(":", "+psycopg:", 1)))
    assert "not-the-password" not in str(refusal.value)


@pytest.fixture
def ibis():
    return pytest.importorskip("ibis")


@pytest.fixture(params=["duckdb", "postgres"])
def backend(request, ibis):
    on_server = request.param == "postgres"
    made = ibis.connect(request.getfixturevalue("postgres_site").url if on_server else "duckdb://")
    made.raw_sql(FILL)
    yield made
    made.disconnect()


def test_an_ibis_table_is_mined_where_it_lives(backend):
    assert words(mine(db=backend, into="named").itemsets) == FOUND
    assert words(mine(backend.table("sales")).itemsets) == FOUND
    assert backend.table("sales_rules").count().execute() == 2


def test_an_ibis_expression_runs_in_its_backend(backend, ibis):
    sales, names = backend.table("sales"), ibis.memtable({"item": ["a", "b"], "name": ["x", "y"]})
    result = mine(sales.join(names, "item"), db=backend, item="name", into="joined")
    assert words(result.itemsets) == {"x": 2, "y": 1, "xy": 1}
    assert [row["tid"] for row in result.baskets("y")] == [1]
    assert "joined_rules" in backend.list_tables()


def test_an_ibis_table_is_streamed_to_another_database(backend):
    assert words(mine(backend.table("sales"), db="other.duckdb").itemsets) == FOUND
    assert sqlapriori.list_results(db=backend) == []


def test_an_ibis_table_without_data_is_explained(ibis):
    with pytest.raises(UsageError, match="Ibis table cannot be read"):
        mine(ibis.table({"tid": "int", "item": "string"}, name="unbound"))
