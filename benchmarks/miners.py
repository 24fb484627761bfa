"""Each miner's fastest way from a DuckDB table to results in the same file.

Peers are told the number of baskets and the minimum count, and store only the items and the count.
Except on a shop's raw table, they need not number the items or remove repeated rows.
sqlapriori gets none of these favours.
"""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.data import TABLE

# Peers divide one support by another, which can land just below a confidence that is met exactly.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Task:
    path: Path
    baskets: int
    min_count: int
    # Keywords of `sqlapriori.mine`.
    options: dict[str, Any]
    raw: bool = False

    def support(self, rows: int) -> float:
        """Half a basket below the threshold, so that it is the same however a peer rounds."""
        return (self.min_count - 0.5) / rows


# A miner may give the seconds that its library call took, without the way in and out.
Miner = Callable[[Task], float | None]


def ours(task: Task) -> None:
    import sqlapriori

    sqlapriori.mine(db=task.path, table=TABLE, transaction="tid", item="item", **task.options)


def our_rules(task: Task) -> None:
    import sqlapriori

    sqlapriori.load(db=task.path).derive_rules(min_confidence=task.options["min_confidence"])


@contextmanager
def _connected(task: Task) -> Iterator[duckdb.DuckDBPyConnection]:
    # Python's collector would walk millions of new lists again and again.
    gc.disable()
    with duckdb.connect(task.path) as connection:
        connection.execute("SET enable_progress_bar = false")
        yield connection


def _columns(connection: duckdb.DuckDBPyConnection) -> tuple[Any, Any]:
    columns = connection.execute(f"SELECT tid, item FROM {TABLE}").fetchnumpy()
    return columns["tid"], columns["item"]


def _matrix(connection: duckdb.DuckDBPyConnection) -> Any:
    """A sparse row for each basket. Rows in basket order already are one, and need no sorting."""
    import numpy
    from scipy.sparse import csr_matrix

    tids, items = _columns(connection)
    ones = numpy.ones(len(items), bool)
    if not (tids[1:] >= tids[:-1]).all():
        return csr_matrix((ones, (tids, items)))
    starts = numpy.concatenate([[0], numpy.flatnonzero(tids[1:] != tids[:-1]) + 1, [len(tids)]])
    return csr_matrix((ones, items, starts))


def _raw_matrix(connection: duckdb.DuckDBPyConnection) -> tuple[Any, Any]:
    """As `_matrix`, with the item that each column stands for."""
    import numpy
    from scipy.sparse import csr_matrix

    connection.execute(f"""
        CREATE TEMP TABLE codes AS
        SELECT item, CAST(row_number() OVER () - 1 AS INTEGER) AS code
        FROM (SELECT DISTINCT item FROM {TABLE})""")
    names = connection.sql("SELECT item FROM codes ORDER BY code").to_arrow_table()[0]
    gathered = f"SELECT list(code) FROM {TABLE} JOIN codes USING (item) GROUP BY tid"
    baskets = connection.sql(gathered).to_arrow_table()[0].combine_chunks()
    codes, starts = baskets.values.to_numpy().copy(), baskets.offsets.to_numpy().copy()
    matrix = csr_matrix((numpy.ones(len(codes), bool), codes, starts))
    matrix.sum_duplicates()
    return matrix, names.combine_chunks()


def _lists(matrix: Any) -> list[list[int]]:
    """Slicing one list is quicker than fetching `list(item)` from DuckDB."""
    items = matrix.indices.tolist()
    return [items[start:end] for start, end in pairwise(matrix.indptr.tolist())]


def _store(connection: duckdb.DuckDBPyConnection, suffix: str, **columns: Any) -> None:
    import pyarrow

    connection.from_arrow(pyarrow.table(columns)).create(f"{TABLE}_{suffix}")


def _item_lists(itemsets: Any, names: Any = None) -> Any:
    import pyarrow

    lists = pyarrow.array(itemsets, pyarrow.list_(pyarrow.int32()))
    if names is None:
        return lists
    return pyarrow.ListArray.from_arrays(lists.offsets, names.take(lists.values))


def _counts(frame: Any, rows: int) -> Any:
    return (frame["support"].to_numpy() * rows).round().astype("int64")


def _store_frame(
    connection: duckdb.DuckDBPyConnection,
    task: Task,
    frame: Any,
    rows: int,
    rules: Any,
    names: Any = None,
) -> None:
    """Store itemsets in mlxtend's layout, which rusket shares, and their rules if asked for."""
    items = frame["itemsets"]
    items = _item_lists(map(tuple, items) if items.dtype == object else items, names)
    _store(connection, "itemsets", items=items, count=_counts(frame, rows))
    if task.options["rules"]:
        _store_rules(connection, task, frame, rows, rules, names)


def _store_rules(
    connection: duckdb.DuckDBPyConnection,
    task: Task,
    frame: Any,
    rows: int,
    rules: Any,
    names: Any = None,
) -> float:
    started = time.perf_counter()
    found = rules(frame, rows, min_threshold=task.options["min_confidence"] - _ROUNDING)
    seconds = time.perf_counter() - started
    _store(
        connection,
        "rules",
        antecedent=_item_lists(map(tuple, found.pop("antecedents")), names),
        consequent=_item_lists(map(tuple, found.pop("consequents")), names),
        count=_counts(found, rows),
        **found,
    )
    return seconds


def pyfim(algorithm: str, task: Task) -> None:
    import fim

    with _connected(task) as connection:
        found = getattr(fim, algorithm)(_lists(_matrix(connection)), supp=-task.min_count)
        items, counts = zip(*found, strict=True)
        _store(connection, "itemsets", items=_item_lists(items), count=counts)


def rusket_matrix(method: str, task: Task) -> None:
    import rusket

    with _connected(task) as connection:
        matrix, names = _raw_matrix(connection) if task.raw else (_matrix(connection), None)
        rows = matrix.shape[0]
        frame = getattr(rusket, method)(
            matrix, min_support=task.support(rows), use_colnames=False
        ).mine()
        _store_frame(connection, task, frame, rows, rusket.association_rules, names)


def rusket_stream(task: Task) -> None:
    """FPMiner groups the rows itself, which suits rows in no order."""
    import rusket

    with _connected(task) as connection:
        tids, items = _columns(connection)
        miner = rusket.FPMiner(int(items.max()) + 1).add_chunk(tids, items)
        del tids, items
        frame = miner.mine(task.support(task.baskets), use_colnames=False)
        _store_frame(connection, task, frame, task.baskets, rusket.association_rules)


def mlxtend(task: Task) -> None:
    import numpy
    import pandas
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    with _connected(task) as connection:
        matrix = _matrix(connection)
        rows = matrix.shape[0]
        # A dense frame of only the frequent items is its quickest input.
        frequent = numpy.flatnonzero(numpy.bincount(matrix.indices) >= task.min_count)
        onehot = pandas.DataFrame(matrix[:, frequent].toarray(), columns=frequent, copy=False)
        frame = fpgrowth(onehot, task.support(rows), use_colnames=True)
        _store_frame(connection, task, frame, rows, association_rules)


def mlxtend_rules(task: Task) -> float:
    import pandas
    from mlxtend.frequent_patterns import association_rules

    with _connected(task) as connection:
        stored = connection.execute(f"SELECT support, items FROM {TABLE}_itemsets").fetchall()
        frame = pandas.DataFrame(
            [(support, frozenset(items)) for support, items in stored],
            columns=["support", "itemsets"],
        )
        return _store_rules(connection, task, frame, task.baskets, association_rules)


def efficient_apriori(task: Task) -> None:
    from efficient_apriori.itemsets import itemsets_from_transactions

    with _connected(task) as connection:
        baskets = _lists(_matrix(connection))
        levels, _ = itemsets_from_transactions(baskets, task.support(len(baskets)), max_length=1000)
        found = {items: count for level in levels.values() for items, count in level.items()}
        _store(connection, "itemsets", items=_item_lists(list(found)), count=list(found.values()))


def fastapriori(algorithm: str, task: Task) -> None:
    from fastapriori import find_associations

    with _connected(task) as connection:
        lines = connection.execute(f"SELECT tid, item FROM {TABLE}").df()
        support = task.support(task.baskets)
        pairs = find_associations(
            lines, "tid", "item", min_support=support, algo=algorithm, sorted_by=None
        )
        both_ways = connection.from_df(pairs)
        both_ways.filter("item_A < item_B").select(
            "[item_A, item_B] AS items, instances AS count"
        ).create(f"{TABLE}_itemsets")


# A name is the package, then the variant.
MINERS: dict[str, Miner] = {
    "sqlapriori": ours,
    "sqlapriori derive_rules": our_rules,
    **{
        f"rusket {method.lower()}": partial(rusket_matrix, method)
        for method in ("FPGrowth", "NegFIN", "Eclat", "FIN")
    },
    "rusket FPMiner": rusket_stream,
    **{
        f"pyfim {algorithm}": partial(pyfim, algorithm)
        for algorithm in ("fpgrowth", "eclat", "apriori", "relim", "sam")
    },
    "fastapriori fast": partial(fastapriori, "fast"),
    "fastapriori classic": partial(fastapriori, "classic"),
    "mlxtend fpgrowth": mlxtend,
    "mlxtend association_rules": mlxtend_rules,
    "efficient-apriori": efficient_apriori,
}
OURS = "sqlapriori"
NATIVE = ("rusket", "pyfim", "fastapriori")


def package(miner: str) -> str:
    return miner.partition(" ")[0]
