"""Each way in which `packed` can gather, pair and project gives the result of brute force."""

import random
from collections import Counter

import pytest

from sqlapriori.mining import tuning
from sqlapriori.workspace import Workspace
from tests import oracle
from tests.mining.test_brute_force import check_options, shop
from tests.reading import itemsets_of


@pytest.fixture
def mine_and_tell(duck, steps):
    """Mine without rules, and give the itemsets and the steps that found them."""

    def mine(data=None, **options):
        return itemsets_of(duck.mine(data, rules=False, **options).itemsets), steps

    return mine


@pytest.fixture
def masks_of(monkeypatch):
    """Project with masks of so many words, which data this small would not be worth."""
    return lambda words: monkeypatch.setattr(tuning, "MASK_WORDS", [words])


@pytest.mark.parametrize("memory_limit", [None, "64MB"])
def test_flat_data_in_no_order(duck, memory_limit):
    """Nearly all items are frequent and none dominates, so the baskets are left unsorted."""
    chance = random.Random(3)
    patterns = [chance.sample(range(150), 4) for _ in range(60)]
    data = [
        [*chance.sample(chance.choice(patterns), 4), chance.randrange(150)] for _ in range(2500)
    ]
    result = duck.mine(data, min_count=4, rules=False, exclude=0, memory_limit=memory_limit)
    without = [[item for item in basket if item] for basket in data]
    assert itemsets_of(result.itemsets) == oracle.itemsets(without, 4)


@pytest.mark.every_engine
def test_giant_baskets_count_without_being_cut_into_pairs(site):
    ordinary = shop(4, count=200, items=30) + [[item] for item in range(1500)] * 3
    giants = [list(range(1500)), list(range(3, 1400))]
    result = site.mine(ordinary + giants, min_count=4, rules=False)
    # With 2 giants and a threshold of 4, whatever is frequent is in ordinary baskets too.
    counts = Counter(oracle.itemsets(ordinary))
    for giant in map(set, giants):
        counts.update(itemset for itemset in list(counts) if giant.issuperset(itemset))
    assert itemsets_of(result.itemsets) == {itemset: n for itemset, n in counts.items() if n >= 4}


@pytest.mark.parametrize("copies", [1, 9], ids=["sorted", "merged"])
def test_many_rare_pairs_go_through_a_hash_filter(mine_and_tell, copies):
    chance = random.Random(5)
    patterns = [chance.sample(range(3000), 3) for _ in range(400)]
    data = [chance.choice(patterns) + chance.sample(range(3000), 9) for _ in range(6000)] * copies
    options = {"min_count": 12 * copies, "max_length": 2}
    found, steps = mine_and_tell(data, **options)
    assert {"hash_filter", "filtered"} <= set(steps)
    assert found == oracle.itemsets(data, **options)


@pytest.mark.parametrize("seed", range(4))
def test_hash_filters_in_slices_with_groups_weights_and_a_giant(duck, steps, monkeypatch, seed):
    constants = {"LARGEST_ARRAY_BITS": 11, "PAIRS_PER_CELL": 10**9, "PER_HASHED_PAIR": 10**9}
    constants |= {"FILTER_LOAD": 10**6, "LONG_BASKET": 30, "LARGEST_HASH_TABLE": 20_000}
    for name, value in constants.items():
        monkeypatch.setattr(tuning, name, value)
    chance, rows, stores = random.Random(seed), [], {1: [], 2: []}
    for store, repeated in stores.items():
        data = [*shop(seed + store, count=500, items=90), list(range(80))]
        for tid, basket in enumerate(data):
            times = chance.randint(1, 1 + seed % 2)
            rows += [(store, tid, item, times) for item in basket]
            repeated += [basket] * times
    duck.create("sales", dict.fromkeys(["store", "tid", "item", "times"], "INTEGER"), rows)
    result = duck.mine(by="store", weight="times", min_count=4, max_length=2, rules=False)
    assert steps["filtered"]["piece"].some_roots
    assert "giants" in steps
    for store, repeated in stores.items():
        found = itemsets_of(result.itemsets.where("store", "=", store))
        assert found == oracle.itemsets(repeated, 4, max_length=2)


def test_a_pair_is_frequent_by_its_two_orders_together(mine_and_tell):
    chance = random.Random(6)
    data = [chance.sample(range(120), chance.randint(1, 12)) for _ in range(15_000)]
    found, steps = mine_and_tell(data, min_count=50, max_length=2)
    assert "both_orders" in steps
    assert found == oracle.itemsets(data, 50, max_length=2)


def check_pairs_by_join(duck, min_count, **options):
    """Mine the pairs of `sales(store, tid, item)`, and compare them with those of a self-join."""
    duck.mine(
        transaction="tid", item="item", min_count=min_count, max_length=2, rules=False, **options
    )
    expected = f"""
        WITH l AS (SELECT DISTINCT * FROM sales)
        SELECT a.item, b.item, count(*) FROM l a JOIN l b ON a.tid = b.tid AND a.item < b.item
        GROUP BY a.store, a.item, b.item HAVING count(*) >= {min_count}"""
    digest = "SELECT count(*), sum(hash(a::BIGINT, b::BIGINT, n)) FROM ({}) AS pairs(a, b, n)"
    found = duck.query(digest.format("SELECT item_1, item_2, count FROM sales_l2"))
    assert found == duck.query(digest.format(expected))


def test_more_frequent_items_than_sixteen_bits_hold(duck):
    duck.query(
        """CREATE TABLE sales AS
        SELECT 1 AS store, i // 20 AS tid, (hash(i) % 200)::INT AS item FROM range(1000000) r(i)
        UNION ALL SELECT 1, i % 50000, 1000 + i // 2 FROM range(140000) r(i)"""
    )
    check_pairs_by_join(duck, 2)


def test_more_roots_across_groups_than_sixteen_bits_hold(duck):
    duck.query(
        """CREATE TABLE sales AS
        SELECT i // 600 AS store, i // 20 AS tid, hash(i) % 25 AS item FROM range(1800000) r(i)"""
    )
    check_pairs_by_join(duck, 12, by="store", memory_limit="300MB")


def test_masks_are_chosen_for_many_baskets_of_few_items(duck, mine_and_tell):
    duck.query(
        "CREATE TABLE sales AS SELECT i // 12 AS tid, hash(i) % 30 AS item FROM range(1500000) r(i)"
    )
    found, steps = mine_and_tell(min_support=0.02, max_length=3)
    assert steps["pack_masks"]["mask_words"] == 1
    triples = duck.query(
        """WITH l AS (SELECT DISTINCT tid, item FROM sales)
        SELECT a.item, b.item, c.item, count(*)
        FROM l a JOIN l b ON b.tid = a.tid AND a.item < b.item
        JOIN l c ON c.tid = a.tid AND b.item < c.item
        WHERE a.item < 2 GROUP BY ALL"""
    )
    assert len(triples) == 784
    assert [found[row[:3]] for row in triples] == [row[3] for row in triples]


@pytest.mark.parametrize("words", [1, 2, 3, 5])
@pytest.mark.parametrize("budget", [None, 400_000])
def test_roots_within_and_beyond_the_masks(mine_and_tell, masks_of, monkeypatch, words, budget):
    masks_of(words)
    if budget:
        monkeypatch.setattr(Workspace, "budget", budget)
    data = shop(words, count=2500, items=300)
    found, steps = mine_and_tell(data, min_count=3)
    assert "project_masks" in steps
    assert ("project" in steps) == (words < 5)
    assert found == oracle.itemsets(data, 3)


@pytest.mark.parametrize("words", [0, 1, 3])
def test_masks_of_each_engine_in_groups(site, masks_of, words):
    masks_of(words)
    data = shop(words, count=600, items=150)
    rows = [(tid % 2, tid, item) for tid, basket in enumerate(data) for item in basket]
    site.create("sales", {"store": "INTEGER", "tid": "INTEGER", "item": "INTEGER"}, rows)
    result = site.mine(by="store", min_count=2, rules=False)
    for store in (0, 1):
        found = itemsets_of(result.itemsets.where("store", "=", store))
        assert found == oracle.itemsets(data[store::2], 2)


@pytest.mark.parametrize("rows", [7, 8, 62, 63, 64, 126, 127, 1008, 1009, 2100])
def test_masks_across_word_and_block_boundaries(mine_and_tell, masks_of, rows):
    masks_of(1)
    # Item 99 is the rarest, so it is the root of all `rows` distinct baskets.
    sets = list(oracle.subsets(range(14), 2, 5))
    data = [[99, *basket] for basket in random.Random(rows).sample(sets, rows)]
    data += [[item] for item in range(14)] * rows
    assert mine_and_tell(data, min_count=2)[0] == oracle.itemsets(data, 2)


def test_every_bit_of_a_mask_is_its_own_item(mine_and_tell, masks_of):
    masks_of(3)
    data = [[999, item, (item + 1) % 192] for item in range(192) for _ in range(2 + item % 5)]
    data += [[item] for item in range(192)] * 800
    assert mine_and_tell(data, min_count=2)[0] == oracle.itemsets(data, 2)


@pytest.mark.parametrize("words", [0, 1], ids=["lists", "masks"])
def test_heavy_weights(duck, mine_and_tell, masks_of, words):
    masks_of(words)
    chance = random.Random(1)
    weighted = [(basket, chance.randrange(2 ** chance.randint(1, 40))) for basket in shop(3, 200)]
    rows = [(tid, item, times) for tid, (basket, times) in enumerate(weighted) for item in basket]
    duck.create("sales", {"tid": "INTEGER", "item": "INTEGER", "times": "BIGINT"}, rows)
    counts = Counter()
    for basket, times in weighted:
        counts.update(dict.fromkeys(oracle.subsets(basket), times))
    assert mine_and_tell(weight="times", min_count=1)[0] == +counts


def test_masks_in_groups(duck, masks_of):
    masks_of(1)
    options = {"min_support": 0.02, "min_confidence": 0.3}
    assert check_options(duck, {"north": shop(1), "south": shop(2)}, options) > 0


@pytest.mark.parametrize("scattered", [False, True])
def test_lines_are_sorted_only_if_scattered(duck, mine_and_tell, monkeypatch, scattered):
    monkeypatch.setattr(tuning, "MANY_LINES", 1000)
    monkeypatch.setattr(tuning, "FIRST_LINES", 200)
    data = shop(5, count=1500, items=400)
    duck.load(data)
    order = "hash(tid, item)" if scattered else "tid"
    found, steps = mine_and_tell(query=f"FROM sales ORDER BY {order}", min_count=3)
    assert steps["gather"]["sort"] == scattered
    assert found == oracle.itemsets(data, 3)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("weighted", [False, True])
def test_long_baskets_are_paired_last(duck, steps, monkeypatch, seed, weighted):
    """Some pairs are frequent by the long baskets alone, and some only by both kinds together."""
    monkeypatch.setattr(tuning, "HEAD_SHARE", 1)
    for name in ("LATE_SETUP", "PER_LATE_CELL", "PER_LATE_LINE"):
        monkeypatch.setattr(tuning, name, 0)
    chance = random.Random(seed)
    data = [chance.sample(range(90), chance.randint(1, 4)) for _ in range(600)]
    data += [chance.sample(range(100), chance.randint(15, 30)) for _ in range(24)]
    data += [chance.sample([1, 2], 2) for _ in range(14)]
    for basket in data[-38:-14]:
        basket += chance.sample([1, 2, 200, 201], 3)
    times = [chance.randint(1, 1 + weighted) for _ in data]
    rows = [(tid, item, times[tid]) for tid, basket in enumerate(data) for item in basket]
    duck.create("sales", dict.fromkeys(["tid", "item", "times"], "INTEGER"), rows)
    min_count = chance.randint(12, 20)
    result = duck.mine(min_count=min_count, weight="times" if weighted else None, rules=False)
    assert "narrow" in steps
    repeated = [basket for basket, n in zip(data, times, strict=True) for _ in range(n)]
    assert itemsets_of(result.itemsets) == oracle.itemsets(repeated, min_count, max_length=5)
