"""Choose the rules that a report holds, and put them in the form that its scripts read."""

from collections import Counter
from typing import Any

from sqlapriori.core.options import item_text
from sqlapriori.core.wording import labelled
from sqlapriori.questions.stored import StoredResult

MOST_RULES = 5000
_SIDES = ("antecedent", "consequent")
_MEASURES = ("count", "antecedent_count", "support", "confidence", "lift", "conviction")


def rankings(result: StoredResult) -> list[str]:
    """The measures by which rules are chosen, or none if all the rules fit.

    Lift alone would give variations on a few rare itemsets, and miss every common rule.
    """
    if result.run.rule_count <= MOST_RULES:
        return []
    measures = ["lift", "confidence", "count", "leverage"]
    return [*measures, "value"] if result.run.options.value else measures


def share_of_each(measures: list[str]) -> int:
    return MOST_RULES // len(measures)


def chosen_rules(result: StoredResult) -> dict[str, Any]:
    """`items` and `groups` as text, and `rules` as rows of `columns` that point into them."""
    options, measures = result.run.options, rankings(result)
    tables = [result.rules.sort(name).head(share_of_each(measures)) for name in measures]
    numbers = list(_MEASURES)
    numbers += ["value"] if options.value else []
    numbers += ["p_value"] if options.significant else []

    items: dict[str, int] = {}
    labels: dict[str, str] = {}
    groups: dict[str | None, int] = {}
    rules = {}
    for table in tables or [result.rules]:
        for row in table:
            sides = []
            for side in _SIDES:
                texts = [item_text(item) for item in row[side]]
                labels |= zip(texts, map(item_text, labelled(row, side)), strict=True)
                sides.append(tuple(items.setdefault(text, len(items)) for text in texts))
            segment = row[options.by] if options.by else None
            group = groups.setdefault(None if segment is None else item_text(segment), len(groups))
            rules[group, *sides] = [_number(row[name]) for name in numbers]

    return {
        "items": _distinct_names(labels),
        "by": options.by,
        "groups": ["(no value)" if group is None else group for group in groups],
        "columns": ["group", *_SIDES, *numbers],
        "rules": [[*key, *values] for key, values in rules.items()],
    }


def _distinct_names(labels: dict[str, str]) -> list[str]:
    """Each item's label. Two that share one would read as "Milk goes with Milk"."""
    names = {item: label if label.strip() else item for item, label in labels.items()}
    uses = Counter(names.values())
    return [name if uses[name] == 1 else f"{name} ({item})" for item, name in names.items()]


def _number(value: Any) -> float | None:
    return value if value is None or isinstance(value, int) else float(value)
