"""Grow the rules' right sides an item at a time (Agrawal and Srikant, 1994, section 3)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlapriori.core.options import DEFAULT_MAX_RESULTS, Options
from sqlapriori.core.templates import Name
from sqlapriori.mining.limits import too_many_rules
from sqlapriori.mining.rules.findings import find
from sqlapriori.mining.rules.mined import Mined
from sqlapriori.mining.rules.prune import non_redundant, significant
from sqlapriori.workspace import Table, Workspace
from sqlapriori.workspace.items import find_items

_BYTES_PER_ITEM = 100
_BYTES_PER_RULE = 400
# Even with memory to spare, so that an explosion is refused before it fills the disk.
_LARGEST_SLICE = 2_000_000 * _BYTES_PER_RULE


@dataclass(frozen=True)
class Rules:
    """Rows of (group_id, itemset, antecedent, consequent) as ids, with their three counts."""

    table: Table
    # Those worth reading first, each with its `rank`.
    findings: Table
    # When there is no rule: the confidence of the best there could be, if any.
    best_confidence: float | None = None
    # And, for each option that names items, the most baskets that one of them can be in.
    named_counts: dict[str, int] = field(default_factory=dict)


def derive(work: Workspace, mined: Mined, options: Options) -> Rules:
    antecedent, consequent, containing = (
        find_items(work, mined.items, mined.shape.labelled, getattr(options, option), f"--{option}")
        for option in ("antecedent", "consequent", "containing")
    )
    links = _links(work, mined.itemsets, antecedent, consequent)
    first = work.table(
        "rules1",
        "mining/rules/first",
        links=links,
        itemsets=mined.itemsets,
        min_confidence=options.min_confidence,
        min_customers=options.min_customers,
        # A rule without the wanted items can still make one with them redundant.
        containing=() if options.non_redundant else containing,
    )
    pruning = options.non_redundant or options.significant
    limit = max(options.max_results, DEFAULT_MAX_RESULTS if pruning else 0)
    keep = {"itemsets": mined.itemsets, "groups": mined.groups}
    rules = None
    for holding in _grown(work, first, 1, links, options):
        rules = work.extend(
            rules,
            "rules",
            "mining/rules/keep",
            rules=holding,
            min_lift=options.min_lift,
            antecedent=antecedent,
            containing=(),
            **keep,
        )
        if rules.rows > limit:
            raise too_many_rules(options, limit, "rules before pruning" if pruning else "rules")
    assert rules

    if options.non_redundant:
        rules = non_redundant(work, rules, links)
        if containing:
            only = {"min_lift": None, "antecedent": (), "containing": containing}
            rules = work.table("rules", "mining/rules/keep", rules=rules, **only, **keep)
    if options.significant:
        rules = significant(work, rules, mined.groups, options.significant)
    if rules.rows > options.max_results:
        raise too_many_rules(options, options.max_results)
    best, named_counts = None, {}
    if not rules.rows:
        (best,) = work.row("mining/rules/best_confidence", links=links)
        named = {"antecedent": antecedent, "consequent": consequent, "containing": containing}
        for option, names in named.items():
            if names:
                (named_counts[option],) = work.row(
                    "mining/rules/named_count", items=mined.items, names=names, shape=mined.shape
                )
    asked_about = antecedent + consequent + containing
    findings = find(work, rules, links, mined, asked_about)
    work.drop(links)
    return Rules(rules, findings, best, named_counts)


def _links(
    work: Workspace, itemsets: Name, antecedent: tuple[str, ...], consequent: tuple[str, ...]
) -> Table:
    _, items, longest = map(int, work.row("mining/rules/extent", itemsets=itemsets))
    at_once = work.slices(items * _BYTES_PER_ITEM) == 1 or longest < 2
    links = None
    for length in [None] if at_once else range(2, longest + 1):
        links = work.extend(
            links,
            "links",
            "mining/rules/links",
            itemsets=itemsets,
            length=length,
            antecedent=antecedent,
            consequent=consequent,
        )
    assert links
    return links


def _grown(
    work: Workspace, rules: Table, right_side: int, links: Table, options: Options
) -> Iterator[Table]:
    """These rules, then all that grow from them, depth first so that few are held at once."""
    yield rules
    if rules.rows and right_side != options.max_consequent:
        slices = work.slices(rules.rows * _BYTES_PER_RULE, _LARGEST_SLICE)
        for index in range(slices):
            longer = work.table(
                f"rules{right_side + 1}",
                "mining/rules/grow",
                rules=rules,
                links=links,
                min_confidence=options.min_confidence,
                slices=slices,
                slice=index,
            )
            yield from _grown(work, longer, right_side + 1, links, options)
    work.drop(rules)
