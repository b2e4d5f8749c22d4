"""The threads on which the event loop reaches the database. Each keeps one connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.db import close_old_connections, connection

from core.refusals import busy, outcome_unknown

MAX_IN_POOL = 4096
POOL_PATIENCE_SECONDS = 6

P = ParamSpec("P")
T = TypeVar("T")


def _tune_writer() -> None:
    """The writer runs the same few statements all day, and finds every row by an index.

    PostgreSQL takes longer to plan them than to run them, so they are prepared. A plan made while a table is
    small would go on scanning it as it grew, so scans are ruled out.
    """
    options = dict(connection.settings_dict["OPTIONS"])
    if connection.vendor == "postgresql":
        options["prepare_threshold"] = 0
        options["options"] += " -c plan_cache_mode=force_generic_plan"
        options["options"] += " -c idle_in_transaction_session_timeout=10s"  # A frozen process gives up its locks.
        options["options"] += "".join(f" -c enable_{way}=off" for way in ("seqscan", "hashjoin", "mergejoin"))
    else:
        options["init_command"] += (
            "; PRAGMA cache_size=-32000; PRAGMA temp_store=MEMORY; PRAGMA wal_autocheckpoint=10000"
        )
    connection.settings_dict = connection.settings_dict | {"OPTIONS": options}


# One writing connection is both the fastest and the safest way to use SQLite.
WRITER = ThreadPoolExecutor(1, "writer", _tune_writer)
POOL = ThreadPoolExecutor(4, "pool")
CHORES = ThreadPoolExecutor(2, "chores")
_in_pool: set[Future[Any]] = set()


async def in_pool(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ordinary Django code, off the path of a bet."""
    if len(_in_pool) >= MAX_IN_POOL:
        raise busy()
    _in_pool.add(job := POOL.submit(_freshly_connected, lambda: work(*args, **kwargs)))
    job.add_done_callback(_in_pool.discard)
    try:
        async with asyncio.timeout(POOL_PATIENCE_SECONDS):
            return await asyncio.wrap_future(job)
    except TimeoutError:
        raise busy() if job.cancel() else outcome_unknown() from None


async def run_on(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, _freshly_connected, work)


def _freshly_connected(work: Callable[[], T]) -> T:
    close_old_connections()
    return work()
