"""The baskets behind an itemset."""

from collections.abc import Sequence

from sqlapriori.core.templates import Name
from sqlapriori.questions.naming import key_names
from sqlapriori.questions.source import RunSource
from sqlapriori.workspace import Workspace


def holding(work: Workspace, source: RunSource, wanted: Sequence[tuple[str, ...]]) -> Name:
    """A scratch table of the baskets that hold one item from each of `wanted`."""
    options = source.run.options
    return work.table(
        "baskets",
        "questions/baskets",
        lines=source.lines(work),
        wanted=wanted,
        keys=key_names(options),
        by=options.by and Name(options.by),
        weight=options.weight and Name(options.weight),
    )
