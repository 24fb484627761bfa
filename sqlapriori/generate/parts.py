"""Make the baskets a part at a time, in scratch files, so that memory does not grow with them."""

import math
from pathlib import Path

from sqlapriori.core.progress import Progress
from sqlapriori.core.templates import Sql
from sqlapriori.engines.base import Engine
from sqlapriori.generate.model import Model, alias_table, size_quantiles
from sqlapriori.workspace import Workspace

# The baskets in a lane. Changing it changes the rows that a seed gives.
LANE = 16
ROWS_IN_A_PART = 2_000_000
PARQUET = "FORMAT parquet"


def write_parts(engine: Engine, model: Model, folder: Path, progress: Progress) -> str:
    """Gives the SELECT that reads all the parts in order."""
    work, patterns = Workspace(engine), model.draw_patterns()
    facts = [
        (number, len(pattern.items), math.log(pattern.corruption))
        for number, pattern in enumerate(patterns)
    ]
    aliases = alias_table([pattern.weight for pattern in patterns])
    slots = [(share, *facts[own], *facts[other]) for own, (share, other) in enumerate(aliases)]
    # As text, because DuckDB casts a long text far sooner than it parses as many literals.
    lists = str([pattern.items for pattern in patterns])
    values = {
        "patterns": work.table("patterns", "generate/patterns", lists=lists),
        "slots": work.table("slots", "generate/slots", slots=str(slots)),
        "sizes": size_quantiles(model.basket_size),
        "size_seed": model.random("sizes").getrandbits(62),
        "lane_seed": model.random("lanes").getrandbits(62),
        "lane": LANE,
        "tid_type": Sql("INTEGER" if model.baskets < 2**31 else "BIGINT"),
    }
    step = LANE * math.ceil(ROWS_IN_A_PART / LANE / max(model.basket_size, model.pattern_size))
    parts = []
    for done in range(0, model.baskets, step):
        progress.working(f"Made {done:,} of {model.baskets:,} baskets")
        last = min(done + step, model.baskets)
        parts.append(folder / f"{done}.parquet")
        baskets = work.render("generate/baskets", low=done + 1, high=last + 1, **values)
        engine.files.write(baskets, parts[-1], PARQUET)
    return work.render("generate/parts", parts=[str(part) for part in parts])
