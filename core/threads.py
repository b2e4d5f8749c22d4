"""The threads on which the event loop reaches the database. Each keeps one connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections, connection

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
        options["options"] += "".join(f" -c enable_{way}=off" for way in ("seqscan", "hashjoin", "mergejoin"))
    else:
        options["init_command"] += (
            "; PRAGMA cache_size=-32000; PRAGMA temp_store=MEMORY; PRAGMA wal_autocheckpoint=10000"
        )
    connection.settings_dict = connection.settings_dict | {"OPTIONS": options}


# One writing connection is both the fastest and the safest way to use SQLite.
WRITER = ThreadPoolExecutor(1, "writer", _tune_writer)
POOL = ThreadPoolExecutor(4, "pool")
CHORES = ThreadPoolExecutor(1, "chores")


async def in_pool(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ordinary Django code, off the path of a bet."""
    return await run_on(POOL, lambda: work(*args, **kwargs))


async def run_on(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    def run() -> T:
        close_old_connections()
        return work()

    return await asyncio.get_running_loop().run_in_executor(threads, run)
