"""Follow a query through its views and macros, down to the tables and files that it reads.

DuckDB's plans name no file, so this walks the trees that its parser gives.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sqlapriori.core.templates import DUCKDB, Name
from sqlapriori.engines.base import Reads
from sqlapriori.engines.duckdb.catalog import Catalog
from sqlapriori.engines.duckdb.session import Session, quote

Node = Any
_READS_FILES = re.compile("read|scan|parquet|sniff")
_VIEW_HEAD = re.compile(r'CREATE (?:"[^"]*"|[^"])*? AS ')


@dataclass(frozen=True)
class _Scope:
    # The views and macros being expanded, the innermost last.
    inside: tuple[Name, ...] = ()
    ctes: frozenset[str] = frozenset()


class Tracer:
    def __init__(self, session: Session, catalog: Catalog, scratch: Collection[Name]) -> None:
        self._session, self._catalog, self._scratch = session, catalog, scratch
        self._found = Reads()

    def reads(self, select: str) -> Reads:
        self._visit(self._parsed(select), _Scope())
        return self._found

    def _parsed(self, select: str) -> Node:
        ((tree,),) = self._session.fetch(f"SELECT json_serialize_sql({quote(select)})")
        return json.loads(tree)

    def _visit(self, tree: Node, scope: _Scope) -> None:
        waiting = [(tree, scope)]
        while waiting:
            node, scope = waiting.pop()
            if isinstance(node, list):
                waiting += [(child, scope) for child in node]
            elif isinstance(node, dict):
                for cte in node.get("cte_map", {}).get("map", ()):
                    waiting.append((cte["value"], scope))
                    scope = replace(scope, ctes=scope.ctes | {cte["key"].casefold()})
                if node.get("type") == "BASE_TABLE":
                    parts = (node[f"{part}_name"] for part in ("catalog", "schema", "table"))
                    self._table(Name(*filter(None, parts)), scope)
                elif node.get("type") == "TABLE_FUNCTION":
                    self._table_function(node["function"], scope)
                elif node.get("type") == "FUNCTION":
                    self._macro(node, scope)
                waiting += [(child, scope) for key, child in node.items() if key != "cte_map"]

    def _table(self, name: Name, scope: _Scope) -> None:
        if str(name).casefold() in scope.ctes or name in self._scratch:
            return
        # A view looks in its own schema first.
        beside = [view.sibling(name.last) for view in scope.inside[-1:] if len(name.parts) == 1]
        relation = next(filter(None, map(self._catalog.find_source, [*beside, name])), None)
        if not relation:
            self._found.files += [str(name)] if "." in str(name) else []
            return
        self._found.tables.add(relation.name)
        if relation.kind == "view" and relation.name not in scope.inside:
            place = (self._catalog.current, *relation.name.parts)[-3:]
            for (text,) in self._session.fetch(DUCKDB.render("view_text", {"place": place})):
                body = self._parsed(_VIEW_HEAD.sub("", text, count=1))
                self._visit(body, _Scope((*scope.inside, relation.name)))

    def _table_function(self, call: Node, scope: _Scope) -> None:
        name = call["function_name"].lower()
        if name in self._macros or not (_READS_FILES.search(name) or name.startswith("query")):
            return
        for argument in _arguments(call)[:1]:
            for text in self._texts(argument):
                if name == "query":
                    self._visit(self._parsed(text), scope)
                elif name == "query_table":
                    self._table(Name(*text.replace('"', "").split(".")), scope)
                else:
                    self._found.files.append(text)

    def _texts(self, argument: Node) -> list[str]:
        """The value of a table function's argument, where a bare name counts as text."""
        if argument["class"] == "COLUMN_REF":
            return [".".join(argument["column_names"])]
        if any(node.get("class") in ("COLUMN_REF", "SUBQUERY") for node in _nodes(argument)):
            return [text for node in _nodes(argument) if (text := _text_constant(node))]
        query = self._parsed("SELECT 1")
        query["statements"][0]["node"]["select_list"] = [argument]
        ((select,),) = self._session.fetch(
            f"SELECT json_deserialize_sql({quote(json.dumps(query))})"
        )
        ((value,),) = self._session.fetch(select)
        return [
            one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str)
        ]

    @cached_property
    def _macros(self) -> dict[str, list[tuple[list[str], str]]]:
        macros: dict[str, list[tuple[list[str], str]]] = {}
        for name, parameters, body in self._session.fetch(DUCKDB.render("macro_texts", {})):
            macros.setdefault(name, []).append((parameters, body))
        return macros

    def _macro(self, call: Node, scope: _Scope) -> None:
        name = Name(call["function_name"].lower())
        for parameters, body in () if name in scope.inside else self._macros.get(name.last, ()):
            given = {
                (argument["alias"] or parameter).casefold(): argument
                for parameter, argument in zip(parameters, _arguments(call), strict=False)
            }
            self._visit(_filled(self._parsed(body), given), _Scope((*scope.inside, name)))


def _arguments(call: Node) -> list[Node]:
    """A named one has its name as its alias. DuckDB 1 calls them children."""
    return [*call.get("children", ()), *(each["expression"] for each in call.get("arguments", ()))]


def _text_constant(node: Node) -> Any:
    if node.get("class") != "CONSTANT":
        return None
    if "literal" in node:
        return node["literal"]["text"] if node["literal"]["kind"] == "STRING" else None
    # DuckDB 1's form.
    return node["value"].get("value") if node["value"]["type"]["id"] == "VARCHAR" else None


def _nodes(tree: Node) -> Iterator[dict[str, Node]]:
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree:
        if isinstance(child, dict | list):
            yield from _nodes(child)


def _filled(body: Node, arguments: Mapping[str, Node]) -> Node:
    """A macro's body with the arguments in the place of its parameters."""
    for node in list(_nodes(body)):
        if argument := arguments.get(".".join(node.get("column_names", ())).casefold()):
            node.clear()
            node.update(argument)
    return body
