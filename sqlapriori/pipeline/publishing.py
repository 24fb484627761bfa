"""Store a run's relations, and tell the caller once that is certain."""

from collections.abc import Iterable
from contextlib import suppress

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.progress import Progress
from sqlapriori.engines.base import Definition
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store


def publish(
    store: Store,
    run: Run,
    definitions: list[Definition],
    progress: Progress,
    replacing: Iterable[str] | None = None,
) -> None:
    progress.working("Storing the result")
    try:
        store.publish([*definitions, run.definition(store)], replacing)
    except KeyboardInterrupt:
        # It may have come too late to stop the commit.
        with suppress(SqlAprioriError):
            if run.is_stored_in(store):
                progress.stored()
        raise
    progress.stored()


def table_names(store: Store, definitions: list[Definition]) -> tuple[str, ...]:
    relations = [definition.relation for definition in definitions]
    names = [relation.name.last for relation in relations if relation.kind != "macro"]
    return (*names, store.name("run").last)
