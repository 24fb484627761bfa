"""Find tables and views in Spark's catalog."""

import re
from functools import cached_property

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Relation
from sqlapriori.engines.spark.claim import CLAIMED
from sqlapriori.engines.spark.dialect import quote
from sqlapriori.engines.spark.session import LARGE, Session

_COMMENT = re.compile(r"^Comment: (.*)", re.MULTILINE)
_TYPE = re.compile(r"^Type: (.*)", re.MULTILINE)


class Catalog:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._catalog = session.spark.catalog

    @cached_property
    def _current(self) -> tuple[str, str]:
        catalog = self._catalog
        return self._session.call(lambda: (catalog.currentCatalog(), catalog.currentDatabase()))

    def _shortest(self, *parts: str) -> Name:
        """Always with the schema, so that a temporary view of the same name cannot shadow it."""
        return Name(*parts[1:] if len(parts) > 2 and parts[0] == self._current[0] else parts)

    def _schemas(self) -> list[Name]:
        return [Name(schema.strip("`")) for (schema,) in self._session.rows("SHOW SCHEMAS")]

    def relations(self, schema: Name | None) -> list[Relation]:
        # One statement for a whole schema. Catalog.listTables takes a dozen calls for each table.
        return [
            Relation(
                Name(*place.parts, table),
                "view" if _field(_TYPE, information) == "VIEW" else "table",
                _field(_COMMENT, information),
            )
            for place in ([schema] if schema else self._schemas())
            for _, table, temporary, information in self._session.rows(
                f"SHOW TABLE EXTENDED IN {quote(place)} LIKE '*'"
            )
            if not temporary and CLAIMED not in table
        ]

    def find(self, name: Name) -> Relation | None:
        catalog, quoted = self._catalog, str(quote(name))
        table = self._session.call(
            lambda: catalog.getTable(quoted) if catalog.tableExists(quoted) else None, LARGE
        )
        if table is None:
            return None
        place = [*filter(None, [table.catalog]), *(table.namespace or ())]
        is_view = table.isTemporary or table.tableType == "VIEW"
        return Relation(
            self._shortest(*place, table.name), "view" if is_view else "table", table.description
        )

    def names(self) -> list[str]:
        return [table for _, table, _ in self._session.rows("SHOW TABLES") if CLAIMED not in table]

    def place(self, name: Name) -> Name:
        if not re.fullmatch(r"\w+", name.last, re.ASCII):
            raise UsageError(
                f"Spark cannot name a table {name.last!r}: only letters A to Z, digits and _ "
                "will do. Choose another prefix with --into."
            )
        schema = Name(*name.parts[:-1] or self._current)
        quoted = str(quote(schema))
        if not self._session.call(lambda: self._catalog.databaseExists(quoted), LARGE):
            raise SqlAprioriError(f"The database has no schema {str(schema)!r}.")
        *catalog, namespace = schema.parts
        return self._shortest(*catalog, namespace.lower(), name.last.lower())


def _field(pattern: re.Pattern[str], information: str) -> str | None:
    # What follows the view's text or the schema is the user's, and may look like anything.
    found = pattern.search(re.split(r"\n(?:View Text|Schema): ", information)[0])
    return found[1] if found else None
