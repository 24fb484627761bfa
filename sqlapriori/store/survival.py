"""Refuse, before the mining, a run that would change columns under a user's view."""

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import BuiltOnError, Column, Definition
from sqlapriori.store import layout
from sqlapriori.store.relations import Store
from sqlapriori.workspace import Workspace
from sqlapriori.workspace.lines import Lines


def refuse_to_reshape(store: Store, options: Options, lines: Lines) -> None:
    """Columns may only be added after the others. Publishing checks again, and exactly."""
    owned, work = store.owned(), Workspace(store.engine)
    dependents = store.engine.dependents(list(owned.values()))
    if not dependents or not {"_items", "_groups"} <= set(owned):
        return
    stored = [*work.columns(store.name("_items")), *work.columns(store.name("_groups"))]
    retyped = _retyped(stored, work.columns(lines.relation))
    planned = {view.relation.name: view for view in _views(store, options)}

    def changes(relation: Name) -> bool:
        had = [column.name for column in work.columns(relation)]
        holds_items = relation != store.name("groups")
        return (
            _column_names(store, planned[relation])[: len(had)] != had
            or "segment" in retyped
            or ("item" in retyped and holds_items)
        )

    if broken := [each for each in dependents if each.read in planned and changes(each.read)]:
        raise BuiltOnError(broken)


def _retyped(stored: list[Column], source: list[Column]) -> set[str]:
    had = {column.name: column.type for column in stored}
    return {column.name for column in source if had.get(column.name, column.type) != column.type}


def _views(store: Store, options: Options) -> list[Definition]:
    rules = layout.rule_views(store, options, layout.Shape.of(options)) if options.rules else []
    return [*layout.itemset_views(store, options, 1), *rules]


def _column_names(store: Store, view: Definition) -> list[str]:
    """Read from its text, since the tables that it will read do not exist yet."""
    from sqlglot import exp, parse_one

    return parse_one(view.select, read=store.engine.dialect.name).assert_is(exp.Query).named_selects
