"""Replace a result in a catalog that has no transactions.

Every table is first written under a staging name, so whatever can fail slowly fails while the
old result is whole. The swap then only drops, renames and defines views, in the order given:
the relation that marks a whole result is the first to go and the last to come.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Definition, Relation
from sqlapriori.engines.spark.claim import Claim
from sqlapriori.engines.spark.dialect import quote
from sqlapriori.engines.spark.errors import SparkError
from sqlapriori.engines.spark.scratch import Scratch
from sqlapriori.engines.spark.session import Session

STAGED = "__sqlapriori_staged"
# The key in the first column's metadata under which a table's files repeat its comment.
_MARK = "sqlapriori"


def drop_statement(relation: Relation) -> str:
    return f"DROP {relation.kind.upper()} IF EXISTS {quote(relation.name)}"


def create_statement(relation: Relation, select: str, name: Name | None = None) -> str:
    head = f"{relation.kind.upper()} {quote(name or relation.name)}"
    return f"CREATE {head} COMMENT {quote(relation.comment)} AS\n{select}"


def publish(
    session: Session,
    scratch: Scratch,
    claims: Collection[Claim],
    old: Sequence[Relation],
    new: Sequence[Definition],
) -> None:
    tables = [definition for definition in new if definition.relation.kind == "table"]
    touched = [*old, *(definition.relation for definition in tables)]
    for claim in claims:
        claim.confirm()
    _drop_staged(session, touched)
    try:
        for definition in tables:
            _stage(session, scratch, definition)
        for claim in claims:
            claim.confirm()
        for relation in old:
            session.rows(drop_statement(relation))
        for definition in new:
            if definition.relation.kind == "table":
                _move_in(session, definition.relation)
            else:
                # With no tuning, because a view keeps the settings that it was made under.
                session.rows(create_statement(definition.relation, definition.select), {})
    except BaseException:
        with suppress(SparkError):
            _drop_staged(session, touched)
        raise


def _staged(relation: Relation) -> Name:
    return relation.name.sibling(relation.name.last + STAGED)


def _drop_staged(session: Session, relations: Sequence[Relation]) -> None:
    names = {_staged(relation) for relation in relations}
    for schema in {name.parts[:-1] for name in names}:
        for _, table, _ in session.rows(f"SHOW TABLES IN {quote(Name(*schema))} LIKE '*{STAGED}'"):
            if Name(*schema, table) in names:
                session.rows(f"DROP TABLE {quote(Name(*schema, table))}")


def _stage(session: Session, scratch: Scratch, definition: Definition) -> None:
    relation, view = definition.relation, scratch.new_name("stored")
    settings = scratch.settings_for(definition.select)

    def mark() -> None:
        frame = session.spark.sql(definition.select)
        scratch.show(view, frame.withMetadata(frame.columns[0], {_MARK: relation.comment}))

    session.call(mark, settings)
    create = create_statement(relation, f"SELECT * FROM {quote(view)}", _staged(relation))
    # A run that is killed while it writes leaves files, but no table.
    _reusing_folder(session, _staged(relation), lambda: session.rows(create, settings))
    scratch.drop(view)


def _move_in(session: Session, relation: Relation) -> None:
    rename = f"ALTER TABLE {quote(_staged(relation))} RENAME TO {quote(relation.name)}"
    # Spark's default catalog forgets its tables when the session ends, but leaves their files.
    _reusing_folder(session, relation.name, lambda: session.rows(rename), relation.comment)


def _reusing_folder(
    session: Session, table: Name, create: Callable[[], object], mark: str | None = None
) -> None:
    """Create a table, over files of no table if they are ours: by their mark, else by name."""
    try:
        create()
    except SparkError as error:
        if error.condition != "LOCATION_ALREADY_EXISTS":
            raise
        schema = str(quote(Name(*table.parts[:-1])))
        home = session.call(lambda: session.spark.catalog.getDatabase(schema).locationUri)
        folder = f"{home}/{table.last}"
        if mark and _mark_in(session, folder) != mark:
            raise SqlAprioriError(
                f"The folder {folder} holds files that are not part of a result, so it is left "
                "alone. Choose another prefix with --into."
            ) from None
        _delete(session, folder, table.sibling(f"{table.last}_{session.id}{STAGED}"))
        create()


def _mark_in(session: Session, folder: str) -> object:
    try:
        return session.call(lambda: session.spark.read.load(folder).schema[0].metadata.get(_MARK))
    except SparkError:
        return None


def _delete(session: Session, folder: str, carrier: Name) -> None:
    """SQL deletes a folder only along with a managed table that lives there."""
    create, drop = f"CREATE TABLE {quote(carrier)} (n INT)", f"DROP TABLE {quote(carrier)}"
    move = f"ALTER TABLE {quote(carrier)} SET LOCATION {quote(folder)}"
    # The second time round removes the empty folder that the carrier moved out of.
    for statement in (create, move, drop, create, drop):
        session.rows(statement)
