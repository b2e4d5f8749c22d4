"""Connections to partners' wallets. No two partners share a connection, a queue or a thread."""

import asyncio
import functools
import socket
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from aiohttp.connector import Connection

from core.wire import MAX_MESSAGE_BYTES

CALLS_AT_ONCE = 32  # to one partner, from one process
# Less than most servers allow, since a call that met its connection's closing would fail a bet.
KEEP_ALIVE_SECONDS = 1
HEADERS = {"Content-Type": "application/json", "User-Agent": "casino", "Accept-Encoding": "identity"}
FAILURES = (OSError, aiohttp.ClientError)


class OwnLookups(AbstractResolver):
    """The event loop looks names up on a few threads, which one partner's dead name server could fill."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "lookup")

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        look_up = functools.partial(socket.getaddrinfo, host, port, family, socket.SOCK_STREAM)
        found = await asyncio.get_running_loop().run_in_executor(self._thread, look_up)
        return [
            ResolveResult(hostname=host, host=str(address[0]), port=port, family=its_family, proto=protocol, flags=0)
            for its_family, _, protocol, _, address in found
        ]

    async def close(self) -> None:
        self._thread.shutdown(wait=False)


class QuietConnections(aiohttp.TCPConnector):
    """aiohttp keeps what arrives on an idle connection, so a wallet's second answer would pass for the next call's."""

    async def connect(self, *args: Any, **options: Any) -> Connection:
        for _ in range(CALLS_AT_ONCE + 1):  # every idle one, and then a new one
            connection = await super().connect(*args, **options)
            if connection.protocol is not None and not connection.protocol.should_close:
                return connection
            connection.close()
        raise aiohttp.ClientConnectionError("It answers before it is asked")


class Line:
    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=QuietConnections(
                limit=CALLS_AT_ONCE, keepalive_timeout=KEEP_ALIVE_SECONDS, resolver=OwnLookups()
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),  # None here: the caller has one for the whole call.
            auto_decompress=False,
        )

    async def post(self, url: str, headers: dict[str, str], body: bytes) -> tuple[int, bytes]:
        async with self._session.post(url, headers=HEADERS | headers, data=body, allow_redirects=False) as response:
            content = b""
            while len(content) <= MAX_MESSAGE_BYTES and (chunk := await response.content.readany()):
                content += chunk
            return response.status, content

    async def close(self) -> None:
        await self._session.close()


async def hang_up() -> None:
    while LINES:
        await LINES.popitem()[1].close()


LINES: dict[int, Line] = defaultdict(Line)
