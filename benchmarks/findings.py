"""How good the first command's answer is: its thresholds, and whether its findings hold."""

import os
from argparse import ArgumentParser
from pathlib import Path
from statistics import mean

import duckdb

import sqlapriori
from benchmarks.markdown import table
from sqlapriori.core.options import threshold_flags
from tests.mining.planted import planted, recovered

TOP = 20
_BY_LINE = """
    SELECT place AS tid, trim(unnest(string_split(trim(line), '{mark}'))) AS item, place AS moment
    FROM (
        SELECT row_number() OVER () AS place, line
        FROM read_csv('{{}}', columns = {{{{line: 'TEXT'}}}}, header = false, delim = '^')
    )"""
# Each as rows of (tid, item, moment). Where there is no time, the order of the baskets stands in.
SHOPS = {
    "journey_transactions.parquet": "SELECT basket_id, product_id, week FROM '{}'",
    "OnlineRetail.csv.gz": """
        SELECT InvoiceNo, StockCode, strptime(InvoiceDate, '%m/%d/%Y %H:%M')
        FROM read_csv('{}', encoding = 'latin-1', all_varchar = true)""",
    "BreadBasket_DMS.csv": "SELECT Transaction, Item, Date FROM '{}' WHERE Item <> 'NONE'",
    "retail.dat": _BY_LINE.format(mark=" "),
    "groceries.csv": _BY_LINE.format(mark=","),
    "Market_Basket_Optimisation.csv": _BY_LINE.format(mark=","),
}
# A rule holds if its right side is again commoner with its left side than in all baskets, by two
# standard errors, and keeps at least half of its lift above 1.
_HOLDS = """
    SELECT x >= 5 AND x - a * p > 2 * sqrt(a * p * (1 - p)) AND x / a / p - 1 >= ($lift - 1) / 2
    FROM (
        SELECT
            count(*) FILTER (has_left AND has_right) AS x,
            count(*) FILTER (has_left) AS a,
            avg(has_right::INTEGER) AS p
        FROM (
            SELECT list_has_all(items, $left) AS has_left, list_has_all(items, $right) AS has_right
            FROM later
        )
    )"""


def rankings(result: sqlapriori.Result) -> list[list[dict]]:
    tables = (result.findings, result.rules, result.rules.sort("confidence"))
    return [list(rules.head(TOP)) for rules in tables]


def in_later_half(path: Path, select: str) -> list[object]:
    with duckdb.connect() as db:
        db.execute(f"CREATE TABLE lines (tid, item, moment) AS {select.format(path)}")
        db.execute(
            """CREATE TABLE halves AS
            SELECT list(item) AS items, ntile(2) OVER (ORDER BY min(moment), tid) AS half
            FROM lines WHERE CAST(item AS TEXT) <> '' GROUP BY tid;
            CREATE TABLE later AS FROM halves WHERE half = 2"""
        )
        result = sqlapriori.mine(table="halves", where="half = 1", item="items", db=db)

        def holds(rule: dict) -> bool:
            sides = {"left": rule["antecedent"], "right": rule["consequent"], "lift": rule["lift"]}
            return bool(db.execute(_HOLDS, sides).fetchall()[0][0])

        scores = [f"{sum(map(holds, top))} of {len(top)}" for top in rankings(result)]
        return [path.name, f"`{threshold_flags(result.run.options)}`", *scores]


def among_distractions(seeds: int) -> list[object]:
    shares = []
    for seed in range(100, 100 + seeds):
        data = planted(seed, count=20_000, associations=16)
        found = rankings(sqlapriori.mine(data.baskets))
        shares.append([recovered(data, top) / len(data.associations) for top in found])
    return [f"{mean(column):.0%}" for column in zip(*shares, strict=True)]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.findings", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = parser.parse_args().seeds
    ways = ["findings", "by lift", "by confidence"]
    print(table([f"planted, in the top {TOP}", *ways], [["share", *among_distractions(seeds)]]))
    if folder := os.environ.get("SQLAPRIORI_DATASETS"):
        rows = [in_later_half(Path(folder) / name, select) for name, select in SHOPS.items()]
        print("\n" + table(["hold in the later half", "chosen on the first", *ways], rows))


if __name__ == "__main__":
    main()
