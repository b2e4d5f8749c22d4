"""The casino's public API, and a table's socket that mends itself."""

import asyncio
import json
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from websockets import ClientConnection, WebSocketException, connect

TIMEOUT_SECONDS = 10
RETRY_SECONDS = 1
TRY_AGAIN = ("BUSY", "OUTCOME_UNKNOWN", "RATE_LIMITED")

Json: TypeAlias = dict[str, Any]


class Refused(Exception):
    pass


@dataclass
class Casino:
    url: str
    token: str | None

    def post(self, path: str, body: Json) -> Json:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        request = Request(self.url + path, json.dumps(body).encode(), headers)  # noqa: S310  (http or https only)
        try:
            try:
                with urlopen(request, timeout=TIMEOUT_SECONDS) as response:  # noqa: S310
                    reply: Json = json.load(response)
            except HTTPError as error:
                raise Refused(json.load(error)["message"]) from None
        except (OSError, ValueError, KeyError) as error:
            raise Refused(f"No casino answers at {self.url} ({error}). Name one with --url.") from None
        return reply


class TableSocket:
    """Sends a request again, under the same id, until it is answered. `on_view` gets every view that arrives."""

    def __init__(
        self, casino: Casino, table: str, on_view: Callable[[Json], None], tell: Callable[[str], None]
    ) -> None:
        self._casino, self._on_view, self._tell = casino, on_view, tell
        self._url = f"ws{casino.url.removeprefix('http')}/v1/ws/teenpatti/{quote(table)}"
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[str, asyncio.Future[Json]]] = {}

    async def ask(self, event_type: str, **fields: object) -> Json:
        event_id = str(uuid.uuid4())
        text = json.dumps({"eventType": event_type, "eventId": event_id, **fields})
        while True:
            answer = asyncio.get_running_loop().create_future()
            self._unanswered[event_id] = text, answer
            if self._socket:
                with suppress(WebSocketException):
                    await self._socket.send(text)
            reply: Json = await answer
            if reply.get("code") not in TRY_AGAIN:
                return _accepted(reply)["data"]  # type: ignore[no-any-return]
            await asyncio.sleep(RETRY_SECONDS)

    async def stay_connected(self) -> None:
        has_connected = False
        while True:
            try:
                async with connect(f"{self._url}?game_session_id={quote(self._casino.token or '')}") as socket:
                    has_connected = True
                    await self._listen(socket)
            except (OSError, WebSocketException) as error:
                if not has_connected:
                    raise Refused(f"No table answers at {self._url} ({error}).") from None
            if self._socket:
                self._tell("The connection is lost. Trying again...")
            self._socket = None
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, socket: ClientConnection) -> None:
        await socket.send(json.dumps({"eventType": "Authenticate", "eventId": "hello"}))
        greeting = json.loads(await socket.recv())
        if greeting.get("code") in TRY_AGAIN:
            return
        _accepted(greeting)
        self._socket = socket
        for text, _ in list(self._unanswered.values()):
            await socket.send(text)
        await socket.send(json.dumps({"eventType": "RoundState", "eventId": "state"}))
        async for frame in socket:
            message = json.loads(frame)
            if "data" in message:
                self._on_view(message["data"])
            _, answer = self._unanswered.pop(message.get("eventId"), (None, None))
            if answer and not answer.done():
                answer.set_result(message)


def _accepted(reply: Json) -> Json:
    if reply["eventType"] == "Error":
        raise Refused(reply["message"])
    return reply
