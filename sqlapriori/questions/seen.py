"""Which baskets a run mined. It stored no ids, so its own options must select them again."""

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.kinds import flag, many
from sqlapriori.questions import carts
from sqlapriori.sources.formulas import calls
from sqlapriori.store.layout import Stored
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines

_CHANCE = {"rand", "randn", "uuid", "tablesample"}
_CLOCK = {
    *("currentdate", "currenttime", "currenttimestamp", "localtimestamp", "now", "today"),
    *("clock_timestamp", "statement_timestamp", "transaction_timestamp", "get_current_timestamp"),
}


def refuse_unrepeatable(store: Store, run: Run, selected: Lines) -> None:
    """`selected` is what the run's options select now."""
    for option in ("where", "define", "query"):
        for text in filter(None, many(getattr(run.options, option) or ())):
            used = calls(str(text), store.engine.dialect.name)
            if used & _CHANCE:
                why = "draws at random. Split by a column instead, or by a hash of the basket's id"
            elif used & _CLOCK and not are_as_mined(store, run, selected):
                why = "reads the clock, and gives other rows now. Mine again, or with a fixed date"
            else:
                continue
            raise SqlAprioriError(
                f"The baskets that the run mined cannot be left out: its {flag(option)} {why}."
            )


def are_as_mined(store: Store, run: Run, lines: Lines, without: Lines | None = None) -> bool:
    """Whether these baskets, less those with a line in `without`, give the stored counts."""
    work, stored = Workspace(store.engine), Stored.of(store.name, run.options)
    (differences,) = work.row(
        "questions/evaluate/as_mined",
        lines=carts.grouped(work, lines, stored),
        without=without and carts.grouped(work, without, stored),
        stored=stored,
    )
    return not differences
