"""Scratch folders that go when their run ends, or when a later run finds them abandoned."""

import shutil
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.paths import user_path

_PREFIX = "sqlapriori-scratch-"


class ScratchFolder:
    """A private folder. Its lock dies with the process, which is how abandoned ones are known."""

    def __init__(self, parent: Path | str | None = None) -> None:
        parent = user_path(parent or tempfile.gettempdir()).absolute()
        try:
            _clear_abandoned(parent)
            self.path = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
            lock = FileLock(self.path / "lock", thread_local=False)
            lock.acquire()
            (self.path / "in-use").touch()
        except OSError as error:
            raise SqlAprioriError(
                f"Cannot make a scratch folder in {parent}: {error.strerror}. "
                "Give --temp-dir a folder that you can write to."
            ) from error
        self.remove = weakref.finalize(self, _remove, self.path, lock)

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *exception: object) -> None:
        self.remove()


def _remove(folder: Path, lock: FileLock) -> None:
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)


def _clear_abandoned(parent: Path) -> None:
    # Without the marker, a folder's owner may be just about to take its lock.
    for marker in parent.glob(f"{_PREFIX}*/in-use"):
        with suppress(Timeout, OSError):
            lock = FileLock(marker.with_name("lock"), timeout=0)
            lock.acquire()
            _remove(marker.parent, lock)
