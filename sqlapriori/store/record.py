"""`P_run` and `P_passes`: what a result remembers of the run that made it."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Self

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.options import OPTIONS, Options
from sqlapriori.core.progress import Pass
from sqlapriori.core.templates import Name, Sql
from sqlapriori.core.version import __version__
from sqlapriori.engines.base import Definition
from sqlapriori.store.layout import FORMAT_VERSION, Shape
from sqlapriori.store.relations import Store

_RUN_TYPES = {
    "format_version": "INTEGER",
    "run_id": "TEXT",
    "sqlapriori_version": "TEXT",
    "finished_at": "TIMESTAMP",
    "seconds": "DOUBLE",
    "source": "TEXT",
    "transactions": "BIGINT",
    "min_count": "BIGINT",
    "itemset_count": "BIGINT",
    "rule_count": "BIGINT",
    "rows_ignored": "BIGINT",
    "files": "TEXT[]",
    "globs": "TEXT[]",
    "reads": "TEXT[]",
    "notes": "TEXT[]",
    "rule_notes": "TEXT[]",
    "tables": "TEXT[]",
    "chosen": "TEXT[]",
    "incremental": "BOOLEAN",
}
_PASS_TYPES = {
    "k": "INTEGER",
    "candidates": "BIGINT",
    "frequent": "BIGINT",
    "seconds": "DOUBLE",
    "method": "TEXT",
}
# `min_count` is the threshold that applied, so the option of that name needs another column.
_OPTION_COLUMNS = {name: f"{name}_option" if name in _RUN_TYPES else name for name in OPTIONS}


def new_run_id() -> str:
    return str(uuid.uuid4())


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


@dataclass(frozen=True)
class Run:
    """The one row of `P_run`."""

    options: Options
    source: str
    transactions: int
    min_count: int
    itemset_count: int
    rule_count: int
    rows_ignored: int
    seconds: float
    files: tuple[str, ...] = ()
    globs: tuple[str, ...] = ()
    # Absolute globs for every file that was read, by whatever way.
    reads: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Kept apart, because deriving rules anew replaces them.
    rule_notes: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    # The options whose values the run chose.
    chosen: tuple[str, ...] = ()
    # Whether only the new rows were mined.
    incremental: bool = False
    format_version: int = FORMAT_VERSION
    sqlapriori_version: str = __version__
    run_id: str = field(default_factory=new_run_id)
    finished_at: datetime = field(default_factory=now)

    @classmethod
    def read(cls, store: Store) -> Self:
        (row,) = _read(store, "run")
        if row["format_version"] > FORMAT_VERSION:
            raise SqlAprioriError(
                f"The result {store.prefix.last!r} has format version {row['format_version']}, "
                f"and this sqlapriori reads up to {FORMAT_VERSION}. Upgrade sqlapriori."
            )
        # An older result lacks the columns that have been added since.
        options = {
            name: row.get(_OPTION_COLUMNS[name], option.before) for name, option in OPTIONS.items()
        }
        return cls(Options(**options), **{name: row[name] for name in _RUN_TYPES if name in row})

    def is_stored_in(self, store: Store) -> bool:
        return "run" in store.owned() and Run.read(store).run_id == self.run_id

    @property
    def shape(self) -> Shape:
        return Shape.of(self.options, self.format_version)

    def definition(self, store: Store) -> Definition:
        row = {name: getattr(self, name) for name in _RUN_TYPES}
        row["finished_at"] = self.finished_at.isoformat(" ")
        types = dict(_RUN_TYPES)
        for name, option in OPTIONS.items():
            row[_OPTION_COLUMNS[name]] = getattr(self.options, name)
            types[_OPTION_COLUMNS[name]] = option.kind.stored_as
        return constants(store, "run", types, [row])


def passes_definition(store: Store, passes: Sequence[Pass]) -> Definition:
    return constants(store, "passes", _PASS_TYPES, [asdict(done) for done in passes])


def read_passes(store: Store) -> list[Pass]:
    return sorted((Pass(**row) for row in _read(store, "passes")), key=lambda done: done.k)


def constants(
    store: Store, suffix: str, types: Mapping[str, str], rows: Sequence[Mapping[str, object]]
) -> Definition:
    columns = {Name(name): Sql(type_) for name, type_ in types.items()}
    select = store.engine.dialect.render("store/constants", {"columns": columns, "rows": rows})
    return store.define(suffix, "table", select)


def _read(store: Store, suffix: str) -> list[dict[str, Any]]:
    select = store.engine.dialect.render("store/copy", {"table": store.name(suffix)})
    names = [column.name for column in store.engine.columns(select)]
    return [
        {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in zip(names, row, strict=True)
        }
        for row in store.engine.rows(select)
    ]
