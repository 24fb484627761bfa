"""Recount every stored rule in two sets of baskets, and test whether its confidence differs."""

import re

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.kinds import TEXT
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import AS_WRITTEN
from sqlapriori.mining.recount import Recount
from sqlapriori.questions.answer import store_answer
from sqlapriori.questions.compared import Compared
from sqlapriori.questions.source import RunSource
from sqlapriori.store import layout, suffixes
from sqlapriori.store.layout import Stored
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Table, Workspace

_ALPHA = 0.05
_OWN_COLUMNS = re.compile(
    r"changed?|(count|antecedent_count|support|confidence|lift)_[ab]", re.IGNORECASE
)
_BYTES_PER_RULE = 800
# Even with memory to spare: beyond this, a larger slice only costs page faults.
_LARGEST_SLICE = 1_000_000 * _BYTES_PER_RULE


def store_comparison(
    store: Store, source: RunSource, where: str | None, against: str | None, progress: Progress
) -> Run:
    """Replace `P_comparison`."""
    run, work = source.run, Workspace(store.engine)
    if against is None:
        raise UsageError('Give --against, a condition for the second set, such as "week >= 27".')
    where = run.options.where if where is None else TEXT.parse("where", where)
    against = TEXT.parse("against", against)
    _refuse_unfit(run, store.prefix.last)
    store.refuse_to_overwrite(suffixes.COMPARISON, replacing=suffixes.COMPARISON)
    stored = Stored.of(store.name, run.options)
    with store.engine.snapshot():
        progress.working("Reading the baskets")
        sets = source.lines_where(work, where), source.lines_where(work, against, "--against")
        store.engine.tune()
        progress.working("Counting the rules")
        wanted = work.table("wanted", "questions/compare/wanted", stored=stored)
        a, b = (Recount(work, wanted, lines, stored.groups) for lines in sets)
        sizes = work.table(
            "sizes",
            "questions/compare/sizes",
            a=_baskets(a, run, "--where", where),
            b=_baskets(b, run, "--against", against),
            lines=a.lines,
            groups=stored.groups,
            where=where,
            against=against,
        )
        _refuse_separate_groups(Compared.of(work, sizes), run)
        counts = work.table(
            "counts", "questions/compare/counts", wanted=wanted, a=a.counts(), b=b.counts()
        )

    progress.working("Testing the changes")
    tested = _tested(work, stored.rules, run.rule_count, counts)
    view = work.render(
        "questions/compare/comparison",
        tested=store.in_view("_comparison"),
        sizes=store.in_view("_compared"),
        stored=Stored.of(store.in_view, run.options),
        shape=run.shape,
    )
    answer = [
        layout.table(store, "_compared", table=sizes),
        layout.table(store, "_comparison", "questions/compare/holm", tested=tested, alpha=_ALPHA),
        store.define("comparison", "view", view),
    ]
    return store_answer(store, answer, suffixes.COMPARISON)


def _refuse_unfit(run: Run, prefix: str) -> None:
    if not run.rule_count:
        raise SqlAprioriError(
            f"The result {prefix!r} has no rules to compare. "
            "Lower its thresholds, with derive-rules or another run."
        )
    if run.shape.by and _OWN_COLUMNS.fullmatch(run.shape.by.last):
        raise SqlAprioriError(
            f"This result was mined with --by {run.shape.by}, and a comparison has a column of "
            "that name already. Mine it with the column under another name."
        )


def _baskets(recount: Recount, run: Run, option: str, condition: str | None) -> Table:
    work, options = recount.work, run.options
    baskets = work.table("baskets", "questions/compare/baskets", lines=recount.lines)
    weight, uneven = work.row("questions/compare/basket_summary", baskets=baskets)
    if uneven:
        raise SqlAprioriError(
            f"--weight {options.weight} varies within {uneven:,} of the baskets of {option}. "
            "All lines of a basket need the same weight."
        )
    if not weight:
        what = f'{option} "{condition}" selects' if condition else "The source has"
        known = f" in any {options.by} that this result has rules for" if options.by else ""
        raise SqlAprioriError(f"{what} no basket{known}, so there is nothing to compare.")
    return baskets


def _refuse_separate_groups(compared: Compared, run: Run) -> None:
    if compared.one_sided_groups == compared.groups:
        by = run.options.by
        raise SqlAprioriError(
            f"This result has rules for each {by}, and compares them within it, but no {by} has "
            f"baskets in both sets. To compare one {by} with another, mine without --by."
        )


def _tested(work: Workspace, rules: Name, rows: int, counts: Table) -> Table:
    """Each rule's counts in both sets, and its p-value."""
    slices = work.slices(rows * _BYTES_PER_RULE, _LARGEST_SLICE)
    tested = None
    for span in work.rows("questions/compare/slices", rules=rules, size=rows // slices + 1):
        values = {"rules": rules, "counts": counts, "span": span}
        tables = work.table("tables", "questions/compare/tables", AS_WRITTEN, **values)
        tested = work.extend(tested, "tested", "questions/compare/fisher", tables=tables)
        work.drop(tables)
    assert tested
    return tested
