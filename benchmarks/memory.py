"""Hold many sockets open on one process, play on all of them, and watch its memory."""

import argparse
import asyncio
import random
import re
import time
from pathlib import Path

from benchmarks import load, tables
from benchmarks.client import Http, new_player
from benchmarks.servers import Bench, Server, casino


async def hold(server: Server, sockets: int, minutes: int) -> None:
    """Half the sockets play Baccarat, a round each two seconds or so. Half are at tables, which move each second."""
    partner = Http(server.port, server.api_key)
    players = [await new_player(partner, 10**9) for _ in range(sockets // 2)]
    rounds = [(await load.baccarat(server.port, player))[0] for player in players]
    seated = [await tables.Table.open(server.port, partner) for _ in range(sockets // 2 // tables.SEATS)]
    for table in seated:
        await table.sit_down()
    end = time.monotonic() + 60 * minutes

    async def keep(play: load.Round, pause: float) -> None:
        while time.monotonic() < end:
            await asyncio.sleep(random.uniform(0, 2 * pause))
            await play()

    async def watch() -> None:
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            status = Path(f"/proc/{server.process.process.pid}/status").read_text()
            print(
                f"minute {minute:2}  {int(re.search(r'VmRSS:[^0-9]*([0-9]+)', status)[1]) / 1024:5.0f} MB", flush=True
            )

    await asyncio.gather(watch(), *(keep(play, 2) for play in rounds), *(keep(table.play_one, 1) for table in seated))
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
