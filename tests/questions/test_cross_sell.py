"""What goes beside each item."""

import csv
import json
import math
import random
from pathlib import Path

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests import oracle
from tests.oracle import baskets
from tests.sites.duckdb import DuckDBSite

# By confidence, the best seller z would come first for a.
SHOP = baskets("abz*3 az*2 z*15 c*5")


def expected(data, min_count):
    counts, rows = oracle.itemsets(data, min_count), []
    for item in sorted(single for single, *more in counts if not more):
        found = []
        for pair, count in counts.items():
            if len(pair) == 2 and item in pair:
                (partner,) = set(pair) - {item}
                own, other = counts[item,], counts[partner,]
                if count * len(data) > own * other:
                    measures = count / own, count * len(data) / (own * other)
                    found.append((partner, count, *measures, count / math.sqrt(own * other)))
        found.sort(key=lambda row: (-row[-1], -row[1], row[0]))
        rows += [(item, rank, *row) for rank, row in enumerate(found, 1)]
    return rows


def partners(table):
    return [(row["item"], row["partner"]) for row in table]


@pytest.mark.every_engine
def test_partners_agree_with_brute_force_whatever_the_rules(site):
    chance = random.Random(3)
    data = [chance.sample(range(12), chance.randint(1, 6)) for _ in range(120)]
    result = site.mine(data, min_count=8, max_length=2, rules=False)
    wanted = expected(data, 8)
    assert max(rank for _, rank, *_ in wanted) > 5
    assert site.query("SELECT * FROM sales_cross_sell ORDER BY 1, 2") == wanted
    assert [tuple(row.values()) for row in result.cross_sell()] == [r for r in wanted if r[1] <= 5]


def test_the_best_seller_does_not_lead(duck):
    result = duck.mine(SHOP, min_count=2)
    assert partners(result.cross_sell("a")) == [("a", "b"), ("a", "z")]
    assert partners(result.cross_sell(["b", "z"], limit=1)) == [("b", "a"), ("z", "a")]
    assert partners(result.cross_sell("c")) == partners(result.cross_sell([])) == []
    with pytest.raises(SqlAprioriError, match="Did you mean 'a'"):
        len(result.cross_sell("A"))
    with pytest.raises(UsageError, match="--limit"):
        result.cross_sell(limit=0)


def test_the_command_with_labels_and_a_group_named_like_a_column(cli):
    shops = {"north": SHOP, "south": baskets("ac*2 z*2")}
    rows = [
        (shop, tid, ord(item), item.upper())
        for shop, data in shops.items()
        for tid, basket in enumerate(data)
        for item in basket
    ]
    site = DuckDBSite("shop.duckdb")
    columns = {"partner": "TEXT", "tid": "INTEGER", "item": "INTEGER", "name": "TEXT"}
    site.create("sales", columns, rows)
    site.mine(by="partner", label="name", min_count=2)
    site.db.close()
    shown = cli("cross-sell", "A", "--group", "south").stdout.splitlines()
    assert shown[2].split() == ["south", "A", "1", "C", "2", "100.00%", "2.00", "1.00"]
    first = json.loads(cli("cross-sell", "A", "--limit", 1, "--format", "json").stdout)
    found = [(row["group_partner"], row["partner"], row["partner_label"]) for row in first]
    assert found == [("north", 98, "B"), ("south", 99, "C")]
    assert "No pair with such an item" in cli("cross-sell", "C", "--group", "north").stderr
    cli("cross-sell", "--output", "partners.csv")
    with Path("partners.csv").open() as sheet:
        assert len(list(csv.DictReader(sheet))) == len(sqlapriori.load().cross_sell()) == 8
