"""What a run reads, for every guard: no result, export or script may take its place."""

import glob
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import Options
from sqlapriori.engines.base import Engine, Reads, Relation
from sqlapriori.sources.paths import STANDARD_INPUT
from sqlapriori.store.relations import Store


def as_globs(patterns: Iterable[str]) -> list[str]:
    """Local paths and globs, as globs that mean the same from any folder."""
    globs = []
    for pattern in patterns:
        path = os.path.expanduser(pattern.removeprefix("file://"))  # noqa: PTH111 (as in paths)
        if pattern != STANDARD_INPUT and "://" not in path:
            # A file's own name wins over a glob.
            path = glob.escape(path) if os.path.exists(path) else path  # noqa: PTH110
            globs.append(str(Path(glob.escape(str(Path.cwd())), path)))
    return globs


class Watch:
    """Every file, relation and piece of the user's SQL is shown to this as a run comes to it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.reads = Reads()

    def files(self, patterns: Iterable[str]) -> None:
        self.reads.files += as_globs(patterns)

    def relation(self, relation: Relation) -> None:
        self.reads.tables.add(relation.name)
        if not self._engine.is_steady(relation):
            self.select(f"SELECT * FROM {self._engine.dialect.quote(relation.name)}")

    def select(self, select: str) -> None:
        found = self._engine.reads(select)
        self.reads.tables |= found.tables
        self.files(found.files)


def unrecorded_files(engine: Engine, options: Options, *, is_view: bool) -> list[str]:
    """The files behind the SQL of a run that recorded none, as written there."""
    if not engine.has.files:
        return []
    names = [engine.parse_name(name) for name in (options.table, options.taxonomy) if name]
    if is_view and not engine.find_source(names[0]):
        raise SqlAprioriError(
            f"The file exists, and may be what the view {options.table} reads, which is not in "
            "this database. Name another file, or mine again."
        )
    selects = [f"SELECT * FROM {engine.dialect.quote(name)}" for name in names]
    selects += filter(None, [options.query, options.where and f"SELECT (\n{options.where}\n)"])
    return [file for select in selects for file in engine.reads(select).files]


def refuse_own_tables(reads: Reads, store: Store, suffixes: Collection[str] | None = None) -> None:
    """Refuse to replace a result, or its relations with these suffixes, by what was read there."""
    for suffix, relation in sorted(store.owned().items(), key=lambda pair: pair[0][0] == "_"):
        if relation.name in reads.tables and (suffixes is None or suffix in suffixes):
            way = "Copy it first." if suffixes else "Choose another prefix with --into."
            raise SqlAprioriError(
                f"{relation.name.last} is part of the result that this run would replace, and the "
                f"run reads it. {way}"
            )


def refuse_source_file(path: Path, patterns: Iterable[str]) -> None:
    """Refuse a file that one of these paths or globs leads to now, by whatever name.

    A relative one is from a working folder that nobody knows any more, so any will do.
    """
    target = path.resolve()
    if not target.exists():
        return
    for pattern in patterns:
        folders = [Path()] if Path(pattern).is_absolute() else [Path.cwd(), *target.parents]
        matches = (
            folder / match
            for folder in folders
            if Path(pattern).is_absolute() or target.match(Path(pattern).name)
            for match in glob.iglob(pattern, root_dir=folder, recursive=True, include_hidden=True)  # noqa: PTH207
        )
        if any(match.exists() and match.samefile(target) for match in matches):
            by = f", as it matches {pattern}" if "*" in pattern else ""
            raise SqlAprioriError(
                f"{path} is a source of this result{by}, so it is left alone. Name another file."
            )
