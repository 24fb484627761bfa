"""How numbers and items read, alike on the terminal, in a notebook and in the report."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from sqlapriori.core.kinds import item_text

# The columns that sql/store/rules.sql works out for each rule.
MEASURES = (
    *("count", "antecedent_count", "consequent_count", "support", "confidence", "lift"),
    *("leverage", "conviction", "jaccard", "cosine", "kulczynski", "imbalance", "certainty"),
    *("zhangs_metric", "chi_square"),
)
_RATES = ("hit_rate", "hit_rate_low", "hit_rate_high", "coverage")
_SHARES = (*_RATES, "support", "confidence", "how often", "otherwise")
_COUNTS = ("baskets", "customers", "transactions", "itemsets", "rules", "candidates", "frequent")
# Any other number is the user's own, an item or an id, and is never rounded.
_ROUNDED = (*MEASURES, "value", "seconds", "score")
_COMPARED = {f"{measure}_{side}": measure for measure in MEASURES for side in "ab"}
_LABEL_COLUMNS = {"items": "labels", "item": "label"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def share(value: float) -> str:
    return f"{value:.2%}" if value >= 0.001 else f"{value * 100:.2g}%"


def cell(column: str, value: object) -> str:
    """A value of one of our columns, for people to read."""
    column = _COMPARED.get(column, column)
    match value:
        case None:
            return ""
        case list():
            return ", ".join(map(item_text, value))
        case float() if column in _SHARES:
            return share(value)
        case float() if column == "change":
            return f"{value:+.2%}"
        case float() if column == "p_value":
            # Zero is what a double makes of anything smaller.
            return f"{value:.2g}" if value else "<1e-300"
        case float() | Decimal() if column in _ROUNDED:
            return f"{value:,.2f}" if abs(float(value)) >= 0.1 or value == 0 else f"{value:.2g}"
        case int() if column.endswith("count") or column in _COUNTS:
            return f"{value:,}"
    return item_text(value)


def labelled(row: Mapping[str, Any], column: str, names: Mapping[str, str] = {}) -> Any:
    """A row's column, with labels for its items. `names` tells apart items that share a label."""
    value = row[column]
    if isinstance(value, list):
        labels = row.get(_LABEL_COLUMNS.get(column, f"{column}_labels"), value)
        return [
            names.get(item_text(item), label) for item, label in zip(value, labels, strict=True)
        ]
    label = _LABEL_COLUMNS.get(column, f"{column}_label")
    return names.get(item_text(value), row[label]) if label in row else value
