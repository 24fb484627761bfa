"""Making a DuckDB file, sharing it with other processes, and files that are something else."""

import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from sqlapriori.engines import database

# Starts up, and then mines into each file that it is told of, at once.
RACER = """
import sys, sqlapriori
print(flush=True)
for line in sys.stdin:
    try:
        sqlapriori.mine([["a", "b"], ["a"]], db=line.strip(), min_count=1, into=sys.argv[1])
        print(sys.argv[1], flush=True)
    except sqlapriori.SqlAprioriError:
        print(flush=True)
"""
MISSING_FILE = ("run", "run lines.csv --taxonomy")
HOLDER = "import duckdb; c = duckdb.connect('shop.duckdb', read_only=True); print(); input()"


def python(code, *arguments):
    """A process that has printed its first line."""
    command = [sys.executable, "-uc", code, *arguments]
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    )
    process.stdout.readline()
    return process


def test_of_runs_that_make_one_file_together_none_loses_a_result():
    with python(RACER, "one") as one, python(RACER, "two") as two:
        for attempt in range(5):
            for racer in (one, two):
                print(f"{attempt}.duckdb", file=racer.stdin)
            winners = {racer.stdout.readline().strip() for racer in (one, two)} - {""}
            stored = sqlapriori.list_results(db=f"{attempt}.duckdb")
            assert winners
            assert {each.prefix: len(each.itemsets) for each in stored} == dict.fromkeys(winners, 3)


@pytest.mark.parametrize("option", ["db", "output_db"])
def test_a_failed_run_removes_the_empty_file_that_it_made_and_no_other(duck, option):
    duckdb.connect("theirs.duckdb").close()
    for name in ("ours.duckdb", "theirs.duckdb"):
        with pytest.raises(SqlAprioriError, match=r"gone\.csv"):
            sqlapriori.mine("gone.csv", **{"db": duck.db, option: name})
    assert [path.name for path in Path().iterdir()] == ["theirs.duckdb"]


@pytest.mark.parametrize("use", ["CREATE TABLE t (n INT)", "CREATE MACRO m() AS 1", "SELECT 1"])
def test_a_failed_run_leaves_its_new_file_to_whoever_has_used_it(use):
    with pytest.raises(KeyError), database("new.duckdb", create=True).connect(write=True):
        other = duckdb.connect("new.duckdb")
        other.execute(use)
        if use.startswith("CREATE"):
            other.close()
        raise KeyError
    assert Path("new.duckdb").exists()
    other.close()


@pytest.mark.parametrize("option", ["db", "output_db"])
def test_a_new_file_is_in_the_storage_version_of_duckdb_1(duck, option):
    sqlapriori.mine([["a", "b"]], min_count=1, **{"db": duck.db, option: "new.duckdb"})
    with duckdb.connect("new.duckdb") as made:
        tags = made.execute("SELECT tags FROM duckdb_databases() WHERE NOT internal").fetchone()[0]
    assert tags["storage_version"] == "v1.0.0+"


def test_a_locked_database_suggests_output_db_which_works(cli):
    with duckdb.connect("shop.duckdb") as shop:
        shop.execute("CREATE TABLE sales AS SELECT 1 AS tid, 'a' AS item")
    with python(HOLDER) as holder:
        assert "--output-db" in cli("run", "--table", "sales", status=1).stderr
        cli("run", "--table", "sales", "--output-db", "results.db")
        holder.communicate("\n")


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 program")
def test_the_advice_on_an_sqlite_file_works_without_the_extension(monkeypatch, cli):
    # With no home folder, DuckDB neither finds the extension nor tries to download it.
    monkeypatch.setenv("HOME", str(Path("no-home").absolute()))
    with closing(sqlite3.connect("my shop.db")) as shop:
        shop.execute("CREATE TABLE sales AS SELECT 1 AS tid, 'a' AS item UNION SELECT 1, 'b'")
    with pytest.raises(SqlAprioriError, match="is an SQLite database") as refusal:
        sqlapriori.mine(table="sales", db="my shop.db")
    export, run = re.search("(sqlite3 .*); sqlapriori (.*)", str(refusal.value)).groups()
    subprocess.run(export.replace("TABLE_NAME", "sales"), shell=True, check=True)
    cli(*shlex.split(run), "--min-count", 1)
    assert len(sqlapriori.load(db="lines.duckdb").itemsets) == 3


@pytest.mark.parametrize(
    "command",
    [
        "run lines.csv --db",
        "run lines.csv --output-db",
        "run lines.csv --temp-dir",
        "run lines.csv --save-sql",
        "run lines.csv --taxonomy",
        "run",
        "generate --output",
        "rules --format csv --output",
        "report --output",
        "baskets a --source-db",
        "recommend --table t --source-db",
    ],
)
def test_the_home_of_an_unknown_user_is_a_one_line_error(cli, command):
    Path("lines.csv").write_text("tid,item\n1,a\n1,b\n")
    sqlapriori.mine("lines.csv", db="lines.duckdb", min_count=1)
    outcome = cli(*command.split(), "~nobody-here/x", status=1 if command in MISSING_FILE else 2)
    (line,) = outcome.stderr.splitlines()
    assert "~nobody-here" in line
