import asyncio
import threading

import pytest
from django.db import connection

from core import batcher
from core.batcher import Batcher, commit
from core.refusals import Code, Refusal
from core.threads import WRITER
from partners.models import Partner
from tests.support.clients import new_id


def run(coroutine):
    """On a thread of its own, since Playwright may hold this one's loop."""
    results = []
    thread = threading.Thread(target=lambda: results.append(asyncio.run(coroutine)))
    thread.start()
    thread.join()
    return results[0]


def test_requests_that_wait_together_share_a_transaction(server):
    async def submit_five():
        line = Batcher(lambda requests: [(request, len(requests)) for request in requests])
        return await asyncio.gather(*(line.submit(n) for n in range(5)))

    assert run(submit_five()) == [(n, 5) for n in range(5)]


def test_a_full_queue_answers_busy(server):
    async def overfill():
        line = Batcher(lambda requests: requests)
        accepted = [line.submit(n) for n in range(batcher.MAX_WAITING)]
        with pytest.raises(Refusal) as refused:
            line.submit("one too many")
        return refused.value.code, await asyncio.gather(*accepted)

    assert run(overfill()) == (Code.BUSY, list(range(batcher.MAX_WAITING)))


def test_when_a_commit_hangs_its_own_outcome_is_unknown_and_nothing_else_is_played(server, monkeypatch):
    monkeypatch.setattr(batcher, "STALL_SECONDS", 0.05)
    monkeypatch.setattr(batcher, "WATCH_SECONDS", 0.01)
    begun, released, played = threading.Event(), threading.Event(), []

    def work(requests):
        played.extend(requests)
        begun.set()
        released.wait(20)
        return requests

    async def outcome_of(line, request):
        try:
            return await line.submit(request)
        except Refusal as refusal:
            return refusal.code

    async def hang():
        line = Batcher(work)
        first = asyncio.create_task(outcome_of(line, "hangs"))
        await asyncio.to_thread(begun.wait)
        outcomes = [await outcome_of(line, "waits"), await first, await outcome_of(line, "comes later")]
        released.set()
        await asyncio.wrap_future(WRITER.submit(int))
        return [*outcomes, await outcome_of(line, "afterwards")]

    assert run(hang()) == [Code.BUSY, Code.OUTCOME_UNKNOWN, Code.BUSY, "afterwards"]
    assert played == ["hangs", "afterwards"]


def test_a_request_that_crashes_spoils_no_other_and_leaves_nothing(server):
    prefix = new_id()

    def work(requests):
        for request in requests:
            Partner.objects.create(name=f"{prefix}{request}")
        return [10 // request for request in requests]

    first, crashed, last = commit(work, [1, 0, 5])

    assert (first, crashed.code, last) == (10, Code.INTERNAL_ERROR, 2)
    assert [partner.name[-1] for partner in Partner.objects.filter(name__startswith=prefix)] == ["1", "5"]


def test_a_request_that_has_waited_too_long_is_not_played(server):
    (result,) = commit(lambda requests: pytest.fail("played"), ["late"], give_up_at=0)

    assert result.code is Code.BUSY


def test_losing_the_database_at_the_commit_leaves_the_outcome_unknown(server):
    tries = []

    def work(requests):
        tries.append(requests)
        connection.connection.close()
        return requests

    results = commit(work, ["a", "b"])
    connection.connection = None

    assert [result.code for result in results] == [Code.OUTCOME_UNKNOWN] * 2
    assert len(tries) == 1


def test_every_commit_waits_for_the_disk(server):
    def ask(requests):
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit")
            return cursor.fetchone()

    async def on_the_writer():
        return await Batcher(ask).submit(None)

    assert run(on_the_writer()) == {"sqlite": 2, "postgresql": "on"}[connection.vendor]
