"""Statements, transactions and settings on one connection, and what their failures mean."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Self

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from sqlapriori.core.errors import EngineError, SqlAprioriError
from sqlapriori.engines.base import Row
from sqlapriori.engines.postgres.dialect import POSTGRES

quote = POSTGRES.quote

_OLDEST_VERSION = 14
_REMEDIES: dict[type[psycopg.Error], str] = {
    errors.InsufficientPrivilege: "A run needs SELECT on the source, TEMPORARY on the database "
    "and CREATE on the schema of --into; reading needs SELECT on the result. Ask for a GRANT.",
    errors.ReadOnlySqlTransaction: "--query and --where may only read, and temporary tables need "
    "a session that is not read-only.",
    errors.LockNotAvailable: "Another session is using that table or result. "
    "End its transaction, and run again.",
    errors.DependentObjectsStillExist: "Drop that first, or choose another prefix with --into.",
    errors.QueryCanceled: "If statement_timeout is the cause, raise it for this role or session.",
    errors.DiskFull: "Free some space on the server, or raise --min-support.",
    errors.ConfigurationLimitExceeded: "Have that limit raised, or raise --min-support.",
    errors.OutOfMemory: "Give a lower --memory-limit.",
}


class Session:
    """Leaves the connection's autocommit, row factory and adapters alone."""

    def __init__(self, connection: psycopg.Connection) -> None:
        if connection.closed:
            raise SqlAprioriError("The PostgreSQL connection is closed. Open a new one.")
        status = connection.info.transaction_status
        if status == TransactionStatus.INERROR:
            raise SqlAprioriError(
                "The PostgreSQL connection's transaction has failed. Call rollback() on it first."
            )
        if connection.info.server_version < _OLDEST_VERSION * 10_000:
            raise SqlAprioriError(f"sqlapriori needs PostgreSQL {_OLDEST_VERSION} or later.")
        if connection.info.encoding == "ascii":
            raise SqlAprioriError(
                "In the encoding SQL_ASCII the driver gives bytes for text. "
                "Connect with client_encoding=UTF8."
            )
        self._connection = connection
        self.cursor = psycopg.Cursor(connection, row_factory=tuple_row)
        # Whether the caller has a transaction open, which is theirs to end.
        self.joined = status != TransactionStatus.IDLE
        self._in_own_transaction = False
        self._original: dict[str, str] = {}
        self._on_close = ExitStack()
        self.script = ["SET client_encoding = 'UTF8'"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self.cursor:
            self._on_close.close()

    def is_idle(self) -> bool:
        return self._connection.info.transaction_status == TransactionStatus.IDLE

    def on_close(self, statement: str | Callable[[], str]) -> None:
        self._on_close.callback(
            lambda: self.attempt(statement() if callable(statement) else statement)
        )

    def attempt(self, statement: str) -> None:
        """Tidy up. Where that cannot run, a rollback or the end of the session does the same."""
        if statement and self._connection.info.transaction_status != TransactionStatus.INERROR:
            with suppress(EngineError), self.transaction():
                self.run(statement)

    def run(self, statement: str, *, alone: bool = False) -> list[Row]:
        """With `alone`, the server refuses text that holds a second statement."""
        commits_itself = self._connection.autocommit and not self.joined
        # Otherwise the driver would open a transaction and leave it open.
        bare = self._in_own_transaction or commits_itself
        with nullcontext() if bare else self.transaction(), self._explained():
            # With no parameters `%` is plain text. On Ctrl-C the driver cancels the statement.
            self.cursor.execute(statement, prepare=False, binary=alone)
            return self.cursor.fetchall() if self.cursor.description is not None else []

    def execute(self, statement: str) -> list[Row]:
        """Run a statement that belongs in the saved script."""
        self.script.append(statement)
        return self.run(statement)

    def value(self, expression: str) -> object:
        return self.run(f"SELECT {expression}")[0][0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing: a transaction, or a savepoint inside one."""
        outer, self._in_own_transaction = self._in_own_transaction, True
        try:
            with self._explained(), self._connection.transaction():
                yield
        finally:
            self._in_own_transaction = outer

    @contextmanager
    def scripted_transaction(self, begin: str = "BEGIN") -> Iterator[bool]:
        """Gives whether it is a transaction of its own."""
        is_new = self.is_idle()
        self.script.append(begin)
        with self.transaction():
            yield is_new
        self.script.append("COMMIT")

    @contextmanager
    def read_only(self) -> Iterator[None]:
        """Statements inside can change temporary tables only, even through a function."""
        with self.transaction():
            self.run("SET TRANSACTION READ ONLY")
            yield

    def set_until_closed(self, settings: Mapping[str, object]) -> None:
        # In the caller's transaction a plain SET would make their own SET LOCAL outlive it.
        def assignment(name: str, value: object) -> str:
            return f"set_config({quote([name, str(value), self.joined])})"

        self.script += [f"SET {name} = {quote(value)}" for name, value in settings.items()]
        if new := [name for name in settings if name not in self._original]:
            (row,) = self.run(f"SELECT {', '.join(f'current_setting({quote(n)})' for n in new)}")
            self._original |= zip(new, row, strict=True)
            self.on_close(f"SELECT {', '.join(map(assignment, new, row))}")
        self.run(f"SELECT {', '.join(map(assignment, settings, settings.values()))}")

    def end_with_the_client(self) -> None:
        """If this process is killed, the server stops its statement and frees its scratch."""
        # A server on Windows does not have the setting.
        self.attempt("SET client_connection_check_interval = '2s'")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            told = error.diag
            cause = (told.message_primary or str(error).partition("\n")[0]).rstrip(".")
            if self._connection.closed:
                raise EngineError(
                    f"The connection to PostgreSQL was lost: {cause}. "
                    "No result is left half stored. Run again."
                ) from None
            advice = _REMEDIES.get(type(error), told.message_hint)
            if isinstance(error, errors.OutOfMemory):
                # The lock table is memory too, and then the server names the setting to raise.
                advice = told.message_hint or advice
            sentences = filter(None, (cause, told.message_detail, advice))
            text = " ".join(f"{sentence.rstrip('.')}." for sentence in sentences)
            raise EngineError(f"PostgreSQL: {text}") from error
        except UnicodeEncodeError as error:
            raise EngineError(
                f"The connection's encoding, {error.encoding}, cannot hold "
                f"{error.object[error.start : error.end]!r}. Connect with client_encoding=UTF8."
            ) from None
