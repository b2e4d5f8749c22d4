"""What any release stored opens whole. These dumps are never changed or made again."""

import csv
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.clients import Gambler, Operator, ok, refusal
from tests.support.services import Casino, eventually, free_port, manage
from tests.support.wallets import OwnWallet

DUMPS = sorted(Path(__file__).parent.glob("*.json.gz"))
assert DUMPS


def holds(now, then):
    """A later release may add fields, and may reveal a seed."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
def test_a_casino_that_a_release_stored_opens_audits_and_plays_on(own_env, dump):
    stored, home, port = json.loads(gzip.decompress(dump.read_bytes())), Path(own_env["CASINO_HOME"]), free_port()
    facts = stored["facts"]
    home.mkdir()
    with closing(sqlite3.connect(home / "casino.sqlite3")) as database, database:
        database.executescript(stored["sqlite"])
        database.execute(
            "UPDATE partners_partner SET wallet_url = ? WHERE wallet_url != ''", [f"http://127.0.0.1:{port}/wallet"]
        )
    if "DATABASE_URL" in own_env:
        assert manage("move_to_postgres", env=own_env).returncode == 0
    casino = Casino(own_env)
    operator = Operator(casino.url, facts["key"], None, "FUN")

    def again(who):
        return Gambler(casino.url, ok(operator.session(facts["players"][who]))["token"])

    with OwnWallet(operator, port, facts["wallet"]["secret"]) as own_wallet:
        own_wallet.wallet.open_account(facts["wallet"]["owed"]["player"])
        with casino:
            player = again("player")
            assert player.balance == facts["balance"]
            assert holds(player.rounds(), facts["rounds"])
            assert holds(ok(operator.get("/api/partner/entries"))["results"][: len(facts["feed"])], facts["feed"])
            assert ok(player.get("/api/player/limits"))["results"][0]["amount"] == facts["limit"]
            assert holds(player.watch(facts["table"]).state()["seats"], facts["seats"])
            assert holds(statement(casino, facts), facts["statement"])

            assert holds(ok(player.bet(facts["batch"])), facts["bet"])
            assert holds(player.baccarat().act("Autobet", "once", playerBetAmount=1), facts["autobet"])
            assert operator.deposit(facts["players"]["player"], 5, "once").status_code == 200
            assert refusal(again("excluded").post("/api/game/hi_lo/gen")) == (403, "PLAYER_BLOCKED")
            assert refusal(operator.session(facts["players"]["erased"])) == (403, "PLAYER_BLOCKED")

            assert player.baccarat().play("NewBet")["autobetCount"] == 2
            player.watch(facts["table"]).play("LEAVE")
            assert holds(eventually(lambda: own_wallet.sent("credit"))[0], facts["wallet"]["owed"])
            assert (audit := casino.manage("audit")).returncode == 0, audit.stderr


def statement(casino, facts):
    with httpx.Client(base_url=casino.url, trust_env=False, follow_redirects=True) as browser:
        form = dict(zip(["username", "password"], facts["owner"], strict=True))
        browser.post("/admin/login/", data=form | {"csrfmiddlewaretoken": browser.get("/admin/").cookies["csrftoken"]})
        day = dict.fromkeys(["first", "last"], facts["statement"]["day"])
        return next(
            csv.DictReader(
                browser.get("/admin/export/statement.csv", params=day).content.decode("utf-8-sig").splitlines()
            )
        )
