"""The one form in which every source reaches the miner."""

from dataclasses import dataclass

from sqlapriori.core.templates import Name


@dataclass(frozen=True)
class Keyed:
    """A quicker way to read the lines `of`: one whose `item` is a key that stands for items."""

    of: Name
    relation: Name
    # Rows of (item_key, item). A key may stand for several items, or for none.
    items: Name


@dataclass(frozen=True)
class Lines:
    """A relation with one row for each item of each basket.

    Its columns are `basket_1` ... `basket_<keys>` and `item`, and `segment`, `weight`, `value`
    and `customer` where the flags say so. A basket without items is one row with a NULL item.
    """

    relation: Name
    keys: int = 1
    grouped: bool = False
    weighted: bool = False
    valued: bool = False
    with_customers: bool = False
    # Whether they have `mark`, the column of --incremental.
    with_marks: bool = False
    # One row for each item, with its `label` and `category` where the flags say so.
    described: Name | None = None
    labelled: bool = False
    categorized: bool = False
    # With a taxonomy: the pairs (item, other) that no itemset may hold.
    related: Name | None = None
    # It applies only while `relation` is still the one that it stands for.
    keyed: Keyed | None = None
    # Rows that belong to no basket, and rows of a basket that name no item.
    without_basket: int = 0
    without_item: int = 0
