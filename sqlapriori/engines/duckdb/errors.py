"""Turn DuckDB's errors into ours."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from sqlapriori.core.errors import EngineError

_REMEDIES = {
    "Could not set lock": "Another program has the database open. Close it there and run again; "
    "or, if it only reads, mine with --output-db to store the results in another file.",
    **dict.fromkeys(
        ("No space left", "quota exceeded", "File too large"),
        "The disk is full, or a quota is. Free some space, or give --temp-dir on another disk.",
    ),
    "a database file with version number": "A later DuckDB wrote it: pip install -U duckdb.",
    "max_temp_directory_size": "The scratch disk is full. Give --temp-dir on a larger one.",
    "a single transaction can only write": "Commit first, or store the results in that database "
    "with --into DATABASE.PREFIX.",
    "configuration has been locked": "Leave out the option, or unlock lock_configuration.",
    "Out of Memory": "Raise --memory-limit, or lower --threads.",
    "Permission denied": "To leave the source untouched, store the results with --output-db.",
    "Read-only file system": "To leave the source untouched, store the results with --output-db.",
}


@contextmanager
def explained() -> Iterator[None]:
    """Raise an `EngineError` instead, with the way out where we know it."""
    try:
        yield
    except duckdb.Error as error:
        text = str(error)
        remedy = next((way for sign, way in _REMEDIES.items() if sign in text), None)
        cause = text.partition("\n")[0] if remedy else text.partition("\n\nLINE ")[0]
        raise EngineError(f"{cause.rstrip('.')}. {remedy}" if remedy else cause) from error
    except RuntimeError as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
