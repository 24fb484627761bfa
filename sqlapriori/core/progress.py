"""What a run tells its caller while it works."""

import logging
from dataclasses import dataclass

_log = logging.getLogger("sqlapriori")


@dataclass(frozen=True)
class Pass:
    """One row of `P_passes`."""

    k: int
    candidates: int
    frequent: int
    seconds: float
    method: str


class Progress:
    """Receives a run's events, and logs them. Subclass it to show them another way."""

    def working(self, on: str) -> None:
        """A stage has begun."""
        _log.debug("%s", on)

    def chose(self, choice: str) -> None:
        """Something that the user left open was inferred."""
        _log.info("%s", choice)

    def finished(self, done: Pass) -> None:
        _log.info("pass %d: %d candidates, %d frequent", done.k, done.candidates, done.frequent)

    def stored(self) -> None:
        """The result is in the database, whatever happens next."""
        _log.debug("stored")
