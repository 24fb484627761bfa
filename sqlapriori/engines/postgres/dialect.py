"""DuckDB's SQL in PostgreSQL's words: what sqlglot does not translate, or gets wrong."""

from functools import lru_cache

from sqlglot import exp

from sqlapriori.core.templates import DUCKDB, Dialect
from sqlapriori.engines.translation import is_call, phrase, plain_lgamma, translate

_Type = exp.DataType.Type
# PostgreSQL has no unsigned or 128-bit integers.
_WIDER_TYPES = {
    _Type.UTINYINT: _Type.SMALLINT,
    _Type.USMALLINT: _Type.INT,
    _Type.UINT: _Type.BIGINT,
    _Type.UBIGINT: _Type.DECIMAL,
    _Type.INT128: _Type.DECIMAL,
}


def _sql(text: str, **parts: exp.Expr) -> exp.Expr:
    return phrase(text, "postgres", **parts)


def _quote_text(text: str) -> str:
    # In E'...' a backslash means the same whatever standard_conforming_strings is.
    plain = DUCKDB.quote_text(text)
    return "E" + plain.replace("\\", "\\\\") if "\\" in text else plain


def _syntax(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.Literal(is_string=True) if "\\" in node.name:
            return exp.Var(this=_quote_text(node.name))
        case exp.DataType() if node.this in _WIDER_TYPES:
            return exp.DataType(this=_WIDER_TYPES[node.this])
        case exp.Subquery(parent=exp.From() | exp.Join(), alias=""):
            node.set("alias", exp.TableAlias(this=exp.to_identifier(f"unnamed_{node.depth}")))
        case exp.Slice() if node.expression:
            # psql would take `[:name]` for one of its variables.
            node.set("expression", exp.Paren(this=node.expression))
    return node


def _integers(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.IntDiv():
            # A sum is `numeric`, which `/` would not round down, and div() is slow.
            return _sql("(CAST(:a AS BIGINT) / CAST(:b AS BIGINT))", a=node.this, b=node.expression)
        case exp.BitwiseLeftShift() | exp.BitwiseRightShift():
            node.set("expression", _sql("CAST(:by AS INTEGER)", by=node.expression))
        case _ if is_call(node, "bit_count"):
            return _sql("bit_count(CAST(:word AS BIT(64)))", word=node.expressions[0])
    return node


def _bit_strings(node: exp.Expr) -> exp.Expr:
    if not is_call(node, "bitstring_agg"):
        return node
    member, low, high = node.expressions
    zeros = f"CAST(0 AS BIT({max(1, high.to_py() - low.to_py() + 1)}))"
    return _sql(f"bit_or(set_bit({zeros}, :member - :low, 1))", member=member, low=low)


def _over(members: exp.Expr, query: str, name: str = "member", **parts: exp.Expr) -> exp.Expr:
    """`query`, with `{}` for a relation of a list's members."""
    # In a select list, unnest hands its rows on. In FROM it would store them first.
    rows = ":members" if isinstance(members, exp.GenerateSeries) else "unnest(:members)"
    relation = f"(SELECT {rows} AS {name}) AS members"
    return _sql(query.format(relation), members=members, **parts)


def _lambdas(node: exp.Expr) -> exp.Expr:
    if not isinstance(node, exp.ArrayFilter):
        return node
    body, name = node.expression.this, node.expression.expressions[0].name
    match body:
        case exp.NEQ(this=exp.Identifier(), expression=exp.Column() as unwanted):
            return _sql("array_remove(:members, :unwanted)", members=node.this, unwanted=unwanted)
    return _over(node.this, f"ARRAY(SELECT {name} FROM {{}} WHERE :body)", name, body=body)


def _lists(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.Length():
            return _sql("cardinality(:members)", members=node.this)
        case exp.Explode(this=exp.GenerateSeries() as series):
            return exp.Anonymous(
                this="generate_series", expressions=list(series.iter_expressions())
            )
        case exp.Split():
            return exp.Anonymous(this="string_to_array", expressions=[node.this, node.expression])
        case exp.ArraySort() if node.args.get("asc") != exp.false():
            return _over(node.this, "ARRAY(SELECT member FROM {} ORDER BY 1)")
        case exp.ArrayDistinct():
            return _over(
                node.this, "ARRAY(SELECT DISTINCT member FROM {} WHERE member IS NOT NULL)"
            )
    return node


def _fences(node: exp.Expr) -> exp.Expr:
    """OFFSET 0 keeps the planner from building a list anew wherever its column is used."""
    is_inner = isinstance(node, exp.Select) and isinstance(node.parent, exp.CTE)
    if is_inner and any(column.find(exp.Select) for column in node.expressions):
        node.set("offset", node.args.get("offset") or exp.Offset(expression=exp.Literal.number(0)))
    return node


@lru_cache(maxsize=256)
def _translate(sql: str) -> str:
    rewrites = (_syntax, _integers, _bit_strings, _lambdas, _lists, _fences, plain_lgamma)
    return translate(sql, "postgres", rewrites)


POSTGRES = Dialect("postgres", quote_text=_quote_text, translate=_translate)
