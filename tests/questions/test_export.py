"""Files and frames: every item comes back as it went in, and nothing else is overwritten."""

import csv
import gc
import json
import math
import subprocess
import sys
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import duckdb
import openpyxl
import pyarrow.parquet
import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from sqlapriori.questions import export
from tests.oracle import baskets
from tests.sites.duckdb import DuckDBSite

FORMULAS = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", "\r=1"]
HOSTILE = [
    *FORMULAS,
    *("x,y", "p|q", "</script>", "O'Brien", 'say "hi"', "two\nlines", "back\\slash", "ü🍺"),
    *("-5", "007", "NULL", "{=1}", "<r><t>x</t></r>", "http://example.com"),
]


def strict_json(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


def read_back(table, suffix):
    """The rows of an exported file, by a reader that did not write it."""
    path = Path(f"rows.{suffix}")
    table.export(path)
    if suffix == "parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    if suffix == "json":
        return strict_json(path.read_text("utf-8"))
    if suffix == "jsonl":
        return [strict_json(line) for line in path.read_bytes().splitlines()]
    if suffix == "csv":
        with path.open(newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
    else:
        names, *cells = openpyxl.load_workbook(path).active.iter_rows()
        assert not any(cell.data_type == "f" or cell.hyperlink for row in cells for cell in row)
        rows = [{n.value: text_of(c) for n, c in zip(names, row, strict=True)} for row in cells]
    for row in rows:
        for name in {"items", "antecedent", "consequent"} & set(row):
            row[name] = strict_json(row[name])
    return rows


def text_of(cell):
    # openpyxl leaves this escape of the xlsx format as it is.
    return cell.value.replace("_x000D_", "\r") if isinstance(cell.value, str) else cell.value


@pytest.mark.parametrize("suffix", export.FORMATS)
def test_hostile_items_come_back_as_text(site, suffix):
    result = site.mine([[item, "z"] for item in HOSTILE], min_count=1)
    rules = read_back(result.rules, suffix)
    assert [rule["antecedent"] for rule in rules] == [rule["antecedent"] for rule in result.rules]
    assert {rule["antecedent"][0] for rule in rules} == set(HOSTILE)
    mark = "'" if suffix == "csv" else ""
    assert {row["item"] for row in read_back(result.items, suffix)} == {
        mark + item if item in FORMULAS else item for item in [*HOSTILE, "z"]
    }


def test_hostile_items_can_be_named(site):
    result = site.mine([*([item, "z"] for item in HOSTILE), ["other"]], min_count=1)
    for tid, item in enumerate(HOSTILE):
        assert [row["antecedent"] for row in result.recommend(item)] == [[item]]
        assert [*iter(result.baskets(item))] == [{"tid": tid}]
        assert len(result.rules.containing(item)) == 1


def test_a_heading_is_no_formula_either(duck):
    duck.create("sales", {"=shop": "TEXT", "tid": "INTEGER", "item": "TEXT"}, [("=x", 1, "a")])
    itemsets = duck.mine(by="=shop", min_count=1).itemsets
    assert read_back(itemsets, "csv")[0]["'=shop"] == "'=x"
    assert read_back(itemsets, "xlsx")[0]["=shop"] == "=x"


@pytest.mark.every_engine
def test_infinite_undefined_and_negative_measures(site):
    rules = site.mine(baskets("abz*2 bz cz az"), min_count=1, min_confidence=0).rules

    def cells(suffix):
        rows = {row["rule"]: row for row in read_back(rules, suffix)}
        return [rows[rule]["conviction"] for rule in ("{b} => {z}", "{z} => {b}")]

    assert cells("json") == cells("parquet") == [None, 1.0]
    rules = site.mine(baskets("ab*2 b c bc*2 cd"), min_count=1, min_confidence=0).rules
    infinite = {"json": "Infinity", "csv": "inf", "parquet": math.inf, "xlsx": "inf"}
    for suffix, spelled in infinite.items():
        rows = {row["rule"]: row for row in read_back(rules, suffix)}
        assert rows["{a} => {b}"]["conviction"] == spelled
        assert float(rows["{b} => {c}"]["leverage"]) == pytest.approx(-6 / 49)


@pytest.mark.parametrize("suffix", export.FORMATS)
def test_an_empty_table_exports(site, suffix):
    assert read_back(site.mine(baskets("a b c"), min_support=0.5).rules, suffix) == []


def test_order_survives_a_connection_that_does_not_keep_it(duck):
    duck.query("SET preserve_insertion_order = false")
    duck.query("CREATE TABLE sales AS SELECT i AS tid, hash(i) AS item FROM range(300000) t(i)")
    items = duck.mine().items
    for suffix in ("csv", "parquet"):
        items.export(f"items.{suffix}")
        with duckdb.connect() as reader:
            column = reader.sql(f"SELECT item::UBIGINT FROM 'items.{suffix}'").fetchall()
        assert column == sorted(column)


MOMENT = datetime(2024, 2, 29, 8, 30, 0, 120000)
TYPES = {
    "DATE": [date(2024, 2, 29), date(2025, 1, 1)],
    "TIMESTAMP": [MOMENT, MOMENT.replace(hour=9)],
    "TIMESTAMPTZ": [MOMENT.replace(tzinfo=UTC), MOMENT.replace(hour=9, tzinfo=UTC)],
    "TIME": [time(8, 30), time(9)],
    "DECIMAL(30, 2)": [Decimal("1.10"), Decimal("12345678901234567890.01")],
    "DOUBLE": [0.1, math.inf],
    "BOOLEAN": [False, True],
    "BIGINT": [-1, 2**63 - 1],
    "HUGEINT": [2**100, 2**100 + 1],
    "UHUGEINT": [1, 2**128 - 1],
    "UUID": [UUID(int=1), UUID(int=2)],
    "BLOB": [b"\x00a", b"\xff"],
    "ENUM('small', 'large')": ["small", "large"],
}


@pytest.mark.parametrize("type_", TYPES)
def test_items_of_any_type_work_in_every_reader(duck, type_):
    pair = TYPES[type_]
    duck.query(f"CREATE TABLE sales (tid INTEGER, item {type_})")
    given = [str(item) if "HUGE" in type_ else item for item in pair]
    duck.db.executemany(
        "INSERT INTO sales VALUES (?, ?)", [(1, given[0]), (1, given[1]), (2, None)]
    )
    result = duck.mine(min_count=1)
    table = result.itemsets.containing(pair)
    assert [row["items"] for row in table] == table.to_pandas()["items"].tolist() == [pair]
    assert result.items.to_pandas()["item"].tolist() == pair
    assert table.to_mlxtend()["itemsets"].tolist() == [frozenset(pair)]
    as_text = [str(item) for item in pair]
    assert table.to_arrow()["items"][0].as_py() in (pair, as_text)
    assert table.to_polars()["items"][0].to_list() in (pair, as_text)
    assert read_back(table, "parquet")[0]["items"] in (pair, as_text)
    for suffix in ("csv", "json", "xlsx"):
        (row,) = read_back(table, suffix)
        if type_.startswith("DECIMAL"):
            assert suffix == "xlsx" or as_text[1] in Path(f"rows.{suffix}").read_text()
            continue
        texts = [str(item) for item in row["items"]]
        assert duck.db.execute(f"SELECT CAST(? AS {type_}[])", [texts]).fetchall() == [(pair,)]
    assert [row["item"] for row in result.recommend([pair[0]])] == pair[1:]
    assert [row["item"] for row in result.recommend(table="sales")] == []
    assert list(result.baskets(pair)) == [{"tid": 1}]


@pytest.mark.parametrize("type_", ["DATE", "TIMESTAMP", "DECIMAL(30, 2)", "BOOLEAN", "BIGINT"])
def test_files_and_frames_keep_types_on_any_engine(site, type_):
    pair = TYPES[type_]
    site.create("sales", {"tid": "INTEGER", "item": type_}, [(1, item) for item in pair])
    table = site.mine(min_count=1).itemsets.containing(pair)
    assert read_back(table, "parquet")[0]["items"] == pair
    assert table.to_polars()["items"][0].to_list() == pair
    assert table.to_arrow()["items"][0].as_py() == pair


def test_a_worksheet_keeps_every_digit_of_a_long_number(duck):
    duck.create("sales", {"tid": "INTEGER", "item": "BIGINT"}, [(1, -7), (1, 2**62 + 1)])
    assert [row["item"] for row in read_back(duck.mine().items, "xlsx")] == [-7, str(2**62 + 1)]


def test_only_arrow_needs_pyarrow():
    script = """if True:
        import sys
        sys.modules["pyarrow"] = sys.modules["pytz"] = None
        import duckdb, sqlapriori
        query = "SELECT 1 AS tid, unnest([now(), now() + INTERVAL 1 DAY]) AS item"
        rules = sqlapriori.mine(db=duckdb.connect(), query=query).rules
        print(len(list(rules)), len(rules.to_pandas()), len(rules.to_polars()))
        print(len(sqlapriori.mine([["a", "b"]], min_count=1).rules.to_pandas()["antecedent"].sum()))
        print(rules.export("rules.parquet"), rules.export("rules.xlsx"))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["2"] * 6, done.stderr


def test_what_a_worksheet_cannot_hold_is_refused_and_the_old_file_stays(duck, monkeypatch):
    Path("rules.xlsx").write_text("old")
    with pytest.raises(SqlAprioriError, match="32,767 characters"):
        duck.mine([["a" * 40_000, "b"]]).rules.export("rules.xlsx")
    monkeypatch.setattr(export, "EXCEL_ROWS", 12)
    rules = duck.mine(baskets("abc")).rules
    with pytest.raises(SqlAprioriError, match="holds 11 rows, and these are 12"):
        rules.export("rules.xlsx")
    assert list(Path().iterdir()) == [Path("rules.xlsx")]
    assert Path("rules.xlsx").read_text() == "old"
    assert len(read_back(rules.head(11), "xlsx")) == 11


def test_a_database_is_never_overwritten(cli):
    site = DuckDBSite("shop.duckdb")
    site.mine(baskets("ab"))
    site.db.close()
    Path("link.csv").symlink_to("shop.duckdb")
    for path in ("shop.duckdb", "link.csv"):
        assert "is a database" in cli("rules", "--format", "csv", "--output", path, status=1).stderr
    assert len(sqlapriori.load().rules) == 2


@pytest.mark.parametrize("source", [["sales.csv"], ["--query", "FROM 'sales.csv'"]])
def test_a_source_file_is_never_overwritten(cli, source):
    duckdb.connect("shop.duckdb").close()
    Path("sales.csv").write_text(text := "tid,item\n1,a\n1,b\n")
    cli("run", *source, "--db", "shop.duckdb")
    assert "is a source" in cli("rules", "--output", "./sales.csv", status=1).stderr
    assert Path("sales.csv").read_text() == text


def test_a_destination_that_is_no_file_is_refused(duck):
    Path("folder.csv").mkdir()
    for path in ("folder.csv", "missing/rules.csv"):
        with pytest.raises(SqlAprioriError, match="not a file in an existing folder"):
            duck.mine(baskets("ab")).rules.export(path)


def test_a_frame_keeps_missing_values_and_gives_each_row_lists_of_its_own(duck):
    shop, columns = 2**62 + 1, {"tid": "INTEGER", "item": "TEXT", "shop": "BIGINT", "name": "TEXT"}
    rows = [(1, "a", shop, "Tea"), (1, "b", shop, None), (2, "a", None, "Tea")]
    duck.create("sales", columns, rows)
    itemsets = duck.mine(by="shop", label="name", min_count=1).itemsets
    frame = itemsets.to_pandas()
    assert frame.to_dict("records") == list(itemsets)
    assert len(set(map(id, frame["items"]))) == len(frame) == 4
    assert gc.isenabled()
