"""Tells open sockets what has changed.

The channel layer carries news at most once, so nothing depends on it: each process also asks the database,
now and then, whether anything that its sockets follow has moved on. A process holds one channel, however
many sockets it has, and shares out what arrives.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from channels.layers import channel_layers
from django.db import transaction

from core.threads import in_pool

GROUP = "news"
MAX_UNSENT = 10_000

Item = TypeVar("Item")
logger = logging.getLogger(__name__)


@dataclass
class Audience(Generic[Item]):
    version: int
    listeners: set[Callable[[Item], None]] = field(default_factory=set)


class Topic(Generic[Item]):
    """News of one kind of row.

    `reload` is given the version that this process knows of each key, and yields the key, version and item
    of each row that has moved on. A topic that cannot wait for that is also published, and has a `decode`.
    """

    def __init__(
        self,
        name: str,
        reload: Callable[[dict[str, int]], Iterable[tuple[str, int, Item]]],
        decode: Callable[[str], Item] | None = None,
    ) -> None:
        self._name, self._reload, self._decode = name, reload, decode
        self._audiences: dict[str, Audience[Item]] = {}
        TOPICS[name] = self

    @contextmanager
    def following(self, key: str, version: int, listener: Callable[[Item], None]) -> Iterator[None]:
        """A listener may hear of one version twice, and of an older one after a newer."""
        audience = self._audiences.setdefault(key, Audience(version))
        audience.version = min(audience.version, version)
        audience.listeners.add(listener)
        try:
            yield
        finally:
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._audiences[key]

    def publish(self, key: str, version: int, encoded_item: str) -> None:
        """Tell every process, if and when the transaction in progress commits."""
        transaction.on_commit(lambda: OUTBOX.put((self._name, key, version, encoded_item)))

    def receive(self, key: str, version: int, encoded_item: str) -> None:
        if self._decode and key in self._audiences:
            self._tell(key, version, self._decode(encoded_item))

    async def catch_up(self) -> None:
        if known := {key: audience.version for key, audience in self._audiences.items()}:
            for key, version, item in await in_pool(lambda: list(self._reload(known))):
                self._tell(key, version, item)

    def _tell(self, key: str, version: int, item: Item) -> None:
        if audience := self._audiences.get(key):
            audience.version = max(audience.version, version)
            for listener in audience.listeners:
                listener(item)


class Outbox:
    """Takes news from any thread to the server's loop, which owns the layer's connections."""

    def __init__(self) -> None:
        self._unsent: deque[tuple[str, str, int, str]] = deque(maxlen=MAX_UNSENT)
        self._wake: Callable[[], object] = lambda: None

    def put(self, item: tuple[str, str, int, str]) -> None:
        self._unsent.append(item)
        self._wake()

    async def send_forever(self) -> None:
        loop, waiting = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(waiting.set)
        while await waiting.wait():
            waiting.clear()
            if items := [self._unsent.popleft() for _ in range(len(self._unsent))]:
                await channel_layers["default"].group_send(GROUP, {"type": "news", "items": items})


async def receive_forever() -> None:
    layer = channel_layers["default"]
    channel = await layer.new_channel()
    await layer.group_add(GROUP, channel)
    while True:
        for name, key, version, item in (await layer.receive(channel))["items"]:
            TOPICS[name].receive(key, version, item)


async def catch_up() -> None:
    for topic in list(TOPICS.values()):
        await topic.catch_up()


TOPICS: dict[str, Topic[Any]] = {}
OUTBOX = Outbox()
