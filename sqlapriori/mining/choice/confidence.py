"""The confidence to go with a support: on a long tail, a useful one is far below a half."""

from sqlapriori.core.templates import Name
from sqlapriori.mining.choice.scale import CONFIDENCES
from sqlapriori.workspace import Workspace

_PAIRS_KEPT = 0.75


def useful_confidence(work: Workspace, itemsets: Name) -> float:
    """The highest round confidence at which most frequent pairs give a rule."""
    pairs, *kept = work.row("mining/choice/confident", itemsets=itemsets, confidences=CONFIDENCES)
    enough = (one for one, n in zip(CONFIDENCES, kept, strict=True) if n >= _PAIRS_KEPT * pairs)
    return max(enough, default=CONFIDENCES[0])
