"""Which database a source is mined in, and what its result is called there."""

import glob
import re
from collections.abc import Sequence
from pathlib import Path

from sqlapriori.core.errors import UsageError
from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name
from sqlapriori.engines import database, database_of, default_db, temporary_database
from sqlapriori.engines.base import Database, Engine
from sqlapriori.sources import paths
from sqlapriori.sources.plan import check_layout_options, stated_layout


def locate(data: object, options: Options, db: object, output_db: object) -> Database:
    """The database to mine in, once it is clear that there is exactly one source."""
    if sum(source is not None for source in (data, options.table, options.query)) != 1:
        raise UsageError("Give exactly one source: --table, --query, or files.")
    check_layout_options(options, stated_layout(options))
    if options.ancestor and not options.taxonomy:
        raise UsageError("--ancestor chooses among the columns of --taxonomy. Give that too.")
    if data is None and not needs_no_database(options.query, db):
        return database(db, output_db)
    if own := database_of(data):
        return database(own if db is None else db, output_db)
    if db is None and output_db is None:
        return temporary_database(options.temp_dir)
    # With no source database to protect, the output is the only one.
    place = database(output_db, create=True) if db is None else database(db, output_db, create=True)
    if not place.has.files:
        raise UsageError(
            f"Files and data frames are mined with DuckDB, not in {place}. Leave out --db, or "
            "load the data there and give --table."
        )
    return place


def needs_no_database(query: str | None, db: object) -> bool:
    """Whether this is a query over files, with no database at hand that it might mean too."""
    if not query or _is_at_hand(db):
        return False
    with temporary_database(None).connect(write=True) as engine:
        files = engine.reads(query).files
    return any(paths.suffix(Path(name)) in paths.DATA_SUFFIXES or glob.glob(name) for name in files)  # noqa: PTH207


def _is_at_hand(db: object) -> bool:
    try:
        file = database(default_db() if db is None else db).file
    except UsageError:
        return db is not None
    return not file or file.exists()


def default_file_db(files: Sequence[str], into: str | None) -> str:
    """Where the command line stores the result of mining files: `<P>.duckdb`."""
    name = into.rpartition(".")[2].strip('"') if into else paths.prefix_of(files)
    return re.sub(r"[^\w -]", "_", name) + ".duckdb"


def default_prefix(engine: Engine, data: object, options: Options) -> Name:
    if options.table:
        return Name(engine.source(options.table).name.last)
    patterns = paths.patterns_in(data)
    return Name(paths.prefix_of(patterns) if patterns else paths.DEFAULT_PREFIX)
