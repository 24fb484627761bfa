"""The tables below a query's views and inlined functions, as its plan names them."""

from sqlapriori.core.templates import Name
from sqlapriori.engines.postgres.session import Session


def tables_read(session: Session, select: str) -> set[Name]:
    with session.read_only():
        ((plans,),) = session.run(f"EXPLAIN (VERBOSE, FORMAT JSON)\n{select}")
    nodes, tables = [plan["Plan"] for plan in plans], set()
    while nodes:
        node = nodes.pop()
        nodes += node.get("Plans", ())
        if "Relation Name" in node:
            tables.add(Name(node["Schema"], node["Relation Name"]))
    return tables
