"""Apply --where, as the user wrote it.

A text file's columns have no types. Each gets one for the condition alone: from what it is
compared with, or else from all its values. No sample is trusted, and items and ids stay text.
"""

import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import TYPE_CHECKING

from sqlapriori.core.errors import EngineError, SqlAprioriError
from sqlapriori.core.templates import Name, Sql
from sqlapriori.sources.origin import OWN_PREFIX, Origin
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlglot import exp

_TEXT = "VARCHAR"
_MOST_TYPINGS = 256
_SHORT_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")


def filtered(work: Workspace, origin: Origin, where: str | None, *, mark: bool) -> Name:
    """The rows that meet the condition; with `mark`, all rows and `sqlapriori_kept`."""
    if not where:
        return origin.relation
    work.engine.check_select(f"SELECT 1 WHERE (\n{where}\n)")
    if not origin.untyped:
        return _applied(work, origin.relation, where, mark)
    typings = list(islice(_typings(work, origin, where), _MOST_TYPINGS))
    types = next((one for one in typings if _fits(work, origin, one, where)), typings[0])
    casts = {Name(name): type_ for name, type_ in types.items() if type_ != _TEXT}
    typed = work.view("typed", "sources/duckdb/typed", rows=origin.relation, casts=casts)
    try:
        kept = _applied(work, typed, where, mark)
    except EngineError as error:
        hint = ". For a column that mixes numbers and text, write TRY_CAST(column AS DOUBLE)."
        raise SqlAprioriError(f"--where: {error}{hint if _TEXT in str(error) else ''}") from error
    return work.view("kept", "sources/duckdb/untyped", rows=kept, casts=casts)


def _fits(work: Workspace, origin: Origin, types: dict[str, str], where: str) -> bool:
    """Whether the condition makes sense for columns of these types."""
    columns = [(Name(c.name), Sql(types.get(c.name, c.type))) for c in origin.columns]
    row = work.render("sources/duckdb/empty_row", columns=columns)
    return work.engine.files.binds(f"SELECT 1 FROM (\n{row}\n) WHERE (\n{where}\n)")


def _applied(work: Workspace, rows: Name, where: str, mark: bool) -> Name:
    source = work.engine.dialect.quote(rows)
    # On lines of its own, a comment at the end of the condition cannot swallow what follows.
    select = f"SELECT * FROM {source} WHERE (\n{where}\n)"
    if mark:
        kept = f"CASE WHEN (\n{where}\n) THEN TRUE ELSE FALSE END"
        select = f"SELECT *, {kept} AS {OWN_PREFIX}kept FROM {source}"
    return work.engine.create_scratch_view("filtered", select)


def _typings(work: Workspace, origin: Origin, where: str) -> Iterator[dict[str, str]]:
    """Types for the condition's columns: the likeliest first, then with more left as text."""
    uses = _uses(origin, where)
    settled = {name: use for name, (use, *others) in uses.items() if use and not others}
    # Compared with text, it is text, even if elsewhere it is cast or passed to a function.
    settled |= {name: _TEXT for name, use in uses.items() if use - {None} == {_TEXT}}
    unsettled = [name for name in uses if name not in settled]
    found = {}
    if unsettled:
        surveyed = work.row(
            "sources/duckdb/contents",
            origin=origin,
            rows=origin.relation,
            marked=False,
            columns=[Name(name) for name in unsettled],
        )
        found = {name: contents["type"] for name, contents in zip(unsettled, surveyed, strict=True)}
    for count in range(len(found) + 1):
        for as_text in combinations([n for n in found if found[n] != _TEXT], count):
            yield settled | found | dict.fromkeys(as_text, _TEXT)


def mentions(where: str) -> "list[exp.Column] | None":
    """The columns in a condition, or None if it is beyond sqlglot."""
    from sqlglot import exp, parse_one
    from sqlglot.errors import SqlglotError

    try:
        return list(parse_one(where, dialect="duckdb").find_all(exp.Column))
    except SqlglotError:
        return None


def _uses(origin: Origin, where: str) -> dict[str, set[str | None]]:
    """For each text column in the condition, the types that its mentions call for."""
    from sqlglot import exp

    names = {c.name.casefold(): c.name for c in origin.columns if c.kind == "text"}
    if (found := mentions(where)) is None:
        return {name: {None} for folded, name in names.items() if folded in where.casefold()}
    uses: dict[str, set[str | None]] = {}
    for mention in found:
        # IS NULL holds for any type, and so says nothing.
        tested = isinstance(mention.parent, exp.Is) and mention.parent.find(exp.Null)
        if (name := names.get(mention.name.casefold())) and not tested:
            uses.setdefault(name, set()).add(_called_for(mention))
    return uses


def _called_for(mention: "exp.Column") -> str | None:
    from sqlglot import exp

    parent = mention.parent
    if isinstance(parent, exp.Cast | exp.Like | exp.ILike | exp.DPipe):
        return _TEXT
    ordering = isinstance(parent, exp.LT | exp.LTE | exp.GT | exp.GTE | exp.Between)
    if parent is None or not (ordering or isinstance(parent, exp.EQ | exp.NEQ | exp.In)):
        return None
    types = set()
    for other in (node for node in parent.iter_expressions() if node is not mention):
        if other.is_number:
            types.add("DOUBLE" if _SHORT_NUMBER.fullmatch(other.sql()) else None)
        elif not other.is_string:
            types.add(None)
        elif _DATE.fullmatch(other.name):
            # As text, 12/1/2010 would sort before every such date without a word.
            types.add("TIMESTAMP")
        else:
            types.add("DOUBLE" if ordering and _SHORT_NUMBER.fullmatch(other.name) else _TEXT)
    return types.pop() if len(types) == 1 else None
