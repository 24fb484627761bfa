"""The columns in a condition."""

from sqlapriori.engines.base import Column
from sqlapriori.sources import formulas


def mentions(where: str) -> list[Column]:
    return [Column(found.parts[-1], "", "other") for found in formulas.mentions(where, "duckdb")]
