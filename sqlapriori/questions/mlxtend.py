"""Frames in the shape of mlxtend's, so that code written for it keeps working."""

import math
from typing import TYPE_CHECKING

from sqlapriori.core.errors import SqlAprioriError

if TYPE_CHECKING:
    import pandas

_RULE_COLUMNS = (
    *("antecedents", "consequents", "antecedent support", "consequent support", "support"),
    *("confidence", "lift", "representativity", "leverage", "conviction", "zhangs_metric"),
    *("jaccard", "certainty", "kulczynski"),
)
# What mlxtend gives where a measure is 0/0.
_UNDEFINED = {"conviction": math.inf, "zhangs_metric": 0.0, "certainty": 0.0}


def reshape(frame: "pandas.DataFrame", by: str | None) -> "pandas.DataFrame":
    """Itemsets as `apriori` gives them, or rules as `association_rules` does, after any group."""
    group = [by] if by else []
    if {"items", "support"} <= set(frame):
        return frame.assign(itemsets=_frozen(frame["items"]))[[*group, "support", "itemsets"]]
    if "antecedent_count" not in frame:
        raise SqlAprioriError("to_mlxtend() is for itemsets and rules. Use to_pandas().")
    transactions = (frame["count"] / frame["support"]).round()
    added = {
        "antecedents": _frozen(frame["antecedent"]),
        "consequents": _frozen(frame["consequent"]),
        "antecedent support": frame["antecedent_count"] / transactions,
        "consequent support": frame["consequent_count"] / transactions,
        "representativity": 1.0,
        **{name: frame[name].astype(float).fillna(value) for name, value in _UNDEFINED.items()},
    }
    return frame.assign(**added)[[*group, *_RULE_COLUMNS]]


def _frozen(lists: "pandas.Series") -> "pandas.Series":
    return lists.astype(object).map(frozenset)
