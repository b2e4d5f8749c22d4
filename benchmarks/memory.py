"""Hold many sockets open on one process, play on all of them, and watch its memory."""

import argparse
import asyncio
import math
import random
import re
import time
from pathlib import Path

from benchmarks import load, tables
from benchmarks.client import Http
from benchmarks.servers import Bench, Server, casino


async def hold(server: Server, sockets: int, minutes: int) -> None:
    """Half the sockets play Baccarat, a round each two seconds or so. Half are at tables, which move each second."""
    partner = Http(server.port, server.api_key)
    players = [await load.funded(partner) for _ in range(sockets // 2)]
    playing, end = [], math.inf

    async def keep(play: load.Round, pause: float) -> None:
        while time.monotonic() < end:
            await asyncio.sleep(random.uniform(0, 2 * pause))
            await play()

    # Each starts as soon as it is open, since a socket that nobody reads would miss the server's pings.
    for _ in range(sockets // 2 // tables.SEATS):
        table = await tables.Table.open(server.port, partner)
        await table.sit_down()
        playing.append(asyncio.create_task(keep(table.play_one, 1)))
    for player in players:
        play, _ = await load.baccarat(server.port, player)
        playing.append(asyncio.create_task(keep(play, 2)))
    end = time.monotonic() + 60 * minutes

    async def watch() -> None:
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            status = Path(f"/proc/{server.process.process.pid}/status").read_text()
            print(
                f"minute {minute:2}  {int(re.search(r'VmRSS:[^0-9]*([0-9]+)', status)[1]) / 1024:5.0f} MB", flush=True
            )

    await asyncio.gather(watch(), *playing)
    await load.check_balances(server.port, players)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=2000)
    parser.add_argument("--minutes", type=int, default=10)
    options = parser.parse_args()
    with Bench() as bench, casino(bench.new_env(embedded=True)) as server:
        asyncio.run(hold(server, options.sockets, options.minutes))


if __name__ == "__main__":
    main()
