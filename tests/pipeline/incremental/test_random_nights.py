"""Whatever happens to the table, and wherever a run is cut off, the stored result is exact."""

import random

import pytest

import sqlapriori
from sqlapriori.engines.duckdb.session import Session
from tests.pipeline.incremental.shop import Shop, why_in_full

SETTINGS = [
    {"min_support": 0.1},
    {"min_count": 12},
    {"min_count": 2, "max_length": 3},
    {"min_support": 0.15, "min_count": 3, "by": "store"},
    {"min_support": 0.08, "weight": "w"},
    {"min_support": 0.2, "min_count": 2, "by": "store", "weight": "w"},
]


class Killer(sqlapriori.Progress):
    """Ends a run at one of its stages, or on DuckDB in the middle of storing."""

    def __init__(self, stages, patch):
        self.stages, self.patch = stages, patch

    def working(self, on):
        self.stages -= 1
        if on == "Storing the result" and self.patch:
            execute = Session.execute

            def fatal(session, statement):
                if statement.startswith("CREATE VIEW"):
                    raise KeyboardInterrupt
                return execute(session, statement)

            self.patch.setattr(Session, "execute", fatal)
        elif not self.stages or on == "Storing the result":
            raise KeyboardInterrupt


def trade(shop, chance, day, count):
    """Each night has its own fashion, so that itemsets come and go."""
    items = "abcdefghijkl"[: 6 + day]
    fashion = chance.sample(items, chance.randint(0, 4))
    for _ in range(count):
        basket = chance.choices(items, k=chance.randint(0, 4)) + fashion * (chance.random() < 0.6)
        store = chance.choice(["north", "south", None, "east"][: 2 + day // 2])
        mark = None if chance.random() < 0.05 else day
        shop.sell([basket], mark, store, chance.randint(0, 3))


def add_late_lines(shop, chance, day):
    for tid, _, _, store, weight in chance.sample(shop.rows, chance.randint(0, 6)):
        shop.rows.append(
            (chance.choice([tid] * 5 + [None]), chance.choice("abcz"), day, store, weight)
        )


def rewrite_history(shop, chance):
    known = [place for place, row in enumerate(shop.rows) if row[0] is not None]
    tid, item, _, *rest = shop.rows.pop(chance.choice(known))
    if chance.random() < 0.5:
        shop.rows.append((tid, "x" if item == "y" else "y", 0, *rest))


def stored(result):
    return {(row.get("store"), tuple(row["items"])): row["count"] for row in result.itemsets}


@pytest.mark.parametrize("seed", range(len(SETTINGS)))
def test_random_nights(site, seed):
    chance, settings = random.Random(seed), SETTINGS[seed % len(SETTINGS)]
    shop, day = Shop(site, rules=False, **settings), 0
    trade(shop, chance, day, 150)
    expected = stored(shop.run())
    assert expected == shop.expected(**settings)
    rewritten = False
    for _ in range(8 if site.name == "duckdb" else 3):
        # Half of the nights bring more of the same day.
        day += chance.randint(0, 1)
        if chance.random() < 0.15 and not rewritten:
            rewrite_history(shop, chance)
            rewritten = True
        else:
            trade(shop, chance, day, chance.choice([0, 3, 15, 60]))
            add_late_lines(shop, chance, day)
        if chance.random() < 0.25:
            with pytest.raises(KeyboardInterrupt), pytest.MonkeyPatch.context() as patch:
                shop.run(progress=Killer(chance.randint(1, 20), site.name == "duckdb" and patch))
            assert stored(sqlapriori.load("sales", db=site.db)) == expected
            continue
        result, expected = shop.run(), shop.expected(**settings)
        assert stored(result) == expected
        assert bool(why_in_full(result)) == rewritten
        rewritten = False
