"""Labels and categories belong to items, and never change what is counted."""

from pathlib import Path

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError

COLUMNS = {"tid": "INTEGER", "item": "INTEGER", "name": "TEXT", "aisle": "TEXT"}


@pytest.mark.every_engine
def test_an_item_takes_its_commonest_label_and_category(site):
    names = {1: ["?", "Tea", "Tea", None, " ", " ", " "], 2: ["jam", "Jam"], 3: [None], 4: ["Rye"]}
    aisles = {1: "pantry", 2: "pantry", 3: None, 4: "bakery"}
    rows = [
        (tid, item, name, aisles[item]) for item in names for tid, name in enumerate(names[item])
    ]
    site.create("sales", COLUMNS, [*rows, (9, 1, None, "bakery")])
    result = site.mine(label="name", category="aisle", min_count=1, min_confidence=0)
    assert sorted(site.query("SELECT item, label, category FROM sales_items")) == [
        (1, "Tea", "pantry"),
        (2, "Jam", "pantry"),
        (3, "3", None),
        (4, "Rye", "bakery"),
    ]
    rules = list(result.rules)
    assert len(rules) == 50
    for rule in rules:
        left, right = (
            {aisles[item] for item in rule[side]} for side in ("antecedent", "consequent")
        )
        assert rule["cross_category"] == (not (left & right) - {None})
    assert len(result.rules.cross_category()) == sum(rule["cross_category"] for rule in rules) == 32


def test_items_with_one_label_read_differently(cli):
    Path("sales.csv").write_text(
        "tid,item,name\n1,4,Bread\n1,9,Bread\n2,5,Tea\n2,4,Bread\n3,5,Tea\n"
    )
    cli("run", "sales.csv", "--label", "name", "--min-count", 1)
    assert "{Bread (9)} => {Bread (4)}" in cli("rules", "--format", "csv").stdout
    assert "{Bread (9)} => {Bread (4)}" in cli("recommend", "9").stdout
    assert "Bread (4), Tea" in cli("itemsets").stdout
    assert "--category" in cli("rules", "--cross-category", status=1).stderr


def test_an_ancestor_has_the_category_that_all_its_items_have(site):
    site.create("sales", COLUMNS, [(1, 1, "", "cold"), (1, 2, "", "cold"), (1, 3, "", "dry")])
    site.create(
        "kinds",
        {"item": "INTEGER", "kind": "TEXT", "shop": "TEXT"},
        [(1, "dairy", "food"), (2, "dairy", "food"), (3, "rice", "food")],
    )
    found = {
        row["item"]: row["category"] for row in site.mine(category="aisle", taxonomy="kinds").items
    }
    assert (found["kind=dairy"], found["shop=food"], found["3"]) == ("cold", None, "dry")


def test_the_best_seller_of_online_retail_has_its_name(datasets):
    options = {"encoding": "latin-1", "label": "Description", "item": "StockCode"}
    result = sqlapriori.mine(datasets / "OnlineRetail.csv.gz", min_support=0.05, **options)
    (best,) = result.items.head(1)
    assert (best["item"], best["label"]) == ("85123A", "WHITE HANGING HEART T-LIGHT HOLDER")


def test_an_option_of_one_column_refuses_a_list(duck):
    with pytest.raises(SqlAprioriError, match="--by takes one value"):
        duck.mine([["a"]], by=["store", "month"])
