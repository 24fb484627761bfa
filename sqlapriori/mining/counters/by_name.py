"""The counter for each value of --algorithm."""

from sqlapriori.mining.counters.base import Counter
from sqlapriori.mining.counters.packed.counter import Packed
from sqlapriori.mining.counters.rowwise import Ais, Apriori, Hybrid, Setm, Tid

COUNTERS: dict[str, type[Counter]] = {
    "packed": Packed,
    "apriori": Apriori,
    "tid": Tid,
    "hybrid": Hybrid,
    "ais": Ais,
    "setm": Setm,
}
