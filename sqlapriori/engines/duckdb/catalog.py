"""Find tables, views and macros, and the place for a result, among the attached databases."""

from collections.abc import Callable
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.templates import DUCKDB, Name
from sqlapriori.engines.base import Relation, Row
from sqlapriori.engines.duckdb.session import Session, quote

_OUTPUT = "sqlapriori_output"


class Catalog:
    def __init__(self, session: Session, parse_name: Callable[[str], Name]) -> None:
        self._session = session
        self._parse_name = parse_name
        ((self.current, self.schema),) = session.fetch(
            "SELECT current_database(), current_schema()"
        )
        # The attached database that takes the results, if the current one does not.
        self.output: str | None = None

    def _rows(self, **values: object) -> list[Row]:
        return self._session.fetch(DUCKDB.render("relations", {"macros": False} | values))

    def _shortest(self, catalog: str, schema: str, name: str) -> Name:
        """Without the file's name, a saved script and a stored view work on a renamed copy."""
        if catalog != self.current or schema.casefold() == catalog.casefold():
            return Name(catalog, schema, name)
        return Name(schema, name)

    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        parts = schema.parts if schema else ()
        catalog = parts[0] if len(parts) == 2 else self.output or self.current
        return [
            Relation(self._shortest(*names), kind, comment, foreign)
            for *names, kind, comment, foreign in self._rows(
                catalog=catalog, schema=parts[-1] if parts else None, name=None, macros=macros
            )
        ]

    def find_source(self, name: Name) -> Relation | None:
        found = self._rows(catalog=None, schema=None, name=name.last)
        wanted = tuple(part.casefold() for part in name.parts[:-1])
        places: list[tuple[str, ...]] = [wanted]
        if len(wanted) == 1:
            places = [(self.current, *wanted), (*wanted, "main")]
        elif not wanted:
            ((path,),) = self._session.fetch("SELECT current_setting('search_path')")
            listed = [self._parse_name(entry).parts for entry in path.split(",") if entry]
            places = [("temp", "main"), (self.current, self.schema)]
            places += [(self.current, *entry)[-2:] for entry in [*listed, ("main",)]]
        for place in places:
            for catalog, schema, table, *facts in found:
                if [catalog.casefold(), schema.casefold()] == [part.casefold() for part in place]:
                    return Relation(self._shortest(catalog, schema, table), *facts)
        return None

    def source_names(self) -> list[str]:
        return [
            table if schema == self.schema else f"{schema}.{table}"
            for _, schema, table, *_ in self._rows(catalog=self.current, schema=None, name=None)
        ]

    def place_result(self, name: Name) -> Name:
        home = self.output or self.current
        wanted = name.parts[:-1] or ("main" if self.output else self.schema,)
        places = [wanted] if len(wanted) == 2 else [(home, *wanted), (*wanted, "main")]
        schemas = self._session.fetch("SELECT database_name, schema_name FROM duckdb_schemas()")
        for place in places:
            for catalog, schema in schemas:
                found = [catalog.casefold(), schema.casefold()] == [p.casefold() for p in place]
                if found and catalog != "temp" and self.output in (None, catalog):
                    return self._shortest(catalog, schema, name.last)
        if self.output:
            return Name(home, wanted[-1], name.last)
        raise SqlAprioriError(f"The database has no schema {'.'.join(wanted)!r}.")

    def attach_output(self, path: Path) -> None:
        if self._session.in_transaction():
            raise UsageError(
                "--output-db cannot join your open transaction, which belongs to another "
                "database. Commit first."
            )
        self._session.execute(f"ATTACH {quote(str(path))} AS {_OUTPUT} (TYPE duckdb, READ_WRITE)")
        self._session.on_close.callback(self._session.execute, f"DETACH {_OUTPUT}")
        self.output = _OUTPUT

    def require_writable(self) -> None:
        name = self.output or self.current
        ((read_only, kind),) = self._session.fetch(
            f"SELECT readonly, type FROM duckdb_databases() WHERE database_name = {quote(name)}"
        )
        if kind == "sqlite":
            raise SqlAprioriError(
                f"{name} is an SQLite database, which can be mined but cannot hold the results. "
                "Add --output-db results.duckdb."
            )
        if read_only:
            raise SqlAprioriError(
                "The database is open read-only. Store the results elsewhere with --output-db."
            )
