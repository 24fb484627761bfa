"""Write a file whole or not at all, and never over the data that a result came from."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.paths import user_path
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.store.record import Run


@contextmanager
def replacing(path: Path, run: Run) -> Iterator[Path]:
    """A scratch file that takes the place of `path` if the block succeeds."""
    try:
        target = user_path(path).resolve()
        _check(path, target, run)
        with ScratchFolder(target.parent) as folder:
            draft = folder / "draft"
            yield draft
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise SqlAprioriError(f"Cannot write {path}: {error.strerror}.") from error


def _check(path: Path, target: Path, run: Run) -> None:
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
        if file.read(12)[8:] == b"DUCK" or target.suffix == ".wal":
            raise SqlAprioriError(f"{path} is a database, so it is left alone. Name another file.")
    sources = [Path(name) for name in (*run.files, run.options.taxonomy) if name]
    is_source = any(source.exists() and source.samefile(target) for source in sources)
    if is_source or f"{target.name}'" in (run.options.query or ""):
        raise SqlAprioriError(
            f"{path} is a source of this result, so it is left alone. Name another file."
        )
