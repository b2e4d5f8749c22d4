"""Connections that retry as the browser's client does: the same request, until it is answered."""

import asyncio
import itertools
import random
import uuid

from benchmarks.client import Http, Socket

PATIENCE_SECONDS = 8
PASSING = ("BUSY", "OUTCOME_UNKNOWN", "RATE_LIMITED")
LOST = (OSError, asyncio.IncompleteReadError, TimeoutError)


class Broken(Exception):
    """An answer that no fault excuses."""


class Line:
    async def ask(self, *request):
        for failures in itertools.count():
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    reply = await self.try_once(*request)
                if (code := reply.get("code")) in ("INTERNAL_ERROR", "AUTHENTICATION_FAILED"):
                    raise Broken(f"A request was answered {code}.")
                if code not in PASSING:
                    return reply
            except LOST:
                self.close()
            await asyncio.sleep(min(0.25 * 2 ** min(failures, 5), 3) * random.uniform(0.75, 1.25))
        return None


class HttpLine(Line):
    def __init__(self, port, token):
        self.http = Http(port, token)

    async def try_once(self, method, path, body=b""):
        return (await self.http.call(method, path, body))[1]

    def cut(self):
        if self.http.stream:
            self.http.stream[1].transport.abort()

    def close(self):
        self.http.close()


class SocketLine(Line):
    def __init__(self, port, token, path="/v1/ws"):
        self.address, self.socket = (port, token, path), None

    async def send(self, event_type, **fields):
        return await self.ask({"eventType": event_type, "eventId": uuid.uuid4().hex, **fields})

    async def try_once(self, message):
        self.socket = self.socket or await Socket.open(*self.address)
        return await self.socket.ask(message)

    def cut(self):
        if self.socket:
            self.socket.writer.transport.abort()

    def close(self):
        self.cut()
        self.socket = None
