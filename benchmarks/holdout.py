"""The holdout test on each real shop data set, mined with no threshold given.

python -m benchmarks.holdout [NAME...]
"""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow

import sqlapriori
from benchmarks import markdown
from benchmarks.data import public_path

# What to mine: the data, the options, and the condition for the earlier baskets.
Split = tuple[object, dict[str, Any], str]


def _in_time(name: str, earlier: str, **options: Any) -> Split:
    return public_path(name), options, earlier


def _in_order(name: str, separator: str) -> Split:
    """These files have no dates, so the first four fifths of the lines are mined."""
    lines = public_path(name).read_text(encoding="utf-8-sig").splitlines()
    items = [[item.strip() for item in line.split(separator) if item.strip()] for line in lines]
    baskets = pyarrow.table({"line": range(len(lines)), "items": items})
    return baskets, {"transaction": "line", "item": "items"}, f"line < {len(lines) * 4 // 5}"


DATA: dict[str, Callable[[], Split]] = {
    "journey": partial(
        _in_time,
        "journey_transactions.parquet",
        "week < 49",
        transaction="basket_id",
        item="product_id",
    ),
    "online-retail": partial(
        _in_time,
        "OnlineRetail.csv.gz",
        "InvoiceDate < DATE '2011-11-01'",
        item="StockCode",
        encoding="latin-1",
    ),
    "bread-basket": partial(
        _in_time, "BreadBasket_DMS.csv", "\"Date\" < DATE '2017-03-08'", exclude="NONE"
    ),
    "members": partial(
        _in_time,
        "Groceries_dataset.csv",
        "\"Date\" < DATE '2015-08-01'",
        transaction=["Member_number", "Date"],
        item="itemDescription",
    ),
    "groceries": partial(_in_order, "groceries.csv", ","),
    "market-basket": partial(_in_order, "Market_Basket_Optimisation.csv", ","),
    "retail": partial(_in_order, "retail.dat", " "),
}


def row(name: str) -> list[str]:
    data, options, earlier = DATA[name]()
    result = sqlapriori.mine(data, where=earlier, **options)
    methods = {each["method"]: each for each in result.evaluate(f"NOT ({earlier})")}
    rates = {method: each["hit_rate"] for method, each in methods.items()}
    ratios = {method: rates[method] / rates["bestsellers"] for method in ("rules", "pairs")}
    met = min(ratios.values()) >= 2 if name == "journey" else ratios["pairs"] >= 0.95
    return [
        name,
        f"{result.transactions:,}",
        f"{methods['rules']['baskets']:,}",
        f"{result.min_count}, {result.run.options.min_confidence:.0%}",
        f"{rates['bestsellers']:.1%}",
        *(f"{rates[method]:.1%} ({markdown.times(ratios[method])})" for method in ratios),
        markdown.verdict(met),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(DATA))
    header = ["data", "mined", "tested", "count, confidence", "best sellers", "rules", "pairs"]
    print(markdown.table([*header, "target"], map(row, parser.parse_args().names or DATA)))


if __name__ == "__main__":
    main()
