"""The Python interface. The command line is a thin layer over it."""

import os
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlapriori import pipeline, sources
from sqlapriori.api.result import Result
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import DEFAULT_MAX_RESULTS, Options
from sqlapriori.core.paths import user_path
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines import database
from sqlapriori.engines.base import Engine
from sqlapriori.engines.wrappers import ibis_source
from sqlapriori.pipeline import script
from sqlapriori.questions.resources import resources_with
from sqlapriori.sources.reads import refuse_source_file
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store, stored_prefixes

__all__ = ["Result", "drop", "list_results", "load", "mine"]

PathLike = str | os.PathLike[str]


def mine(
    data: object = None,
    *,
    db: object = None,
    output_db: PathLike | None = None,
    table: str | None = None,
    query: str | None = None,
    where: str | None = None,
    join: object = None,
    on: str | Iterable[str] | None = None,
    define: str | Iterable[str] | None = None,
    transaction: str | Iterable[str] | None = None,
    item: str | Iterable[str] | None = None,
    layout: str | None = None,
    label: str | None = None,
    category: str | None = None,
    item_separator: str | None = None,
    bins: int | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    min_support: float | str | None = None,
    min_count: int | None = None,
    top_k: int | None = None,
    min_confidence: float | str | None = None,
    min_lift: float | None = None,
    max_length: int | None = None,
    min_customers: int | None = None,
    max_consequent: int | None = None,
    rules: bool = True,
    exclude: object = None,
    antecedent: object = None,
    consequent: object = None,
    containing: object = None,
    non_redundant: bool = False,
    significant: float | str | None = None,
    by: str | None = None,
    weight: str | None = None,
    value: str | None = None,
    customer: str | None = None,
    taxonomy: PathLike | None = None,
    ancestor: str | Iterable[str] | None = None,
    into: str | None = None,
    incremental: str | None = None,
    algorithm: str = "packed",
    memory_limit: str | int | None = None,
    threads: int | None = None,
    temp_dir: PathLike | None = None,
    max_results: int = DEFAULT_MAX_RESULTS,
    save_sql: PathLike | None = None,
    progress: Progress | None = None,
) -> Result:
    """Mine frequent itemsets and association rules, and store them in the database.

    The source is exactly one of `table`, `query` and `data`: a path, a glob or a list of them,
    a data frame, or an iterable of baskets. `db` is a DuckDB file, a `postgresql://` URL or a
    Spark master, or an open connection or SparkSession, which stays open and unchanged.
    SQLAlchemy, Ibis and dbt-duckdb may wrap it, and an Ibis table is mined where it lives.

    Every other keyword is the option of that name in `sqlapriori run --help`. A repeatable
    option takes a value or a list. `progress` receives the run's events; by default they go
    to the `sqlapriori` logger.

    Raises `SqlAprioriError`, and then leaves the database as it was.
    """
    options = Options.parse(locals())
    if not (table or query) and (in_place := ibis_source(data, db)):
        data, db, options = None, in_place[0], replace(options, **in_place[1])
    progress = progress or Progress()
    started = time.perf_counter()
    if save_sql:
        script.check_destination(user_path(save_sql), db, output_db)
    place = sources.locate(data, options, db, output_db)
    if db is None and data is None and not sources.needs_no_database(query, None):
        progress.chose(f"Using the database {place}")
    with place.connect(write=True, resources=pipeline.resources(options)) as engine:
        store = pipeline.prepare(engine, data, options)
        run, definitions = pipeline.mine(store, data, options, progress, scripted=bool(save_sql))
        if save_sql:
            refuse_source_file(user_path(save_sql), run.reads)
        pipeline.publish(store, run, definitions, progress)
    if save_sql:
        script.save(user_path(save_sql), engine.script)
    prefix = Name(*store.prefix.parts[-2:]) if output_db else engine.lasting_name(store.prefix)
    run = replace(run, seconds=time.perf_counter() - started)
    return Result(place.results, prefix, run, pipeline.resources(options), source=(place, data))


def load(prefix: str | None = None, *, db: object = None, **resources: Any) -> Result:
    """Open a stored result: the one with that prefix, or the only one in the database.

    `memory_limit`, `threads` and `temp_dir` bind every read of it.
    """
    place, limits = database(db), resources_with(resources)
    with place.connect(resources=limits) as engine:
        store = _find(engine, prefix)
        return Result(place, engine.lasting_name(store.prefix), Run.read(store), limits)


def list_results(*, db: object = None, **resources: Any) -> list[Result]:
    """Every result stored in the database, each as `load` would give it."""
    place, limits = database(db), resources_with(resources)
    with place.connect(resources=limits) as engine:
        return [
            Result(place, engine.lasting_name(prefix), Run.read(Store(engine, prefix)), limits)
            for prefix in stored_prefixes(engine)
        ]


def drop(prefix: str | None = None, *, db: object = None) -> list[str]:
    """Drop what a run stored, and nothing else. Gives the names of what was dropped."""
    with database(db).connect(write=True) as engine:
        store = _find(engine, prefix, whole=False)
        names = [relation.name.last for relation in store.owned().values()]
        store.drop()
    return names


def _find(engine: Engine, prefix: str | None, *, whole: bool = True) -> Store:
    if prefix:
        store = Store(engine, engine.place_result(engine.parse_name(prefix)))
        owned = store.owned()
        if "run" in owned or (owned and not whole):
            return store
    stored = stored_prefixes(engine)
    named = [name for name in stored if prefix in (None, name.last)]
    if len(named) == 1:
        return Store(engine, engine.place_result(named[0]))
    if not stored:
        raise SqlAprioriError("The database holds no result. Make one with: sqlapriori run")
    names = [
        name.last if sum(other.last == name.last for other in stored) == 1 else str(name)
        for name in stored
    ]
    problem = f"There is no result {prefix!r}." if prefix and not named else "Which result?"
    raise SqlAprioriError(f"{problem} Give --from one of: {', '.join(names)}.")
