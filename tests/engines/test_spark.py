"""What is particular to Spark, on a lent classic session."""

import logging
import os
import signal
import threading
import time
from pathlib import Path
from urllib.parse import urlparse

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from sqlapriori.core.progress import Progress
from tests import oracle
from tests.reading import itemsets_of

pytestmark = pytest.mark.usefixtures("spark_installed")

DATA = [["a", "b"], ["a", "b"], ["a"], ["c"]]
# The cheapest run there is.
SINGLES = {"max_length": 1, "rules": False}


@pytest.fixture
def engine(spark_site):
    from sqlapriori.engines import database

    with database(spark_site.db).connect(write=True) as opened:
        yield opened


def stored_rdds(spark):
    return set(spark.sparkContext._jsc.getPersistentRDDs())


def table(engine, name, select, kind="table"):
    from sqlapriori.core.templates import Name
    from sqlapriori.engines.base import Definition, Relation

    return Definition(Relation(engine.place_result(Name(name)), kind, f"the {name}"), select)


@pytest.mark.parametrize(
    "select",
    [
        "SELECT xs[1], xs[n], xs[9], xs[:n - 1], xs[:0], xs[n:], xs[n + 5:], xs[2:9] FROM t",
        "SELECT *, unnest(xs) AS x, generate_subscripts(xs, 1) AS i FROM t",
        "SELECT unnest(xs) + 1, unnest(list_sort(xs)) FROM t",
        "SELECT generate_series(n, 3), generate_series(n, 1), range(n), 7 // n, 7 / n FROM t",
        "SELECT list_sort(list_distinct([n, NULL, n, 1])), len(xs) FROM t",
        "SELECT list_filter([n, 1, n], lambda x, i: list_position([n, 1, n], x) = i) FROM t",
        "SELECT list_position(xs, 70), list_position(xs, 4), list_concat(NULL, xs) FROM t",
        "WITH s AS MATERIALIZED (SELECT bitstring_agg(x, 0, 199) AS b FROM "
        "(SELECT unnest(xs) AS x FROM t) AS u) "
        "SELECT list_filter(range(200), lambda i: get_bit(b, CAST(i AS INTEGER)) = 1) FROM s",
        "SELECT string_split('a\\Eb.c', '\\E'), string_split('a.b', '.'), string_split('aéb', 'é')",
        "SELECT CAST(row_number() OVER () AS INTEGER) FROM (SELECT unnest(xs) FROM t) AS u",
        "SELECT 'a\\n\\b''${x}\a\f\v\n%\\_`', CAST(round(lgamma(n + 9), 6) AS TEXT) FROM t",
    ],
)
def test_translation_keeps_the_meaning(engine, select):
    body = select.replace("WITH ", ", ", 1)
    sql = f"WITH t AS (SELECT [128, 70, 0, 63] AS xs, 2 AS n) {body}"
    assert sorted(engine.rows(engine.dialect.translate(sql))) == sorted(duckdb.sql(sql).fetchall())


def test_a_lent_session_is_handed_back_as_it_was(spark_site):
    spark = spark_site.db
    frame = spark.sql("SELECT * FROM VALUES (1, 'a\\\\'), (1, '$' '{x}'), (2, 'b') AS t(tid, item)")
    frame.cache().count()
    frame.createTempView("mine")
    odd = {
        "spark.sql.ansi.enabled": "false",
        "spark.sql.parser.escapedStringLiterals": "true",
        "spark.sql.shuffle.partitions": "3",
    }
    usual = {key: spark.conf.get(key) for key in odd}
    for key, value in odd.items():
        spark.conf.set(key, value)
    try:
        before = spark.conf.getAll, stored_rdds(spark), spark.getTags()
        result = sqlapriori.mine(frame, into="Found", exclude=["b"], rules=False)
        assert set(itemsets_of(result.itemsets)) == {("a\\",), ("${x}",), ("${x}", "a\\")}
        assert (spark.conf.getAll, stored_rdds(spark), spark.getTags()) == before
        assert frame.storageLevel.useMemory
        assert spark_site.tables() == {"mine", *result.run.tables}
    finally:
        frame.unpersist()
        for key, value in usual.items():
            spark.conf.set(key, value)


def test_users_names_and_sql_stay_as_written(spark_site):
    by = "a`b ${c}"
    rows = [(1, "${x}", "n\\"), (2, "y", "n\\"), (3, "z", "s")]
    spark_site.db.conf.set("spark.sql.variable.substitute", "false")
    spark_site.create("sales", {"tid": "INTEGER", "item": "TEXT", by: "TEXT"}, rows)
    spark_site.db.conf.unset("spark.sql.variable.substitute")
    # Spark's own dialect: a double-quoted text, and lists that count from 0.
    where = """item IN ('${x}', array("y", "z")[0]) -- not z"""
    result = spark_site.mine(where=where, by=by, min_count=1, **SINGLES)
    assert {(row[by], row["item"]) for row in result.items} == {("n\\", "${x}"), ("n\\", "y")}
    assert result.run.options.where == where


@pytest.mark.parametrize(
    "query",
    [
        "DROP TABLE sales",
        "INSERT OVERWRITE sales SELECT 1, 'x'",
        "WITH t AS (SELECT 1, 'x') INSERT OVERWRITE sales SELECT * FROM t",
        "FROM sales INSERT OVERWRITE sales SELECT 1, 'x'",
        "EXECUTE IMMEDIATE 'DROP TABLE sales'",
        "BEGIN DROP TABLE sales; END",
        "SELECT * FROM sales; DROP TABLE sales",
    ],
)
def test_a_command_is_no_query(spark_site, query):
    with pytest.raises(UsageError, match="one SELECT"):
        spark_site.mine(DATA, query=query)
    assert spark_site.query("SELECT count(*) FROM sales") == [(6,)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "colour = 1"}, "`colour` cannot be resolved"),
        ({"where": "tid / (tid - tid) > 1"}, "Division by zero"),
        ({"table": "sale"}, "Did you mean 'sales'"),
        ({"table": "nowhere.sales"}, "no table or view"),
        ({"into": "nowhere.p"}, "no schema 'nowhere'"),
        ({"into": "my result"}, "only letters.*--into"),
        ({"memory_limit": "1GB"}, "--memory-limit cannot change a Spark that is running"),
        ({"threads": 1, "temp_dir": "."}, "--threads and --temp-dir cannot change"),
    ],
)
def test_errors_are_one_line(spark_site, caplog, options, message):
    logger = logging.getLogger("SQLQueryContextLogger")
    logger.addHandler(caplog.handler)
    before = stored_rdds(spark_site.db)
    with pytest.raises(SqlAprioriError, match=message) as raised:
        spark_site.mine(DATA, **options)
    logger.removeHandler(caplog.handler)
    assert "\n" not in str(raised.value)
    assert "org.apache" not in str(raised.value)
    assert not caplog.records
    assert spark_site.tables() == {"sales"}
    assert stored_rdds(spark_site.db) == before


def test_scratch_has_no_lineage_and_knows_its_size(spark_site, engine):
    spark, before = spark_site.db, stored_rdds(spark_site.db)
    few, _ = engine.create_scratch("few", "SELECT id FROM range(200)")
    many, rows = engine.create_scratch(
        "many", f"SELECT a.id * 200 + b.id AS id FROM `{few}` AS a CROSS JOIN `{few}` AS b"
    )
    again, _ = engine.create_scratch(
        "again", f"SELECT a.id FROM `{many}` AS a JOIN `{many}` AS b ON b.id = a.id"
    )
    assert rows == 40_000
    assert engine.append(again, f"SELECT id FROM `{few}`") == 200
    engine.drop_scratch(few)
    engine.drop_scratch(many)
    assert engine.rows(f"SELECT count(*), max(id) FROM `{again}`") == [(40_200, 39_999)]
    plan = spark.table(str(again))._jdf.queryExecution().optimizedPlan()
    assert "Join" not in plan.toString()
    assert int(str(plan.stats().sizeInBytes())) < 100 * 40_200
    engine.drop_scratch(again)
    assert stored_rdds(spark) == before


def test_a_random_query_is_drawn_once(engine):
    drawn = "SELECT id FROM range(100000) WHERE reflect('java.lang.Math', 'random') < '0.5'"
    name, rows = engine.create_scratch("drawn", drawn)
    (first,) = engine.rows(f"SELECT count(*), sum(id) FROM `{name}`")
    assert first[0] == rows
    assert engine.rows(f"SELECT count(*), sum(id) FROM `{name}`") == [first]


def unclaimed(site):
    """The tables, but for the claims that an open engine holds on its prefixes."""
    from sqlapriori.engines.spark.claim import CLAIMED

    return {name for name in site.tables() if CLAIMED not in name}


def test_a_failure_while_writing_leaves_the_old_tables(spark_site, engine):
    old = [table(engine, "p_rows", "SELECT 1 AS n"), table(engine, "p_run", "SELECT 1 AS n")]
    engine.publish([], old)
    new = [table(engine, "p_rows", "SELECT 2 AS n"), table(engine, "p_run", "SELECT 1 / 0 AS n")]
    with pytest.raises(SqlAprioriError, match="Division by zero"):
        engine.publish([made.relation for made in old], new)
    assert spark_site.query("SELECT * FROM p_rows, p_run") == [(1, 1)]
    assert {name for name in unclaimed(spark_site) if name.startswith("p_")} == {"p_rows", "p_run"}


def test_an_interrupted_swap_is_no_result_and_a_rerun_mends_it(spark_site, monkeypatch):
    from sqlapriori.engines.spark.claim import CLAIMED
    from sqlapriori.engines.spark.session import Session

    old, rows, seen = spark_site.mine(DATA, **SINGLES), Session.rows, []

    def die_at_the_last_step(session, statement, *settings):
        if statement.startswith(("DROP", "ALTER")) and CLAIMED not in statement:
            seen.append(statement)
        dead = any(step.startswith("ALTER") and step.endswith("`sales_run`") for step in seen)
        if dead and CLAIMED not in statement:
            raise SystemExit
        return rows(session, statement, *settings)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Session, "rows", die_at_the_last_step)
        spark_site.mine(min_count=2, **SINGLES)
    assert seen[0].endswith("`sales_run`")
    left = {*old.run.tables, "sales", "sales_run__sqlapriori_staged"} - {"sales_run"}
    assert spark_site.tables() == left
    with pytest.raises(SqlAprioriError, match="no result"):
        sqlapriori.load(db=spark_site.db)
    new = spark_site.mine(min_count=3, **SINGLES)
    assert itemsets_of(new.itemsets) == {("a",): 3}
    assert spark_site.tables() == {"sales", *new.run.tables}


def test_writers_of_one_prefix_take_turns_however_long_the_first_takes(
    spark_site, caplog, monkeypatch
):
    from sqlapriori.engines import database
    from sqlapriori.engines.spark import claim

    monkeypatch.setattr(claim, "LAPSE", 4)
    place, order = database(spark_site.db), []

    def write(value, meanwhile=lambda: None):
        with place.connect(write=True) as engine:
            new = [table(engine, "p", f"SELECT {value} AS n")]
            meanwhile()
            order.append(value)
            engine.publish(engine.relations(None), new)

    second = threading.Thread(target=write, args=[2])
    write(1, lambda: (second.start(), second.join(claim.LAPSE + 2)))
    second.join()
    assert "Waiting for another session" in caplog.text
    assert (order, spark_site.query("SELECT * FROM p")) == ([1, 2], [(2,)])

    # A killed writer's claim lapses, and one who has lost theirs stores nothing.
    killed = f"p{claim.CLAIMED}0 TBLPROPERTIES ('sqlapriori_renewed' = '1')"
    spark_site.query(f"CREATE VIEW {killed} AS SELECT 1 AS claimed")
    with pytest.raises(SqlAprioriError, match="taken over"):
        write(3, lambda: spark_site.query(f"DROP VIEW {min(spark_site.tables() - {'p'})}"))
    assert (spark_site.tables(), spark_site.query("SELECT * FROM p")) == ({"p"}, [(2,)])


def test_a_table_that_is_rewritten_meanwhile_is_mined_as_it_was(spark_site):
    def fill(item, value):
        rows = [(1, item, value), (2, item, value)]
        spark_site.create("sales", {"tid": "INTEGER", "item": "TEXT", "paid": "INTEGER"}, rows)

    class Rewriting(Progress):
        def working(self, on):
            if on == "Pass 1":
                fill("b", 100)

    fill("a", 1)
    result = spark_site.mine(value="paid", min_count=1, progress=Rewriting(), **SINGLES)
    assert [(row["items"], row["count"], row["value"]) for row in result.itemsets] == [
        (["a"], 2, 2)
    ]


def test_baskets_with_no_key_are_numbered_in_order_across_partitions(spark_site):
    query = "SELECT array(IF(id % 7 = 6, 'a', 'b')) AS items FROM range(0, 70, 1, 4)"
    result = spark_site.mine(query=query, min_count=1, **SINGLES)
    assert [row["basket"] for row in result.baskets("a")] == list(range(7, 71, 7))


def test_files_that_a_forgetful_catalog_left_are_replaced_only_if_ours(spark_site, engine):
    spark = spark_site.db
    home = Path(urlparse(spark.catalog.getDatabase(spark.catalog.currentDatabase()).locationUri)[2])
    engine.publish([], [table(engine, "ours", "SELECT 1 AS n")])
    spark.sql("CREATE TABLE theirs AS SELECT 1 AS n")
    for name in ("ours", "theirs"):
        (home / name).rename(home / "kept")
        spark.sql(f"DROP TABLE {name}")
        (home / "kept").rename(home / name)
    (home / "ours__sqlapriori_staged" / "_temporary").mkdir(parents=True)
    engine.publish([], [table(engine, "ours", "SELECT 2 AS n")])
    assert spark_site.query("SELECT * FROM ours") == [(2,)]
    with pytest.raises(SqlAprioriError, match=r"theirs holds files.*--into"):
        engine.publish([], [table(engine, "theirs", "SELECT 2 AS n")])
    assert spark_site.query(f"SELECT * FROM parquet.`{home / 'theirs'}`") == [(1,)]
    assert unclaimed(spark_site) == {"ours"}
    assert {path.name for path in home.iterdir()} == {"ours", "theirs"}


def test_ctrl_c_cancels_the_jobs(spark_site):
    spark = spark_site.db
    tracker = spark.sparkContext.statusTracker()
    endless = "SELECT id AS tid, 1 AS item FROM range(100000000000) WHERE xxhash64(id) = 1"

    def interrupt_once_running():
        while not any(
            tracker.getStageInfo(at).numActiveTasks for at in tracker.getActiveStageIds()
        ):
            time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGINT)

    # PySpark's own handler would cancel every job, and so hide whether we cancel ours.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    before = spark.conf.getAll, stored_rdds(spark)
    threading.Thread(target=interrupt_once_running, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            spark_site.mine(query=endless)
    finally:
        signal.signal(signal.SIGINT, handler)
    # The job would keep both cores for minutes, and end by succeeding.
    assert tracker.getJobInfo(max(tracker.getJobIdsForGroup())).status != "SUCCEEDED"
    assert spark_site.query("SELECT count(*) FROM range(0, 10, 1, 2)") == [(10,)]
    assert (spark.conf.getAll, stored_rdds(spark)) == before
    assert not spark_site.tables()


def test_the_saved_script_rebuilds_the_result(spark_site):
    spark = spark_site.db
    result = spark_site.mine(DATA, min_count=2, rules=False, max_length=2, save_sql="run.sql")
    sqlapriori.drop(db=spark)
    script = Path("run.sql").read_text()
    # The second time, its own result is in the way.
    for statement in script.split(";\n")[:-1] * 2:
        spark.sql(statement)
    for line in script.splitlines():
        if line.startswith("SET "):
            spark.conf.unset(line.split()[1])
    assert itemsets_of(sqlapriori.load(db=spark).itemsets) == oracle.itemsets(DATA, 2)
    assert spark_site.tables() == {"sales", *result.run.tables}


@pytest.mark.xfail(reason="Spark has no snapshot that spans statements")
def test_statements_in_a_snapshot_see_one_version(spark_site, engine):
    spark_site.load(DATA)
    with engine.snapshot():
        before = engine.rows("SELECT count(*) FROM sales")
        spark_site.query("INSERT INTO sales VALUES (9, 'a')")
        assert engine.rows("SELECT count(*) FROM sales") == before
