"""--customer and --min-customers, against plain Python."""

import json
import random
from pathlib import Path

import pandas
import pytest

import sqlapriori
from tests.mining.test_brute_force import shop

COLUMNS = {"store": "TEXT", "tid": "INTEGER", "item": "INTEGER", "times": "INTEGER", "who": "TEXT"}
KEYS = {"transaction": "tid", "item": "item", "customer": "who"}


def baskets():
    """Tuples of (store, items, weight, customer)."""
    chance = random.Random(1)
    return [
        (
            chance.choice(["north", None]),
            items,
            chance.randrange(4),
            chance.choice([None, *"pqrstuvw"]),
        )
        for items in filter(None, shop(1, 120))
    ]


def load(site, data):
    rows = [
        (store, tid, item, weight, who)
        for tid, (store, items, weight, who) in enumerate(data)
        for item in items
    ]
    site.create("sales", COLUMNS, rows)


def check(table, data):
    rows = list(table)
    assert rows
    for row in rows:
        wanted = set(row.get("items") or row["antecedent"] + row["consequent"])
        buyers = {
            who
            for store, items, weight, who in data
            if weight and wanted <= set(items) and row.get("store", store) == store
        }
        assert row["customers"] == len(buyers - {None})
    return rows


@pytest.mark.every_engine
def test_customers_in_groups_and_the_rules_that_have_enough(site):
    data = baskets()
    load(site, data)
    result = site.mine(**KEYS, by="store", weight="times", min_count=6, max_length=3)
    check(result.itemsets, data)
    rules = check(result.rules, data)
    result.derive_rules(min_customers=4)
    enough = [row for row in rules if row["customers"] >= 4]
    assert list(result.rules) == enough
    assert 0 < len(enough) < len(rules)


def test_every_view_has_them(site):
    data = [(None, items, 1, f"c{tid % 150}") for tid, items in enumerate(shop(1, 400, 16))]
    load(site, data)
    result = site.mine(**KEYS, min_count=10, min_customers=12)
    for table in (result.closed, result.maximal, result.generators, result.findings):
        check(table, data)
    assert min(row["customers"] for row in result.rules) >= 12
    assert len(result.itemsets.where("length", ">", 1).where("customers", "<", 12))
    pairs = {(*row["items"], row["customers"]) for row in result.itemsets.where("length", "=", 2)}
    assert set(site.query("SELECT item_1, item_2, customers FROM sales_l2")) == pairs


def test_with_a_taxonomy_and_a_value(site):
    load(site, [(None, [1, 3], 1, "p"), (None, [2, 3], 1, "q"), (None, [2, 3], 1, "q")])
    site.create("tree", {"item": "INTEGER", "kind": "TEXT"}, [(1, "x"), (2, "x")])
    result = site.mine(**KEYS, taxonomy="tree", value="times", min_count=2)
    found = {tuple(r["items"]): (r["customers"], r["value"]) for r in result.itemsets}
    assert (found["2", "3"], found["3", "kind=x"]) == ((1, 4), (2, 6))


@pytest.mark.parametrize(
    ("layout", "columns"),
    [
        ("baskets", {"bought": [["a", "b"], ["a", "b"], ["a", "b"], ["a"]]}),
        ("onehot", {"a": [1, 1, 1, 1], "b": [1, 1, 1, 0]}),
        ("categorical", {"a": ["x"] * 4, "b": ["y", "y", "y", None]}),
    ],
)
def test_other_layouts(layout, columns):
    frame = pandas.DataFrame({"customer_id": [7, 7, 8, 9], **columns})
    result = sqlapriori.mine(frame, layout=layout, customer="customer_id", min_count=1)
    assert [(row["count"], row["customers"]) for row in result.itemsets] == [(4, 3), (3, 2), (3, 2)]


def test_any_line_may_name_a_customer(site):
    rows = [(1, 1, None), (1, 2, None), (1, 9, "p"), (2, 1, "q"), (2, 2, None), (3, 1, None)]
    columns = {"tid": "INTEGER", "item": "INTEGER", "who": "TEXT"}
    site.create("sales", columns, rows)
    result = site.mine(**KEYS, min_count=2)
    assert [row["customers"] for row in result.itemsets] == [2, 2, 2]
    site.create("sales", columns, [*rows, (2, 3, "r"), (2, 4, "r"), (2, 4, "p"), (3, 1, "s")])
    for by in (None, "0 AS shop"):
        result = site.mine(**KEYS, min_count=2, by=by)
        assert [row["customers"] for row in result.itemsets] == [4, 3, 3]


def test_the_commands(cli):
    habit = [f"{order},{item},ann\n" for order in range(5) for item in ("cod", "gin")]
    crowd = [f"{order},{item},c{order}\n" for order in range(5, 8) for item in ("tea", "jam")]
    Path("orders.csv").write_text("order_id,item,who\n" + "".join(habit + crowd))

    def rules(*options):
        rows = json.loads(cli("rules", "--format", "json", *options).stdout)
        return {row["rule"]: row["customers"] for row in rows}

    run = ("run", "orders.csv", "--min-count", 2)
    assert "--customer" in cli(*run, "--min-customers", 2, status=2).stderr
    cli(*run, "--item", "item")
    assert "--customer" in cli("derive-rules", "--min-customers", 2, status=2).stderr
    assert "--customer" in cli("rules", "--min-customers", 2, status=1).stderr

    cli(*run, "--customer", "who")
    assert rules()["{cod} => {gin}"] == 1
    assert "customers" in cli("rules").stdout
    assert rules("--min-customers", 2) == {"{tea} => {jam}": 3, "{jam} => {tea}": 3}
    assert "--min-customers" in cli("derive-rules", "--min-customers", 4).output
    assert "derive-rules --min-customers 2" in cli("rules", "--min-customers", 2).stderr
