"""Drop the rules that say nothing new, or that chance could explain."""

from sqlapriori.core.templates import Name
from sqlapriori.workspace import Table, Workspace


def non_redundant(work: Workspace, rules: Table, links: Table) -> Table:
    """Keep a rule if it beats every rule with its right side and a part of its left side.

    Each round takes one more item off the left side. A rule leaves the test once it is beaten,
    which for most is in the first round.
    """
    kept, tested = rules, None
    while True:
        before = tested
        tested = work.table(
            "tested", "mining/rules/simpler", rules=rules, links=links, tested=before
        )
        work.drop(before)
        if not tested.rows:
            work.drop(tested)
            return kept
        survivors = work.table("rules", "mining/rules/unbeaten", rules=kept, tested=tested)
        work.drop(kept if kept is not rules else None)
        kept = survivors


def significant(work: Workspace, rules: Table, groups: Name, alpha: float) -> Table:
    """Keep the rules that pass Fisher's test under Holm's correction, and add `p_value`."""
    tests = work.table("tests", "mining/rules/fisher", rules=rules, groups=groups)
    return work.table("rules", "mining/rules/significant", rules=rules, tests=tests, alpha=alpha)
