"""What is mined, at what support, and by whom."""

from dataclasses import dataclass, field
from typing import Any

from benchmarks.miners import MINERS, OURS, package

_COMPILED = tuple(name for name in MINERS if package(name) in ("rusket", "pyfim"))
_EVERY = (*_COMPILED, "mlxtend fpgrowth", "efficient-apriori")
_SELDOM_BEST = ("rusket fin", "rusket FPMiner", "pyfim apriori", "pyfim relim", "pyfim sam")
_FPGROWTH = ("rusket fpgrowth", "pyfim fpgrowth")


@dataclass(frozen=True)
class Workload:
    name: str
    group: str
    title: str
    data: str
    support: float
    peers: tuple[str, ...] = ()
    # The peers that --quick keeps: those that come near to winning. None keeps all.
    quick: tuple[str, ...] | None = None
    options: dict[str, Any] = field(default_factory=dict)
    miner: str = OURS
    # Another workload that must give the same itemsets, and by how much the counts differ.
    same_as: str | None = None
    copies: int = 1

    @property
    def raw(self) -> bool:
        """Whether a peer too must number the items and remove repeated lines."""
        return self.group == "shop"


def _shop(data: str, title: str, support: float) -> Workload:
    # pyfim makes only the rules that have one item on the right.
    peers = ("rusket fpgrowth", "rusket negfin", "rusket eclat")
    options = {"rules": True, "min_confidence": 0.5}
    name = f"{data}-{support * 100:g}"
    return Workload(name, "shop", title, data, support, peers, peers[:1], options)


def _large(name: str, title: str, support: float, *quick: str) -> Workload:
    return Workload(name, "large", title, name, support, _EVERY, quick)


def _small(name: str, title: str, support: float) -> Workload:
    quick = tuple(peer for peer in _EVERY if peer not in _SELDOM_BEST)
    return Workload(name, "small", title, name, support, _EVERY, quick)


def _pairs(data: str, title: str, support: float) -> Workload:
    peers = ("fastapriori fast", "fastapriori classic")
    title += ", pairs only"
    return Workload(
        f"{data}-pairs", "pairs", title, data, support, peers, peers[:1], {"max_length": 2}
    )


_ALL = [
    _shop("invoices", "Online Retail, 30 copies", 0.01),
    *(_shop("grocer", "journey by product, 25 copies", share) for share in (0.01, 0.001, 0.0002)),
    *(_shop("aisles", "journey by product type, 15 copies", share) for share in (0.01, 0.002)),
    _small("retail", "retail", 0.0001),
    _small("t10i4d100k", "T10I4D100K", 0.001),
    _small("mushroom", "mushroom", 0.1),
    _small("chess", "chess", 0.6),
    _small("households", "journey by household", 0.04),
    _large("t10", "T10.I4.D1M", 0.001, *_FPGROWTH),
    _large("t20", "T20.I6.D1M", 0.0025, *_FPGROWTH),
    _large("retail-x40", "retail, 40 copies", 0.0002, *_FPGROWTH),
    _large("journey-x30", "journey by product type, 30 copies", 0.001, *_FPGROWTH),
    _large("connect-x15", "connect, 15 copies", 0.8, *_FPGROWTH),
    Workload("t10-100m", "100m", "T10.I4.D10M", "t10-100m", 0.001, _EVERY, _FPGROWTH[:1]),
    Workload(
        "t10-100m-shuffled",
        "100m",
        "T10.I4.D10M, shuffled",
        "t10-100m-shuffled",
        0.001,
        _EVERY,
        ("rusket fpgrowth", "rusket FPMiner"),
        same_as="t10-100m",
    ),
    _pairs("t10", "T10.I4.D1M", 0.001),
    _pairs("retail-x40", "retail, 40 copies", 0.0002),
    Workload("t10-text", "varied", "T10.I4.D1M as text", "t10-text", 0.001, same_as="t10"),
    Workload("wide", "varied", "T10.I4.D1M, 500,000 items", "wide", 0.0001, _COMPILED, _FPGROWTH),
    Workload(
        "t10-rules",
        "varied",
        "T10.I4.D1M with rules",
        "t10",
        0.001,
        # pyfim makes only the rules that have one item on the right.
        ("rusket fpgrowth", "mlxtend fpgrowth"),
        _FPGROWTH[:1],
        {"rules": True, "min_confidence": 0.5},
    ),
    Workload(
        "derive-rules",
        "varied",
        "rules from the stored itemsets of chess",
        "chess",
        0.775,
        ("mlxtend association_rules",),
        options={"rules": True, "min_confidence": 0.8},
        miner="sqlapriori derive_rules",
    ),
    Workload(
        "shuffled-256mb",
        "memory",
        "T10.I4.D10M, shuffled, in 256MB",
        "t10-100m-shuffled",
        0.001,
        options={"memory_limit": "256MB"},
        same_as="t10-100m-shuffled",
    ),
    Workload(
        "apriori-256mb",
        "memory",
        "T10.I4.D1M, --algorithm apriori, in 256MB",
        "t10",
        0.001,
        options={"algorithm": "apriori", "memory_limit": "256MB"},
        same_as="t10",
    ),
    Workload(
        "giant-basket",
        "memory",
        "500,000 items, and one basket of 50,000",
        "wide-giant",
        0.0001,
        _FPGROWTH,
        _FPGROWTH[:1],
    ),
    Workload(
        "billion",
        "billion",
        "ten copies of T10.I4.D10M, in 1GB",
        "t10-1b",
        0.001,
        options={"memory_limit": "1GB"},
        same_as="t10-100m",
        copies=10,
    ),
]
WORKLOADS = {workload.name: workload for workload in _ALL}
GROUPS = list(dict.fromkeys(workload.group for workload in _ALL))
