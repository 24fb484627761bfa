"""What rules are made from."""

from dataclasses import dataclass

from sqlapriori.core.templates import Name
from sqlapriori.store.layout import Shape


@dataclass(frozen=True)
class Mined:
    """The tables that rules are made from, whether scratch or stored."""

    items: Name
    itemsets: Name
    groups: Name
    shape: Shape
    # With a taxonomy: the related pairs of frequent items, as lists.
    kin: Name | None
