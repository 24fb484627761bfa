"""Replace a result in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlapriori.core.errors import EngineError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import NO_HINTS, Definition, Relation
from sqlapriori.engines.duckdb.catalog import Catalog
from sqlapriori.engines.duckdb.session import Session, quote

_KEYWORD = {"table": "TABLE", "view": "VIEW", "macro": "MACRO TABLE"}


def publish(
    session: Session, catalog: Catalog, old: Sequence[Relation], new: Sequence[Definition]
) -> None:
    with session.transaction():
        for relation in old:
            session.execute(_drop(relation))
        # A replay finds this run's result in the way, where the run found none.
        session.script += [_drop(made.relation) for made in new[::-1] if made.relation not in old]
        if catalog.output and new:
            schema = Name(*new[0].relation.name.parts[:-1])
            session.execute(f"CREATE SCHEMA IF NOT EXISTS {quote(schema)}")
        for definition in new:
            _define(session, catalog, definition)


def _define(session: Session, catalog: Catalog, definition: Definition) -> None:
    relation = definition.relation
    head = f"{_KEYWORD[relation.kind]} {quote(relation.name)}"
    if relation.kind == "macro":
        signature = f"{quote(relation.name)}({', '.join(definition.parameters)})"
        with _using(session, catalog, Name(*relation.name.parts[:-1])):
            session.execute(f"CREATE MACRO {signature} AS TABLE\n{definition.select}")
    else:
        session.hinted(f"CREATE {head} AS\n{definition.select}", NO_HINTS)
    session.execute(f"COMMENT ON {head} IS {quote(relation.comment)}")


@contextmanager
def _using(session: Session, catalog: Catalog, schema: Name) -> Iterator[None]:
    """Unlike a view, a macro is checked against the current schema rather than its own."""
    if schema == Name(catalog.schema):
        yield
        return
    ((path,),) = session.fetch("SELECT current_setting('search_path')")
    session.execute(f"USE {quote(schema)}")
    try:
        yield
    finally:
        with suppress(EngineError):
            session.execute(f"USE {quote(Name(catalog.current, catalog.schema))}")
            session.execute(f"SET search_path = {quote(path)}")


def _drop(relation: Relation) -> str:
    return f"DROP {_KEYWORD[relation.kind]} IF EXISTS {quote(relation.name)}"
