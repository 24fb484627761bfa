"""Write a run's statements as a script that replays it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.paths import user_path
from sqlapriori.core.version import __version__

_HEADER = f"""\
-- Every statement of one run of sqlapriori {__version__}, in order.
-- Run on the same data, it rebuilds the same result without sqlapriori.
-- Thresholds and slice bounds were worked out from that data, by the SELECTs below that store
-- nothing, and stand here as constants: on other data, run sqlapriori again instead.
"""


def check_destination(path: Path, *databases: object) -> None:
    """Fail before the run rather than after it."""
    files = [user_path(db) for db in databases if isinstance(db, str | os.PathLike)]
    if path.suffix.lower() == ".duckdb" or path.resolve() in [file.resolve() for file in files]:
        raise SqlAprioriError(f"--save-sql would overwrite the database {path}. Name a .sql file.")
    if path.is_dir() or not path.parent.is_dir():
        raise SqlAprioriError(f"--save-sql: {path} is not a file in an existing folder.")
    if path.suffix.lower() != ".sql" and path.exists() and path.stat().st_size:
        raise SqlAprioriError(
            f"--save-sql would overwrite {path}, which is not a .sql file. Name another file."
        )


def save(path: Path, statements: Sequence[str]) -> None:
    try:
        path.write_text("\n".join([_HEADER, *map(_terminated, statements)]), encoding="utf-8")
    except OSError as error:
        raise SqlAprioriError(
            f"The result is stored, but --save-sql could not write {path}: {error.strerror}."
        ) from error


def _terminated(statement: str) -> str:
    """The statement with its template's opening comment moved above it."""
    wrapped = re.match(r"(CREATE .* AS\n|INSERT INTO .*\n)((?:--.*\n)+)", statement)
    if wrapped:
        statement = wrapped[2] + wrapped[1] + statement[wrapped.end() :]
    return statement + ";\n"
