"""Where a server is, and how to log in, kept so that the password cannot be printed."""

import os
import re

import psycopg
from psycopg.conninfo import conninfo_to_dict

from sqlapriori.core.errors import EngineError, UsageError

_URL = re.compile(r"(?P<scheme>\w+://)(?P<login>[^/@]*@)?(?P<place>[^?]*)")
_CONNECT_SECONDS = 15


class Address:
    """A `postgresql://` URL, or libpq's `host=... dbname=...`."""

    def __init__(self, text: str) -> None:
        parameters = _parse(text.strip())
        if parameters is None:
            raise UsageError(
                "--db is not a valid PostgreSQL URL (not shown, as it may hold a password). Write "
                "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, and percent-encode the password: "
                "%40 for @, %2F for /, %3F for ?, %26 for &, %25 for %. Or set PGPASSWORD."
            )
        self._parameters = parameters

    def __str__(self) -> str:
        user, host, port, name = map(self._parameters.get, ("user", "host", "port", "dbname"))
        login, at_port = f"{user}@" if user else "", f":{port}" if port else ""
        return f"postgresql://{login}{host or ''}{at_port}/{name or ''}"

    def connect(self) -> psycopg.Connection:
        defaults = {
            "fallback_application_name": "sqlapriori",
            "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS),
        }
        conninfo = psycopg.conninfo.make_conninfo(
            "", **defaults | self._parameters | {"client_encoding": "UTF8"}
        )
        try:
            return psycopg.connect(conninfo, autocommit=True)
        except (psycopg.Error, UnicodeError) as error:
            reason = str(error).partition("\n")[0].rpartition("failed: ")[2].replace("FATAL:  ", "")
        # Raised out here, since the driver's exception holds the password.
        raise EngineError(
            f"Cannot connect to {self}: {reason.rstrip('.')}. "
            "Check --db, the password, and that the server is running."
        )


def _parse(text: str) -> dict[str, str] | None:
    """None also where libpq would take part of a password for a host, port or name."""
    if url := _URL.match(text):
        if "@" in url["place"] or re.search(r"\?.*=", url["login"] or ""):
            return None
        text = url["scheme"].lower() + text[url.end("scheme") :]
    try:
        parameters = {key: str(value) for key, value in conninfo_to_dict(text).items()}
    except (psycopg.Error, UnicodeError):
        return None
    return parameters if re.fullmatch(r"[\d,]*", parameters.get("port", "")) else None
