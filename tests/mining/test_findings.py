"""The findings are the rules that a reader would pick: real, worth something, and each once."""

import json
import random
from pathlib import Path

import pytest

import sqlapriori
from sqlapriori import SqlAprioriError
from tests.mining.planted import planted, recovered
from tests.oracle import baskets
from tests.reading import arrows, rules_of

LOW = {"min_count": 10, "min_confidence": 0.05, "max_length": 3}


def items_of(rule):
    return {*rule["antecedent"], *rule["consequent"]}


@pytest.mark.parametrize("seed", [1, 2])
def test_planted_associations_lead_and_each_family_comes_once(duck, seed):
    data = planted(seed)
    top = list(duck.mine(data.baskets, **LOW).findings.head(20))
    assert recovered(data, top[:14]) == len(data.associations)
    for family in ("teacup", "phone"):
        assert sum(any(item.startswith(family) for item in items_of(rule)) for rule in top) == 1
    assert not any(items_of(rule) & {"bag", "receipt"} for rule in top[:15])


def test_engines_and_algorithms_rank_alike(duck, postgres_site):
    data = planted(3, count=1500).baskets
    expected = [(row["rank"], row["rule"]) for row in duck.mine(data, **LOW).findings]
    assert [rank for rank, _ in expected] == list(range(1, len(expected) + 1))
    for result in (duck.mine(algorithm="apriori", **LOW), postgres_site.mine(data, **LOW)):
        assert [(row["rank"], row["rule"]) for row in result.findings] == expected


@pytest.mark.every_engine
def test_findings_are_rules_without_their_mirrors_and_idle_extensions(site):
    result = site.mine(
        baskets("ab*20 abz*20 a*9 cd*15 z*100 y*100"), min_count=5, min_confidence=0.1
    )
    assert [row["rule"] for row in result.findings] == ["{b} => {a}", "{c} => {d}"]
    assert rules_of(result.findings).items() <= rules_of(result.rules).items()
    names = [[column.name for column in table.columns] for table in (result.findings, result.rules)]
    assert names[0] == ["rank", *names[1]]


def test_a_longer_rule_is_a_finding_where_its_parts_tell_nothing(duck):
    result = duck.mine(baskets("abc*50 a*150 b*150 c*150 ab ac bc z*200"), min_count=5)
    assert [items_of(row) for row in result.findings] == [set("abc")]


def test_chance_gives_no_finding(duck):
    chance = random.Random(4)
    data = [[item for item in range(40) if chance.random() < 0.1] for _ in range(3000)]
    result = duck.mine(data, **LOW)
    assert len(result.rules) > 1000
    assert len(result.findings) == 0


def test_an_item_asked_about_may_be_in_every_finding(duck):
    data = baskets("az*30 bz*25 cz*20 y*300")
    assert arrows(duck.mine(data, min_count=5).findings) == {"a>z"}
    assert arrows(duck.mine(min_count=5, consequent="z").findings) == {"a>z", "b>z", "c>z"}


def test_rules_that_cross_categories_lead(site):
    aisles = {"a": "dairy", "b": "dairy", "c": "pasta", "d": "sauce", "y": None, "z": None}
    data = baskets("ab*90 cd*15 y*200 z*200")
    rows = [(tid, item, aisles[item]) for tid, basket in enumerate(data) for item in basket]
    site.create("sales", {"tid": "INTEGER", "item": "TEXT", "aisle": "TEXT"}, rows)
    for options, first in (({}, "a>b"), ({"category": "aisle"}, "c>d")):
        assert arrows(site.mine(min_count=5, **options).findings.head(1)) == {first}


def test_one_customers_habit_does_not_lead(site):
    data = baskets("ab*60 cd*20 y*200 z*200")
    rows = [
        (tid, item, 0 if "a" in basket else tid)
        for tid, basket in enumerate(data)
        for item in basket
    ]
    site.create("sales", {"tid": "INTEGER", "item": "TEXT", "who": "INTEGER"}, rows)
    assert arrows(site.mine(min_count=5).findings.head(1)) == {"a>b"}
    assert arrows(site.mine(min_count=5, customer="who").findings) == {"c>d"}


def test_a_rule_and_its_generalization_are_one_finding(duck):
    duck.create("kinds", {"item": "TEXT", "kind": "TEXT"}, [("a", "pasta"), ("b", "sauce")])
    result = duck.mine(baskets("ab*30 y*100 z*100"), min_count=5, taxonomy="kinds")
    assert len(result.findings) == len(result.derive_rules(min_confidence=0.9).findings) == 1


def test_each_group_has_at_most_a_hundred(duck):
    duck.query(
        """CREATE TABLE sales AS
        SELECT i // 2 AS tid, i % 240 AS item, i < 2400 AS early FROM range(4800) AS r (i)"""
    )
    duck.mine(by="early", min_count=5)
    ranks = "SELECT count(*), min(rank), max(rank) FROM sales_findings GROUP BY early"
    assert duck.query(ranks) == [(100, 1, 100)] * 2


def test_the_command_line_shows_them_and_what_to_run_next(cli):
    data = baskets("ab*30 a*10 b*8 z*152")
    lines = [f"{tid},{item}" for tid, basket in enumerate(data) for item in basket]
    Path("sales.csv").write_text("\n".join(["tid,item", *lines]))
    shown = cli("run", "sales.csv", "--min-count", 5).stdout
    assert "b a 78.95% 6.17% 30" in " ".join(shown.split())
    first_advice = shown.partition("Next:")[2].splitlines()[1].split()[1:]
    assert json.loads(cli(*first_advice, "--format", "json").stdout)[0]["rank"] == 1
    cli("derive-rules", "--min-confidence", 0.9)
    assert len(sqlapriori.load().findings) == 0
    with pytest.raises(SqlAprioriError, match="without rules"):
        len(sqlapriori.mine("sales.csv", min_count=5, rules=False).findings)
