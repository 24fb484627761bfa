"""Nothing that a run reads is replaced by its result, an export or its script."""

from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from tests.reading import words

TEXT = "tid,item\n1,a\n1,b\n2,a\n2,b\n"
SETUP = """
    CREATE TABLE sales AS FROM 'lines.csv';
    CREATE SCHEMA raw;
    CREATE VIEW raw."inner AS view" AS FROM 'l*.csv';
    CREATE VIEW raw.middle AS FROM raw."inner AS view";
    CREATE VIEW nested AS WITH sales AS (FROM raw.middle) FROM sales;
    CREATE MACRO export(stem) AS TABLE FROM read_csv(stem || '.csv');
    CREATE MACRO wanted() AS (SELECT min(item) FROM export('lines'));
"""
SOURCES = {
    "glob": {"data": "l*.csv"},
    "view": {"table": "nested"},
    "query": {"query": "FROM read_csv(['./lines.csv'], header = true);"},
    "bare name": {"query": "FROM lines.csv"},
    "macro": {"query": "FROM export('lines')"},
    "query()": {"query": "FROM query('FROM nested')"},
    "where": {"table": "sales", "where": "item IN (SELECT item FROM 'lines.csv')"},
    "expression": {"table": "sales", "by": "wanted() AS first"},
    "taxonomy": {"table": "sales", "item": "tid", "transaction": "item", "taxonomy": "nested"},
}


@pytest.fixture
def shop():
    Path("lines.csv").write_text(TEXT)
    with duckdb.connect("shop.duckdb") as db:
        db.execute(SETUP)


@pytest.mark.usefixtures("shop")
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_an_export_leaves_every_source_alone(source, monkeypatch):
    sqlapriori.mine(db="shop.duckdb", **source)
    Path("out").mkdir()
    monkeypatch.chdir("out")
    rules = sqlapriori.load(db="../shop.duckdb").rules
    with pytest.raises(SqlAprioriError, match="is a source of this result"):
        rules.export("../lines.csv")
    assert Path("../lines.csv").read_text() == TEXT
    assert rules.export("lines.csv") == rules.export("lines.csv")


@pytest.mark.usefixtures("shop")
def test_so_it_does_a_lookup_a_link_and_a_file_that_a_glob_matches_now():
    Path("goods.csv").write_text("item,name\na,Tea\n")
    result = sqlapriori.mine("l*.csv", join="goods.csv", label="name")
    Path("later.csv").write_text(TEXT)
    Path("same.csv").symlink_to("lines.csv")
    for name in ("goods.csv", "later.csv", "same.csv", "nowhere/../lines.csv"):
        with pytest.raises(SqlAprioriError, match="is a source of this result"):
            result.rules.export(name)


@pytest.mark.usefixtures("shop")
@pytest.mark.parametrize("name", ["view", "query", "where", "taxonomy"])
def test_a_result_that_recorded_no_files_is_followed_to_them(name, monkeypatch):
    sqlapriori.mine(db="shop.duckdb", into="r", **SOURCES[name])
    with duckdb.connect("shop.duckdb") as db:
        db.execute("ALTER TABLE r_run DROP reads; UPDATE r_run SET format_version = 1")
    Path("out").mkdir()
    monkeypatch.chdir("out")
    with pytest.raises(SqlAprioriError, match="is a source of this result"):
        sqlapriori.load(db="../shop.duckdb").itemsets.export("../lines.csv")


def test_the_script_and_the_report_leave_a_source_alone():
    for name in ("lines.sql", "lines.html"):
        Path(name).write_text(TEXT)
    with pytest.raises(SqlAprioriError, match="is a source"):
        sqlapriori.mine("lines.sql", save_sql="lines.sql")
    with pytest.raises(SqlAprioriError, match="is a source"):
        sqlapriori.mine(query="FROM read_csv('*.html')").report("lines.html")
    assert Path("lines.sql").read_text() == Path("lines.html").read_text() == TEXT


@pytest.mark.every_engine
def test_a_run_never_replaces_what_it_reads(site):
    result = site.mine([["a", "b"], ["a"]], into="r", min_count=1)
    site.query("CREATE TEMPORARY VIEW mine AS SELECT item, 'x' AS kind FROM r_items")
    for options in (
        {"query": "SELECT count AS tid, rule AS item FROM r_rules"},
        {"where": "item IN (SELECT item FROM r_items)"},
        {"taxonomy": "mine"},
        {"join": "r_items"},
    ):
        with pytest.raises(SqlAprioriError, match=r"part of the result|depends on it"):
            site.mine(into="r", **options)
        if "query" in options:
            assert site.mine(into="other", **options).run.transactions == 1
    site.query("DROP VIEW mine")
    assert words(result.itemsets) == {"a": 2, "b": 1, "ab": 1}
    site.mine(into="r", query="WITH r_items AS (SELECT * FROM sales) SELECT * FROM r_items")
