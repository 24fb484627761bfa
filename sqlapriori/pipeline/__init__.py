"""Make a result: the steps of a run, from its source to its stored tables."""

from sqlapriori.pipeline.publishing import publish
from sqlapriori.pipeline.rules import derive_rules
from sqlapriori.pipeline.run import mine, prepare, resources

__all__ = ["derive_rules", "mine", "prepare", "publish", "resources"]
