import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tests.soak.crowd import Crowd
from tests.soak.lines import Broken
from tests.soak.reckoning import disagreements
from tests.soak.stage import Stage

HANG_SECONDS = 60


@dataclass
class Outcome:
    faults: Counter = field(default_factory=Counter)
    slowest_return: dict = field(default_factory=dict)  # seconds until all three games were played again, by fault
    rounds: int = 0
    seamless_rounds: int = 0
    table_moves: int = 0
    refusals: Counter = field(default_factory=Counter)
    wrong: list = field(default_factory=list)
    log: str = ""


def soak(*, scaled_out, faults, seamless_rounds=0, players=16, seed=1, sabotage=None, only=None):
    """Goes on until it has had that many faults and that many rounds. `only` names the kinds of fault."""
    with Stage(scaled_out, Random(seed), sabotage) as stage:
        stage.build()
        outcome = asyncio.run(play(stage, faults, seamless_rounds, players, seed, only))
        if (audit := stage.casino.manage("audit")).returncode:
            outcome.wrong.append(f"audit: {audit.stderr.strip()}")
        outcome.log = stage.casino.output
        return outcome


async def play(stage, faults, seamless_rounds, players, seed, only):
    port, own_wallet, outcome = stage.casino.port, stage.own_wallet, Outcome()
    here = Crowd(port, stage.key, "FUN", Random(f"{seed} here"))
    seamless = Crowd(port, own_wallet.api.token, "USD", Random(f"{seed} seamless"), own_wallet)
    work = [*await here.gather(players, players // 4), *await seamless.gather(players, 2)]
    stage.upset_the_wallet(Random(f"{seed} wallet"))

    async def drop_connections():
        for line in here.lines + seamless.lines:
            if stage.luck.random() < 0.7:
                line.cut()

    async def until_broken(playing):
        try:
            await playing
        except Broken as broken:
            outcome.wrong.append(str(broken))

    async def havoc():
        kinds = [kind for kind in (*stage.faults, drop_connections) if not only or kind.__name__ in only]
        while not outcome.wrong and (outcome.faults.total() < faults or seamless.rounds < seamless_rounds):
            if not outcome.faults.total() % len(kinds):
                stage.luck.shuffle(kinds)
            fault = kinds[outcome.faults.total() % len(kinds)]
            await asyncio.sleep(stage.luck.uniform(0.5, 1.5))
            await (fault() if fault is drop_connections else asyncio.to_thread(fault))
            name, took = fault.__name__, await time_to_resume(here, outcome)
            outcome.faults[name] += 1
            outcome.slowest_return[name] = max(took, outcome.slowest_return.get(name, 0))
        here.playing = seamless.playing = False
        own_wallet.fault = lambda kind, call: None
        deadline.reschedule(asyncio.get_running_loop().time() + HANG_SECONDS)

    async with asyncio.timeout(None) as deadline:
        await asyncio.gather(havoc(), *map(until_broken, work))
    for crowd in here, seamless:
        outcome.wrong += await disagreements(crowd)
        outcome.refusals += crowd.refusals
        outcome.table_moves += crowd.table_moves
        for line in crowd.lines:
            line.close()
    outcome.rounds, outcome.seamless_rounds = here.rounds, seamless.rounds
    return outcome


async def time_to_resume(crowd, outcome):
    back = time.monotonic()
    while not outcome.wrong and min(crowd.last_played.values()) < back:
        assert time.monotonic() - back < HANG_SECONDS, "play never resumed"
        await asyncio.sleep(0.02)
    return time.monotonic() - back
