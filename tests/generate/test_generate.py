"""The generator: the statistics of its model, and how it writes."""

import math
import statistics
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from random import Random

import duckdb
import pytest

from sqlapriori import SqlAprioriError, UsageError
from sqlapriori.core.progress import Progress
from sqlapriori.generate import generate, parts
from sqlapriori.generate.model import Model, alias_table, size_quantiles


def rows_of(**options):
    with duckdb.connect() as connection:
        count = generate(db=connection, **options)
        rows = connection.execute("SELECT tid, item FROM baskets").fetchall()
    assert count == len(rows)
    return rows


def baskets_of(**options):
    baskets = defaultdict(set)
    for tid, item in rows_of(**options):
        baskets[tid].add(item)
    return list(baskets.values())


def by_the_book(model):
    """The paper's procedure, one basket after another."""
    random, patterns = Random(1), model.draw_patterns()
    weights = [pattern.weight for pattern in patterns]

    def size():
        arrivals, clock = 1, random.expovariate(1)
        while clock < model.basket_size - 1:
            arrivals, clock = arrivals + 1, clock + random.expovariate(1)
        return arrivals

    baskets, room = [[]], size()
    while len(baskets) <= model.baskets:
        (pattern,) = random.choices(patterns, weights)
        kept = random.sample(pattern.items, len(pattern.items))
        while kept and random.random() < pattern.corruption:
            kept.pop()
        if room <= 0 or (len(kept) > room and baskets[-1] and random.random() < 0.5):
            baskets.append([])
            room = size()
        baskets[-1] += kept
        room -= len(kept)
    return [set(basket) for basket in baskets[:-1]]


@pytest.mark.parametrize(
    "shape",
    [
        {"baskets": 1},
        {"baskets": 1001},
        {"baskets": 1001, "basket_size": 1, "pattern_size": 8},
        {"baskets": 50, "basket_size": 1, "pattern_size": 1, "items": 1, "patterns": 1},
        {"baskets": 50, "basket_size": 300.5, "pattern_size": 90, "items": 2**31 - 1},
    ],
)
def test_exactly_d_baskets_in_order_without_repeats(shape):
    rows = rows_of(**shape)
    assert rows == sorted(set(rows))
    assert {tid for tid, _ in rows} == set(range(1, shape["baskets"] + 1))
    assert all(0 <= item < shape.get("items", 1000) for _, item in rows)


@pytest.mark.parametrize(("size", "pattern_size"), [(5, 2), (10, 4), (20, 6)])
def test_baskets_have_about_the_size_asked_for(size, pattern_size):
    baskets = baskets_of(baskets=5000, basket_size=size, pattern_size=pattern_size)
    assert statistics.mean(map(len, baskets)) == pytest.approx(size, rel=0.04)


def test_baskets_match_the_papers_procedure():
    model = Model(baskets=20_000, basket_size=8, pattern_size=4, items=200, patterns=30, seed=3)
    made, expected = baskets_of(**vars(model)), by_the_book(model)

    def tallies(baskets):
        found = Counter(len(basket) for basket in baskets)
        for k in (1, 2):
            found.update(part for basket in baskets for part in combinations(sorted(basket), k))
        return found

    ours, theirs = tallies(made), tallies(expected)
    for key in ours | theirs:
        assert abs(ours[key] - theirs[key]) <= 5 * math.sqrt(ours[key] + theirs[key]), key


def test_patterns_have_the_papers_statistics():
    patterns = Model(1, 10, 6, items=100_000, patterns=5000, seed=0).draw_patterns()
    sizes = [len(pattern.items) for pattern in patterns]
    assert statistics.mean(sizes) == pytest.approx(6, rel=0.03)
    weights = [pattern.weight for pattern in patterns]
    assert statistics.stdev(weights) == pytest.approx(statistics.mean(weights), rel=0.06)
    quartiles = statistics.quantiles(pattern.corruption for pattern in patterns)
    assert quartiles == pytest.approx([0.287, 0.5, 0.713], abs=0.02)
    shared = [len(set(a.items) & set(b.items)) / len(b.items) for a, b in pairwise(patterns)]
    # An exponential share with mean 0.5, which neither pattern's size lets go past the whole.
    assert 0.35 < statistics.mean(shared) < 0.44


@pytest.mark.parametrize("mean", [1, 2.5, 10, 5000])
def test_sizes_are_poisson(mean):
    sizes = size_quantiles(mean)
    assert min(sizes) >= 1
    assert statistics.mean(sizes) == pytest.approx(mean, rel=0.001)
    assert statistics.pvariance(sizes) == pytest.approx(mean - 1, rel=0.01)


def test_the_alias_table_keeps_the_weights():
    weights, chances = [5, 0.1, 1, 1, 2.9, 0], Counter()
    for slot, (share, other) in enumerate(alias_table(weights)):
        chances[slot] += share / len(weights)
        chances[other] += (1 - share) / len(weights)
    assert [chances[index] for index in range(6)] == pytest.approx([w / 10 for w in weights])


def test_rows_depend_on_the_seed_alone(monkeypatch):
    rows = rows_of(baskets=40_000, seed=7, threads=1)
    monkeypatch.setattr(parts, "ROWS_IN_A_PART", 33_333)
    assert rows_of(baskets=40_000, seed=7, threads=4) == rows
    first = [row for row in rows if row[0] <= 100]
    assert rows_of(baskets=100, seed=7) == first
    assert rows_of(baskets=100, seed=8) != first


def test_a_file_and_a_table_hold_the_same_rows(cli, tmp_path):
    model = ("-D", 500, "-T", 6, "-I", 3, "-N", 50, "-L", 20, "--seed", 2)
    assert "500 baskets" in cli("generate", *model, "--output", "it's.parquet").stderr
    cli("generate", *model, "--db", "shop.duckdb", "--table", "sales")
    assert {path.name for path in tmp_path.iterdir()} == {"it's.parquet", "shop.duckdb"}
    expected = rows_of(baskets=500, basket_size=6, pattern_size=3, items=50, patterns=20, seed=2)
    with duckdb.connect("shop.duckdb") as connection:
        assert connection.execute("FROM sales").fetchall() == expected
        assert connection.execute("FROM 'it''s.parquet'").fetchall() == expected
    cli("run", "--table", "sales", "--min-support", "10%")


def test_nothing_is_overwritten(duck, tmp_path):
    duck.load([[1, 2]], "Sales")
    with pytest.raises(SqlAprioriError, match="already exists"):
        generate(db=duck.db, table="sales", baskets=10)
    assert duck.query("FROM sales") == [(0, 1), (0, 2)]
    (tmp_path / "old.parquet").write_text("mine")
    with pytest.raises(SqlAprioriError, match="already exists"):
        generate(output="old.parquet", baskets=10)
    assert (tmp_path / "old.parquet").read_text() == "mine"


@pytest.mark.parametrize("place", [{"db": "new.duckdb"}, {"output": "new.parquet"}])
def test_an_interrupted_run_leaves_nothing(place, tmp_path):
    class Interrupting(Progress):
        def working(self, on):
            if not on.startswith("Made"):
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate(baskets=100, progress=Interrupting(), **place)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"baskets": 0}, "--baskets must be a whole number"),
        ({"items": 2.5}, "--items must be a whole number"),
        ({"basket_size": math.nan}, "--basket-size must be a number"),
        ({"items": 5}, "--basket-size is more than --items"),
        ({"output": "a.csv"}, r"\.parquet"),
        ({"output": "a.parquet", "table": "t"}, "either"),
        ({"db": ":memory:"}, "DuckDB file"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(UsageError, match=message):
        generate(**options)
