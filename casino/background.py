"""What a server process does between requests: timers, and passing news to its sockets."""

import asyncio
import functools
import gc
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from casino.timers import timers
from core import news
from core.threads import CHORES, WRITER, run_on
from core.transactions import log
from wallet.seamless import outbox

CATCH_UP_SECONDS = 0.5
OUTBOX_SECONDS = 0.5
SECONDS_AFTER_FAILURE = 1


async def lifespan(receive: Any, send: Any) -> None:
    await receive()
    # Requests make many short-lived objects and few cycles. Left alone, the collector would keep walking Django.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
    jobs: list[tuple[Callable[[], Awaitable[object]], float]] = [
        (news.OUTBOX.send_forever, 0),
        (news.receive_forever, 0),
        (news.catch_up, CATCH_UP_SECONDS),
        (outbox.send_what_is_due, OUTBOX_SECONDS),
        *(
            (functools.partial(run_on, CHORES if timer.slow else WRITER, timer.run), timer.every_seconds)
            for timer in timers()
            if not (timer.task and settings.REDIS_URL)
        ),
    ]
    running = [asyncio.create_task(_keep_doing(job, pause)) for job, pause in jobs]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
    await outbox.finish()
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_doing(job: Callable[[], Awaitable[object]], pause: float) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            log(error)
            await asyncio.sleep(SECONDS_AFTER_FAILURE)
        await asyncio.sleep(pause)
