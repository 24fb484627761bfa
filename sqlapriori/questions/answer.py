"""Store the answer to a question beside the result that it is about."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlapriori.engines.base import Definition
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store


def store_answer(store: Store, answer: Sequence[Definition], replacing: Collection[str]) -> Run:
    """Put `answer` in the place of the relations with those suffixes, and list it in `P_run`."""
    run = Run.read(store)
    gone = {store.name(suffix).last for suffix in replacing}
    kept = [name for name in run.tables if name not in gone]
    run = replace(run, tables=(*kept, *(made.relation.name.last for made in answer)))
    store.publish([*answer, run.definition(store)], replacing=(*replacing, "run"))
    return run
