"""Try the user's SQL before it runs, so that a fault is told plainly and blamed on its option."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlapriori.core.errors import EngineError
from sqlapriori.core.templates import Name
from sqlapriori.engines.base import Column
from sqlapriori.sources.reads import Watch
from sqlapriori.sources.scope import Formula, Scope

_PLAINER = {
    r"^[A-Za-z ]+ Error: | \(in step [\w/]+\)\Z": "",
    r" You might need to add explicit type casts\.?| - an explicit cast is required": "",
    r"No function matches the given name and argument types ('.*')\.": r"There is no \1.",
    r".*(must appear in the GROUP BY|MISSING_GROUP_BY).*": "It must give a value for each row.",
}


def tried(scope: Scope, formula: Formula, rows: str, watch: Watch) -> Column:
    """What a formula gives over these rows. What its subqueries read is shown to `watch`."""
    engine, value = scope.work.engine, f"(\n{formula.sql}\n)"
    plain = Name(scope.source.origin.columns[0].name)
    # Beside a plain column, an aggregate fails here rather than later.
    select = (
        f"SELECT {value} AS sqlapriori_value, {engine.dialect.quote(plain)} AS plain FROM {rows}"
    )
    if formula.option == "--where":
        select = f"SELECT 1 AS one FROM {rows} WHERE {value}"
    with _blamed(scope, formula):
        if formula.text:
            engine.check_select(f"SELECT 1 WHERE {value}")
        column = engine.columns(select)[0]
    if re.search(r"\bfrom\b|\(", formula.text, re.IGNORECASE):
        watch.select(select)
    return column


@contextmanager
def _blamed(scope: Scope, formula: Formula) -> Iterator[None]:
    try:
        yield
    except EngineError as error:
        if scope.lacking:
            raise scope.lacking from error
        for mention in formula.mentions:
            if not mention.nested and mention.parts[-1].casefold() in str(error).casefold():
                scope.named(".".join(mention.parts), formula.option)
        raise EngineError(f"{formula.option}: {plainly(error)}") from error


def plainly(error: EngineError) -> str:
    """An engine's complaint about the user's SQL, without its inner workings."""
    text = str(error)
    for pattern, plainer in _PLAINER.items():
        text = re.sub(pattern, plainer, text)
    return text.partition("\n")[0]
