"""Offers an embedded casino ten times what it can serve, and times its refusals.

Two cores cannot send ten times what one of them can play, so its disk is slowed: a commit takes a second.
"""

import asyncio
import re
import time
from collections import Counter, defaultdict, deque
from pathlib import Path

from benchmarks.client import Http, Socket, balance, new_player
from benchmarks.servers import Bench
from tests.soak.sabotage import SLOW_DISK
from tests.support.services import Casino, manage

SERVED = 256  # a second: one batch
SECONDS, TIMES, PLAYERS, SOCKETS = 210, 10, 16, 9000


async def flood(casino: Casino, key: str) -> None:
    partner = Http(casino.port, key)
    players = [await new_player(partner, 10**9) for _ in range(PLAYERS)]
    idle: deque[tuple[int, Socket]] = deque()  # Taken in turn, since a socket answers pings only while it bets.
    while len(idle) < SOCKETS:
        opened = await asyncio.gather(*(Socket.open(casino.port, players[n % PLAYERS].token) for n in range(200)))
        idle += [(n % PLAYERS, socket) for n, socket in enumerate(opened)]
    waits: dict[str, list[float]] = defaultdict(list)
    won: Counter[int] = Counter()

    async def bet(number: int, socket: Socket) -> None:
        began, reply = time.perf_counter(), await socket.baccarat("Bet", playerBetAmount=1)
        waits[reply.get("code", "played")].append(time.perf_counter() - began)
        won[number] += 1000 * (int(reply["data"]["totalPayout"]) - 1) if "data" in reply else 0
        idle.append((number, socket))

    Path(casino.env["CASINO_HOME"], SLOW_DISK).touch()
    start, sent, memory = time.perf_counter(), 0, []
    async with asyncio.TaskGroup() as bets:
        while (elapsed := time.perf_counter() - start) < SECONDS:
            while idle and sent < elapsed * TIMES * SERVED:
                bets.create_task(bet(*idle.popleft()))
                sent += 1
            memory.append(int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{casino.process.pid}/status").read_text())[1]))
            await asyncio.sleep(0.01)
    Path(casino.env["CASINO_HOME"], SLOW_DISK).unlink()
    print(f"Offered {sent / SECONDS:.0f} bets a second, on {SOCKETS} sockets")
    for outcome, times in waits.items():
        times.sort()
        p50, p99 = times[len(times) // 2] * 1e3, times[len(times) * 99 // 100] * 1e3
        print(f"{outcome:16}{len(times) / SECONDS:6.0f}/s  p50 {p50:6.0f} ms  p99 {p99:6.0f} ms")
    print("Memory by thirds, in MB:", *(max(memory[: len(memory) * n // 3]) // 1024 for n in (1, 2, 3)))
    for number, player in enumerate(players):
        assert await balance(casino.port, player) == player.expected_balance + won[number]


def main() -> None:
    with Bench() as bench:
        env = bench.new_env(embedded=True)
        key = manage("create_partner", "Flood", "--currency", "FUN", env=env).stdout.split('"')[5]
        with Casino(env, sabotage="slow-disk") as casino:
            asyncio.run(flood(casino, key))


if __name__ == "__main__":
    main()
