"""Choose the thresholds from the data, for a run that was given none.

Every decision rests on exact counts alone, so that it is the same on each engine and algorithm.
docs/findings.md describes the method.
"""

from sqlapriori.mining.choice.confidence import useful_confidence
from sqlapriori.mining.choice.support import at_chosen_thresholds, still_fits

__all__ = ["at_chosen_thresholds", "still_fits", "useful_confidence"]
