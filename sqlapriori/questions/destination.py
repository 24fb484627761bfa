"""Write a file whole or not at all, and never over the data that a result came from."""

import glob
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.paths import user_path
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.sources.reads import refuse_source_file, unrecorded_files
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store

Connect = Callable[[], AbstractContextManager[Store]]


@contextmanager
def replacing(path: Path, run: Run, connect: Connect) -> Iterator[Path]:
    """A scratch file that takes the place of `path` if the block succeeds."""
    try:
        target = user_path(path).resolve()
        _check(path, target, run, connect)
        with ScratchFolder(target.parent) as folder:
            draft = folder / "draft"
            yield draft
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise SqlAprioriError(f"Cannot write {path}: {error.strerror}.") from error


def _check(path: Path, target: Path, run: Run, connect: Connect) -> None:
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise SqlAprioriError(f"Cannot write {path}: it is not a file in an existing folder.")
    if not os.access(target.parent, os.W_OK) or (
        target.exists() and not os.access(target, os.W_OK)
    ):
        raise SqlAprioriError(f"Cannot write {path}: permission denied. Name another file.")
    if not target.exists():
        return
    # By its content, because a lent connection does not tell which files it has attached.
    with target.open("rb") as file:
        start = file.read(16)
        if start[8:12] == b"DUCK" or start == b"SQLite format 3\0" or target.suffix == ".wal":
            raise SqlAprioriError(f"{path} is a database, so it is left alone. Name another file.")
    refuse_source_file(user_path(path), _files_read(run, connect))


def _files_read(run: Run, connect: Connect) -> Iterator[str]:
    yield from run.reads
    if run.format_version > 1:
        return
    # Such a result names only the files that were given as files.
    yield from map(glob.escape, filter(None, (*run.files, run.options.taxonomy)))
    with connect() as store:
        yield from unrecorded_files(
            store.engine, run.options, is_view=run.source.startswith("view")
        )
