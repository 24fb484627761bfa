"""What sqlapriori needs of a database. An engine knows nothing of the algorithm."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sqlapriori.core.errors import SqlAprioriError, UsageError, did_you_mean
from sqlapriori.core.templates import Dialect, Name
from sqlapriori.engines.capabilities import Capabilities, Files

if TYPE_CHECKING:
    import pandas
    import pyarrow

Row = tuple[Any, ...]
ColumnKind = Literal["integer", "fraction", "text", "boolean", "time", "list", "other"]
RelationKind = Literal["table", "view", "macro"]


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    kind: ColumnKind


@dataclass(frozen=True)
class Relation:
    name: Name
    kind: RelationKind
    comment: str | None = None
    # Whether its rows are kept by another system, which a snapshot does not reach.
    foreign: bool = False


@dataclass
class Reads:
    """What some SQL reads: tables and views, and the paths or globs of files."""

    tables: set[Name] = field(default_factory=set)
    files: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Definition:
    """A relation to publish. Its SELECT is in the engine's dialect."""

    relation: Relation
    select: str
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dependent:
    """A view of the user's, and a relation of a result that it reads."""

    view: str
    read: Name


class BuiltOnError(SqlAprioriError):
    """A relation would go, or its columns would change, under a view that the engine protects."""

    def __init__(self, dependents: Sequence[Dependent]) -> None:
        super().__init__(
            "The stored result is left as it is, because what a view reads would go, or get other "
            f"columns: {'; '.join(f'{each.view} reads {each.read.last}' for each in dependents)}. "
            "Drop that view first and create it again afterwards, or choose another prefix with "
            "--into."
        )

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return SqlAprioriError, (str(self),)


@dataclass(frozen=True)
class Hints:
    """What the author of a statement knows and a planner does not. An engine may ignore them."""

    # Join in the order written, and build each hash table on the right-hand side.
    joins_as_written: bool = False
    # The GROUP BY key takes at most 2**key_bits values, few enough to count in an array.
    key_bits: int | None = None


NO_HINTS = Hints()
AS_WRITTEN = Hints(joins_as_written=True)

# A BIGINT without its sign bit, which the engines treat differently.
WORD_BITS = 63


@dataclass(frozen=True)
class Resources:
    memory_limit: int | None = None
    threads: int | None = None
    temp_dir: str | None = None


class Engine(ABC):
    """An open connection. Every failure surfaces as an `EngineError`."""

    dialect: Dialect
    has: Capabilities

    def __init__(self) -> None:
        # Every statement that a replay of the run would need, in order.
        self.script: list[str] = []

    @abstractmethod
    def rows(self, select: str, hints: Hints = NO_HINTS) -> list[Row]:
        """Run a query with a small answer."""

    @abstractmethod
    def stream(self, select: str) -> Iterator[Row]:
        """Run a query whose answer may not fit in memory."""

    @abstractmethod
    def to_arrow(self, select: str) -> "pyarrow.Table": ...

    def to_pandas(self, select: str) -> "pandas.DataFrame":
        """A frame with lists, not arrays, in its list columns. It needs no pyarrow."""
        import pandas

        names = [column.name for column in self.columns(select)]
        return pandas.DataFrame(list(self.stream(select)), columns=names)

    @abstractmethod
    def columns(self, select: str) -> list[Column]:
        """The columns of a query, without running it."""

    @abstractmethod
    def check_select(self, select: str) -> None:
        """Refuse users' SQL that is anything but one query."""

    @abstractmethod
    def reads(self, select: str) -> Reads:
        """What a query reads, through views too, without running it."""

    @abstractmethod
    def reads_as(self, text: str, type: str) -> bool:
        """Whether a column of this `Column.type` can be compared with the text, as a literal."""

    @abstractmethod
    def create_scratch(self, stem: str, select: str, hints: Hints = NO_HINTS) -> tuple[Name, int]:
        """Store a query's rows where only this run sees them. Gives the name and the row count."""

    @abstractmethod
    def create_scratch_view(self, stem: str, select: str) -> Name: ...

    @abstractmethod
    def append(self, scratch: Name, select: str, hints: Hints = NO_HINTS) -> int:
        """Add a query's rows to a scratch table. Gives their number."""

    @abstractmethod
    def drop_scratch(self, scratch: Name) -> None:
        """Drop a scratch table or view. Closing the engine drops those that remain."""

    @abstractmethod
    def relations(self, schema: Name | None, *, macros: bool = False) -> list[Relation]:
        """The relations in a schema of the results' database, or in all its schemas."""

    @abstractmethod
    def find_source(self, name: Name) -> Relation | None:
        """The table or view that a query would read under this name."""

    @abstractmethod
    def source_names(self) -> list[str]:
        """The tables and views to offer when a name is not found."""

    @abstractmethod
    def place_result(self, name: Name) -> Name:
        """Where a result of this name is stored, spelled as `relations` would spell it."""

    @abstractmethod
    def publish(self, old: Sequence[Relation], new: Sequence[Definition]) -> None:
        """Put `new` in the place of `old`, all or nothing. Each is in order of dependence."""

    @abstractmethod
    def tune(self) -> None:
        """From here on only our own statements run, not the user's SQL: set what suits them."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[object]:
        """Statements inside see one version of each relation that `is_steady`."""

    @abstractmethod
    def keep_order(self) -> None:
        """Until `tune`, a new scratch table holds its rows in the order that its source gives."""

    def is_steady(self, relation: Relation) -> bool:
        """Whether a second read in a snapshot gives the same rows. Copy any other source once."""
        return self.has.snapshots and relation.kind == "table" and not relation.foreign

    @property
    def files(self) -> Files:
        raise UsageError("This database cannot read or write files and data frames.")

    def memory(self) -> int | None:
        """The bytes that one statement must fit in, if the engine has a memory budget."""
        return None

    def threads(self) -> int:
        """How many workers hold their own copy of an aggregate's state."""
        return 1

    def check_publish(self, old: Sequence[Relation], names: Sequence[Name]) -> None:  # noqa: B027
        """Refuse now what `publish` would refuse after the work is done."""

    def dependents(self, old: Sequence[Relation]) -> list[Dependent]:
        """The users' views that keep these relations from being dropped."""
        return []

    def empty_like(self, relation: Name) -> str:
        """A query with a relation's columns and no rows, which reads nothing."""
        quote = self.dialect.quote
        typed = (
            f"CAST(NULL AS {column.type}) AS {quote(Name(column.name))}"
            for column in self.columns(f"SELECT * FROM {quote(relation)}")
        )
        return f"SELECT {', '.join(typed)} WHERE FALSE"

    def view_of(self, frame: object) -> Name:
        """A scratch view of one of this engine's own data frames."""
        raise UsageError(f"This database cannot read a {type(frame).__name__}.")

    def fold(self, name: str) -> str:
        """Two stored names are the same name when they fold to the same text."""
        return name.lower()

    def lasting_name(self, name: Name) -> Name:
        """A result's name in a form that a later connection to this database will find."""
        return name

    def name_in_view(self, name: Name) -> Name:
        """How a published view refers to a relation beside it."""
        return name

    def parse_name(self, text: str) -> Name:
        """Split a name as typed. Text that is not valid SQL is taken as one name."""
        if not set(text) & set('."`'):
            return Name(text)
        from sqlglot import exp
        from sqlglot.errors import SqlglotError

        try:
            table = exp.to_table(text, dialect=self.dialect.name)
        except SqlglotError:
            return Name(*text.split("."))
        parts = [part.name for part in table.parts]
        if not parts or not all(parts) or len(parts) > 3:
            raise UsageError(f"{text!r} is not the name of a table.")
        return Name(*parts)

    def source(self, text: str) -> Relation:
        """The user's table or view, or an error that offers near names."""
        found = self.find_source(Name(text)) or self.find_source(self.parse_name(text))
        if found:
            return found
        known = self.source_names()
        listed = f" It has: {', '.join(known[:20])}." if known else " It is empty."
        raise SqlAprioriError(
            f"The database has no table or view {text!r}.{did_you_mean(text, known) or listed}"
        )


class Database(ABC):
    """A way to reach a database. A result keeps one, and connects only while it reads."""

    has: Capabilities

    @abstractmethod
    def connect(
        self, *, write: bool = False, resources: Resources | None = None
    ) -> AbstractContextManager[Engine]:
        """An engine that leaves no scratch behind, and a lent connection as it was.

        `resources` bind a reader as they do a writer.
        """

    @property
    def results(self) -> "Database":
        """Where a run on this database stores its results."""
        return self

    @property
    def sources(self) -> "Database":
        """Where a run on this database reads, without the place that it writes to."""
        return self

    @property
    def file(self) -> Path | None:
        """The file that holds this database's tables, if it was opened by its path."""
        return None

    @property
    def is_temporary(self) -> bool:
        """Whether its tables go with the last reference to it."""
        return False

    @abstractmethod
    def __str__(self) -> str:
        """The database as a message may name it: never with a password."""
