"""How DuckDB is to read one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Scan:
    """Equal scans differ only in their paths, and are read by one call."""

    # A template in sql/sources/files/, and its values other than `paths`.
    template: str
    path: Path = field(compare=False)
    values: Mapping[str, object]
    # The layout, if the template lists each row's items.
    layout: str | None = None
    has_rows: bool = field(default=True, compare=False)
    names_items: bool = field(default=False, compare=False)
