"""The kinds of value that options take: how each is checked, stored and typed."""

import math
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any

from sqlapriori.core.errors import UsageError

LARGEST_COUNT = 2**62
MOST_THREADS = 4096


@dataclass(frozen=True)
class Kind:
    # Takes the option's name and the user's value, and gives the value in its one form.
    parse: Callable[[str, Any], Any]
    stored_as: str
    # What the command line reads it as, and what its help calls it.
    typed_as: Any
    metavar: str | None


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
    if isinstance(value, list | tuple | set):
        raise UsageError(f"{flag(name)} takes one value, not a list of them.")
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    if not text:
        raise UsageError(f"{flag(name)} is empty.")
    return text


def _columns(name: str, value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_text(name, column) for column in many(value)))


def _texts(name: str, value: object) -> tuple[str, ...]:
    return tuple(_text(name, one) for one in many(value))


class Frame(str):
    """A data frame given as an option's value. Only its name can be stored."""

    NAME = re.compile(r"<(frame\d+)>")
    data: object
    name: str

    def __deepcopy__(self, memo: object) -> "Frame":
        return self


def _lookups(name: str, value: object) -> tuple[str, ...]:
    def lookup(place: int, given: object) -> str:
        if isinstance(given, str | os.PathLike):
            return given if isinstance(given, Frame) else _text(name, given)
        frame = Frame(f"<frame{place}>")
        frame.data, frame.name = given, f"frame{place}"
        return frame

    given = value if isinstance(value, list | tuple) else [value]
    return tuple(lookup(place, one) for place, one in enumerate(given, 1))


def _items(name: str, value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item_text(item) for item in many(value)))


def _switch(name: str, value: object) -> bool:
    return bool(value)


def one_of(choices: tuple[str, ...]) -> Kind:
    def parse(name: str, value: object) -> str:
        if value not in choices:
            raise UsageError(f"{flag(name)} is one of {', '.join(choices)}; not {value!r}.")
        return str(value)

    return Kind(parse, "TEXT", str, "NAME")


def _size(name: str, value: object) -> int:
    if isinstance(value, int):
        return _count(name, value)
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT])(I?)B?", str(value).strip().upper())
    if not size:
        raise UsageError(f"{flag(name)} takes a size such as 512MB or 4GiB, not {value!r}.")
    unit: int = (1024 if size[3] else 1000) ** ("KMGT".index(size[2]) + 1)
    return int(Decimal(size[1]) * unit)


TEXT = Kind(_text, "TEXT", str, "TEXT")
COLUMN = Kind(_text, "TEXT", str, "COLUMN")
COLUMNS = Kind(_columns, "TEXT[]", list[str], "COLUMN")
TEXTS = Kind(_texts, "TEXT[]", list[str], "TEXT")
LOOKUPS = Kind(_lookups, "TEXT[]", list[str], "TABLE_OR_FILE")
ITEMS = Kind(_items, "TEXT[]", list[str], "ITEM")
SWITCH = Kind(_switch, "BOOLEAN", bool, None)
COUNT = Kind(_count, "BIGINT", int, "N")
THREADS = Kind(_threads, "BIGINT", int, "N")
SIZE = Kind(_size, "BIGINT", str, "SIZE")
FRACTION = Kind(_fraction, "DOUBLE", str, "SHARE")
CONFIDENCE = Kind(_confidence, "DOUBLE", str, "SHARE")
LIFT = Kind(_lift, "DOUBLE", float, "LIFT")
