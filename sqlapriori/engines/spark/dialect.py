"""Spark SQL: its quoting, and the rewrites of what sqlglot leaves in DuckDB's meaning."""

import re

from sqlglot import exp

from sqlapriori.core.templates import Dialect
from sqlapriori.engines import translation
from sqlapriori.engines.translation import is_call, plain_lgamma

# Spark replaces ${name} even inside quotes, and lacks some of the escapes that sqlglot writes.
_NOT_PLAIN = re.compile(r"[\x00-\x1f\\']|\$(?=\{)")

# Keyed by DuckDB's name. The arguments are :a, :b and :c.
_FUNCTIONS = {
    "list_position": "nullif(array_position(:a, :b), 0)",
    "list_has_all": "forall(:b, wanted_ -> array_contains(:a, wanted_))",
    "hash": "xxhash64(:a)",
    # A bit string is a list of 64-bit words. Its lowest position is always 0.
    "bitstring_agg": """element_at(transform(array(collect_list(:a)), set_ -> transform(
        sequence(0, shiftright(:c, 6)),
        word_ -> aggregate(set_, CAST(0 AS BIGINT), (bits_, at_) ->
            IF(shiftright(at_, 6) = word_, bits_ | shiftleft(CAST(1 AS BIGINT), at_), bits_))
    )), 1)""",
}


def _quote_name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _quote_text(text: str) -> str:
    return "'" + _NOT_PLAIN.sub(lambda found: _escaped(found[0]), text) + "'"


def _escaped(character: str) -> str:
    return "\\" + character if character in "\\'" else f"\\u{ord(character):04x}"


def _spark(sql: str, **parts: exp.Expr) -> exp.Expr:
    return translation.phrase(sql, "spark", **parts)


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    """A call that sqlglot writes as it is."""
    return exp.Anonymous(this=name, expressions=list(arguments))


def _text(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.Literal) and node.is_string and _NOT_PLAIN.search(node.name):
        return exp.Var(this=_quote_text(node.name))
    return node


def _functions(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.Anonymous) and (sql := _FUNCTIONS.get(node.name.lower())):
        return _spark(sql, **dict(zip("abc", node.expressions, strict=False)))
    match node:
        case exp.Collate() if node.expression.name == "C":
            return _call("collate", node.this, exp.Literal.string("UTF8_BINARY"))
        case exp.ArrayOverlaps():
            return _call("arrays_overlap", node.this, node.expression)
        case exp.Length():
            return _call("array_size", node.this)
        case exp.Lambda(expressions=[_, place]):
            # A lambda's second parameter counts from 1 in DuckDB, and from 0 here.
            for use in list(node.this.find_all(exp.Identifier)):
                if use == place:
                    use.replace(_spark("(:a + 1)", a=place))
        case exp.ArraySort():
            # array_sort would interpret a comparison function for each pair.
            return _call("sort_array", node.this)
        case exp.ArrayDistinct():
            return _call("array_except", node.this, exp.Array(expressions=[exp.Null()]))
        case exp.ArrayConcat():
            lists = (node.this, *node.expressions)
            return _call("concat", *(_spark("coalesce(:a, array())", a=part) for part in lists))
        case exp.Split():
            # Spark splits at a pattern, in which a backslash makes any sign but a letter plain.
            plain = _spark(r"regexp_replace(:a, '([^\\p{L}\\d])', '\\\\$1')", a=node.expression)
            return _call("split", node.this, plain)
        case exp.Getbit():
            word = _call("get", node.this, _spark("shiftright(:a, 6)", a=node.expression))
            return _call("getbit", word, _spark(":a & 63", a=node.expression))
        case exp.GenerateSeries() if not node.args.get("step"):
            # Spark's sequence would count down from a start beyond the end.
            start, end = node.args["start"], node.args["end"]
            last = _spark(":a - 1", a=end) if node.args.get("is_end_exclusive") else end
            return _spark("IF(:a <= :b, sequence(:a, :b), array())", a=start, b=last)
    return node


def _subscripts(node: exp.Expr) -> exp.Expr:
    """`xs[i]` and `xs[i:j]` count from 1, and give NULL or less beyond the end."""
    if not isinstance(node, exp.Bracket):
        return node
    (index,) = node.expressions
    if not isinstance(index, exp.Slice):
        return _call("try_element_at", node.this, exp.cast(index, "int"))
    last = index.expression or _call("array_size", node.this.copy())
    if not index.this:
        return _call("slice", node.this, exp.Literal.number(1), _spark("greatest(:a, 0)", a=last))
    length = _spark("greatest(:b - :a + 1, 0)", a=index.this, b=last)
    return _call("slice", node.this, index.this, length)


def _unnesting(node: exp.Expr) -> exp.Expr:
    """Lists that one SELECT unnests advance together, with their subscripts. Spark crosses them."""
    if not isinstance(node, exp.Select):
        return node
    calls = [
        found
        for column in node.expressions
        for found in column.walk(prune=lambda inner: isinstance(inner, exp.Query))
        if isinstance(found, exp.Explode) or is_call(found, "generate_subscripts")
    ]
    if not calls or (len(calls) == 1 and _is_plain_unnest(calls[0], node)):
        return node
    lists = [call.this if isinstance(call, exp.Explode) else call.expressions[0] for call in calls]
    made = [exp.to_identifier("at_"), exp.to_identifier("member_")]
    for call, unnested in zip(calls, lists, strict=True):
        if not isinstance(call, exp.Explode):
            call.replace(_spark("(at_ + 1)"))
        elif unnested == lists[0]:
            call.replace(exp.column("member_"))
        else:
            call.replace(_call("get", unnested, exp.column("at_")))
    for column in node.expressions:
        if isinstance(column, exp.Star):
            column.set("except_", [exp.column(name) for name in made])
    alias = exp.TableAlias(this=exp.to_identifier("spread_"), columns=made)
    node.append("laterals", exp.Lateral(this=_call("posexplode", lists[0]), view=True, alias=alias))
    return node if node.args.get("from_") else node.from_("(SELECT 1)", copy=False)


def _is_plain_unnest(call: exp.Expr, select: exp.Select) -> bool:
    return isinstance(call, exp.Explode) and any(
        column.unalias() is call for column in select.expressions
    )


def _windows(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.Window):
        if isinstance(node.this, exp.RowNumber) and not node.args.get("order"):
            node.set("order", exp.Order(expressions=[exp.Null()]))
        if not node.args.get("partition_by"):
            # Without it, Spark logs a warning for every statement.
            node.set("partition_by", [exp.true()])
    return node


def _computed_once(node: exp.Expr) -> exp.Expr:
    """Spark has no MATERIALIZED, and would copy a costly list into each filter that tests it.

    It pushes no filter through a generator.
    """
    if isinstance(node, exp.CTE):
        node.set("materialized", None)
        if any(column.find(exp.ArrayFilter) for column in node.this.selects):
            fence = exp.select(_call("inline", _call("array", _call("struct", exp.Star()))))
            node.set("this", fence.from_(node.this.subquery("once_", copy=False), copy=False))
    return node


_REWRITES = (
    _text,
    _functions,
    _subscripts,
    _unnesting,
    _windows,
    _computed_once,
    plain_lgamma,
)


def _translate(sql: str) -> str:
    return translation.translate(sql, "spark", _REWRITES)


SPARK = Dialect("spark", _quote_name, _quote_text, _translate)
quote = SPARK.quote
