"""Store a run's relations, and tell the caller once that is certain."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.progress import Progress
from sqlapriori.engines.base import Definition
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store, stays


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


def table_names(
    store: Store, definitions: list[Definition], replacing: Collection[str] | None = None
) -> tuple[str, ...]:
    """The result's tables and views once these are published."""
    left = [
        (store.name(suffix), relation.kind)
        for suffix, relation in store.owned().items()
        if stays(suffix) or (replacing is not None and suffix not in replacing)
    ]
    made = [(definition.relation.name, definition.relation.kind) for definition in definitions]
    names = dict.fromkeys(name.last for name, kind in [*made, *left] if kind != "macro")
    return (*names, store.name("run").last)
