"""After any fault the database holds the old result or the new one, whole."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from sqlapriori.engines.duckdb.session import Session
from tests.reading import itemsets_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")

RUN = [sys.executable, "-m", "sqlapriori", "run", "--table", "sales"]
FINGERPRINT = "SELECT count(*), sum(hash(tid, item)) FROM sales"
# Kills the process just before the statement that starts with the given words.
KILLED_AT = """
import os, signal, sys
import sqlapriori
from sqlapriori.engines.duckdb.session import Session

execute = Session.execute
def fatal(session, statement):
    if statement.startswith(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(session, statement)
Session.execute = fatal
sqlapriori.mine(table="sales", min_count=20, incremental=sys.argv[2] or None)
os.kill(os.getpid(), signal.SIGKILL)
"""


def make_sales(path, rows):
    with duckdb.connect(path) as connection:
        connection.execute(
            f"""CREATE TABLE sales AS
                -- Six items from one of 50 patterns, and two at random.
                SELECT tid, hash(if(n < 6, tid % 50 * 8 + n, i)) % 999 AS item
                FROM (SELECT range AS i, range // 8 AS tid, range % 8 AS n FROM range({rows}))
                ORDER BY hash(i + 1)"""
        )
        return connection.execute(FINGERPRINT).fetchall()


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "shop.duckdb"
    source = make_sales(path, 40_000)
    return path, source, sqlapriori.mine(table="sales", db=path, min_count=150).run


@pytest.fixture
def old(template):
    shutil.copy(template[0], "shop.duckdb")
    return template[2]


def stored_run(template):
    """The result in the database, after checking that it is whole and the source unchanged."""
    result = sqlapriori.load()
    assert len(result.itemsets) == result.run.itemset_count > 0
    assert len(result.rules) == result.run.rule_count
    with duckdb.connect("shop.duckdb") as connection:
        assert connection.execute(FINGERPRINT).fetchall() == template[1]
        tables = {name for (name,) in connection.execute("SHOW TABLES").fetchall()}
    assert tables == {"sales", *result.run.tables}
    return result.run


@pytest.mark.parametrize(
    ("moment", "survivor"),
    [
        ('CREATE TEMP TABLE "c3', "old"),
        ("DROP VIEW IF EXISTS", "old"),
        ('CREATE VIEW "main"."sales_rules"', "old"),
        ("COMMIT", "old"),
        ("never", "new"),
    ],
)
def test_sigkill(template, old, moment, survivor):
    killed = subprocess.run([sys.executable, "-c", KILLED_AT, moment, ""], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert (stored_run(template).run_id == old.run_id) == (survivor == "old")
    sqlapriori.mine(table="sales", min_count=150)
    assert [path.name for path in Path().iterdir()] == ["shop.duckdb"]


def test_sigkill_leaves_the_state_with_its_result():
    def counts(**options):
        result = sqlapriori.mine(table="sales", min_count=20, **options)
        return result.run.incremental, itemsets_of(result.itemsets)

    make_sales("shop.duckdb", 4000)
    first = counts(incremental="tid")[1]
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("INSERT INTO sales SELECT tid + 500, item FROM sales WHERE tid < 20")
    for moment in ('CREATE TABLE "main"."sales__state_items"', "COMMIT", "never"):
        killed = subprocess.run([sys.executable, "-c", KILLED_AT, moment, "tid"], check=False)
        assert killed.returncode == -signal.SIGKILL
        assert (itemsets_of(sqlapriori.load().itemsets) == first) == (moment != "never")
    assert sqlapriori.load().run.incremental
    assert counts(incremental="tid") == (True, counts(into="whole")[1])


def test_ctrl_c_stops_a_statement_that_would_not_end(template, old):
    endless = "SELECT range AS tid, 1 AS item FROM range(10000000000000) WHERE hash(range) = 7"
    command = [*RUN[:4], "--query", endless, "--into", "sales"]

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal
    ) as process:
        try:
            # The columns are announced just before the query is read.
            assert any("--transaction" in line for line in process.stderr)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.5)
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 130
            assert process.stderr.read() == "Interrupted.\n"
        finally:
            process.kill()
    assert stored_run(template).run_id == old.run_id
    assert [path.name for path in Path().iterdir()] == ["shop.duckdb"]


def test_ctrl_c_while_publishing(template, old, monkeypatch):
    execute = Session.execute

    def interrupted(session, statement):
        if statement.startswith("CREATE VIEW"):
            raise KeyboardInterrupt
        return execute(session, statement)

    monkeypatch.setattr(Session, "execute", interrupted)
    with pytest.raises(KeyboardInterrupt):
        sqlapriori.mine(table="sales", min_count=20)
    assert stored_run(template).run_id == old.run_id


def test_a_full_disk(template, old):
    def no_file_may_grow():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    command = [*RUN, "--min-count", "20"]
    outcome = subprocess.run(
        command, preexec_fn=no_file_may_grow, capture_output=True, text=True, check=False
    )
    assert outcome.returncode == 1
    assert "disk is full" in outcome.stderr
    assert "Traceback" not in outcome.stderr
    assert stored_run(template).run_id == old.run_id


def test_running_out_of_memory(template, old):
    hungry = "SELECT 1 AS tid, len(list(range)) AS item FROM range(100000000)"
    with pytest.raises(SqlAprioriError, match="--memory-limit"):
        sqlapriori.mine(query=hungry, into="sales", memory_limit="64MB")
    assert stored_run(template).run_id == old.run_id


def test_a_run_that_spills_gives_the_same_result(tmp_path):
    make_sales("big.duckdb", 6_000_000)
    options = {"query": "SELECT * FROM sales", "min_support": 0.01, "rules": False}
    expected = itemsets_of(sqlapriori.mine(**options).itemsets)
    spill = tmp_path / "spill"
    spill.mkdir()
    spilled = []

    class Watch(sqlapriori.Progress):
        def finished(self, done):
            spilled.extend(spill.glob("*/spill/*"))

    result = sqlapriori.mine(**options, memory_limit="64MB", temp_dir=spill, progress=Watch())
    assert itemsets_of(result.itemsets) == expected
    assert spilled
    assert list(spill.iterdir()) == []
