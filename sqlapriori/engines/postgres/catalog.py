"""Find relations in the catalog, and the place for a result."""

import hashlib
import logging
from collections.abc import Sequence

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Relation, Row
from sqlapriori.engines.postgres.dialect import POSTGRES
from sqlapriori.engines.postgres.session import Session, quote

_log = logging.getLogger("sqlapriori")

# The server cuts longer names short, so that two could become one.
_LONGEST_NAME = 63


def spelled(*names: Name) -> list[str]:
    """Names as text, for to_regclass."""
    return [str(quote(name)) for name in names]


class Catalog:
    def __init__(self, session: Session) -> None:
        self._session = session

    def ask(self, template: str, **values: object) -> list[Row]:
        return self._session.run(POSTGRES.render(f"catalog/{template}", values))

    def relations(self, schema: str | None = None, name: Name | None = None) -> list[Relation]:
        found = self.ask("relations", schema=schema, name=name and spelled(name))
        return [Relation(Name(*names), kind, comment) for *names, kind, comment in found]

    def columns(self, relation: Name) -> dict[str, str]:
        """Each column's exact type, with its collation."""
        return dict(self.ask("columns", name=spelled(relation)))

    def place(self, name: Name) -> Name:
        wanted = ".".join(name.parts[:-1])
        found = self.ask("schema", schema=wanted)
        if not found:
            raise SqlAprioriError(
                f"The database has no schema {wanted!r}."
                if wanted
                else "The search_path has no schema for results. Give --into SCHEMA.NAME."
            )
        return Name(found[0][0], name.last)

    def lock(self, prefix: Name) -> None:
        """Wait until this is the only writer with this prefix."""
        digest = hashlib.sha256(f"sqlapriori {quote(prefix)}".encode()).digest()
        key = int.from_bytes(digest[:8], signed=True)
        if self._session.joined:
            # Others see the result only when the caller commits, so they must wait until then.
            lock = f"advisory_xact_lock({key})"
        else:
            lock = f"advisory_lock({key})"
            self._session.on_close(f"SELECT pg_advisory_unlock({key})")
        if not self._session.value(f"pg_try_{lock}"):
            _log.warning("Waiting for another session that is writing the result %r.", str(prefix))
            self._session.value(f"pg_{lock}")

    def require_creatable(self, names: Sequence[Name]) -> None:
        longest = max((name.last for name in names), key=lambda name: len(name.encode()))
        if (excess := len(longest.encode()) - _LONGEST_NAME) > 0:
            raise SqlAprioriError(
                f"The name {longest} is longer than PostgreSQL's {_LONGEST_NAME} bytes. "
                f"Give --into a prefix that is shorter by {excess} or more."
            )
        ((schema, may_create),) = self.ask("schema", schema=names[0].parts[0])
        if not may_create:
            raise SqlAprioriError(
                f"This role may not create tables in the schema {schema}. Ask for GRANT USAGE, "
                "CREATE on it, or choose another with --into SCHEMA.NAME."
            )

    def require_owned(self, names: Sequence[Name]) -> None:
        for name, owner in self.ask("foreign_owners", names=spelled(*names))[:1]:
            raise SqlAprioriError(
                f"{name} belongs to the role {owner}, so this role may not replace or drop it. "
                "Connect as that role, or choose another prefix with --into."
            )
