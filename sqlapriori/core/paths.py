"""Paths as users type them."""

import os
from pathlib import Path

from sqlapriori.core.errors import UsageError


def user_path(typed: str | os.PathLike[str]) -> Path:
    """The path with `~` or `~user` expanded. A file's own name may start with `~`, too."""
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        first, *rest = Path(typed).parts
        if rest and not Path(first).is_dir():
            raise UsageError(f"There is no home folder {first} for the path {typed}.") from None
        return Path(typed)
