"""Given itemsets in given baskets: their count, value and customers, against the definitions."""

import random
from collections import defaultdict
from itertools import combinations

import pytest

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.engines import database
from sqlapriori.mining import tuning
from sqlapriori.mining.recount import Recount
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

COLUMNS = {
    "segment": "TEXT",
    "basket_1": "INTEGER",
    "basket_2": "TEXT",
    "item": "INTEGER",
    "weight": "INTEGER",
    "value": "DOUBLE",
    "customer": "TEXT",
}
GROUPS = {1: None, 2: "north"}


def lines_of(baskets, seed=1, segments=(None, "north", "not mined")):
    """Some baskets weigh nothing, and some lines have no amount or don't name the customer."""
    chance, lines = random.Random(seed), []
    for number, basket in enumerate(baskets):
        about = (chance.choice(segments), number // 2, "ab"[number % 2])
        weight, customer = chance.randrange(4), chance.choice([None, *"pqrstuvw"])
        for item in basket:
            value = chance.choice([None, *(quarters / 4 for quarters in range(-2, 40))])
            named = customer if chance.random() < 0.7 else None
            lines.append((*about, item, weight, value, named))
    return lines


def recounted(site, lines, itemsets):
    """Each itemset is looked for in each group."""
    wanted = dict(enumerate((group, itemset) for group in GROUPS for itemset in itemsets))
    members = [(id_, group, item) for id_, (group, items) in wanted.items() for item in items]
    site.create("sold", COLUMNS, lines)
    site.create("stores", {"group_id": "INTEGER", "segment": "TEXT"}, list(GROUPS.items()))
    site.create("members", dict.fromkeys(("id", "group_id", "item"), "INTEGER"), members)
    with database(site.db).connect(write=True) as engine:
        work, quote = Workspace(engine), engine.dialect.quote
        listed = "SELECT id, group_id, array_agg(item) AS items FROM members GROUP BY id, group_id"
        recount = Recount(
            work,
            engine.create_scratch("wanted", listed)[0],
            Lines(engine.source("sold").name, 2, grouped=True, weighted=True, valued=True),
            engine.source("stores").name,
        )
        measures = [
            dict(engine.rows(f"SELECT * FROM {quote(table)}"))
            for table in (recount.counts(), recount.values(), recount.customers())
        ]
    return {key: tuple(found.get(id_, 0) for found in measures) for id_, key in wanted.items()}


def by_definition(lines, itemsets):
    baskets, holding = defaultdict(list), defaultdict(set)
    for segment, *key, item, weight, value, customer in lines:
        baskets[segment, *key].append((item, weight, value, customer))
        holding[segment, item].add((segment, *key))
    expected = {}
    for group, segment in GROUPS.items():
        for itemset in itemsets:
            keys = set.intersection(*(holding[segment, item] for item in itemset))
            held = [line for key in keys for line in baskets[key]]
            expected[group, itemset] = (
                sum(baskets[key][0][1] for key in keys),
                sum(weight * (value or 0) for item, weight, value, _ in held if item in itemset),
                len({customer for _, weight, _, customer in held if weight} - {None}),
            )
    return expected


def check(site, lines, itemsets):
    expected = by_definition(lines, itemsets)
    assert recounted(site, lines, itemsets) == expected
    return expected


def small_shop():
    chance = random.Random(2)
    baskets = [chance.choices([None, *range(10)], k=chance.randint(1, 12)) for _ in range(150)]
    # Neither closed under subsets nor all there: nobody bought item 10.
    itemsets = [items for k in range(1, 6) for items in combinations(range(11), k)]
    return lines_of(baskets), chance.sample(itemsets, 700)


@pytest.mark.every_engine
def test_any_itemsets_in_any_baskets(site):
    expected = check(site, *small_shop())
    assert sum(all(measures) for measures in expected.values()) > 300


def test_a_runs_values_where_some_items_have_a_fixed_price(site):
    chance, lines = random.Random(6), []
    for basket in range(80):
        about, weight = (chance.choice([None, "north"]), basket, "a"), chance.randrange(4)
        # 3 has no price, 4 has several, and 5 may be in a basket twice.
        for item in chance.sample([0, 1, 2, 3, 4, 5, 5], 5):
            price = {3: None, 4: chance.randrange(9) / 4}.get(item, item + 0.25)
            lines.append((*about, item, weight, price, None))
    site.create("sales", COLUMNS, lines)
    columns = {"transaction": "basket_1", "item": "item", "weight": "weight", "value": "value"}
    found = list(site.mine(**columns, by="segment", min_count=1, rules=False).itemsets)
    expected = by_definition(lines, [tuple(row["items"]) for row in found])
    assert len(found) > 100
    for row in found:
        assert row["value"] == expected[2 if row["segment"] else 1, tuple(row["items"])][1]


def test_in_slices(duck, monkeypatch):
    monkeypatch.setattr(Workspace, "budget", 12_000)
    check(duck, *small_shop())


def test_rare_items_with_more_partners_than_a_word_has_bits(site):
    chance = random.Random(3)
    rare = [[0, 1, 2], [0, 1], [0, 2], [1, 2], [2], [], [], [], [], [], [], []]
    baskets = [[*chance.choice(rare), *chance.sample(range(3, 75), 50)] for _ in range(90)]
    starts = [(0,), (0, 1), (0, 1, 2), (1,)]
    itemsets = [*starts, *((*start, item) for start in starts for item in range(3, 75))]
    itemsets += [(0, item, item + 1) for item in range(3, 74)]
    expected = check(site, lines_of(baskets), itemsets)
    assert sum(count > 0 for count, _, _ in expected.values()) > 400


def test_a_family_of_many_items_that_is_too_dense_to_split(site):
    chance = random.Random(8)
    baskets = [chance.sample(range(1, 25), 22) + [0] * chance.randrange(2) for _ in range(60)]
    itemsets = [(0, *rest) for rest in chance.sample(list(combinations(range(1, 25), 3)), 700)]
    check(site, lines_of(baskets), [*itemsets, tuple(range(3, 23))])


def test_thousands_of_items(site):
    chance = random.Random(4)
    baskets = [chance.sample(range(1500), 40) for _ in range(150)]
    itemsets = {tuple(chance.sample(basket, 2)) for basket in baskets for _ in range(20)}
    itemsets |= {(item,) for item in range(1500)}
    check(site, lines_of(baskets, segments=(None, "north")), sorted(itemsets))


def test_a_tier_for_each_width(duck, monkeypatch):
    monkeypatch.setattr(tuning, "TIER_PER_LINE", 0)
    monkeypatch.setattr(tuning, "TIER_SETUP", 0)
    check(duck, *small_shop())


@pytest.mark.parametrize(("baskets", "itemsets"), [([], [(1,)]), ([[1]], []), ([[1]], [(2,)])])
def test_nothing_to_find(site, baskets, itemsets):
    found = recounted(site, lines_of(baskets, segments=["north"]), itemsets)
    assert found == {(group, items): (0, 0, 0) for group in GROUPS for items in itemsets}


def test_an_itemset_longer_than_a_word_is_refused(duck):
    with pytest.raises(SqlAprioriError, match="more than 63 items"):
        recounted(duck, lines_of([range(64)], segments=["north"]), [range(64)])


def test_baskets_that_are_much_alike(site):
    chance = random.Random(7)
    baskets = [chance.choices(range(4), k=6) for _ in range(200)]
    itemsets = [items for k in range(1, 5) for items in combinations(range(4), k)]
    check(site, lines_of(baskets), itemsets)
