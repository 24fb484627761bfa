"""The keywords `memory_limit`, `threads` and `temp_dir`, which every call takes."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from sqlapriori.core.errors import UsageError, did_you_mean
from sqlapriori.core.options import RESOURCE_OPTIONS, Options
from sqlapriori.engines.base import Resources


def resources_with(given: Mapping[str, object]) -> Resources:
    """Check a call's remaining keywords, which can only be these."""
    for name in sorted(given.keys() - set(RESOURCE_OPTIONS)):
        raise UsageError(f"There is no keyword {name!r}.{did_you_mean(name, RESOURCE_OPTIONS)}")
    options = Options.parse(given)
    return Resources(**{name: getattr(options, name) for name in RESOURCE_OPTIONS})


def overridden(usual: Resources, given: Resources | None) -> Resources:
    changes = asdict(given or Resources())
    return replace(usual, **{name: value for name, value in changes.items() if value is not None})
