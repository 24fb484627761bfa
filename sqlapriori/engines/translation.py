"""Translate a rendered template from DuckDB's SQL into another engine's.

sqlglot does most of it. What it cannot translate, or translates wrongly without a word, each
engine mends with a list of rewrites of the syntax tree. Users' own SQL never comes here.
"""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache

import sqlglot
from sqlglot import ErrorLevel, exp
from sqlglot.errors import SqlglotError

from sqlapriori.core.errors import EngineError

Rewrite = Callable[[exp.Expr], exp.Expr]
"""Gives what should stand in a node's place: the node itself, if the rewrite does not apply."""

_OPENING_COMMENT = re.compile(r"(?:--.*\n)*")


def translate(sql: str, dialect: str, rewrites: Sequence[Rewrite] = ()) -> str:
    """`sql` in `dialect`, under its opening comment.

    Each node meets the rewrites in order, after its children have. What a rewrite adds below
    the node that it gives is not rewritten again.
    """
    try:
        tree: exp.Expr = sqlglot.parse_one(sql, read="duckdb")
        root = exp.Paren(this=tree)
        for node in reversed(list(tree.dfs())):
            for rewrite in rewrites:
                node = _rewritten(node, rewrite)
        body: str = root.this.sql(
            dialect, copy=False, pretty=True, comments=False, unsupported_level=ErrorLevel.RAISE
        )
    except SqlglotError as error:
        raise EngineError(f"A statement has no translation for {dialect}: {error}") from error
    return "".join(_OPENING_COMMENT.findall(sql)[:1]) + body


def _rewritten(node: exp.Expr, rewrite: Rewrite) -> exp.Expr:
    # Noted first, because a rewrite may wrap the node, and so give it another parent.
    parent, key, index = node.parent, node.arg_key, node.index
    new = rewrite(node)
    if new is not node and parent and key:
        parent.set(key, new, index)
    return new


def phrase(sql: str, dialect: str, **parts: exp.Expr) -> exp.Expr:
    """The tree of `sql`, written in `dialect`, with a copy of each part for its `:name`."""
    tree = _parsed(sql, dialect).copy()
    for hole in list(tree.find_all(exp.Placeholder)):
        part = parts[hole.name].copy()
        is_operand = isinstance(hole.parent, exp.Binary | exp.Unary | exp.Bracket)
        hole.replace(exp.Paren(this=part) if is_operand and isinstance(part, exp.Binary) else part)
    return tree


@cache
def _parsed(sql: str, dialect: str) -> exp.Expr:
    return sqlglot.parse_one(sql, read=dialect)


def is_call(node: exp.Expr, name: str) -> bool:
    """Whether the node calls a function that sqlglot knows only by this name."""
    return isinstance(node, exp.Anonymous) and node.name.lower() == name


# Stirling's series at z = x + 8, where five terms leave an error below 1e-13, and then back
# down to x by gamma(x + 1) = x * gamma(x).
_LGAMMA = f"""(
    (:z - 0.5) * ln(:z) - :z + {math.log(2 * math.pi) / 2!r}
    + (1 - (1 - (1 - (1 - 140 / (99 * :z * :z)) * 3 / (4 * :z * :z)) * 2 / (7 * :z * :z))
        / (30 * :z * :z)) / (12 * :z)
    - ln({" * ".join(f"(:z - {step})" for step in range(1, 9))})
)"""


def plain_lgamma(node: exp.Expr) -> exp.Expr:
    """A rewrite of lgamma(x), for x >= 1, as arithmetic that is as good in double precision."""
    if not is_call(node, "lgamma"):
        return node
    shifted = phrase("CAST(:x + 8 AS DOUBLE)", "duckdb", x=node.expressions[0])
    # Read as PostgreSQL, whose `/` carries no guard against integers or zero: neither occurs.
    return phrase(_LGAMMA, "postgres", z=shifted)
