"""Results stored by earlier releases still open, whole. The files in stored/ never change.

Each holds the baskets `abc*2 ab ac bc d`, mined at a count of 2: as `plain`, and as `rich` with
--by, --label, a --value of 2.5 a line, and a --taxonomy in which a is an x and b a y.
"""

import gzip
from pathlib import Path

import duckdb
import pytest

import sqlapriori
from sqlapriori.store.layout import FORMAT_VERSION
from tests import oracle
from tests.reading import itemsets_of, rules_of

FREQUENT = oracle.itemsets(oracle.baskets("abc*2 ab ac bc d"), 2)


@pytest.fixture(params=range(1, FORMAT_VERSION + 1), autouse=True)
def stored(request):
    if request.param == 1 and duckdb.__version__.startswith("1."):
        pytest.skip("format 1 was always in a file that only DuckDB 2 opens")
    packed = Path(__file__).with_name("stored") / f"format-{request.param}.duckdb.gz"
    Path("old.duckdb").write_bytes(gzip.decompress(packed.read_bytes()))


def test_a_plain_result():
    result = sqlapriori.load("plain")
    assert itemsets_of(result.itemsets) == FREQUENT
    assert itemsets_of(result.maximal) == oracle.maximal(FREQUENT)
    assert rules_of(result.rules) == oracle.rules(FREQUENT)
    assert [row["item"] for row in result.recommend(["a"])] == ["b", "c"]
    assert rules_of(result.derive_rules(min_confidence=0.7).rules) == oracle.rules(FREQUENT, 0.7)


def test_a_result_with_every_optional_column():
    (row,) = sqlapriori.load("rich").itemsets.containing(["kind=x", "b", "c"])
    assert (row["store"], row["labels"], row["count"]) == ("north", ["B", "C", "kind=x"], 2)
    assert row["value"] == 15


@pytest.mark.parametrize("prefix", ["plain", "rich"])
@pytest.mark.parametrize("stored", [1], indirect=True)
def test_deriving_rules_adds_the_findings(prefix):
    result = sqlapriori.load(prefix)
    with pytest.raises(sqlapriori.SqlAprioriError, match="derive-rules"):
        len(result.findings)
    before = rules_of(result.rules)
    assert result.derive_rules().findings.columns[0].name == "rank"
    assert rules_of(sqlapriori.load(prefix).rules) == before


def test_a_result_without_the_cross_sell_view_answers_and_gains_it():
    result = sqlapriori.load("rich")
    partners = list(result.cross_sell("kind=x"))
    assert [row["partner_label"] for row in partners] == ["B", "C", "kind=y"]
    assert "rich_cross_sell" in result.derive_rules().run.tables
    with duckdb.connect("old.duckdb") as plain:
        stored = plain.sql("FROM rich_cross_sell WHERE item = 'kind=x' ORDER BY rank").fetchall()
    assert stored == [tuple(row.values()) for row in partners]


def test_incremental_runs_take_over():
    assert not sqlapriori.load("plain").summary()["incremental"]
    for tid in (1, 2):
        query = f"SELECT range AS tid, 'a' AS item FROM range({tid})"
        result = sqlapriori.mine(query=query, into="plain", min_count=1, incremental="tid")
        assert result.summary()["incremental"] == (tid == 2)
        assert itemsets_of(result.itemsets) == {("a",): tid}
