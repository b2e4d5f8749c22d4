"""Connections to partners' wallets. No two partners share a connection, a queue or a thread."""

import asyncio
import functools
import socket
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import httpcore
import httpx

from core.wire import MAX_MESSAGE_BYTES

CALLS_AT_ONCE = 32  # to one partner, from one process
# Less than most servers allow, since a call that met its connection's closing would fail a bet.
KEEP_ALIVE_SECONDS = 1
HEADERS = {"Content-Type": "application/json", "User-Agent": "casino"}
FAILURES = (OSError, httpcore.NetworkError, httpcore.ProtocolError, httpx.InvalidURL)

_trusted = functools.cache(httpx.create_ssl_context)


class OwnLookups(httpcore.AnyIOBackend):
    """The event loop looks names up on a few threads, which one partner's dead name server could fill."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "lookup")

    async def connect_tcp(self, host: str, port: int, *args: Any, **options: Any) -> httpcore.AsyncNetworkStream:
        look_up = functools.partial(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
        found = await asyncio.get_running_loop().run_in_executor(self._thread, look_up)
        *others, last = (str(address[0]) for *_, address in found)
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await super().connect_tcp(address, port, timeout=1)
        return await super().connect_tcp(last, port)


class Line:
    """Each connection has a pool of its own, since a shared pool looks over all of them for every call."""

    def __init__(self) -> None:
        self._turns, self._network = asyncio.Semaphore(CALLS_AT_ONCE), OwnLookups()
        self._idle: list[httpcore.AsyncConnectionPool] = []

    async def post(self, url: str, headers: dict[str, str], body: bytes) -> tuple[int, bytes]:
        async with self._turns:
            pool, content = self._idle.pop() if self._idle else self._new_pool(), b""
            try:
                fields = [*(HEADERS | headers).items()]
                async with pool.stream("POST", _in_ascii(url), headers=fields, content=body) as response:
                    async for chunk in response.aiter_stream():
                        if len(content := content + chunk) > MAX_MESSAGE_BYTES:
                            break
            finally:
                self._idle.append(pool)
        return response.status, content

    def _new_pool(self) -> httpcore.AsyncConnectionPool:
        return httpcore.AsyncConnectionPool(
            _trusted(), keepalive_expiry=KEEP_ALIVE_SECONDS, network_backend=self._network
        )


@functools.lru_cache(maxsize=1024)
def _in_ascii(url: str) -> str:
    return str(httpx.URL(url))


LINES: dict[int, Line] = defaultdict(Line)
