"""Give a result its rules: at the end of a run, or anew from the stored itemsets."""

from collections.abc import Callable
from dataclasses import asdict, replace

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.core.progress import Progress
from sqlapriori.engines.base import Definition
from sqlapriori.mining.choice import useful_confidence
from sqlapriori.mining.rules.derive import derive
from sqlapriori.mining.rules.mined import Mined
from sqlapriori.pipeline import hint, notes
from sqlapriori.pipeline.publishing import publish, table_names
from sqlapriori.store import layout, suffixes
from sqlapriori.store.offers import recommend_macro
from sqlapriori.store.record import Run, new_run_id, now
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.items import find_items, item_column


def derive_rules(store: Store, run: Run, changes: dict[str, object], progress: Progress) -> Run:
    """Replace a stored result's rules, reading only its itemsets."""
    given = asdict(run.options) | changes | {"rules": True}
    options = Options.parse(given)
    if "min_support" in run.chosen and given["min_confidence"] is None:
        # Beside a support that was chosen, the default is to choose this too.
        options = replace(options, min_confidence=None)
    kin = store.name("_kin") if "_kin" in store.owned() else None
    mined = Mined(
        store.name("_items"), store.name("_itemsets"), store.name("_groups"), run.shape, kin
    )
    _refuse_unmined_items(Workspace(store.engine), mined, options, run.options)
    store.engine.tune()
    chosen = tuple(name for name in run.chosen if name not in changes)
    run = replace(run, options=options, chosen=chosen, run_id=new_run_id())
    run, definitions = with_rules(store, mined, run)
    if "cross_sell" not in store.owned():
        definitions.insert(0, layout.derived_view(store, options, run.shape, "cross_sell"))
    tables = table_names(store, definitions, suffixes.FROM_RULES)
    run = replace(run, finished_at=now(), tables=tables)
    publish(store, run, definitions, progress, suffixes.FROM_RULES)
    return run


def with_rules(
    store: Store, mined: Mined, run: Run, lower_support: Callable[[], str | None] = lambda: None
) -> tuple[Run, list[Definition]]:
    work = Workspace(store.engine)
    if run.options.min_confidence is None:
        options = replace(run.options, min_confidence=useful_confidence(work, mined.itemsets))
        run = replace(run, options=options, chosen=(*run.chosen, "min_confidence"))
    rules = derive(work, mined, run.options)

    def way_out(best: float | None) -> str | None:
        return lower_support() or (
            hint.lower_confidence(work, mined.itemsets, best) if best else None
        )

    rule_notes = tuple(notes.about_rules(rules, run, way_out))
    definitions = layout.rule_relations(store, run.options, run.shape, rules.table, rules.findings)
    definitions += recommend_macro(store, run, item_column(work, mined.items).type)
    return replace(run, rule_count=rules.table.rows, rule_notes=rule_notes), definitions


def _refuse_unmined_items(work: Workspace, mined: Mined, new: Options, old: Options) -> None:
    """With both sides fixed, a run mines only those items: rules about others would be missed."""
    if not (old.antecedent and old.consequent):
        return
    were_mined, wanted = (
        find_items(
            work, mined.items, mined.shape.labelled, options.antecedent + options.consequent, None
        )
        for options in (old, new)
    )
    if not (new.antecedent and new.consequent and set(wanted) <= set(were_mined)):
        raise SqlAprioriError(
            "This result holds only the itemsets over its --antecedent and --consequent items. "
            "For rules about other items, run it again."
        )
