"""The suffix of every relation of a result, in an order in which they can be created."""

from sqlapriori.core.options import Options

CONDENSED = ("closed", "maximal", "generators")
DERIVED = ("negative_border", "cross_sell")
_ALWAYS = (
    "_groups",
    "_items",
    "_itemsets",
    "items",
    "itemsets",
    "l1",
    *CONDENSED,
    *DERIVED,
    "passes",
)
_WITH_TAXONOMY = ("_kin", "_ancestors")
STATE = ("_state", "_state_lines", "_state_groups", "_state_items", "_state_itemsets")
_WITH_GROUPS = ("groups",)
_WITH_RULES = ("_rules", "rules", "_findings", "findings", "recommend")
RECOMMENDATIONS = ("_offers", "_recommendations", "recommendations")
EVALUATION = ("_verdict", "evaluation")
COMPARISON = ("_compared", "_comparison", "comparison")
# What deriving rules anew replaces. Answers from the old rules would be stale.
FROM_RULES = (*_WITH_RULES, *RECOMMENDATIONS, *EVALUATION, *COMPARISON, "run")
_IN_ORDER = (*STATE, *_WITH_TAXONOMY, *_ALWAYS, *_WITH_GROUPS, *FROM_RULES)


def certain(options: Options) -> list[str]:
    """What a run will publish, as far as that is known before it starts."""
    optional = (
        (options.taxonomy, _WITH_TAXONOMY),
        (options.incremental, STATE),
        (options.by, _WITH_GROUPS),
        (options.rules, _WITH_RULES),
    )
    return [*_ALWAYS, *(suffix for given, some in optional if given for suffix in some), "run"]


def creation_order(suffix: str) -> int:
    """The levels, however many, stand with the first."""
    return _IN_ORDER.index(suffix if suffix in _IN_ORDER else "l1")
