"""Work that is cut into slices gives the result of work done at once."""

import pytest

from sqlapriori.core.options import ALGORITHMS
from sqlapriori.workspace import Workspace
from tests import oracle
from tests.mining.test_brute_force import check_options, shop
from tests.reading import itemsets_of, rules_of


@pytest.fixture
def tiny_budget(monkeypatch):
    """So little memory that every stage slices even a few hundred rows."""
    monkeypatch.setattr(Workspace, "budget", 6000)


@pytest.mark.usefixtures("tiny_budget")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_in_slices(duck, algorithm):
    data = shop(7, count=60, items=9)
    result = duck.mine(data, min_count=3, algorithm=algorithm)
    frequent = oracle.itemsets(data, 3)
    assert itemsets_of(result.itemsets) == frequent
    assert rules_of(result.rules) == oracle.rules(frequent)


@pytest.mark.usefixtures("tiny_budget")
def test_many_items_in_slices(duck):
    data = shop(8, count=500, items=200)
    result = duck.mine(data, min_count=2, rules=False)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 2)


@pytest.mark.usefixtures("tiny_budget")
def test_options_in_slices(duck):
    options = {"min_support": 0.02, "min_confidence": 0.3, "non_redundant": True}
    assert check_options(duck, {"north": shop(1), "south": shop(2)}, options) > 0


@pytest.mark.usefixtures("tiny_budget")
@pytest.mark.parametrize(
    "key",
    [
        "'o''' || tid",
        "DATE '2020-01-01' + tid",
        "tid / 7",
        "md5(tid::TEXT)::UUID",
        "tid::TEXT::BLOB",
    ],
)
def test_slices_of_any_key_type_keep_baskets_whole(duck, key):
    data = shop(9, count=200)
    duck.load(data)
    query = f"SELECT 1 AS till, {key} AS tid, item FROM sales ORDER BY hash(tid, item)"
    result = duck.mine(query=query, transaction=["till", "tid"], min_count=5, max_length=2)
    assert result.transactions == len(data)
    assert itemsets_of(result.itemsets) == oracle.itemsets(data, 5, max_length=2)
