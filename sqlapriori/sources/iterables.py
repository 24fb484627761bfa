"""Baskets as Python collections. They are written out in batches, so a generator may be long."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.sources.origin import Origin
from sqlapriori.sources.plan import stated_layout
from sqlapriori.sources.reader import Reader, literal

_BASKETS_PER_BATCH = 1000
_SHORTEST_LINE_LIMIT = 1 << 20
_NO_ITEM = type(None)
_DIGITS_TO_ZERO = str.maketrans("123456789", "0" * 9)
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def iterable_origin(reader: Reader, data: object) -> Origin:
    options = reader.options
    if not isinstance(data, Iterable) or isinstance(data, bytes) or hasattr(data, "read"):
        raise UsageError(
            f"Cannot mine a {type(data).__name__}. Give a path, a data frame, or a list of baskets."
        )
    layout = stated_layout(options) or "baskets"
    if layout not in ("baskets", "onehot") or {*options.item} - {"items"} or options.item_separator:
        raise UsageError("A list of baskets has no columns. For other layouts, give a data frame.")
    if hasattr(data, "tocsr"):
        raise SqlAprioriError(
            "A sparse matrix has no item names. Give a data frame: "
            "pandas.DataFrame.sparse.from_spmatrix(matrix, columns=names)."
        )
    baskets = iter(data.values() if isinstance(data, Mapping) else data)
    path = reader.scratch_file("the baskets", ".jsonl")
    types: set[type] = set()
    longest = _SHORTEST_LINE_LIMIT
    with path.open("w", encoding="ascii") as target:
        while batch := list(islice(baskets, _BASKETS_PER_BATCH)):
            longest = max(longest, target.write(f'{{"baskets":{_as_json(batch, types)}}}\n'))
    relation = reader.work.view(
        "iterable",
        "sources/duckdb/batches",
        path=literal(path),
        type=_type(types - {_NO_ITEM}),
        has_nulls=_NO_ITEM in types and layout == "baskets",
        longest=longest,
    )
    columns = tuple(reader.work.columns(relation))
    return Origin(
        relation, columns, "Python baskets", listed_as=layout if layout == "baskets" else None
    )


def _as_json(batch: list[Any], types: set[type]) -> str:
    """The baskets as a list of lists. Adds their items' types to `types`."""
    if not set(map(type, batch)) <= {list, tuple}:
        batch = [_listed(basket) for basket in batch]
    found = set(map(type, chain.from_iterable(batch)))
    if not found <= {int, str, bool, _NO_ITEM}:
        batch = [[_item(item) for item in basket] for basket in batch]
        found = set(map(type, chain.from_iterable(batch)))
    text = _encode(batch)
    # Looking for 19 digits in a row is much quicker than looking at every number.
    if int in found and "0" * 19 in text.translate(_DIGITS_TO_ZERO):
        numbers = (item for item in chain.from_iterable(batch) if type(item) is int)
        found |= {str} if max(map(abs, numbers)) >= 2**63 else set()
    types |= found
    return text


def _listed(basket: Any) -> list[Any]:
    for convert in ("tolist", "to_list", "as_py"):
        if hasattr(basket, convert):
            basket = getattr(basket, convert)()
    if basket is None or basket != basket:
        return []
    if isinstance(basket, str | bytes | Mapping) or not isinstance(basket, Iterable):
        raise SqlAprioriError(
            f"A basket is a list or set of items, not {repr(basket)[:60]}. Split text into its "
            "items first, and put records in a data frame."
        )
    return list(basket)


def _item(item: Any) -> object:
    if type(item).__module__ == "numpy" and item.dtype.kind not in "mM":
        item = item.item()
    # What pandas pads short rows with.
    if item is None or type(item).__name__ == "NAType" or item != item:
        return None
    return item if type(item) in (int, float, str, bool) else str(item)


def _type(types: set[type]) -> str:
    if types and types <= {int, float}:
        return "DOUBLE" if float in types else "BIGINT"
    return "BOOLEAN" if types == {bool} else "TEXT"
