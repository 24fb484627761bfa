"""The folder that a DuckDB file's statements spill into when they outgrow memory."""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlapriori.core.scratch import ScratchFolder

_GUARD = threading.Lock()
_FOLDERS: dict[Path, ScratchFolder] = {}
_USERS: Counter[Path] = Counter()


def beside(file: Path) -> Path | None:
    """The file's own disk has room for its like. None, for the system's, if that is read-only."""
    return file.parent if os.access(file.parent, os.W_OK) else None


def is_ours(database: Path) -> bool:
    """Whether this database is open, and spills into a folder that we made."""
    return database.resolve() in _FOLDERS


@contextmanager
def folder_of(database: Path, parent: Path | str | None) -> Iterator[Path]:
    """A process's connections to one file share a DuckDB instance, and so one folder."""
    key = database.resolve()
    with _GUARD:
        if key not in _FOLDERS:
            _FOLDERS[key] = ScratchFolder(parent)
        _USERS[key] += 1
    try:
        yield _FOLDERS[key].path
    finally:
        with _GUARD:
            _USERS[key] -= 1
            if not _USERS[key]:
                del _USERS[key]
                _FOLDERS.pop(key).remove()
