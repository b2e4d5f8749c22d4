"""Plays many requests in one transaction.

A bet costs round trips and a wait for the disk, not its rules, so the requests that arrive during one commit
share the next. The batcher never waits for more, so a lone request pays nothing for it.
"""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from django.db import close_old_connections

from core import signals
from core.refusals import Code, Refusal, busy, outcome_unknown
from core.threads import WRITER
from core.transactions import committing, excuse

MAX_BATCH = 256
MAX_WAITING = 4096
MAX_WAIT_SECONDS = 5
# Longer than a wait for a lock, which ends by itself and has a better answer.
STALL_SECONDS = 6

Request = TypeVar("Request")
# Gives a result or a Refusal for each request, in order.
Work: TypeAlias = Callable[[list[Request]], list[Any]]

logger = logging.getLogger(__name__)


class Job(NamedTuple, Generic[Request]):
    request: Request
    answer: asyncio.Future[Any]
    give_up_at: float


class Batcher(Generic[Request]):
    def __init__(self, work: Work[Request]) -> None:
        self._work = work
        self._waiting: deque[Job[Request]] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._stalled = False

    def submit(self, request: Request) -> asyncio.Future[Any]:
        """The result, once it is on disk."""
        if len(self._waiting) >= MAX_WAITING or self._stalled:
            raise busy()
        loop = asyncio.get_running_loop()
        job = Job(request, loop.create_future(), time.monotonic() + MAX_WAIT_SECONDS)
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return job.answer

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            jobs = [self._waiting.popleft() for _ in range(min(len(self._waiting), MAX_BATCH))]
            requests = [job.request for job in jobs]
            alarm = loop.call_later(STALL_SECONDS, self._stall, jobs)
            began = time.monotonic()
            results = await loop.run_in_executor(WRITER, commit, self._work, requests, jobs[-1].give_up_at)
            alarm.cancel()
            self._stalled = False
            _answer(jobs, results)
            seconds = time.monotonic() - began
            signals.batch_played.send(None, size=len(jobs), seconds=seconds, waiting=len(self._waiting))

    def _stall(self, jobs: list[Job[Request]]) -> None:
        """A database that hangs gives no error. Until it answers, nobody is kept waiting for it."""
        logger.warning("The database has not answered for %s seconds", STALL_SECONDS)
        self._stalled = True
        _answer(jobs, [outcome_unknown() for _ in jobs])
        _answer(self._waiting, [busy() for _ in self._waiting])
        self._waiting.clear()


def _answer(jobs: Iterable[Job[Any]], results: list[Any]) -> None:
    for job, result in zip(jobs, results, strict=True):
        if job.answer.done():
            continue
        if isinstance(result, Refusal):
            job.answer.set_exception(result)
        else:
            job.answer.set_result(result)


def commit(
    work: Work[Request], requests: list[Request], give_up_at: float = math.inf, *, retrying: bool = False
) -> list[Any]:
    """Do `work` in one transaction. Whatever goes wrong, each request gets a result or a Refusal."""
    if give_up_at < time.monotonic():
        return [busy() for _ in requests]
    try:
        with committing():
            return work(requests)
    except Exception as error:
        close_old_connections()
        if isinstance(error, Refusal) and error.code is Code.OUTCOME_UNKNOWN:
            logger.exception("The fate of a commit is unknown")
            return [outcome_unknown() for _ in requests]
        if retrying:
            return [excuse(error)]
    # It rolled back. One at a time, a request that cannot be played spoils no other.
    return [commit(work, [request], give_up_at, retrying=True)[0] for request in requests]
