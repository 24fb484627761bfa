"""Weka's ARFF: a header of attributes, then rows that are dense or sparse."""

import re
from pathlib import Path

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.sources.files.by_line import column_names
from sqlapriori.sources.files.copies import opened
from sqlapriori.sources.files.scan import Scan
from sqlapriori.sources.reader import Reader

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(
    rf"(?im)^\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{\s*({_QUOTED}|[^,}}]*)\s*(,?)|(\w+))"
)


def arff_scan(reader: Reader, path: Path) -> Scan:
    header = []
    with opened(reader, path, "utf-8-sig") as lines:
        while (line := next(lines, "")) and not line.lstrip().lower().startswith("@data"):
            header.append(line)
        has_rows = any(line.strip()[:1] not in "%" for line in lines)
    if not (line and (attributes := _ATTRIBUTE.findall("".join(header)))):
        raise SqlAprioriError(f"{reader.label(path)} is not ARFF: it lacks @attribute or @data.")
    columns = column_names([_unquoted(name) for name, *_ in attributes])
    # A sparse row leaves out zeros and first values. An only value is there if it is listed.
    omitted = [
        _unquoted(first) if more else "0" if kind.lower() in ("numeric", "real", "integer") else "?"
        for _, first, more, kind in attributes
    ]
    values = {"names": [*map(Name, columns)], "omitted": omitted, "skip": len(header) + 1}
    return Scan("arff", path, values, has_rows=has_rows)


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(_QUOTED, text) else text.strip()
