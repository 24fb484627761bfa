"""What recommendations are made from, and how they are stored: as a macro, and for a table."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlapriori.core.options import Options
from sqlapriori.core.templates import Name, Sql
from sqlapriori.engines.base import Definition
from sqlapriori.store.layout import Shape, Stored, table
from sqlapriori.store.record import Run
from sqlapriori.store.relations import Store

USUAL_LIMIT = 5


@dataclass(frozen=True)
class Offering:
    """What may be offered, whichever the method and however many the baskets."""

    stored: Stored
    shape: Shape
    limit: int | None = None
    # Items, as text.
    excluded: tuple[str, ...] = ()
    # Whether to offer no ancestors.
    sold_only: bool = False

    @property
    def filled(self) -> int:
        """Up to what length the method `pairs` fills a list with best sellers."""
        return self.limit or USUAL_LIMIT


def recommendation_relations(
    store: Store, options: Options, ranking: Mapping[str, object]
) -> list[Definition]:
    values = {
        **ranking,
        "ranked": store.in_view("_recommendations"),
        "offers": store.in_view("_offers"),
        "stored": Stored.of(store.in_view, options),
    }
    select = store.engine.dialect.render("questions/batch/recommendations", values)
    return [
        table(store, "_offers", table=ranking["offers"]),
        table(store, "_recommendations", table=ranking["ranked"]),
        store.define("recommendations", "view", select),
    ]


def recommend_macro(store: Store, run: Run, item_type: str) -> list[Definition]:
    """`P_recommend`, where the engine has macros."""
    if not store.engine.has.macros:
        return []
    dialect = store.engine.dialect

    def spelled(value: object) -> str:
        return str(dialect.quote(value))

    def in_macro(suffix: str) -> Sql:
        *place, schema, last = store.name(suffix).parts
        # DuckDB insists on the database's name where that is also the schema's.
        ambiguous = place and store.engine.fold(place[0]) == store.engine.fold(schema)
        parts = {
            "schema": Name(schema),
            "table": Name(last),
            "usual": store.name(suffix) if ambiguous else Name(schema, last),
            "run": Name(store.name("run").last),
            "run_id": run.run_id,
        }
        if not store.engine.has.roaming_macros:
            return dialect.quote(parts["usual"])
        return Sql(dialect.render("store/in_macro", {key: spelled(parts[key]) for key in parts}))

    offering = Offering(Stored.of(lambda suffix: Name(f"stored{suffix}"), run.options), run.shape)
    suffixes = [
        "_groups",
        "_items",
        "_itemsets",
        "_rules",
        *["_ancestors"] * bool(run.options.taxonomy),
    ]
    tables = {Name(f"stored{suffix}"): in_macro(suffix) for suffix in suffixes}
    values = {"offering": offering, "tables": tables, "item_type": Sql(item_type)}
    select = dialect.render("questions/basket/macro", values)
    return [store.define("recommend", "macro", select, ("basket",))]
