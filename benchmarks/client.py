"""A small HTTP and WebSocket client, cheap enough to share two cores with the server under test."""

import asyncio
import itertools
import json
import struct
import uuid
from dataclasses import dataclass
from typing import Any

HOST = "127.0.0.1"
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10


def encode(body: Any) -> bytes:
    """Bytes pass through, so that a caller can send what json.dumps never would."""
    return body if isinstance(body, bytes) else json.dumps(body).encode()


class Http:
    """One keep-alive connection that speaks as one bearer token."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port, self.token = port, token
        self.stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, method: str, path: str, body: Any = b"") -> tuple[int, Any]:
        if self.stream is None or self.stream[0].at_eof():
            self.stream = await asyncio.open_connection(HOST, self.port)
        reader, writer = self.stream
        content = encode(body)
        head = f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {len(content)}\r\n"
        if content:
            head += "Content-Type: application/json\r\n"
        if self.token:
            head += f"Authorization: Bearer {self.token}\r\n"
        writer.write(head.encode() + b"\r\n" + content)

        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines if ": " in line)
        if headers.get("transfer-encoding") == "chunked":
            reply = b""
            while size := int(await reader.readline(), 16):
                reply += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        else:
            reply = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("connection") == "close":
            self.close()
        is_json = "json" in headers.get("content-type", "")
        return int(status.split()[1]), json.loads(reply) if is_json else reply

    async def ok(self, method: str, path: str, body: Any = b"") -> Any:
        status, reply = await self.call(method, path, body)
        if status >= 300:
            raise RuntimeError(f"{method} {path}: {status} {reply!r:.200}")
        return reply

    def close(self) -> None:
        if self.stream:
            self.stream[1].close()
            self.stream = None


class Socket:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.ids = (f"{prefix}-{n}" for prefix in [uuid.uuid4().hex[:16]] for n in itertools.count())

    @classmethod
    async def open(cls, port: int, token: str, path: str = "/v1/ws") -> "Socket":
        """Connect and authenticate."""
        reader, writer = await asyncio.open_connection(HOST, port)
        writer.write(
            f"GET {path}?game_session_id={token} HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        if b" 101 " not in head[:16]:
            raise ConnectionError(f"{path}: {head[:40]!r}")
        socket = cls(reader, writer)
        reply = await socket.ask({"eventType": "Authenticate"})
        if not reply.get("authenticated"):
            raise ConnectionError(f"{path}: {reply}")
        return socket

    def send(self, message: Any, opcode: int = TEXT) -> None:
        content = encode(message)
        size = len(content)
        if size < 126:
            length = struct.pack("!B", 128 | size)
        else:
            length = struct.pack("!BH", 254, size) if size < 65536 else struct.pack("!BQ", 255, size)
        self.writer.write(bytes([128 | opcode]) + length + bytes(4) + content)  # a mask of zeros

    async def receive(self) -> Any:
        return json.loads(await self.receive_text())

    async def receive_text(self) -> bytes:
        while True:
            first, size = await self.reader.readexactly(2)
            if size > 125:
                size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8), "big")
            content = await self.reader.readexactly(size)
            if first & 15 == TEXT:
                return content
            if first & 15 == CLOSE:
                raise ConnectionError(f"closed with code {int.from_bytes(content[:2], 'big')} {content[2:].decode()}")
            if first & 15 == PING:
                self.send(content, PONG)

    async def ask(self, message: dict[str, Any]) -> Any:
        """Send a request and wait for its reply, passing over whatever was sent unasked."""
        message = {"eventId": next(self.ids)} | message
        self.send(message)
        while (reply := await self.receive()).get("eventId") != message["eventId"]:
            pass
        return reply

    async def baccarat(self, action: str, **data: Any) -> Any:
        return await self.ask({"eventType": "RoundAction", "gameId": "og-baccarat", "action": action, "data": data})

    def close(self) -> None:
        self.writer.close()


@dataclass
class Player:
    id: str
    token: str
    expected_balance: int


async def new_player(partner: Http, funds: int, currency: str = "FUN") -> Player:
    name = uuid.uuid4().hex
    session = await partner.ok("POST", "/api/partner/sessions", {"player": name, "currency": currency})
    if funds:
        await partner.ok("POST", "/api/partner/deposits", {"id": name, "player": name, "amount": funds})
    return Player(name, session["token"], funds)


async def balance(port: int, player: Player) -> int:
    http = Http(port, player.token)
    reply = await http.ok("GET", "/api/player")
    http.close()
    return int(reply["balance"])
