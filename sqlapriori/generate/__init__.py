"""The synthetic baskets of Agrawal and Srikant 1994, as a DuckDB table or a Parquet file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError, UsageError
from sqlapriori.core.options import Options
from sqlapriori.core.paths import user_path
from sqlapriori.core.progress import Progress
from sqlapriori.core.scratch import ScratchFolder
from sqlapriori.core.templates import Name
from sqlapriori.engines import database
from sqlapriori.engines.base import Database, Definition, Engine, Relation, Resources
from sqlapriori.generate.model import Model
from sqlapriori.generate.parts import PARQUET, write_parts

__all__ = ["generate"]

# The work needs less. Without a limit, DuckDB would keep all that it writes in its cache.
_MEMORY_LIMIT = 512_000_000


def generate(
    *,
    db: object = None,
    table: str | None = None,
    output: str | os.PathLike[str] | None = None,
    baskets: int = 100_000,
    basket_size: float = 10,
    pattern_size: float = 4,
    items: int = 1000,
    patterns: int = 2000,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Write synthetic baskets as rows of (tid, item), in order, and give the number of rows.

    The paper's D, T, I, N and L are `baskets`, `basket_size`, `pattern_size`, `items` and
    `patterns`; the defaults make its T10.I4.D100K. Baskets are numbered from 1 and items from 0.
    A seed gives the same rows whatever `threads` is, and fewer baskets give the first of them.

    The rows go to a new `table` (by default `baskets`) in `db`, a DuckDB file or connection, or
    to a new Parquet file, `output`. Raises `SqlAprioriError`, and then nothing is written.
    """
    model = Model(baskets, basket_size, pattern_size, items, patterns, seed)
    options = Options.parse({"table": table, "threads": threads})
    progress = progress or Progress()
    if output is None:
        return _to_table(model, db, options, progress)
    if db is not None or table is not None:
        raise UsageError("Give either --output for a file, or --db and --table for a table.")
    return _to_file(model, user_path(output), options, progress)


def _to_table(model: Model, db: object, options: Options, progress: Progress) -> int:
    place = database(db, create=True)
    if not place.has.files or place.is_temporary:
        raise UsageError(
            "generate writes to a DuckDB file. For another database, load a Parquet file "
            "made with --output."
        )
    with _connected(place, options) as (engine, folder):
        name = engine.place_result(engine.parse_name(options.table or "baskets"))
        taken = {engine.fold(other.name.last) for other in engine.relations(Name(*name.parts[:-1]))}
        if engine.fold(name.last) in taken:
            raise SqlAprioriError(f"{name.last} already exists in {place}. Choose another --table.")
        select = write_parts(engine, model, folder, progress)
        progress.working("Storing the table")
        engine.publish([], [Definition(Relation(name, "table"), select)])
        return int(engine.rows(engine.dialect.render("generate/size", {"table": name}))[0][0])


def _to_file(model: Model, path: Path, options: Options, progress: Progress) -> int:
    if path.suffix.lower() != ".parquet":
        raise UsageError(f"--output is a Parquet file: end its name in .parquet, not {path.name}.")
    if path.exists():
        raise SqlAprioriError(f"{path} already exists. Remove it, or choose another --output.")
    _require_folder(path)
    # Beside the destination, so that the finished file gets there by a rename.
    with (
        ScratchFolder(path.parent) as home,
        _connected(database(home / "work.duckdb", create=True), options) as (engine, folder),
    ):
        select = write_parts(engine, model, folder, progress)
        progress.working("Writing the file")
        rows = engine.files.write(select, folder / "whole.parquet", PARQUET)
        (folder / "whole.parquet").replace(path)
        return rows


def _require_folder(path: Path) -> None:
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise SqlAprioriError(
            f"{path.parent} is not a folder that you can write to. Check --output."
        )


@contextmanager
def _connected(place: Database, options: Options) -> Iterator[tuple[Engine, Path]]:
    home = place.file and place.file.parent
    resources = Resources(_MEMORY_LIMIT if home else None, options.threads)
    with place.connect(write=True, resources=resources) as engine, ScratchFolder(home) as folder:
        engine.keep_order()
        yield engine, folder
