"""Race the casino, on PostgreSQL and embedded, against conventional Django. They take turns."""

import argparse
import asyncio
from statistics import median

from benchmarks import load, tables
from benchmarks.servers import Bench, Server, casino

LOADS = {"hilo": (1, 32), "baccarat": (1, 64), "teenpatti": (200,)}


def run(game: str, server: Server, clients: int, seconds: float) -> load.Result:
    if game == "teenpatti":
        return asyncio.run(tables.measure(server.port, server.api_key, clients, seconds))
    return asyncio.run(load.measure(getattr(load, game), server.port, server.api_key, clients, seconds, server.enrol))


def race(game: str, clients: int, runners: dict[str, Server], seconds: float, runs: int) -> None:
    """Ratios are to the first runner. The baseline has no Teen Patti, so there it plays Baccarat."""
    results: dict[str, list[load.Result]] = {who: [] for who in runners}
    for _ in range(runs):
        for who, server in runners.items():
            its_game, its_clients = ("baccarat", 64) if (game, who) == ("teenpatti", "baseline") else (game, clients)
            results[who].append(run(its_game, server, its_clients, seconds))
    speeds = {who: median(result.rounds_per_second for result in results[who]) for who in runners}
    for who, measured in results.items():
        print(
            f"{game:10}{clients:4}  {who:11}{speeds[who]:6.0f}/s"
            f"  p50 {median(result.p50_ms for result in measured):6.1f} ms"
            f"  p99 {median(result.p99_ms for result in measured):6.1f} ms"
            f"  {speeds[who] / next(iter(speeds.values())):5.2f}x",
            flush=True,
        )


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--game", choices=LOADS, action="append", help="default: all")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--runs", type=int, default=3)
    return parser


def main() -> None:
    options = parser_for(__doc__).parse_args()
    with Bench() as bench:
        ours = {
            name: bench.enter_context(casino(bench.new_env(embedded=name == "embedded")))
            for name in ("postgresql", "embedded")
        }
        for game in options.game or LOADS:
            with bench.baseline("hilo" if game == "hilo" else "baccarat") as baseline:
                for clients in LOADS[game]:
                    race(game, clients, {"baseline": baseline} | ours, options.seconds, options.runs)


if __name__ == "__main__":
    main()
