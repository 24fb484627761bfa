"""What is particular to PostgreSQL: roles, transactions, other sessions, names and types."""

import signal
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from sqlapriori.core.errors import UsageError
from sqlapriori.core.progress import Progress
from sqlapriori.mining import tuning
from tests.reading import itemsets_of, words
from tests.sites.postgres import programs

psycopg = pytest.importorskip("psycopg")

BASKETS = ["abc", "abc", "ab", "ad"]
COMMON = {"a": 4, "b": 3, "ab": 3}
FREQUENT = COMMON | {"c": 2, "ac": 2, "bc": 2, "abc": 2}
SLOW = "SELECT tid, item FROM sales, pg_sleep(600)"


@pytest.fixture
def pg(postgres_site):
    postgres_site.load(BASKETS)
    return postgres_site


@pytest.fixture
def old(pg):
    """A stored result that a failed run must leave as it is."""
    result, tables = pg.mine(min_count=3), pg.tables()
    yield result
    assert sqlapriori.load("sales", db=pg.url).run.run_id == result.run.run_id
    assert words(sqlapriori.load("sales", db=pg.url).itemsets) == COMMON
    assert {name for name in pg.tables() if not name.startswith("my_")} == tables


@pytest.fixture
def other(pg):
    """A second session."""
    with pg.server.connect() as connection:
        yield connection


class At(Progress):
    """Does something when the run reaches a stage."""

    def __init__(self, stage, action):
        self.stage, self.action = stage, action

    def working(self, on):
        if on == self.stage:
            self.action()


NO_WORK = At("Reading the source", lambda: pytest.fail("refused only after the work began"))


def mine(db, **options):
    source = {"into": "sales"} if "query" in options else {"table": "sales"}
    return sqlapriori.mine(db=db, **source | {"min_count": 2} | options)


def until(connection, condition, exists=True):
    """Wait for a session that meets the condition to appear, or to go."""
    for _ in range(1200):
        found = connection.execute(f"SELECT 1 FROM pg_stat_activity WHERE {condition}").fetchall()
        if bool(found) == exists:
            return
        time.sleep(0.05)
    pytest.fail(f"still waiting on: {condition}")


def state_of(connection):
    status = connection.info.transaction_status
    with connection.transaction(), psycopg.Cursor(connection) as cursor:
        return [status, connection.autocommit] + [
            cursor.execute(query).fetchall()
            for query in (
                "SELECT name, setting FROM pg_settings",
                "SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()",
                "SELECT name FROM pg_cursors",
            )
        ]


def test_the_command_line_as_an_ordinary_role(pg, cli):
    assert pg.query("SELECT rolsuper FROM pg_roles WHERE rolname = user") == [(False,)]
    cli("run", "--db", pg.url, "--table", "sales", "--min-count", 2)
    assert pg.query("SELECT item_1, item_2, item_3, count FROM sales_l3") == [("a", "b", "c", 2)]
    assert "{b} => {a}" in cli("rules", "--db", pg.url, "--format", "csv").stdout
    cli("derive-rules", "--db", pg.url, "--min-confidence", 1)
    assert pg.query("SELECT min(confidence) FROM sales_rules") == [(1,)]
    assert "sales" in cli("list", "--db", pg.url).stdout
    cli("drop", "--db", pg.url, "--from", "sales")
    assert pg.tables() == {"sales"}


def test_without_the_driver_the_error_names_the_extra():
    code = "import sys; sys.modules['psycopg'] = None; from sqlapriori.cli import main; main()"
    command = [sys.executable, "-c", code, "list", "--db", "postgresql://127.0.0.1/shop"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "'postgres' extra" in done.stderr


def test_scratch_and_result_tables_have_statistics(pg):
    unanalyzed = (
        "SELECT count(*) > 1, count(*) FILTER (WHERE reltuples < 0) FROM pg_class "
        "WHERE relkind = 'r' AND (relnamespace = pg_my_temp_schema() OR relname ~ '^sales_')"
    )
    seen = []
    mine(pg.db, progress=At("Rules", lambda: seen.extend(pg.query(unanalyzed))))
    assert seen == pg.query(unanalyzed) == [(True, 0)]


@pytest.mark.parametrize("begin", [None, "BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ"])
def test_a_run_sees_one_version_of_the_source(pg, other, begin):
    if begin:
        pg.query(begin)
    change = At("Pass 1", lambda: other.execute("DELETE FROM sales WHERE item = 'a'"))
    assert words(mine(pg.db, progress=change).itemsets) == FREQUENT


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("in_transaction", [False, True])
@pytest.mark.parametrize("autocommit", [False, True])
def test_a_lent_connection_is_left_as_it_was(pg, autocommit, in_transaction, fails):
    options = {"row_factory": psycopg.rows.dict_row, "options": "-c work_mem=5MB"}
    with pg.server.connect(autocommit=autocommit, **options) as lent:
        if in_transaction:
            lent.execute("BEGIN" if autocommit else "SELECT 1")
            lent.execute("SET LOCAL work_mem = '7MB'")
        before = state_of(lent)
        if fails:
            with pytest.raises(SqlAprioriError, match="division by zero"):
                mine(lent, where="1 / tid > 0")
        else:
            result = mine(lent, memory_limit="80MB", threads=1)
            assert words(result.itemsets) == FREQUENT
            assert next(iter(result.rules))["lift"] == pytest.approx(4 / 3)
            assert len(result.recommend(["b"])) == 2
        assert state_of(lent) == before
        assert ("sales_rules" in pg.tables()) == (not fails and not in_transaction)
        lent.commit()
        assert lent.execute("SHOW work_mem").fetchall() == [{"work_mem": "5MB"}]
        assert pg.query("SELECT * FROM pg_locks WHERE locktype = 'advisory'") == []


def test_a_run_joins_the_open_transaction_and_goes_with_its_rollback(pg, old):
    pg.query("BEGIN; INSERT INTO sales VALUES (9, 'd')")
    assert words(mine(pg.db).itemsets) == FREQUENT | {"d": 2}
    pg.query("ROLLBACK")
    assert pg.query("SELECT * FROM sales WHERE tid = 9") == []


def test_what_the_caller_does_between_two_rows_stays_theirs(pg):
    with pg.server.connect(autocommit=False) as lent:
        rows = iter(mine(lent).itemsets)
        next(rows)
        lent.execute("DELETE FROM sales")
        rows.close()
        assert lent.execute("SELECT count(*) FROM sales").fetchall() == [(0,)]
        lent.rollback()
    assert pg.query("SELECT count(*) FROM sales") == [(10,)]


def test_a_connection_that_cannot_be_used_is_refused(pg, other):
    with pytest.raises(psycopg.DataError):
        other.execute("BEGIN; SELECT 1 / 0")
    with pytest.raises(SqlAprioriError, match="rollback"):
        mine(other)
    other.execute("ROLLBACK; SET client_encoding = 'SQL_ASCII'")
    with pytest.raises(SqlAprioriError, match="client_encoding=UTF8"):
        mine(other)
    other.close()
    with pytest.raises(SqlAprioriError, match="closed"):
        mine(other)


def test_runs_with_other_prefixes_do_not_wait(pg):
    inner = []
    outer = mine(pg.url, progress=At("Pass 2", lambda: inner.append(mine(pg.url, into="inner"))))
    assert words(outer.itemsets) == words(inner[0].itemsets) == FREQUENT


def test_runs_with_one_prefix_take_turns(pg, caplog):
    with ThreadPoolExecutor() as pool:
        later = []

        def start_another():
            later.append(pool.submit(mine, pg.url, min_count=3))
            until(pg.db, "wait_event = 'advisory'")

        mine(pg.url, progress=At("Pass 2", start_another))
        result = later[0].result()
    assert "Waiting for another session" in caplog.text
    assert words(result.itemsets) == COMMON
    assert pg.tables() == {"sales", *result.run.tables}


def test_a_table_put_in_the_place_of_ours_at_the_last_moment_survives(pg, other):
    mine(pg.url)
    other.execute("BEGIN; DROP TABLE sales_passes; CREATE TABLE sales_passes AS SELECT 42")
    with ThreadPoolExecutor() as pool:
        run = pool.submit(mine, pg.url)
        until(pg.db, "wait_event = 'relation'")
        other.execute("COMMIT")
        with pytest.raises(SqlAprioriError, match=r"Another session replaced .*sales_passes"):
            run.result()
    assert pg.query("SELECT * FROM sales_passes") == [(42,)]


def test_a_reader_who_holds_the_old_result_is_named_as_the_cause(pg, old, other):
    other.execute("BEGIN; SELECT * FROM sales_rules")
    with pytest.raises(SqlAprioriError, match="Another session is using"):
        mine(f"{pg.url}?options=-c%20lock_timeout%3D50")


def test_a_view_on_the_rules_does_not_stop_recommending(pg):
    result = mine(pg.db)
    pg.query("CREATE VIEW my_best AS SELECT rule FROM sales_rules")
    assert [(row["tid"], row["item"]) for row in result.recommend(table="sales")] == [(2, "c")]


def test_a_failure_halfway_through_publishing_leaves_the_old_result(pg, old):
    # Every relation has a type of its name, so this stops one of the last to be created.
    pg.query("CREATE TYPE sales_l3 AS ENUM ()")
    with pytest.raises(SqlAprioriError, match="sales_l3"):
        mine(pg.db)


def test_a_query_may_read_a_result_only_into_another(pg):
    old = mine(pg.db, min_count=3)
    query = "SELECT * FROM sales WHERE item IN (SELECT item_1 FROM sales_l1)"
    with pytest.raises(SqlAprioriError, match="--into"):
        mine(pg.db, query=query)
    assert words(old.itemsets) == words(mine(pg.db, query=query, into="again").itemsets) == COMMON


@pytest.mark.parametrize("stage", ["Pass 2", "Storing the result"])
def test_a_lost_connection_leaves_the_old_result(pg, old, other, stage):
    cut = f"SELECT pg_terminate_backend({other.info.backend_pid}, 5000)"
    with pytest.raises(SqlAprioriError, match="connection to PostgreSQL was lost"):
        mine(other, progress=At(stage, lambda: pg.query(cut)))


@pytest.mark.parametrize(
    ("privilege", "message"),
    [
        ("SELECT ON sales {} miner", "permission denied for table sales.*SELECT on the source"),
        ("CREATE ON SCHEMA miner {} miner", "may not create tables in the schema miner"),
        ("TEMPORARY ON DATABASE shop {} PUBLIC", "TEMPORARY on the database"),
    ],
)
def test_a_missing_privilege_is_named(pg, old, postgres_admin, privilege, message):
    privilege = privilege.replace("ON sales", "ON miner.sales")
    postgres_admin.execute("REVOKE " + privilege.format("FROM"))
    try:
        with pytest.raises(SqlAprioriError, match=message):
            mine(pg.url)
    finally:
        postgres_admin.execute("GRANT " + privilege.format("TO"))


def test_another_roles_result_is_neither_replaced_nor_listed(pg, postgres_admin):
    postgres_admin.execute("CREATE SCHEMA team; GRANT ALL ON SCHEMA team TO miner")
    mine(postgres_admin, table="miner.sales", into="team.sales")
    with pytest.raises(SqlAprioriError, match="belongs to the role admin"):
        mine(pg.url, into="team.sales", progress=NO_WORK)
    assert sqlapriori.list_results(db=pg.url) == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_process_stops_its_statement(pg, old, stop):
    command = [sys.executable, "-m", "sqlapriori", "run", "--db", pg.url, "--into", "sales"]
    with subprocess.Popen(
        [*command, "--query", SLOW],
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts its background jobs with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            until(pg.db, "wait_event = 'PgSleep'")
            run.send_signal(stop)
            message = run.communicate(timeout=60)[1]
        finally:
            run.kill()
    if stop == signal.SIGINT:
        assert (run.returncode, message.splitlines()[-1]) == (130, "Interrupted.")
    until(pg.db, "application_name = 'sqlapriori'", exists=False)


def test_an_interrupt_leaves_a_lent_connection_usable(pg, old):
    before = state_of(pg.db)
    with pytest.raises(KeyboardInterrupt):
        mine(pg.db, progress=At("Pass 2", lambda: signal.default_int_handler(2, None)))
    assert state_of(pg.db) == before


@pytest.mark.parametrize("prefix", ["p" * 48, "é" * 24])
def test_a_name_that_the_server_would_cut_is_refused(pg, prefix):
    with pytest.raises(SqlAprioriError, match="63 bytes"):
        mine(pg.db, into=prefix, progress=NO_WORK)
    assert words(mine(pg.db, into=prefix[1:]).itemsets) == FREQUENT


def test_names_fold_to_lower_case_unless_quoted(pg):
    pg.query('CREATE SCHEMA "My Shop"; CREATE TABLE "Sales" AS SELECT * FROM sales WHERE tid < 2')
    assert mine(pg.db, table="Sales", into="MINER.Lower").transactions == 4
    assert mine(pg.db, table='"Sales"', into='"My Shop"."Lower"').transactions == 2
    assert pg.query(
        'SELECT a.transactions, b.transactions FROM lower_run a, "My Shop"."Lower_run" b'
    )
    assert sqlapriori.load("LOWER", db=pg.db).transactions == 4
    # Where only the exact spelling exists, the quotes can be left out.
    pg.query("DROP TABLE sales")
    assert mine(pg.db, table="Sales").prefix == sqlapriori.load("Sales", db=pg.db).prefix == "Sales"


def test_unknown_names_are_explained(pg):
    with pytest.raises(SqlAprioriError, match="Did you mean 'sales'"):
        mine(pg.db, table="sale")
    with pytest.raises(SqlAprioriError, match="no table or view"):
        mine(pg.db, table="elsewhere.miner.sales")
    for into in ("nowhere.sales", "pg_temp.sales"):
        with pytest.raises(SqlAprioriError, match="no schema"):
            mine(pg.db, into=into)


def test_resources_become_session_settings(pg):
    show = "SELECT current_setting('work_mem'), current_setting('max_parallel_workers_per_gather')"
    seen = []
    note = At("Pass 2", lambda: seen.extend(pg.query(show)))
    mine(pg.db, memory_limit=64 * 2**20, threads=4, progress=note)
    assert seen == [("8MB", "3")]
    with pytest.raises(UsageError, match="temp_tablespaces"):
        mine(pg.db, temp_dir=".")


@pytest.mark.parametrize("conforming", ["on", "off"])
def test_percent_signs_and_backslashes_stay_text(pg, conforming):
    items = ["100%", "%s", "a\\", "\\n", "o'\\'", ":name", "$$"]
    pg.load([items, items], table='"50% \\"')
    pg.query(f"SET standard_conforming_strings = {conforming}")
    where = "item NOT LIKE '%zz%' AND tid % 2 < 2"
    result = mine(pg.db, table="50% \\", where=where, exclude=items[2:5], max_length=1)
    assert set(itemsets_of(result.itemsets)) == {(item,) for item in items[:2] + items[5:]}
    stored = sqlapriori.load(db=pg.db).run.options
    assert (stored.where, list(stored.exclude)) == (where, items[2:5])


def test_users_sql_is_postgresqls_own(pg):
    # Read as DuckDB's SQL, 3 / 2 would be 1.5 and `~` would have to match the whole text.
    query = "SELECT tid / 2 AS tid, item || 'x' AS item FROM ONLY sales; -- halved"
    result = mine(pg.db, query=query, where="item ~ '[ab]' AND 3 / 2 = 1")
    assert words(result.itemsets) == {"ax": 2, "bx": 2, "axbx": 2}


@pytest.mark.parametrize(
    "source",
    [
        {"query": "SELECT * FROM sales; DELETE FROM sales"},
        {"query": "DELETE FROM sales RETURNING *"},
        {"query": "WITH gone AS (DELETE FROM sales RETURNING *) SELECT * FROM gone"},
        {"query": "SELECT * INTO copied FROM sales"},
        {"query": "SELECT * FROM sales WHERE purge()"},
        {"where": "TRUE); DELETE FROM sales; SELECT (1"},
        {"where": "purge()"},
    ],
    ids=str,
)
def test_users_sql_may_only_read(pg, source):
    pg.query(
        "CREATE FUNCTION purge() RETURNS bool AS 'DELETE FROM sales; SELECT true' LANGUAGE sql"
    )
    with pytest.raises(SqlAprioriError, match=r"one SELECT|may only read"):
        mine(pg.db, **source)
    assert pg.tables() == {"sales"}
    assert pg.query("SELECT count(*) FROM sales") == [(10,)]


@pytest.mark.parametrize("in_transaction", [False, True])
def test_the_saved_script_replays_in_psql(pg, in_transaction):
    pg.query("BEGIN" if in_transaction else "SELECT 1")
    mine(pg.db, where="item <> 'é'", significant=1, save_sql="run.sql")
    pg.db.commit()
    reads = [f"SELECT * FROM sales_{name} ORDER BY 1, 2" for name in ("itemsets", "rules", "run")]
    stored, tables = [pg.query(read) for read in reads], pg.tables()
    sqlapriori.drop(db=pg.db)
    psql = [programs() / "psql", "-X", "-v", "ON_ERROR_STOP=1", "-f", "run.sql", pg.url]
    for _ in ("on no result", "over its own result"):
        pg.db.commit()
        done = subprocess.run(psql, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        assert ([pg.query(read) for read in reads], pg.tables()) == (stored, tables)


@pytest.mark.parametrize(
    ("type_", "items"),
    [
        ("size", ["small", "large"]),
        ("sku", [7, 10]),
        ("VARCHAR(5)", ["a", "b,c"]),
        ("NUMERIC(5, 2)", [Decimal("1.10"), Decimal("2.00")]),
        ("UUID", [uuid.UUID(int=1), uuid.UUID(int=2)]),
        ("DATE", [date(2024, 1, 2), date(2024, 2, 1)]),
        ("BOOLEAN", [False, True]),
    ],
)
def test_items_keep_their_type_and_its_order(pg, type_, items):
    pg.query("CREATE TYPE size AS ENUM ('small', 'large'); CREATE DOMAIN sku AS INTEGER")
    rows = [(uuid.UUID(int=basket), item) for basket in (1, 2) for item in items]
    pg.create("sales", {"tid": "UUID", "item": type_}, [*rows, (uuid.UUID(int=3), None)])
    result = mine(pg.db)
    assert itemsets_of(result.closed) == {tuple(items): 2}
    in_arrow = list(map(str, items)) if type_ == "UUID" else items
    assert result.maximal.to_arrow()["items"].to_pylist() == [in_arrow]
    assert result.maximal.to_pandas()["items"].tolist() == [items]
    assert len(result.negative_border) == 0
    assert [row["item"] for row in result.recommend(items[:1])] == items[1:]


@pytest.mark.parametrize("weight", [1, 2**40])
def test_pairs_are_added_up_across_batches(pg, monkeypatch, weight):
    monkeypatch.setattr(tuning, "PAIRS_PER_BATCH", 2)
    monkeypatch.setattr(tuning, "MOST_FIELDS", 1)
    monkeypatch.setattr(tuning, "STACKS_PAY_FROM", 0)
    query = f"SELECT *, {weight} AS times FROM sales"
    result = mine(pg.db, query=query, weight="times", min_count=2 * weight)
    assert words(result.itemsets) == {items: count * weight for items, count in FREQUENT.items()}


@pytest.mark.parametrize("type_", ["TEXT", 'TEXT COLLATE "POSIX"'])
def test_workers_gather_the_baskets(pg, type_):
    pg.query(
        f"ALTER TABLE sales ALTER item TYPE {type_}; SET min_parallel_table_scan_size = 0;"
        "SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0;"
        "SET parallel_leader_participation = off"
    )
    assert words(mine(pg.db).itemsets) == FREQUENT


def test_the_servers_hint_about_its_lock_table_is_kept(pg):
    pg.query(
        "CREATE FUNCTION locks() RETURNS bigint LANGUAGE sql "
        "AS 'SELECT count(pg_advisory_xact_lock(n)) FROM generate_series(1, 1000000) AS n'"
    )
    with pytest.raises(SqlAprioriError, match=r"shared memory.*max_locks_per_transaction"):
        mine(pg.url, where="locks() > 0")


def test_baskets_with_no_key_keep_their_row_numbers(pg):
    # Rows of uneven length, on many pages, where a parallel scan costs nothing.
    pg.query(
        "CREATE TABLE carts AS SELECT ARRAY[CASE WHEN n % 7 = 0 THEN 'a' ELSE 'c' END, "
        "CASE WHEN n % 21 = 0 THEN 'b' ELSE repeat('x', n % 5 * 300) || n END] AS items "
        "FROM generate_series(1, 2100) AS n;"
        "SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0;"
        "SET min_parallel_table_scan_size = 0; SET parallel_leader_participation = off"
    )
    for source in ({"table": "carts"}, {"query": "SELECT * FROM carts"}):
        result = mine(pg.db, **source, min_confidence=0.3, item="items", layout="baskets")
        assert [row["basket"] for row in result.baskets("b")] == list(range(21, 2101, 21))
    for where in (None, "'a' = ANY(items)"):
        offered = result.recommend(table="carts", where=where)
        assert [row["basket"] for row in offered] == [n for n in range(7, 2101, 7) if n % 21]


def test_an_empty_table_has_the_arrow_types_of_a_full_one(pg):
    rules = mine(pg.db).rules
    assert rules.head(0).to_arrow().schema == rules.to_arrow().schema
