"""The session settings of a run. An ordinary role may set them all."""

from sqlapriori.core.errors import UsageError
from sqlapriori.engines.base import Resources
from sqlapriori.engines.postgres.session import Session

PLANNER = {
    # The planner cannot guess how many rows unnest gives, and a nested loop over a low guess
    # is quadratic. Our joins are all of whole tables, on equal keys.
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
    # The guesses that are too high would have it compile for longer than the statement runs.
    "jit": "off",
    # ANALYZE then samples 3,000 rows, not 30,000.
    "default_statistics_target": 10,
}

# A table's rows as they are stored. Workers would interleave them, a scan of a large table would
# start where the last one is, and an index has an order of its own.
ONE_ORDER: dict[str, object] = {
    "max_parallel_workers_per_gather": 0,
    "synchronize_seqscans": "off",
    "enable_indexonlyscan": "off",
}

# work_mem is for each sort or hash table, a hash table may take twice that, and a statement
# has several.
_WORK_MEMS_PER_STATEMENT = 8
_SMALLEST_WORK_MEM = 2**20
_LARGEST_WORK_MEM = 2**40
_LARGEST_DEFAULT_WORK_MEM = 256 * 2**20
_MOST_WORKERS = 1024


def join_order(as_written: bool) -> dict[str, object]:
    # 8 is PostgreSQL's own default.
    return {"join_collapse_limit": 1 if as_written else 8}


def for_resources(session: Session, resources: Resources) -> dict[str, object]:
    if resources.temp_dir:
        raise UsageError(
            "--temp-dir has no meaning on PostgreSQL, where the server places temporary files. "
            "Leave it out, and set temp_tablespaces for the role instead."
        )
    wanted: dict[str, object] = {}
    if resources.memory_limit:
        work_mem = min(resources.memory_limit // _WORK_MEMS_PER_STATEMENT, _LARGEST_WORK_MEM)
        if work_mem < _SMALLEST_WORK_MEM:
            raise UsageError("--memory-limit is too small to work in: give at least 10MB.")
        wanted["hash_mem_multiplier"] = 2
    else:
        work_mem = _default_work_mem(session)
    wanted["work_mem"] = f"{work_mem // 1024}kB"
    if resources.threads:
        wanted["max_parallel_workers_per_gather"] = min(resources.threads - 1, _MOST_WORKERS)
    return wanted


def _default_work_mem(session: Session) -> int:
    """The server's own is meant for many small queries. Its cache size tells how large it is."""
    ((own, cache),) = session.run(
        "SELECT pg_size_bytes(current_setting('work_mem')), "
        "pg_size_bytes(current_setting('effective_cache_size'))"
    )
    return int(max(own, min(cache // (2 * _WORK_MEMS_PER_STATEMENT), _LARGEST_DEFAULT_WORK_MEM)))
