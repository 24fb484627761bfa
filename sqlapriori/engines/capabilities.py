"""What one engine can do and another cannot. Code outside this package asks nothing else."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sqlapriori.core.templates import Name

if TYPE_CHECKING:
    import polars


@dataclass(frozen=True)
class Capabilities:
    """An engine that declares none of them still runs every command on its own tables."""

    # A statement must fit in `Engine.memory()`, so large ones are cut into slices.
    memory_budget: bool = False
    # A GROUP BY over a small range of integers counts in an array: see `Hints.key_bits`.
    perfect_hashing: bool = False
    # Failing that, `sum` is quick on decimals of thousands of digits, and the engine has a
    # `long_numbers.sql`, `stacks.sql` and `sorted_tails.sql` of its own.
    long_numbers: bool = False
    # Sorting scattered rows by an integer key takes less time than it saves in grouping them.
    fast_sorts: bool = False
    # Bit strings can be read as unsigned 64-bit words.
    masks: bool = False
    # Failing that, the engine has a `project_bit_strings.sql` of its own.
    bit_strings: bool = False
    # Table macros can be stored beside a result.
    macros: bool = False
    # A macro can ask the planner which attached database holds it.
    roaming_macros: bool = False
    # Inside `Engine.snapshot()`, the engine's own tables do not change between statements.
    snapshots: bool = False
    # It runs in this process and reads DuckDB's SQL, so it has `Engine.files`.
    files: bool = False


class Files(ABC):
    """Reading data frames and writing files. Files are read by the templates themselves."""

    @abstractmethod
    def register(self, frame: object) -> tuple[Name, bool]:
        """A name for the frame until the engine closes, and whether it can be read only once."""

    @abstractmethod
    def binds(self, select: str) -> bool:
        """Whether a query over no scratch table makes sense. A refusal aborts no transaction."""

    @abstractmethod
    def survives_errors(self) -> bool:
        """Whether the run could go on after a statement that fails on a row."""

    @abstractmethod
    def columnar(self, select: str) -> str:
        """The query, in types that Arrow and Parquet hold without loss."""

    @abstractmethod
    def write(self, select: str, path: Path, options: str) -> int:
        """Write a query's rows to a file, in order, with COPY's options. Gives their number."""

    @abstractmethod
    def to_polars(self, select: str) -> "polars.DataFrame": ...
