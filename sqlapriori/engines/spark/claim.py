"""One writer at a time for a prefix, in a catalog that has no locks.

A writer announces itself with a view, and then looks for the views of others. Of two who do so
at once, at least one sees the other and steps back. A killed writer's view stops being renewed.
"""

import logging
import random
import re
import threading
import time
from contextlib import suppress

from sqlapriori.core.errors import SqlAprioriError
from sqlapriori.core.templates import Name
from sqlapriori.engines.spark.dialect import quote
from sqlapriori.engines.spark.errors import SparkError, explained
from sqlapriori.engines.spark.session import Session

_log = logging.getLogger("sqlapriori")

CLAIMED = "__sqlapriori_claim_"
# Seconds without a renewal, after which a writer counts as dead.
LAPSE = 60
_RENEWALS_PER_LAPSE = 6
_RENEWED = re.compile(r"sqlapriori_renewed=(\d+)")


class Claim:
    def __init__(self, session: Session, prefix: Name) -> None:
        self._session, self._prefix = session, prefix
        self._view = prefix.sibling(f"{prefix.last}{CLAIMED}{session.id}")
        self._released = threading.Event()
        self._renewer = threading.Thread(target=self._keep_renewing, daemon=True)

    def acquire(self) -> None:
        if not self._try():
            _log.warning(
                "Waiting for another session that is writing the result %r.", str(self._prefix)
            )
            while self._has_rivals() or not self._try():
                time.sleep(random.uniform(0.5, 2))
        self._renewer.start()

    def confirm(self) -> None:
        """Refuse to go on if we stood still for so long that another writer took over."""
        try:
            self._session.rows(self._renewal())
        except SparkError as error:
            raise SqlAprioriError(
                f"Another session has taken over the result {str(self._prefix)!r}, "
                "so nothing was stored. Run again."
            ) from error

    def release(self) -> None:
        self._released.set()
        if self._renewer.is_alive():
            self._renewer.join()
        self._drop(self._view)

    def _try(self) -> bool:
        self._session.rows(f"CREATE VIEW {quote(self._view)} {_stamp()} AS SELECT 1 AS claimed")
        if beaten := self._has_rivals():
            self._drop(self._view)
        return not beaten

    def _has_rivals(self) -> bool:
        schema, pattern = Name(*self._prefix.parts[:-1]), f"{self._prefix.last}{CLAIMED}*"
        try:
            found = self._session.rows(
                f"SHOW TABLE EXTENDED IN {quote(schema)} LIKE {quote(pattern)}"
            )
        except SparkError as error:
            # One was listed, and withdrawn before it was described.
            if error.condition == "TABLE_OR_VIEW_NOT_FOUND":
                return True
            raise
        for _, view, _, information in found:
            if view != self._view.last and (renewed := _RENEWED.search(information)):
                if time.time() - int(renewed[1]) < LAPSE:
                    return True
                self._drop(self._prefix.sibling(view))
        return False

    def _keep_renewing(self) -> None:
        while not self._released.wait(LAPSE / _RENEWALS_PER_LAPSE):
            # Past the session's own thread, which may be in one statement for hours.
            with suppress(SparkError), explained():
                self._session.spark.sql(self._renewal())

    def _renewal(self) -> str:
        return f"ALTER VIEW {quote(self._view)} SET {_stamp()}"

    def _drop(self, view: Name) -> None:
        self._session.rows(f"DROP VIEW IF EXISTS {quote(view)}")


def _stamp() -> str:
    return f"TBLPROPERTIES ('sqlapriori_renewed' = '{int(time.time())}')"
