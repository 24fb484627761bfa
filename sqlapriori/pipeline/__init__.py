"""A run from start to end: source, baskets, itemsets, rules, stored result."""

import time
from dataclasses import asdict, replace

from sqlapriori import sources
from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Definition, Engine, Resources
from sqlapriori.mining.encode.gather import gather
from sqlapriori.mining.level import Lattice
from sqlapriori.mining.levelwise import PassLog, frequent_itemsets
from sqlapriori.mining.recount.value import itemset_values
from sqlapriori.mining.rules.derive import Mined, derive
from sqlapriori.pipeline import notes
from sqlapriori.store import layout
from sqlapriori.store.record import Run, new_run_id, now, passes_definition
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.items import find_items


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
    store.refuse_to_overwrite(layout.certain_suffixes(options))
    if options.table and engine.source(options.table) in store.owned().values():
        raise SqlAprioriError(
            f"{options.table} is part of the result that this run would replace. "
            "Choose another prefix with --into."
        )
    return store


def mine(
    store: Store, data: object, options: Options, progress: Progress
) -> tuple[Run, list[Definition]]:
    """Do all the work in scratch tables, and give the relations to publish."""
    started = time.perf_counter()
    engine, work = store.engine, Workspace(store.engine)
    log = PassLog(progress, started, [])
    with engine.snapshot():
        progress.working("Reading the source")
        source = sources.read(work, data, options, progress)
        options = source.options
        engine.tune()
        progress.working("Pass 1")
        lattice = frequent_itemsets(work, gather(work, source.lines, options), options, log)
        values = None
        if options.value:
            progress.working("Summing values")
            values = itemset_values(lattice)

    mined = _decode(lattice, values, options)
    longest = max((level.k for level in lattice.levels if level.table.rows), default=0)
    definitions = [
        layout.table(store, "_groups", table=mined.groups),
        layout.table(store, "_items", table=mined.items),
        layout.table(store, "_itemsets", table=mined.itemsets),
        *_taxonomy_tables(store, lattice),
        *layout.itemset_views(store, options, longest),
    ]
    # Under --top-k, a pass found more than the final threshold leaves.
    passes = [
        replace(done, frequent=level.table.rows)
        for done, level in zip(log.passes, lattice.levels, strict=True)
    ]
    definitions.append(passes_definition(store, passes))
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
        notes=(*source.notes, *notes.about_itemsets(lattice, mined.groups, options)),
    )
    if options.rules:
        progress.working("Rules")
        run, rule_definitions = _with_rules(store, mined, run)
        definitions += rule_definitions
    run = replace(run, seconds=time.perf_counter() - started, tables=_tables(store, definitions))
    return run, [*definitions, run.definition(store)]


def derive_rules(store: Store, run: Run, changes: dict[str, object]) -> Run:
    """Replace a stored result's rules, reading only its itemsets."""
    options = Options.parse(asdict(run.options) | changes | {"rules": True})
    mined = Mined(
        store.name("_items"), store.name("_itemsets"), store.name("_groups"), bool(options.label)
    )
    _refuse_unmined_items(Workspace(store.engine), mined, options, run.options)
    store.engine.tune()
    run, definitions = _with_rules(store, mined, replace(run, options=options))
    kept = [
        relation.name.last
        for suffix, relation in store.owned().items()
        if suffix not in layout.RULE_SUFFIXES
    ]
    tables = (*kept, *_tables(store, definitions))
    run = replace(run, run_id=new_run_id(), finished_at=now(), tables=tables)
    store.publish([*definitions, run.definition(store)], replacing=layout.RULE_SUFFIXES)
    return run


def _decode(lattice: Lattice, values: Name | None, options: Options) -> Mined:
    work, gathered, labelled = lattice.work, lattice.gathered, bool(options.label)
    # Rules read the itemsets many times. Without rules they go straight to their stored table.
    itemsets = (work.table if options.rules else work.view)(
        "itemsets", "pipeline/decode", levels=lattice.levels, labelled=labelled, values=values
    )
    groups = work.table(
        "groups",
        "pipeline/stored_groups",
        thresholds=lattice.thresholds.table,
        segments=gathered.segments,
        levels=lattice.levels,
    )
    items = work.view("items", "pipeline/stored_items", items=gathered.items, labelled=labelled)
    return Mined(items, itemsets, groups, labelled)


def _taxonomy_tables(store: Store, lattice: Lattice) -> list[Definition]:
    if not lattice.kin:
        return []
    return [
        layout.table(store, "_kin", "pipeline/stored_kin", kin=lattice.kin),
        layout.table(store, "_ancestors", table=lattice.gathered.lines.related),
    ]


def _with_rules(store: Store, mined: Mined, run: Run) -> tuple[Run, list[Definition]]:
    rules = derive(Workspace(store.engine), mined, run.options)
    rule_notes = tuple(notes.about_rules(rules, run.options, run.min_count))
    definitions = layout.rule_relations(store, run.options, rules.table)
    return replace(run, rule_count=rules.table.rows, rule_notes=rule_notes), definitions


def _tables(store: Store, definitions: list[Definition]) -> tuple[str, ...]:
    relations = [definition.relation for definition in definitions]
    names = [relation.name.last for relation in relations if relation.kind != "macro"]
    return (*names, store.name("run").last)


def _refuse_unmined_items(work: Workspace, mined: Mined, new: Options, old: Options) -> None:
    """With both sides fixed, a run mines only those items: rules about others would be missed."""
    if not (old.antecedent and old.consequent):
        return
    were_mined, wanted = (
        find_items(work, mined.items, mined.labelled, options.antecedent + options.consequent, None)
        for options in (old, new)
    )
    if not (new.antecedent and new.consequent and set(wanted) <= set(were_mined)):
        raise SqlAprioriError(
            "This result holds only the itemsets over its --antecedent and --consequent items. "
            "For rules about other items, run it again."
        )
