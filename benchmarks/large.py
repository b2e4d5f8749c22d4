"""With many rounds stored: the speed of play against an empty casino's, and everything else that a user waits for."""

import os
import shutil
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from statistics import median

import httpx

from benchmarks import office
from benchmarks.race import LOADS, parser_for, race
from benchmarks.servers import Bench, Env, Server, casino
from tests.support.services import ROOT, Casino, eventually

PAGES = ["/", "/hilo/", "/baccarat/", "/teenpatti/", "/teenpatti/live/", "/history/", "/fairness/", "/rules/baccarat/"]
REPEATS = 15


def timed_command(label: str, env: Env, *arguments: str) -> str:
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], cwd=ROOT, env=os.environ | env, stdout=subprocess.PIPE, text=True
    )
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{label} failed")
    print(f"{label:28}{time.perf_counter() - began:8.1f} s  {usage.ru_maxrss / 1024:5.0f} MB", flush=True)
    return printed


def copied(bench: Bench, embedded: Env) -> Env:
    env = bench.new_env(embedded=True)
    shutil.copytree(embedded["CASINO_HOME"], env["CASINO_HOME"], dirs_exist_ok=True)
    os.sync()
    return env


def moved_to_postgres(bench: Bench, embedded: Env) -> Env:
    env = bench.new_env(embedded=False) | {"CASINO_HOME": embedded["CASINO_HOME"]}
    timed_command("move_to_postgres", env, "manage.py", "move_to_postgres")
    bench.postgres.settle(env["DATABASE_URL"])
    return env


def time_start(label: str, env: Env) -> None:
    began = time.perf_counter()
    with Casino(env) as server:
        eventually(lambda: httpx.get(f"{server.url}/healthz", trust_env=False).is_success)
        print(f"{label:28}{time.perf_counter() - began:8.1f} s", flush=True)


def time_waits(server: Server, key: str, token: str) -> None:
    url = f"http://127.0.0.1:{server.port}"
    partner, player = (
        httpx.Client(base_url=url, headers={"Authorization": f"Bearer {s}"}, trust_env=False) for s in (key, token)
    )
    browser = httpx.Client(base_url=url, cookies={"casino_token": token}, trust_env=False)
    feed = ["/api/partner/entries"]

    def session() -> httpx.Response:
        return partner.post("/api/partner/sessions", json={"player": "1", "currency": "FUN"})

    def follow_feed() -> httpx.Response:
        feed.append((page := partner.get(feed[-1])).json()["next"])
        return page

    links = [session().json()["launch_url"] for _ in range(REPEATS)]
    stranger = httpx.Client(trust_env=False)
    seeds = {"game": "teenpatti", "server_seed": "s", "client_seed": "c", "nonce": 0}
    waits: dict[str, Callable[[], httpx.Response]] = {
        **{f"page {path}": lambda path=path: browser.get(path) for path in PAGES},
        "new guest": lambda: player.post("/api/guests"),
        "session": session,
        "launch": lambda: stranger.get(links.pop()),
        "deposit": lambda: partner.post(
            "/api/partner/deposits", json={"id": uuid.uuid4().hex, "player": "1", "amount": 1}
        ),
        "history, 50 rounds": lambda: player.get("/api/player/rounds"),
        "feed, a full page": follow_feed,
        "verify": lambda: player.post("/api/fairness/verify", json=seeds),
    }
    for label, request in waits.items():
        responses = [request() for _ in range(REPEATS)]
        if any(response.is_error for response in responses):
            raise RuntimeError(f"{label} failed")
        print(
            f"{label:28}{median(response.elapsed.total_seconds() for response in responses) * 1e3:8.1f} ms", flush=True
        )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    options = parser.parse_args()
    with Bench() as bench:
        tenth, stored = bench.new_env(embedded=True), bench.new_env(embedded=True)
        timed_command("fill a tenth", tenth, "-m", "benchmarks.fill", str(options.rounds // 10))
        key, token, password = timed_command("fill", stored, "-m", "benchmarks.fill", str(options.rounds)).split()
        # The loads add tables and players to the large casino alone, and its pages would then not be like the small's.
        unplayed = copied(bench, stored)
        for embedded in True, False:
            print("Embedded" if embedded else "PostgreSQL", flush=True)
            if not embedded:
                tenth, stored = moved_to_postgres(bench, tenth), moved_to_postgres(bench, unplayed)
            office.measure([tenth, stored], password)
            timed_command("audit", stored, "manage.py", "audit")
            time_start("first start", empty := bench.new_env(embedded=embedded))
            time_start("restart", stored)
            with casino(empty) as small, casino(stored) as large:
                time_waits(large, key, token)
                for game in options.game or LOADS:
                    for clients in LOADS[game]:
                        race(game, clients, {"empty": small, "stored": large}, options.seconds, options.runs)


if __name__ == "__main__":
    main()
