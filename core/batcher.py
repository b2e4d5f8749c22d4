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
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from django.db import close_old_connections

from core import signals
from core.refusals import Code, Refusal, busy, outcome_unknown
from core.threads import WRITER
from core.transactions import committing, excuse, in_one_line

MAX_BATCH = 256
MAX_WAITING = 4096
MAX_WAIT_SECONDS = 5
# Longer than a wait for a lock, which ends by itself and has a better answer.
STALL_SECONDS = 6
WATCH_SECONDS = 1

Request = TypeVar("Request")
# Gives a result or a Refusal for each request, in order.
Work: TypeAlias = Callable[[list[Request]], list[Any]]

logger = logging.getLogger(__name__)


class Job(NamedTuple, Generic[Request]):
    request: Request
    answer: asyncio.Future[Any]
    give_up_at: float


class Batcher(Generic[Request]):
    """The writer takes each batch off the queue by itself, so it does not stand idle while the loop sends replies."""

    def __init__(self, work: Work[Request]) -> None:
        self._work = work
        self._waiting: deque[Job[Request]] = deque()
        self._in_hand: tuple[float, list[Job[Request]]] | None = None  # since when
        self._turn_is_booked = self._watching = self._stalled = False

    def submit(self, request: Request) -> asyncio.Future[Any]:
        """The result, once it is on disk."""
        if len(self._waiting) >= MAX_WAITING or self._stalled:
            raise busy()
        loop = asyncio.get_running_loop()
        job = Job(request, loop.create_future(), time.monotonic() + MAX_WAIT_SECONDS)
        self._waiting.append(job)
        self._book_a_turn(loop)
        if not self._watching:
            self._watch(loop)
        return job.answer

    def _book_a_turn(self, loop: asyncio.AbstractEventLoop) -> None:
        if not self._turn_is_booked:
            self._turn_is_booked = True
            loop.call_soon(WRITER.submit, self._take_a_turn, loop)

    def _take_a_turn(self, loop: asyncio.AbstractEventLoop) -> None:
        """On the writer's thread."""
        self._turn_is_booked = False  # First, so that a request which comes too late for this turn books the next.
        began, jobs = time.monotonic(), self._take(MAX_BATCH)
        self._in_hand = began, jobs
        results = commit(self._work, [job.request for job in jobs], jobs[-1].give_up_at) if jobs else []
        self._in_hand = None
        loop.call_soon_threadsafe(self._end_turn, loop, jobs, results, time.monotonic() - began)

    def _end_turn(
        self, loop: asyncio.AbstractEventLoop, jobs: list[Job[Request]], results: list[Any], seconds: float
    ) -> None:
        self._stalled = False
        if self._waiting:
            self._book_a_turn(loop)
        if jobs:
            _answer(jobs, results)
            signals.batch_played.send(None, size=len(jobs), seconds=seconds, waiting=len(self._waiting))

    def _take(self, most: int) -> list[Job[Request]]:
        jobs: list[Job[Request]] = []
        with suppress(IndexError):  # Both threads take, so the length is no promise.
            while len(jobs) < most:
                jobs.append(self._waiting.popleft())
        return jobs

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """A database that hangs gives no error. Until the writer is heard from again, nobody is kept waiting for it."""
        now, in_hand, waiting = time.monotonic(), self._in_hand, list(self._waiting)
        if in_hand and now - in_hand[0] > STALL_SECONDS:
            self._stalled = True
            _answer(in_hand[1], [outcome_unknown() for _ in in_hand[1]])
        if waiting and (self._stalled or waiting[0].give_up_at < now):
            self._stalled, late = True, self._take(MAX_WAITING)
            _answer(late, [busy() for _ in late])
        if self._stalled:
            logger.warning("The database is not keeping up, so requests are being refused")
        self._watching = bool(in_hand or waiting)
        if self._watching:
            loop.call_later(WATCH_SECONDS, self._watch, loop)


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
            logger.error("The fate of a commit is unknown: %s", in_one_line(error.__cause__))
            return [outcome_unknown() for _ in requests]
        if retrying:
            return [excuse(error)]
    # It rolled back. One at a time, a request that cannot be played spoils no other.
    return [commit(work, [request], give_up_at, retrying=True)[0] for request in requests]
