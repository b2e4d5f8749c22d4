import asyncio

from casino import bodies
from tests.support.clients import at_once


def test_bodies_that_never_end_are_refused_by_their_sum_or_their_time(monkeypatch):
    monkeypatch.setattr(bodies, "MAX_UNFINISHED_BYTES", 25)
    monkeypatch.setattr(bodies, "MAX_SECONDS", 0.05)

    async def read_three():
        lines = [asyncio.Queue() for _ in range(3)]
        for line in lines:
            line.put_nowait({"type": "http.request", "body": b"x" * 10, "more_body": True})
        return await asyncio.gather(*(bodies.read_body(line.get, 100) for line in lines), return_exceptions=True)

    for _ in range(2):
        (refusals,) = at_once([lambda: asyncio.run(read_three())])
        assert [refusal.code for refusal in refusals] == ["INVALID_PAYLOAD_SCHEMA", "INVALID_PAYLOAD_SCHEMA", "BUSY"]
