"""The baskets behind an itemset."""

from collections.abc import Sequence

from sqlapriori.core.templates import Name
from sqlapriori.questions.naming import key_names
from sqlapriori.questions.source import RunSource
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.items import meanings


def holding(work: Workspace, source: RunSource, wanted: Sequence[tuple[str, ...]]) -> Name:
    """A scratch table of the baskets that hold one item from each of `wanted`."""
    options = source.run.options
    lines = source.lines(work)
    # The lines may spell an item in several ways that the database holds equal.
    spellings = meanings(work, lines.relation, False, [item for some in wanted for item in some])
    return work.table(
        "baskets",
        "questions/baskets",
        lines=lines,
        wanted=[[*some, *(text for item in some for text in spellings[item])] for some in wanted],
        keys=key_names(options),
        by=options.by and Name(options.by),
        weight=options.weight and Name(options.weight),
    )
