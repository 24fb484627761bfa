"""Which files the user means, what kind each is, and what to call their result."""

import glob
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from sqlapriori.core.errors import SqlAprioriError, did_you_mean

STANDARD_INPUT = "-"
DEFAULT_PREFIX = "apriori"

Format = Literal["text", "parquet", "json", "excel", "arff"]
_FORMATS: dict[str, Format] = {
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "excel"),
    ".arff": "arff",
}
_COMPRESSED = (".gz", ".bz2", ".xz")
DATA_SUFFIXES = {*_FORMATS, ".csv", ".tsv", ".txt", ".dat"}


def patterns_in(data: object) -> list[str] | None:
    """The paths or globs that `data` is, or None if it is a frame or baskets."""
    given: Sequence[Any] = data if isinstance(data, list | tuple) else [data]
    if given and all(isinstance(one, str | os.PathLike) for one in given):
        return [os.fspath(one) for one in given]
    return None


def expand(patterns: Sequence[str]) -> list[Path]:
    """Absolute paths, each once, in the order given. A file's own name wins over a glob."""
    paths: dict[Path, Path] = {}
    for pattern in patterns:
        for path in _matches(pattern):
            paths.setdefault(path.resolve(), path.absolute())
    return list(paths.values())


def _matches(pattern: str) -> list[Path]:
    if "://" in pattern:
        raise SqlAprioriError("Only local files can be read. Download the file first.")
    path = Path(os.path.expanduser(pattern))  # noqa: PTH111 (Path's raises on "~$book.xlsx")
    if os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
        raise SqlAprioriError(f"{path} is a folder. Name its files, as in '{path / '*.csv'}'.")
    if os.path.exists(path):  # noqa: PTH110
        return [path]
    matches = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if files := [match for match in matches if match.is_file()]:
        return files
    beside = glob.glob(os.path.join(glob.escape(str(path.parent)), "*"))  # noqa: PTH118, PTH207
    near = did_you_mean(path.name, (Path(name).name for name in beside))
    raise SqlAprioriError(f"There is no file {pattern!r}.{near}")


def suffix(path: Path) -> str:
    """The suffix that says what the file holds, under any compression."""
    return (path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


def format_of(path: Path) -> Format:
    return _FORMATS.get(suffix(path), "text")


def prefix_of(patterns: Sequence[str]) -> str:
    """One file's name without its suffixes, as a plain identifier."""
    paths = [] if STANDARD_INPUT in patterns else expand(patterns)
    if len(paths) != 1 or not paths[0].is_file():
        return DEFAULT_PREFIX
    # Only what looks like a suffix goes: sales.2023.csv and sales.2024.csv stay apart.
    stem = re.sub(r"(\.[A-Za-z][A-Za-z0-9]*)+$", "", paths[0].name)
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", stem))
    plain = re.sub(r"\W+", "_", unicodedata.normalize("NFC", unaccented).lower()).strip("_")
    return f"_{plain}" if plain[:1].isdigit() else plain or DEFAULT_PREFIX
