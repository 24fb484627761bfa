"""Scratch tables are temporary ones: private, not logged, and gone when the session ends."""

import secrets
from contextlib import AbstractContextManager, nullcontext
from itertools import count

from sqlapriori.core.templates import Name
from sqlapriori.engines.base import NO_HINTS, Hints
from sqlapriori.engines.postgres import settings
from sqlapriori.engines.postgres.session import Session, quote

_PLACE = "sqlapriori_place_"


class Scratch:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._run = secrets.token_hex(3)
        self._numbers = count(1)
        self._keywords: dict[Name, str] = {}
        self._joins_as_written = False
        self.runs_users_sql = False
        self.keeps_order = False
        session.on_close(lambda: ";\n".join(map(self._drop_statement, reversed(self._keywords))))

    def __contains__(self, name: Name) -> bool:
        return name in self._keywords

    def new_name(self, stem: str) -> Name:
        return Name(f"{stem}_{self._run}_{next(self._numbers)}")

    def guarded(self) -> AbstractContextManager[None]:
        """While a statement may hold the user's SQL, it may not write."""
        return self._session.read_only() if self.runs_users_sql else nullcontext()

    def follow(self, hints: Hints) -> None:
        """Suit the next statement. The setting stays until a later one needs another."""
        if hints.joins_as_written != self._joins_as_written:
            self._joins_as_written = hints.joins_as_written
            self._session.set_until_closed(settings.join_order(hints.joins_as_written))

    def table(self, stem: str, select: str, hints: Hints) -> tuple[Name, int]:
        if not self.runs_users_sql:
            return self._created(stem, select, hints)
        if not self.keeps_order:
            return self._filled(stem, select, hints)
        # INSERT puts a short row into a gap on an earlier page. CREATE TABLE AS does not.
        numbered = f"SELECT row_number() OVER () AS {_PLACE}, * FROM (\n{select}\n) AS source"
        shuffled, _ = self._filled(stem, numbered, hints)
        name, rows = self._created(stem, f"SELECT * FROM {quote(shuffled)} ORDER BY 1", NO_HINTS)
        self._session.execute(f"ALTER TABLE {quote(name)} DROP COLUMN {_PLACE}")
        self.drop(shuffled)
        return name, rows

    def view(self, stem: str, select: str) -> Name:
        return self._declare("VIEW", stem, select)

    def append(self, table: Name, select: str, hints: Hints) -> int:
        with self.guarded():
            self.follow(hints)
            self._session.execute(f"INSERT INTO {quote(table)}\n{select}")
            added = self._session.cursor.rowcount
        return self._analyzed(table, added)

    def drop(self, name: Name) -> None:
        if self._keywords[name] == "TABLE":
            # Inside a transaction, DROP alone would keep the disk space until the commit.
            self._session.execute(f"TRUNCATE {quote(name)}")
        self._session.execute(self._drop_statement(name))
        del self._keywords[name]

    def _declare(self, keyword: str, stem: str, select: str) -> Name:
        name = self.new_name(stem)
        self._keywords[name] = keyword
        self._session.execute(f"CREATE TEMP {keyword} {quote(name)} AS\n{select}")
        return name

    def _created(self, stem: str, select: str, hints: Hints) -> tuple[Name, int]:
        self.follow(hints)
        name = self._declare("TABLE", stem, select)
        return name, self._analyzed(name, self._session.cursor.rowcount)

    def _filled(self, stem: str, select: str, hints: Hints) -> tuple[Name, int]:
        """A read-only transaction may fill a temporary table, but not create one."""
        name = self._declare("TABLE", stem, f"{select}\nWITH NO DATA")
        return name, self.append(name, select, hints)

    def _analyzed(self, table: Name, rows: int) -> int:
        """A new table has no statistics, and autovacuum never sees a temporary one."""
        self._session.execute(f"ANALYZE {quote(table)}")
        return rows

    def _drop_statement(self, name: Name) -> str:
        # All that CASCADE can reach from here is our own scratch views.
        return f"DROP {self._keywords[name]} IF EXISTS pg_temp.{quote(name)} CASCADE"
