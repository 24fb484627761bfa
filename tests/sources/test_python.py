"""Data frames and collections in Python."""

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pytest
from mlxtend.preprocessing import TransactionEncoder

import sqlapriori
from sqlapriori import SqlAprioriError, UsageError
from tests import oracle
from tests.reading import itemsets_of, words

BASKETS = [["b", "a", "c"], ["a", "b"], ["b"], ["c", "a"]]
COUNTS = oracle.itemsets([set(basket) for basket in BASKETS])
LONG = {
    "order_id": [number for number, basket in enumerate(BASKETS) for _ in basket],
    "product": [item for basket in BASKETS for item in basket],
}
ONEHOT = pandas.DataFrame(TransactionEncoder().fit_transform(BASKETS), columns=list("abc"))
BACKWARDS = pandas.CategoricalDtype(["c", "b", "a", "unsold"])

SHAPES = {
    "pandas": lambda: pandas.DataFrame(LONG),
    "pandas categories": lambda: pandas.DataFrame(LONG).astype({"product": BACKWARDS}),
    "pandas index": lambda: pandas.DataFrame(LONG).set_index("order_id"),
    "pandas sets": lambda: pandas.DataFrame({"bought": list(map(frozenset, BASKETS))}),
    "pandas lists": lambda: pandas.DataFrame({"bought": BASKETS}),
    "pandas series": lambda: pandas.DataFrame(LONG).groupby("order_id")["product"].apply(list),
    "pandas padded": lambda: pandas.DataFrame(map(pandas.Series, BASKETS)).to_numpy(),
    "onehot": lambda: ONEHOT,
    "crosstab": lambda: pandas.crosstab(*pandas.DataFrame(LONG).T.to_numpy()),
    "pivot": lambda: pandas.DataFrame(LONG).assign(n=1).pivot(index="order_id", columns="product"),
    "sparse": lambda: ONEHOT.astype(pandas.SparseDtype(bool, False)),
    "sparse, filled with true": lambda: ONEHOT.astype(pandas.SparseDtype(bool, True)),
    "polars": lambda: polars.DataFrame(LONG),
    "polars categories": lambda: polars.DataFrame(LONG).cast({"product": polars.Categorical}),
    "polars lazy": lambda: polars.LazyFrame(LONG),
    "polars series": lambda: polars.Series(BASKETS),
    "arrow": lambda: pyarrow.table(LONG),
    "arrow batch": lambda: pyarrow.record_batch(LONG),
    "arrow stream": lambda: pyarrow.table(LONG).to_reader(max_chunksize=2),
    "arrow one-hot stream": lambda: pyarrow.table(ONEHOT).to_reader(),
    "arrow lists": lambda: pyarrow.chunked_array([BASKETS]),
    "relation": lambda: duckdb.connect().from_df(pandas.DataFrame(LONG)),
    "lists": lambda: BASKETS,
    "generator of sets": lambda: (set(basket) for basket in BASKETS),
    "mapping": lambda: dict(enumerate(BASKETS)),
}


def mine(data, **options):
    return sqlapriori.mine(data, min_count=1, rules=False, **options)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_every_shape_gives_the_same_itemsets(shape):
    result = mine(shape())
    assert (itemsets_of(result.itemsets), result.run.transactions) == (COUNTS, 4)


def test_a_lent_connection_gains_only_the_result(duck):
    duck.load(BASKETS)
    for data in (pandas.DataFrame(LONG), duck.db.table("sales"), BASKETS):
        result = mine(data, db=duck.db)
        assert itemsets_of(result.itemsets) == COUNTS
        assert {name for name in duck.tables() if not name.startswith("apriori_")} == {"sales"}


def test_no_file_is_made_unless_one_is_named(tmp_path):
    mine(BASKETS)
    assert not list(tmp_path.iterdir())
    mine(BASKETS, db="new.duckdb")
    assert itemsets_of(sqlapriori.load(db="new.duckdb").itemsets) == COUNTS


def test_a_sparse_frame_takes_where_weight_and_empty_rows():
    sparse = pandas.DataFrame({"a": [1, 0, 2, 1], "b": [1, 0, 0, 0]}).astype("Sparse[int]")
    result = mine(sparse.assign(n=[2, 5, 1, 9]), layout="onehot", weight="n", where="n < 9")
    assert (words(result.itemsets), result.run.transactions) == ({"a": 3, "b": 2, "ab": 2}, 8)
    assert words(mine(sparse, layout="onehot", where="b = 0", item="a").itemsets) == {"a": 2}


def test_a_late_value_of_another_type_is_kept():
    frame = pandas.DataFrame({"tid": range(5001), "item": [*[1] * 5000, "x"]})
    assert words(mine(frame).itemsets) == {"1": 5000, "x": 1}
    assert words(mine([*[[1]] * 5000, ["x"]]).itemsets) == {"1": 5000, "x": 1}


def test_numbers_stay_numbers_and_an_empty_basket_counts():
    result = mine([numpy.array([10, 2]), (numpy.int32(2), None, float("nan")), []])
    assert itemsets_of(result.itemsets) == {(2,): 2, (10,): 1, (2, 10): 1}
    assert result.run.transactions == 3
    assert words(mine([[2**63, 1]], max_length=1).itemsets) == {str(2**63): 1, "1": 1}
    with pytest.raises(SqlAprioriError, match="no baskets"):
        mine([])


def test_ranges_from_pandas_cut():
    frame = pandas.DataFrame({"age": pandas.cut([1, 5, 9, 99], [0, 5, 10])})
    found = words(mine(frame, layout="categorical").itemsets)
    assert found == {"age=(0, 5]": 2, "age=(5, 10]": 1}


def test_a_categorical_frame():
    frame = pandas.DataFrame({"sex": pandas.Categorical(["f", "f", None]), 7: [1, 2, 2]})
    found = words(mine(frame, layout="categorical", max_length=1).itemsets)
    assert found == {"sex=f": 2, "7=1": 1, "7=2": 2}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (iter(["a,b", "a"]), "list or set of items"),
        ([{"tid": 1, "item": "a"}], "put records in a data frame"),
        (ONEHOT.to_numpy(), "no item names"),
        (ONEHOT.to_numpy().tolist(), "only True and False"),
        (pandas.DataFrame({"a": [1], "A": [0]}), "Rename: a, A"),
        (42, "Cannot mine"),
    ],
)
def test_what_would_be_misread_is_refused(data, message):
    with pytest.raises(SqlAprioriError, match=message):
        mine(data)


MATRIX = [[1, 1, 0], [0, 1, 1], [1, 0, 1]]


@pytest.mark.parametrize(
    "matrix",
    [
        MATRIX,
        tuple(map(tuple, MATRIX)),
        numpy.array(MATRIX, dtype=float),
        numpy.array(MATRIX).astype(str),
        [[cell or None for cell in row] for row in numpy.array(MATRIX, dtype=bool).tolist()],
        [[3 * cell for cell in row] + [0] * 4 for row in MATRIX],
        pandas.DataFrame({"sold": MATRIX}),
    ],
    ids=range(7),
)
def test_a_matrix_is_a_question_whose_answers_work(matrix):
    with pytest.raises(SqlAprioriError, match=r"(?s)one-hot.*--layout onehot.*--layout baskets"):
        mine(matrix)
    found = itemsets_of(mine(matrix, layout="onehot").itemsets)
    assert found == oracle.itemsets([{1, 2}, {2, 3}, {1, 3}])
    assert len(mine(matrix, layout="baskets", max_length=1).itemsets) in (1, 2)


def test_baskets_may_hold_the_items_0_and_1():
    assert itemsets_of(mine([[0, 1], [1]]).itemsets) == {(0,): 1, (1,): 2, (0, 1): 1}
    with pytest.raises(SqlAprioriError, match="first row names the items: give a data frame"):
        mine([["a", "b", "c"], *MATRIX])


def test_file_options_do_not_apply():
    with pytest.raises(UsageError, match="--sheet"):
        mine(ONEHOT, sheet="Sales")
