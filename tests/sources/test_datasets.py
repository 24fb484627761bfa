"""Public data sets, each mined with one command and no preparation."""

import json
import shlex

import pytest

import sqlapriori
from tests.reading import itemsets_of

FRANCE = (
    "--encoding latin-1 --item Description --exclude POSTAGE "
    """--where "Country = 'France' AND InvoiceNo NOT LIKE 'C%'" """
    "--min-support 0.07 --min-confidence 0 --min-lift 1"
)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("retail.dat", "--min-support 0.005", {"transactions": 88_162, "itemsets": 580}),
        ("T10I4D100K.dat", "--min-support 1%", {"transactions": 100_000, "itemsets": 385}),
        ("chess.dat", "--min-support 0.8 --no-rules", {"transactions": 3196, "itemsets": 8227}),
        ("mushroom.dat", "--min-support 0.5", {"transactions": 8124}),
        ("connect.dat.gz", "--min-support 0.9 --no-rules", {"itemsets": 27_127}),
        ("groceries.csv", "--min-support 0.001 --max-consequent 1", {"rules": 5668}),
        ("groceries.csv", "--min-support 0.005 --max-consequent 1", {"rules": 120}),
        ("grocery_basket_int.csv", "--min-support 0.005 --max-consequent 1", {"rules": 120}),
        ("Market_Basket_Optimisation.csv", "--min-count 1 --max-length 1", {"itemsets": 119}),
        (
            "Groceries_dataset.csv",
            "--transaction Member_number --transaction Date",
            {"transactions": 14_963},
        ),
        ("BreadBasket_DMS.csv", "--exclude NONE", {"transactions": 9531}),
        ("OnlineRetail.csv.gz", FRANCE, {"transactions": 392, "rules": 26}),
        ("Online Retail.xlsx", "--min-support 5%", {"transactions": 303}),
        ("mushrooms.csv", "--layout categorical --min-support 0.5", {"transactions": 8124}),
        ("titanic_train.csv", "--bins 4 --min-support 0.1", {"transactions": 891}),
        ("journey_transactions.parquet", "", {"transactions": 155_848}),
    ],
)
def test_one_command(cli, datasets, name, options, expected):
    summary = json.loads(cli("run", datasets / name, "--json", *shlex.split(options)).stdout)
    assert {key: summary[key] for key in expected} == expected
    assert summary["itemsets"]


def respelled(result):
    """The one-hot file spells three items otherwise."""
    return {
        frozenset(item.lower().replace("potted ", "pot ") for item in items): count
        for items, count in itemsets_of(result.itemsets).items()
    }


def test_groceries_as_baskets_onehot_and_long(datasets, duck):
    lines = (datasets / "groceries.csv").read_text().splitlines()
    options = {"min_support": 0.002, "rules": False}
    long = duck.mine([[item.strip() for item in line.split(",")] for line in lines], **options)
    for name in ("groceries.csv", "grocery_basket_int.csv"):
        result = sqlapriori.mine(datasets / name, **options)
        assert result.run.transactions == long.run.transactions == 9835
        assert respelled(result) == respelled(long)


def test_groceries_with_their_taxonomy(datasets):
    taxonomy = datasets / "Groceries.taxonomy.csv"
    result = sqlapriori.mine(datasets / "groceries.csv", taxonomy=taxonomy, max_length=1)
    counts = itemsets_of(result.itemsets)
    assert counts["sausage",] == 924 < counts["level2=sausage",]
    assert not any("no ancestor" in note for note in result.notes)


def test_a_late_latin_1_byte_names_the_option(datasets):
    with pytest.raises(sqlapriori.SqlAprioriError, match="--encoding"):
        sqlapriori.mine(datasets / "OnlineRetail.csv.gz", item="Description")
