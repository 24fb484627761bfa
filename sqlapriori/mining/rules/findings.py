"""Choose the rules worth reading first. docs/findings.md has the method and how well it does."""

import math

from sqlapriori.mining.rules.mined import Mined
from sqlapriori.workspace import Table, Workspace

MOST_FINDINGS = 100
# Near-copies are looked for among this many, as each is compared with all that are better.
_SHORTLIST = 300
_RULES_PER_ITEM = 2
# At this power a lift of 1.2 keeps 0.5% of its baskets, 2 keeps 13% and 10 keeps 73%.
_STEEPNESS = 3
# Two items are variants if the logarithm of their lift is this share of their rules'.
_NEARLY = 0.7
# Large baskets alone give almost any two items a lift up to this.
_WEAKEST_TIE = 2.0


def find(
    work: Workspace, rules: Table, links: Table, mined: Mined, named: tuple[str, ...]
) -> Table:
    """The findings, as rows of `rules` with a `rank`. `named` are the items asked about."""
    tables = {"rules": rules, "links": links, **vars(mined)}
    evidence = work.table(
        "evidence",
        "mining/rules/findings/evidence",
        steepness=_STEEPNESS,
        **tables,
    )
    shortlist = work.table(
        "shortlist",
        "mining/rules/findings/shortlist",
        evidence=evidence,
        named=named,
        per_item=_RULES_PER_ITEM,
        length=_SHORTLIST,
        **tables,
    )
    findings = work.table(
        "findings",
        "mining/rules/findings/distinct",
        shortlist=shortlist,
        weakest_tie=math.log(_WEAKEST_TIE),
        nearly=_NEARLY,
        most=MOST_FINDINGS,
        **tables,
    )
    work.drop(evidence, shortlist)
    return findings
