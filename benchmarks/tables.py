"""Closed-loop load on Teen Patti tables. An action counts once its view has reached every seat."""

import asyncio
import random
import re
import time
from typing import Any

from msgspec import json

from benchmarks.client import Http, Player, Socket, balance, new_player
from benchmarks.load import WARM_UP_SECONDS, Result

SEATS = 5
BUY_IN = 200  # 2,000 boots of 0.1 FUN
VERSION = re.compile(rb'"version":\s*(\d+)')


class Table:
    def __init__(self, players: list[Player], sockets: list[Socket]) -> None:
        self.players, self.sockets = players, sockets
        self.latest = [b'"version":0'] * len(sockets)

    @classmethod
    async def open(cls, port: int, partner: Http) -> "Table":
        players = [await new_player(partner, 10**9) for _ in range(SEATS)]
        host = Http(port, players[0].token)
        shape = {"boot": 100, "seats": SEATS, "pause_seconds": 0, "turn_seconds": 120}
        path = "/v1/ws/teenpatti/" + (await host.ok("POST", "/api/game/teen_patti/tables", shape))["id"]
        host.close()
        return cls(players, [await Socket.open(port, player.token, path) for player in players])

    async def act(self, seat: int, action: str, **data: Any) -> Any:
        socket = self.sockets[seat]
        socket.send({"eventType": "RoundAction", "eventId": next(socket.ids), "action": action, "data": data})
        while b'"eventId"' not in (text := await socket.receive_text()):
            pass
        reply = json.decode(text)
        if reply["eventType"] == "Error":
            raise RuntimeError(reply)
        self.latest[seat] = text
        await self.all_reach(reply["data"]["version"])
        return reply["data"]

    async def all_reach(self, version: int) -> None:
        for seat, socket in enumerate(self.sockets):
            while int(VERSION.search(self.latest[seat])[1]) < version:
                self.latest[seat] = await socket.receive_text()

    async def sit_down(self) -> None:
        for seat in range(SEATS):
            self.view = await self.act(seat, "JOIN", buyIn=BUY_IN)

    async def play_one(self) -> float:
        """How long the action took to reach everyone."""
        while self.view["phase"] != "betting":
            await self.all_reach(self.view["version"] + 1)
            self.view = json.decode(self.latest[0])["data"]
        seat, luck = self.view["toAct"], random.random()
        mine = json.decode(self.latest[seat])["data"]
        began, turn = time.perf_counter(), mine["turn"]
        if luck < 0.3 and "SEE" in mine["nextActions"]:
            self.view = await self.act(seat, "SEE")
        elif luck < 0.6 and "SHOW" in mine["nextActions"]:
            self.view = await self.act(seat, "SHOW", turn=turn)
        elif luck > 0.8:
            self.view = await self.act(seat, "FOLD", turn=turn)
        else:
            self.view = await self.act(seat, "RAISE", turn=turn, amount=mine["raise"]["min"])
        return time.perf_counter() - began

    async def stand_up(self, port: int) -> None:
        for socket in self.sockets:
            await socket.ask({"eventType": "RoundAction", "action": "LEAVE"})
            socket.close()
        if sum([await balance(port, player) - player.expected_balance for player in self.players]):
            raise RuntimeError("a table's chips did not all go back to its players")


async def measure(port: int, api_key: str, count: int, seconds: float) -> Result:
    partner = Http(port, api_key)
    tables = [await Table.open(port, partner) for _ in range(count)]
    partner.close()
    await asyncio.gather(*(table.sit_down() for table in tables))
    start = time.perf_counter() + WARM_UP_SECONDS
    times: list[float] = []

    async def keep_playing(table: Table) -> None:
        while time.perf_counter() < start + seconds:
            took = await table.play_one()
            if start <= time.perf_counter() < start + seconds:
                times.append(took)

    await asyncio.wait_for(asyncio.gather(*map(keep_playing, tables)), seconds + 30)
    await asyncio.gather(*(table.stand_up(port) for table in tables))
    return Result.of(times, seconds)
