"""The user's own SQL: --where, and `EXPRESSION AS name`.

sqlglot finds the columns in it and tells what each is used as. The text runs as written, with
only those names replaced.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlapriori.core.options import Options
from sqlapriori.sources.plan import PARTS
from sqlapriori.sources.readings import DATE, NUMBER

if TYPE_CHECKING:
    from sqlglot import exp

# What a mention may call for, beside NUMBER and DATE: text; to be sorted against some text;
# any type but text; whatever all the cells are; and what the column's other mentions call for.
TEXT, SORTED, VALUE, ANY, SAME = "text", "sorted", "value", "any", "same"
_A_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_A_DATE = re.compile(r"\d{4}-\d\d?-\d\d?([ T][\d:.]+)?")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    parts: tuple[str, ...]
    wants: str
    # Under TRY_CAST, a cell that cannot be read is NULL.
    lenient: bool
    # In a subquery, the name is likely another table's.
    nested: bool


def _parsed(text: str, dialect: str) -> "exp.Expr | None":
    from sqlglot import parse_one
    from sqlglot.errors import SqlglotError

    try:
        return parse_one(text, dialect=dialect)
    except SqlglotError:
        return None


def definition(text: str, dialect: str) -> tuple[str, str] | None:
    """The expression and the name, if the text is `EXPRESSION AS name`."""
    if not re.search(r"\bas\b", text, re.IGNORECASE):
        return None
    tree = _parsed(text, dialect)
    if not tree or tree.key != "alias" or "start" not in tree.args["alias"].meta:
        return None
    found = re.fullmatch(r"(?is)(.+?)\s*\bas\s*", text[: tree.args["alias"].meta["start"]])
    return found and (found[1], tree.alias)


def mentions(text: str, dialect: str, result: str = ANY) -> list[Mention]:
    """The columns in an expression, in order. `result` is what the whole is wanted as."""
    from sqlglot import exp

    tree = _parsed(text, dialect)
    found = [
        Mention(
            column.parts[0].meta["start"],
            column.parts[-1].meta["end"] + 1,
            tuple(part.name for part in column.parts),
            _called_for(column, result),
            isinstance(column.parent, exp.TryCast),
            bool(column.find_ancestor(exp.Select)),
        )
        for column in (tree.find_all(exp.Column) if tree else ())
        if all("start" in part.meta for part in column.parts)
    ]
    typed = {m.parts: m.wants for m in found if m.wants in (NUMBER, DATE, VALUE) and not m.lenient}
    found = [replace(m, wants=typed.get(m.parts, TEXT)) if m.wants == SAME else m for m in found]
    return sorted(found, key=lambda mention: mention.start)


def calls(text: str, dialect: str) -> set[str]:
    """The functions and clauses in some SQL, by sqlglot's names where it knows them."""
    tree = _parsed(text, dialect)
    nodes = tree.walk() if tree else ()
    return {node.name.lower() if node.key == "anonymous" else node.key for node in nodes}


def spliced(text: str, replacements: Mapping[Mention, str]) -> str:
    for mention in sorted(replacements, key=lambda mention: -mention.start):
        text = f"{text[: mention.start]}{replacements[mention]}{text[mention.end :]}"
    return text


def _given(options: Options) -> list[str]:
    keys = [key for on in options.on for key in re.split("[,=]", on)]
    parts = filter(None, (getattr(options, part) for part in PARTS))
    return [*options.transaction, *options.item, *parts, *keys, *options.define]


def sql_in(options: Options) -> list[str]:
    """The options' expressions and their condition, as DuckDB would take them."""
    found = filter(None, (definition(text, "duckdb") for text in _given(options)))
    return [*(expression for expression, _ in found), *filter(None, [options.where])]


def names_in(options: Options) -> list[str]:
    """Every name in the options that may be a column of a file or a frame."""
    used = (mention for text in sql_in(options) for mention in mentions(text, "duckdb"))
    return [*_given(options), *(part for mention in used for part in mention.parts)]


def typed_name(name: str) -> str:
    """A column's name as the user would type it in SQL."""
    from sqlglot import exp

    return exp.to_identifier(name).sql("duckdb")


def _called_for(node: "exp.Expr", result: str) -> str:
    from sqlglot import exp

    # What only hands a value on is wanted as its own result is.
    while node.parent and (
        isinstance(node.parent, exp.Paren | exp.Coalesce)
        or (isinstance(node.parent, exp.If | exp.Case) and node.arg_key != "this")
    ):
        node = node.parent
    match parent := node.parent:
        case None:
            return result
        case exp.Is(expression=exp.Null()):
            return SAME
        case exp.Cast():
            return _cast_to(parent.to)
        case exp.LT() | exp.LTE() | exp.GT() | exp.GTE() | exp.Between():
            return _compared(node, parent, ordering=True)
        case exp.EQ() | exp.NEQ() | exp.In() | exp.Nullif() | exp.NullSafeEQ() | exp.NullSafeNEQ():
            return _compared(node, parent, ordering=False)
        case exp.Add() | exp.Sub() | exp.Greatest() | exp.Least():
            return VALUE
        case exp.Mul() | exp.Div() | exp.IntDiv() | exp.Mod() | exp.Neg():
            return NUMBER
    # These would take a number too, or are known to take none, which spares a pass.
    of_text = "like ilike dpipe concat concatws case window"
    of_text += " length upper lower trim strtotime strtodate"
    cuts = isinstance(parent, exp.Substring | exp.Left | exp.Right) and node.arg_key == "this"
    return TEXT if cuts or parent.key in of_text.split() else ANY


def _cast_to(type_: "exp.DataType") -> str:
    if type_.is_type(*type_.NUMERIC_TYPES):
        return NUMBER
    return DATE if type_.is_type("date", "time", "timestamp", "timestampntz", "datetime") else TEXT


def _compared(node: "exp.Expr", comparison: "exp.Expr", *, ordering: bool) -> str:
    def kind(other: "exp.Expr") -> str:
        if other.is_number or (ordering and other.is_string and _A_NUMBER.fullmatch(other.name)):
            return NUMBER
        if other.is_string:
            return DATE if _A_DATE.fullmatch(other.name) else SORTED if ordering else TEXT
        return _cast_to(other.args["to"]) if other.key == "cast" else VALUE if ordering else ANY

    kinds = {kind(other) for other in comparison.iter_expressions() if other is not node}
    return kinds.pop() if len(kinds) == 1 else VALUE if ordering else ANY
