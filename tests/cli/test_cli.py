"""`run`, `derive-rules`, `list` and `drop`, as typed."""

import inspect
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import sqlapriori
from sqlapriori.cli import COMMANDS
from sqlapriori.store.relations import Store
from tests.sites.duckdb import DuckDBSite


@pytest.fixture(autouse=True)
def shop():
    made = DuckDBSite("shop.duckdb")
    rows = [(1, "milk"), (1, "[red]tea\x1b[2J"), (2, "milk"), (2, "[red]tea\x1b[2J"), (3, "jam")]
    made.create("sales", {"order_id": "INTEGER", "product": "TEXT"}, rows)
    made.create("vague", {"a": "INTEGER", "b": "INTEGER", "c": "INTEGER"}, [(1, 2, 3)])
    made.db.close()


def test_a_first_run_needs_only_the_table(cli):
    outcome = cli("run", "--table", "sales")
    assert "shop.duckdb" in outcome.stderr
    assert "--transaction order_id --item product" in outcome.stderr
    assert "Pass 2" in outcome.stderr
    assert "[red]tea\\x1b[2J" in outcome.stdout
    assert "\x1b" not in outcome.output
    suggestion = outcome.stdout.split("In SQL: ")[1].splitlines()[0]
    assert len(DuckDBSite("shop.duckdb").query(suggestion)) == 2


def test_json_summary(cli):
    outcome = cli("run", "--table", "sales", "--min-support", "50%", "--json", "--quiet")
    summary = json.loads(outcome.stdout)
    assert outcome.stderr == ""
    assert [summary[key] for key in ("transactions", "min_count", "itemsets", "rules")] == [
        3,
        2,
        3,
        2,
    ]
    assert "sales_rules" in summary["tables"]
    assert [done["frequent"] for done in summary["passes"]] == [2, 1]


def test_derive_list_and_drop(cli):
    cli("run", "--table", "sales", "--min-lift", "2")
    assert json.loads(cli("derive-rules", "--min-confidence", "0.9", "--json").stdout)["rules"] == 0
    assert json.loads(cli("derive-rules", "--reset", "--json").stdout)["rules"] == 2
    cli("run", "--table", "sales", "--into", "second", "--no-rules")
    assert "second" in cli("list").stdout
    assert "sales, second" in cli("drop", status=1).stderr
    cli("drop", "--from", "second")
    assert "second" not in cli("list").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "exactly one source"),
        ("--table sales --query x", 2, "exactly one source"),
        ("--table sales --min-support 10", 2, "10%"),
        ("--table sales --min-confidence 1.5", 2, "--min-confidence"),
        ("--table sales --min-count 0", 2, "--min-count"),
        ("--table sales --top-k 5 --min-support 0.1", 2, "--top-k"),
        ("--table sales --threads 99999999999", 2, "--threads"),
        ("--table sales --algorithm fast", 2, "packed"),
        ("--table sales --memory-limit lots", 2, "512MB"),
        ("--table sales --memory-limit 1MB", 2, "too small"),
        ("--table sales --db missing.duckdb", 1, "missing.duckdb"),
        ("--table sales --db mysql://me:secret@127.0.0.1/x", 2, "mysql://"),
        ("--table sals", 1, "'sales'"),
        ("--table sales --item prodcut", 1, "'product'"),
        ("--table sales --where nonsense>1", 1, "nonsense"),
        ("--table sales --into nowhere.x", 1, "nowhere"),
        ("--table sales --save-sql shop.duckdb", 1, "overwrite"),
        ("--table sales --output-db new.sql --save-sql new.sql", 1, "overwrite"),
        ("--table sales --temp-dir missing", 1, "--temp-dir"),
        ("--table vague", 1, "--transaction"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(cli, arguments, status, message):
    outcome = cli("run", "--quiet", *arguments.split(), status=status)
    assert message in outcome.stderr
    assert "secret" not in outcome.output
    assert outcome.stdout == ""
    assert [path.name for path in Path().iterdir()] == ["shop.duckdb"]
    assert DuckDBSite("shop.duckdb").tables() == {"sales", "vague"}


def test_the_database_is_not_guessed_among_several(cli, monkeypatch):
    DuckDBSite("other.duckdb").db.close()
    assert "other.duckdb, shop.duckdb" in cli("run", "--table", "sales", status=2).stderr
    monkeypatch.setenv("SQLAPRIORI_DB", "shop.duckdb")
    assert "2 rules" in cli("run", "--table", "sales").stdout


def test_a_locked_database():
    holder = DuckDBSite("shop.duckdb")
    command = [sys.executable, "-m", "sqlapriori", "run", "--table", "sales"]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    holder.db.close()
    assert outcome.returncode == 1
    assert "Another program has the database open" in outcome.stderr
    assert "Traceback" not in outcome.stderr


def test_help_imports_no_heavy_package():
    command = [sys.executable, "-X", "importtime", "-m", "sqlapriori", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in imported
    assert not imported & {"duckdb", "sqlglot", "jinja2", "pandas", "pyarrow"}


def test_version(cli):
    assert cli("--version").stdout == f"sqlapriori {sqlapriori.__version__}\n"


def test_each_option_of_run_is_a_keyword_of_mine():
    options = set(inspect.signature(COMMANDS["run"]).parameters) - {"files", "as_json", "quiet"}
    assert options == set(inspect.signature(sqlapriori.mine).parameters) - {"data", "progress"}


def test_the_null_group_can_be_chosen(cli):
    query = "SELECT *, CASE WHEN order_id = 3 THEN 'web' END AS store FROM sales"
    cli("run", "--query", query, "--by", "store", "--min-count", "1")
    assert len(json.loads(cli("rules", "--group", "NULL", "--format", "json").stdout)) == 2
    assert "NULL" in cli("rules", "--group", "mall", status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "run --table sales --by store --by month",
        "rules --sort lift --sort=count",
        "list --db a --db b",
    ],
)
def test_an_option_of_one_value_is_refused_twice(cli, arguments):
    assert "takes one value" in cli(*arguments.split(), status=2).stderr


def test_a_narrow_encoding_spells_out_what_it_lacks():
    Path("tea.csv").write_text("tid,item\n1,茶\n1,jam\n2,rye\n", encoding="utf-8")
    for arguments in (["run", "tea.csv", "--min-count", "1"], ["rules", "--db", "tea.duckdb"]):
        command = [sys.executable, "-m", "sqlapriori", *arguments]
        narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
        outcome = subprocess.run(command, capture_output=True, env=narrow, check=True)
        assert b"\\u8336" in outcome.stdout


def test_ctrl_c_after_the_commit_is_not_called_an_interruption(cli, monkeypatch):
    publish = Store.publish

    def too_late(*arguments):
        publish(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(Store, "publish", too_late)
    said = cli("run", "--table", "sales").stderr
    assert "was stored" in said
    assert "Interrupted" not in said
    assert len(sqlapriori.load().rules) == 2


@pytest.mark.parametrize("thresholds", [(), ("--min-support", "1%", "--min-confidence", "0.1")])
def test_a_run_on_chance_says_so_once(cli, thresholds):
    random = Random(1)
    rows = [(tid, item) for tid in range(300) for item in range(6) if random.random() < 0.4]
    Path("noise.csv").write_text("tid,item\n" + "".join(f"{tid},{item}\n" for tid, item in rows))
    outcome = cli("run", "noise.csv", *thresholds)
    assert (outcome.stdout + outcome.stderr).count("No rule is clearly above chance") == 1
    assert "highest lift" in outcome.stdout
