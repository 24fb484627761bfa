"""Public data sets, loaded into tables, against their published results."""

import pytest


def load_lines(duck, path, separator):
    duck.db.execute(
        """CREATE TABLE sales AS
           SELECT tid, unnest(string_split(trim(line, $separator), $separator)) AS item
           FROM (SELECT row_number() OVER () AS tid, line
                 FROM read_csv($path, columns = {line: 'TEXT'}, header = false, delim = '|'))""",
        {"path": str(path), "separator": separator},
    )


@pytest.mark.parametrize(
    ("file", "support", "itemsets"),
    [
        ("connect.dat.gz", 0.9, 27_127),
        ("mushroom.dat", 0.1, 574_431),
        ("retail.dat", 0.005, 580),
        ("T10I4D100K.dat", 0.01, 385),
    ],
)
def test_itemsets(duck, datasets, file, support, itemsets):
    load_lines(duck, datasets / file, " ")
    assert len(duck.mine(min_support=support, rules=False).itemsets) == itemsets


def test_chess(duck, datasets):
    load_lines(duck, datasets / "chess.dat", " ")
    result = duck.mine(min_support=0.8, rules=False)
    assert (len(result.itemsets), len(result.closed), len(result.maximal)) == (8227, 5083, 226)


@pytest.mark.parametrize(("support", "rules"), [(0.001, 5668), (0.005, 120)])
def test_groceries(duck, datasets, support, rules):
    load_lines(duck, datasets / "groceries.csv", ",")
    assert len(duck.mine(min_support=support, max_consequent=1).rules) == rules


def test_journey_pairs_against_a_plain_self_join(duck, datasets):
    path = str(datasets / "journey_transactions.parquet")
    duck.db.execute("CREATE TABLE sales AS FROM read_parquet(?)", [path])
    assert duck.mine(min_count=50).transactions == 155_848
    assert duck.query("SELECT item_1, item_2, count FROM sales_l2 ORDER BY ALL") == duck.query(
        """SELECT a.product_id, b.product_id, count(DISTINCT basket_id) AS n
           FROM sales a JOIN sales b USING (basket_id)
           WHERE a.product_id < b.product_id
             AND a.product_id IN (SELECT item_1 FROM sales_l1)
             AND b.product_id IN (SELECT item_1 FROM sales_l1)
           GROUP BY ALL HAVING n >= 50 ORDER BY ALL"""
    )
