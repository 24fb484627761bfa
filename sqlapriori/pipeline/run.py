"""A run from start to end: source, baskets, itemsets, rules, stored result."""

import time
from dataclasses import replace
from functools import partial

from sqlapriori import sources
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import THRESHOLDS, Options, threshold_flags
from sqlapriori.core.progress import Progress
from sqlapriori.engines.base import Definition, Engine, Resources
from sqlapriori.mining.passes import PassLog
from sqlapriori.pipeline import hint, incremental, notes, tables
from sqlapriori.pipeline.measures import with_measures
from sqlapriori.pipeline.publishing import table_names
from sqlapriori.pipeline.rules import with_rules
from sqlapriori.sources.reads import refuse_own_tables
from sqlapriori.store import layout, suffixes
from sqlapriori.store.record import Run, passes_definition
from sqlapriori.store.relations import Store
from sqlapriori.store.survival import refuse_to_reshape
from sqlapriori.workspace import Workspace


def resources(options: Options) -> Resources:
    return Resources(options.memory_limit, options.threads, options.temp_dir)


def prepare(engine: Engine, data: object, options: Options) -> Store:
    """Where the result will go. Refuses now what would otherwise fail after the work is done."""
    layout.Shape.of(options)
    prefix = (
        engine.parse_name(options.into)
        if options.into
        else sources.default_prefix(engine, data, options)
    )
    store = Store(engine, engine.place_result(prefix))
    store.refuse_to_overwrite(suffixes.certain(options))
    return store


def mine(
    store: Store, data: object, options: Options, progress: Progress, *, scripted: bool
) -> tuple[Run, list[Definition]]:
    """Do all the work in scratch tables, and give the relations to publish."""
    started = time.perf_counter()
    engine, work = store.engine, Workspace(store.engine)
    log = PassLog(progress, started, [])
    with engine.snapshot():
        progress.working("Reading the source")
        source = sources.read(work, data, options, progress)
        refuse_own_tables(source.reads, store)
        refuse_to_reshape(store, source.options, source.lines)
        engine.tune()
        found = incremental.find(store, work, source.lines, source.options, log, scripted=scripted)
        lattice, options = found.lattice, found.options
        if not lattice.thresholds.transactions:
            raise SqlAprioriError(notes.no_baskets(source.notes, options))
        mined = with_measures(work, tables.decode(lattice, options), source.lines, progress)

    definitions = [*found.state, *tables.itemset_relations(store, lattice, mined, options)]
    # Where the threshold rose, a pass found more than the final one leaves.
    passes = [
        replace(done, frequent=level.table.rows)
        for done, level in zip(log.passes, lattice.levels, strict=True)
    ]
    definitions.append(passes_definition(store, passes))
    chosen = tuple(
        name for name in THRESHOLDS if getattr(options, name) != getattr(source.options, name)
    )
    run = Run(
        options,
        source.description,
        transactions=lattice.thresholds.transactions,
        min_count=lattice.thresholds.lowest,
        itemset_count=lattice.size,
        rule_count=0,
        rows_ignored=source.lines.without_basket,
        seconds=0.0,
        files=source.files,
        globs=source.globs,
        reads=tuple(dict.fromkeys(source.reads.files)),
        notes=(
            *source.notes,
            *found.notes,
            *notes.about_itemsets(lattice, mined.groups, options, bool(chosen)),
        ),
        chosen=chosen,
        incremental=found.incremental,
    )
    advice = partial(hint.lower_support, lattice, source.lines, run)
    if options.rules:
        progress.working("Rules")
        run, rule_definitions = with_rules(store, mined, run, advice)
        definitions += rule_definitions
    elif not lattice.size:
        run = replace(run, notes=(*run.notes, *filter(None, [advice()])))
    if run.chosen:
        progress.chose(f"Using {threshold_flags(run.options)}")
    run = replace(
        run, seconds=time.perf_counter() - started, tables=table_names(store, definitions)
    )
    return run, definitions
