"""Open a database file, make one, and take it back if a failed run was its only user."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from sqlapriori.core.errors import EngineError, SqlAprioriError
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.core.templates import DUCKDB
from sqlapriori.engines.duckdb.errors import explained

# What the DuckDB inside most BI tools and drivers can read.
_STORAGE_VERSION = "v1.0.0"
_DATA_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".gz"}
_SQLITE_SIGNATURE = b"SQLite format 3\0"


def check_name(path: Path) -> None:
    if path.suffix.lower() in _DATA_SUFFIXES:
        # DuckDB would open a CSV or Parquet file as a database in memory, and lose the results.
        raise SqlAprioriError(f"{path} is not a DuckDB database. Check --db.")


def connect(path: Path, write: bool) -> duckdb.DuckDBPyConnection:
    with explained():
        try:
            connection = duckdb.connect(path, read_only=not write and path.exists())
        except duckdb.ConnectionException:
            # This process holds the file open in the other mode, and can only share that.
            connection = duckdb.connect(path, read_only=write)
        except duckdb.Error as error:
            _explain_sqlite(path, error)
            raise
    return connection


def require_still_there(path: Path) -> None:
    """Call it with the file open: its maker may have removed it just before we had the lock."""
    if not path.exists():
        raise EngineError(f"Another run failed and removed {path} as this one began. Run again.")


def _explain_sqlite(path: Path, error: duckdb.Error) -> None:
    # Only once DuckDB has failed: closing a file drops every lock that this process has on it.
    with suppress(OSError), path.open("rb") as file:
        if file.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE:
            raise SqlAprioriError(
                f"{path.name} is an SQLite database, and DuckDB cannot load its sqlite extension "
                "here. Save the table as CSV, and mine that without --db: "
                f'sqlite3 -csv -header {shlex.quote(str(path))} "SELECT * FROM TABLE_NAME" '
                "> lines.csv; sqlapriori run lines.csv"
            ) from error


@contextmanager
def made_if_missing(path: Path) -> Iterator[None]:
    """A failed run leaves no empty database behind, and removes no other."""
    made = not path.exists() and _make(path)
    try:
        yield
    except BaseException:
        if made:
            _remove_if_unused(path)
        raise


def _make(path: Path) -> bool:
    """Whether this call made the file. Of several at once, only one does."""
    with ScratchFolder() as folder, explained():
        model = folder / "empty.duckdb"
        # Apart, since a process's connections to one file must all have the same configuration.
        duckdb.connect(model, config={"storage_compatibility_version": _STORAGE_VERSION}).close()
        empty = model.read_bytes()
    try:
        with path.open("xb") as file:
            file.write(empty)
    except FileExistsError:
        return False
    except OSError as error:
        raise SqlAprioriError(
            f"Cannot create {path}: {error.strerror}. Name a file in a folder that you can "
            "write to, with --db or --output-db."
        ) from error
    return True


def _remove_if_unused(path: Path) -> None:
    # It opens only if no other program is writing, and keeps them out until it is gone.
    with suppress(duckdb.Error, OSError), duckdb.connect(path, read_only=True) as alone:
        if not alone.execute(DUCKDB.render("contents", {})).fetchall():
            path.unlink()
