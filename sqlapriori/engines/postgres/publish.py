"""Replace a result in one transaction, under what others have built on it.

A table is refilled and a view redefined, so that views, grants, comments and indexes stay
attached. Only a relation whose columns change is made anew, and given back what still applies.
"""

from collections.abc import Iterator, Mapping, Sequence

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import BuiltOnError, Definition, Dependent, Relation
from sqlapriori.engines.postgres.catalog import Catalog, spelled
from sqlapriori.engines.postgres.scratch import Scratch
from sqlapriori.engines.postgres.session import Session, quote

# While we wait for a reader to let go of the old result, new readers queue behind us.
_LONGEST_WAIT = "60s"


class Publisher:
    def __init__(self, session: Session, catalog: Catalog, scratch: Scratch) -> None:
        self._session, self._catalog, self._scratch = session, catalog, scratch

    def dependents(self, old: Sequence[Relation]) -> list[Dependent]:
        return [each for each in self._readers(old) if Name(each.view) not in self._scratch]

    def empty_like(self, relation: Name) -> str:
        typed = (
            f"NULL::{type_} AS {quote(Name(name))}"
            for name, type_ in self._catalog.columns(relation).items()
        )
        return f"SELECT {', '.join(typed)} WHERE FALSE"

    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        session = self._session
        if session.value("current_setting('lock_timeout')") == "0":
            session.set_until_closed({"lock_timeout": _LONGEST_WAIT})
        kinds = {made.relation.name: made.relation.kind for made in new}
        staying = {each.name for each in old if kinds.get(each.name) == each.kind}
        with session.scripted_transaction():
            # A replay may find no result, the old one or this one, so it starts afresh.
            session.script += _drop_any([*(made.relation for made in new), *old])
            session.script += (statement for made in new for statement in _creation(made))
            if old:
                self._lock(old)
            dependents = self.dependents(old)
            if lost := [each for each in dependents if each.read not in staying]:
                raise BuiltOnError(lost)
            for relation in old:
                if relation.name not in staying:
                    session.run(_drop(relation))
                elif relation.kind == "view":
                    # Until its turn comes, it must not hold on to the tables below it.
                    self._redefine(relation.name, self.empty_like(relation.name))
            for made in new:
                if (name := made.relation.name) in staying:
                    self._replace(made, [each for each in dependents if each.read == name])
                else:
                    session.run(";\n".join(_creation(made)))

    def _readers(self, old: Sequence[Relation]) -> list[Dependent]:
        names = spelled(*(relation.name for relation in old))
        found = self._catalog.ask("dependents", names=names) if old else []
        return [Dependent(view, old[place - 1].name) for view, place in found]

    def _lock(self, old: Sequence[Relation]) -> None:
        # Once they are locked, nobody can put a table of their own under one of these names.
        names = [relation.name for relation in old]
        self._session.run(f"LOCK {quote(names)}")
        marks = self._catalog.ask("comments", names=spelled(*names))
        for relation, (mark,) in zip(old, marks, strict=True):
            if mark != relation.comment:
                raise SqlAprioriError(
                    f"Another session replaced {relation.name} in the meantime, "
                    "so nothing was changed. Run again, in a new transaction."
                )
        for reader in self._readers(old):
            if Name(reader.view) in self._scratch:
                self._scratch.drop(Name(reader.view))

    def _replace(self, made: Definition, dependents: Sequence[Dependent]) -> None:
        relation, run = made.relation, self._session.run
        had, wanted = self._catalog.columns(relation.name), self._columns_of(made.select)
        appended = list(wanted.items())[: len(had)] == list(had.items())
        # A table can gain any column, but only at its end.
        extended = dependents and relation.kind == "table" and had.items() <= wanted.items()
        if not (appended or extended):
            if dependents:
                raise BuiltOnError(dependents)
            attached = self._catalog.ask("attachments", name=spelled(relation.name))
            run(";\n".join([_drop(relation), *_creation(made)]))
            for (statement,) in attached:
                # What was attached to a column that is gone goes with it.
                self._session.attempt(statement)
            return
        if relation.kind == "view":
            self._redefine(relation.name, made.select)
        else:
            self._refill(relation.name, made.select, had, wanted)
        run(_mark(relation))

    def _columns_of(self, select: str) -> dict[str, str]:
        probe = self._scratch.new_name("probe")
        self._session.run(f"CREATE TEMP VIEW {quote(probe)} AS\n{select}")
        columns = self._catalog.columns(probe)
        self._session.run(f"DROP VIEW pg_temp.{quote(probe)}")
        return columns

    def _redefine(self, view: Name, select: str) -> None:
        # Left out, options such as security_barrier would be reset.
        ((options, _),) = self._catalog.ask("storage", name=spelled(view))
        kept = f" WITH ({options})" if options else ""
        self._session.run(f"CREATE OR REPLACE VIEW {quote(view)}{kept} AS\n{select}")

    def _refill(
        self, name: Name, select: str, had: Mapping[str, str], wanted: Mapping[str, str]
    ) -> None:
        table, run = quote(name), self._session.run
        ((_, refuses_delete),) = self._catalog.ask("storage", name=spelled(name))
        # After TRUNCATE, a transaction that began before ours would find the table empty.
        run(f"TRUNCATE {table}" if refuses_delete else f"DELETE FROM {table}")
        for column, type_ in wanted.items():
            if column not in had:
                run(f"ALTER TABLE {table} ADD COLUMN {quote(Name(column))} {type_}")
        run(f"INSERT INTO {table} ({quote([Name(column) for column in wanted])})\n{select}")
        run(f"ANALYZE {table}")


def _head(relation: Relation) -> str:
    return f"{relation.kind.upper()} {quote(relation.name)}"


def _drop(relation: Relation) -> str:
    return f"DROP {relation.kind.upper()} IF EXISTS {quote(relation.name)}"


def _drop_any(relations: Sequence[Relation]) -> Iterator[str]:
    """Within one DROP, views may depend on each other in any order."""
    kinds = {relation.name: relation.kind for relation in relations}
    yield "SET LOCAL client_min_messages = warning"
    for kind in ("view", "table"):
        if names := [name for name in kinds if kinds[name] == kind]:
            yield f"DROP {kind.upper()} IF EXISTS {quote(names)}"


def _mark(relation: Relation) -> str:
    """The comment again, on the row type, so that users may write their own on the relation."""
    return f"COMMENT ON TYPE {quote(relation.name)} IS {quote(relation.comment)}"


def _creation(made: Definition) -> list[str]:
    relation = made.relation
    return [
        f"CREATE {_head(relation)} AS\n{made.select}\n",
        f"COMMENT ON {_head(relation)} IS {quote(relation.comment)}",
        _mark(relation),
        *([f"ANALYZE {quote(relation.name)}"] if relation.kind == "table" else []),
    ]
