"""How DuckDB is to read one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Scan:
    """Equal scans differ only in their paths, and are read by one call."""

    # A template in sql/sources/duckdb/, and its values other than `paths`.
    template: str
    path: Path = field(compare=False)
    values: Mapping[str, object]
    # Whether each line is a basket, whose items the template lists.
    listed: bool = False
    has_rows: bool = field(default=True, compare=False)
