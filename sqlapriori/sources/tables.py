"""Tables, views and queries. The user's SQL runs as written, never translated."""

import re

from sqlapriori.core.options import Options
from sqlapriori.sources.origin import Origin
from sqlapriori.sources.reads import Watch
from sqlapriori.workspace import Workspace


def table_origin(work: Workspace, options: Options, watch: Watch) -> Origin:
    engine = work.engine
    if options.table:
        table = engine.source(options.table)
        columns = tuple(work.columns(table.name))
        watch.relation(table)
        return Origin(table.name, columns, f"{table.kind} {options.table}", engine.is_steady(table))
    query = re.sub(r";\s*(--[^\n'\"]*\s*)*\Z", "", options.query or "")
    engine.check_select(query)
    # On lines of its own, a comment at the end of the query cannot swallow what follows.
    view = engine.create_scratch_view("query", f"SELECT * FROM (\n{query}\n) AS source")
    watch.select(query)
    return Origin(view, tuple(work.columns(view)), "query")


def frame_in_engine(work: Workspace, frame: object, watch: Watch) -> Origin:
    view = work.engine.view_of(frame)
    watch.select(f"SELECT * FROM {work.engine.dialect.quote(view)}")
    return Origin(view, tuple(work.columns(view)), "Spark data frame")
