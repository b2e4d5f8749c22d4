"""Closed-loop load on a running server. A run counts only if every balance matches the replies."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from decimal import Decimal

from benchmarks.client import Http, Player, Socket, balance, new_player

UNIT = 1000  # smallest units in one FUN
FUNDS = 10**9
WARM_UP_SECONDS = 1.0

Round = Callable[[], Awaitable[None]]
Game = Callable[[int, Player], Awaitable[tuple[Round, Http | Socket]]]
Enrol = Callable[[Http], Awaitable[Player]]


@dataclass
class Result:
    rounds_per_second: float
    p50_ms: float
    p99_ms: float

    @classmethod
    def of(cls, times: list[float], seconds: float) -> "Result":
        times.sort()
        return cls(len(times) / seconds, times[len(times) // 2] * 1e3, times[len(times) * 99 // 100] * 1e3)


async def hilo(port: int, player: Player) -> tuple[Round, Http]:
    http = Http(port, player.token)

    async def play() -> None:
        batch = await http.ok("POST", "/api/game/hi_lo/gen")
        bet = {
            "batch_id": batch["batch_id"],
            "game_type": random.choice(["HI", "LO"]),
            "bet_amount": random.randint(100, 5000),
        }
        reply = await http.ok("POST", "/api/game/hi_lo/bet", bet)
        player.expected_balance += reply["reward_amount"] - bet["bet_amount"]

    return play, http


async def baccarat(port: int, player: Player) -> tuple[Round, Socket]:
    socket = await Socket.open(port, player.token)

    async def play() -> None:
        bets = {random.choice(["playerBetAmount", "bankerBetAmount"]): random.randint(1, 5)}
        if random.random() < 0.3:
            bets[random.choice(["tieBetAmount", "dragon7BetAmount", "pandaBetAmount"])] = 1
        reply = await socket.baccarat("Bet", **bets)
        if reply["eventType"] != "RoundUpdate":
            raise RuntimeError(reply)
        data = reply["data"]
        payouts = data["totalPayout"], data["dragon7Sidebet"]["payout"], data["pandaSidebet"]["payout"]
        player.expected_balance += int((sum(map(Decimal, payouts)) - sum(bets.values())) * UNIT)

    return play, socket


async def funded(partner: Http) -> Player:
    return await new_player(partner, FUNDS)


async def measure(game: Game, port: int, api_key: str, clients: int, seconds: float, enrol: Enrol = funded) -> Result:
    partner = Http(port, api_key)
    players = [await enrol(partner) for _ in range(clients)]
    partner.close()
    seats = await asyncio.gather(*(game(port, player) for player in players))
    start = time.perf_counter() + WARM_UP_SECONDS
    times: list[float] = []

    async def keep_playing(play: Round) -> None:
        while (began := time.perf_counter()) < start + seconds:
            await play()
            if start <= (ended := time.perf_counter()) < start + seconds:
                times.append(ended - began)

    await asyncio.wait_for(asyncio.gather(*(keep_playing(play) for play, _ in seats)), seconds + 30)
    for _, connection in seats:
        connection.close()
    await check_balances(port, players)
    return Result.of(times, seconds)


async def check_balances(port: int, players: list[Player]) -> None:
    for player in players:
        if (actual := await balance(port, player)) != player.expected_balance:
            raise RuntimeError(f"balance is {actual}, the replies add up to {player.expected_balance}")
