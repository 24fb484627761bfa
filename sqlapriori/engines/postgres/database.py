"""Connect to a server, or borrow a connection and hand it back as it was."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psycopg

from sqlapriori.core.errors import UsageError
from sqlapriori.engines.base import Database, Resources
from sqlapriori.engines.postgres.address import Address
from sqlapriori.engines.postgres.engine import PostgresEngine
from sqlapriori.engines.postgres.session import Session


class PostgresDatabase(Database):
    has = PostgresEngine.has

    def __init__(self, db: object) -> None:
        if not isinstance(db, str | psycopg.Connection):
            kind = type(db)
            raise UsageError(
                "db takes a postgresql:// URL or a psycopg 3 Connection, "
                f"not a {kind.__module__}.{kind.__name__}."
            )
        self._source = Address(db) if isinstance(db, str) else db

    def __str__(self) -> str:
        lent = not isinstance(self._source, Address)
        return "the open PostgreSQL connection" if lent else str(self._source)

    @contextmanager
    def connect(
        self, *, write: bool = False, resources: Resources | None = None
    ) -> Iterator[PostgresEngine]:
        with ExitStack() as stack:
            if isinstance(self._source, Address):
                connection = self._source.connect()
                stack.callback(connection.close)
                session = Session(connection)
                session.end_with_the_client()
                # What a reader has read stays locked, so no run replaces it halfway through.
                in_one_piece = not write
            else:
                session = Session(self._source)
                # A failed run goes back to a savepoint. A reader holds none: between two of its
                # rows, the caller may be using the connection.
                in_one_piece = write and session.joined
            if in_one_piece:
                stack.enter_context(session.transaction())
            stack.enter_context(session)
            yield PostgresEngine(session, write, resources or Resources())
