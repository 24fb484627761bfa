"""A query's rows as a pandas frame, a column at a time, with plain lists in its list columns."""

import re
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

import duckdb

from sqlapriori.engines.base import Column

if TYPE_CHECKING:
    import pandas
    import pyarrow

# The way to NumPy rounds decimals and huge integers, drops time zones, and gives an enum's
# codes for its values. These types it keeps.
KEPT_TYPES = re.compile(
    r"(VARCHAR|BOOLEAN|U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|TIMESTAMP_NS)(\[\])?"
)


def frame_of(rows: duckdb.DuckDBPyRelation, columns: Sequence[Column]) -> "pandas.DataFrame":
    import pandas

    if find_spec("pyarrow"):
        pairs = zip(columns, rows.to_arrow_table().columns, strict=True)
        return pandas.DataFrame({column.name: _series(column, cells) for column, cells in pairs})
    # Four times slower: it makes an array for each list.
    frame = rows.df()
    for name in (column.name for column in columns if column.kind == "list"):
        frame[name] = frame[name].map(_as_list).astype(object)
    return frame


def _series(column: Column, cells: "pyarrow.ChunkedArray") -> object:
    import pandas

    if column.kind == "list":
        return pandas.Series(cells.to_pylist() if cells.null_count else _lists(cells), dtype=object)
    if cells.null_count and column.kind in ("integer", "boolean"):
        # Arrow would round them to floats.
        return pandas.array(cells.to_pylist())
    return cells.to_pandas()


def _lists(cells: "pyarrow.ChunkedArray") -> list[list[object]]:
    """Equal members share one object, which saves half the memory and time."""
    from pyarrow import compute

    coded = compute.list_flatten(cells).combine_chunks().dictionary_encode("encode")
    distinct = coded.dictionary.to_pylist()
    members = [distinct[code] for code in coded.indices.to_numpy().data]
    ends = accumulate(compute.list_value_length(cells).to_pylist(), initial=0)
    return [members[start:end] for start, end in pairwise(ends)]


def _as_list(items: Any) -> list[Any]:
    # On an array of times, tolist() would give nanosecond counts or lose the type.
    return list(items if items.dtype.kind in "mM" else items.tolist())
