"""The options of a run, checked and put in one form before any database is touched."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any, Self

from sqlapriori.core.errors import UsageError

ALGORITHMS = ("packed", "apriori", "tid", "hybrid", "ais", "setm")
LAYOUTS = ("long", "baskets", "onehot", "categorical")
DEFAULT_SUPPORT = 0.01
DEFAULT_CONFIDENCE = 0.5
DEFAULT_MAX_RESULTS = 20_000_000
# In a group of a few baskets, any single basket would pass a fractional threshold.
DEFAULT_GROUP_COUNT = 5
LARGEST_COUNT = 2**62
MOST_THREADS = 4096

Parser = Callable[[str, Any], Any]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def item_text(item: object) -> str:
    """An item given by the user, as SQL would spell it when cast to text."""
    return str(item).lower() if isinstance(item, bool) else str(item)


def many(value: object) -> tuple[Any, ...]:
    """A repeatable option's values: it takes one value or a list."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return tuple(value)
    return (value,)


def _number(name: str, value: object) -> float:
    """A number, or a percentage read as a decimal so that 0.9% is exactly 0.009."""
    if isinstance(value, Real) and not isinstance(value, bool):
        return float(value)
    text = str(value).strip()
    try:
        return float(Decimal(text[:-1]) / 100 if text.endswith("%") else Decimal(text))
    except (InvalidOperation, ValueError):
        raise UsageError(
            f"{flag(name)} takes a number such as 0.05 or 5%, not {value!r}."
        ) from None


def _fraction(name: str, value: object, *, zero: bool = False) -> float:
    number = _number(name, value)
    if 0 < number <= 1 or (zero and number == 0):
        return number
    ways = []
    if number > 1 and not str(value).endswith("%"):
        if number <= 100:
            ways.append(f"{number:g}% for a percentage")
        if name == "min_support" and number.is_integer():
            ways.append(f"--min-count {number:.0f} for a number of baskets")
    raise UsageError(
        f"{flag(name)} must be {'at least' if zero else 'above'} 0 and at most 1, not {value}."
        + (f" Write {', or '.join(ways)}." if ways else "")
    )


def _confidence(name: str, value: object) -> float:
    return _fraction(name, value, zero=True)


def _lift(name: str, value: object) -> float:
    number = _number(name, value)
    if not 0 <= number < math.inf:
        raise UsageError(f"{flag(name)} must be 0 or more, not {value}.")
    return number


def _count(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 or value < 1:
        raise UsageError(f"{flag(name)} must be a whole number, 1 or more, not {value!r}.")
    return min(int(math.floor(value)), LARGEST_COUNT)  # noqa: RUF046 (a NumPy number)


def _threads(name: str, value: object) -> int:
    threads = _count(name, value)
    if threads > MOST_THREADS:
        raise UsageError(f"{flag(name)} is at most {MOST_THREADS}, not {value}.")
    return threads


def _text(name: str, value: object) -> str:
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    if not text:
        raise UsageError(f"{flag(name)} is empty.")
    return text


def _columns(name: str, value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_text(name, column) for column in many(value)))


def _items(name: str, value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item_text(item) for item in many(value)))


def _switch(name: str, value: object) -> bool:
    return bool(value)


def _one_of(choices: tuple[str, ...]) -> Parser:
    def parse(name: str, value: object) -> str:
        if value not in choices:
            raise UsageError(f"{flag(name)} is one of {', '.join(choices)}; not {value!r}.")
        return str(value)

    return parse


def _size(name: str, value: object) -> int:
    if isinstance(value, int):
        return _count(name, value)
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT])(I?)B?", str(value).strip().upper())
    if not size:
        raise UsageError(f"{flag(name)} takes a size such as 512MB or 4GiB, not {value!r}.")
    unit: int = (1024 if size[3] else 1000) ** ("KMGT".index(size[2]) + 1)
    return int(Decimal(size[1]) * unit)


def _option(parse: Parser, stored_as: str, default: object = None) -> Any:
    return field(default=default, metadata={"parse": parse, "type": stored_as})


@dataclass(frozen=True)
class Options:
    """Every option that `P_run` records. `mine` documents their meanings."""

    table: str | None = _option(_text, "TEXT")
    query: str | None = _option(_text, "TEXT")
    where: str | None = _option(_text, "TEXT")
    transaction: tuple[str, ...] = _option(_columns, "TEXT[]", ())
    item: tuple[str, ...] = _option(_columns, "TEXT[]", ())
    layout: str | None = _option(_one_of(LAYOUTS), "TEXT")
    label: str | None = _option(_text, "TEXT")
    item_separator: str | None = _option(_text, "TEXT")
    bins: int | None = _option(_count, "BIGINT")
    encoding: str | None = _option(_text, "TEXT")
    delimiter: str | None = _option(_text, "TEXT")
    header: bool | None = _option(_switch, "BOOLEAN")
    sheet: str | None = _option(_text, "TEXT")

    min_support: float | None = _option(_fraction, "DOUBLE")
    min_count: int | None = _option(_count, "BIGINT")
    top_k: int | None = _option(_count, "BIGINT")
    max_length: int | None = _option(_count, "BIGINT")
    exclude: tuple[str, ...] = _option(_items, "TEXT[]", ())

    rules: bool = _option(_switch, "BOOLEAN", True)
    min_confidence: float = _option(_confidence, "DOUBLE", DEFAULT_CONFIDENCE)
    min_lift: float | None = _option(_lift, "DOUBLE")
    max_consequent: int | None = _option(_count, "BIGINT")
    antecedent: tuple[str, ...] = _option(_items, "TEXT[]", ())
    consequent: tuple[str, ...] = _option(_items, "TEXT[]", ())
    containing: tuple[str, ...] = _option(_items, "TEXT[]", ())
    non_redundant: bool = _option(_switch, "BOOLEAN", False)
    significant: float | None = _option(_fraction, "DOUBLE")

    by: str | None = _option(_text, "TEXT")
    weight: str | None = _option(_text, "TEXT")
    value: str | None = _option(_text, "TEXT")
    taxonomy: str | None = _option(_text, "TEXT")

    into: str | None = _option(_text, "TEXT")
    algorithm: str = _option(_one_of(ALGORITHMS), "TEXT", "packed")
    memory_limit: int | None = _option(_size, "BIGINT")
    threads: int | None = _option(_threads, "BIGINT")
    temp_dir: str | None = _option(_text, "TEXT")
    max_results: int = _option(_count, "BIGINT", DEFAULT_MAX_RESULTS)

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """Check what the user gave. None stands for the default; other names are passed over."""
        values = {
            option.name: option.metadata["parse"](option.name, given[option.name])
            for option in fields(cls)
            if given.get(option.name) is not None
        }
        if "top_k" in values:
            if "min_support" in values:
                raise UsageError("--top-k finds its own threshold: leave out --min-support.")
            if values.get("max_length") == 1:
                raise UsageError("--top-k ranks itemsets of two or more items: raise --max-length.")
        elif "min_count" not in values:
            values.setdefault("min_support", DEFAULT_SUPPORT)
        if "by" in values:
            values.setdefault("min_count", DEFAULT_GROUP_COUNT)
        return cls(**values)


RULE_OPTIONS = (
    "min_confidence",
    "min_lift",
    "max_consequent",
    "antecedent",
    "consequent",
    "containing",
    "non_redundant",
    "significant",
    "max_results",
)
