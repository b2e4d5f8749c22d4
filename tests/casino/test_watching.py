"""The log and the metrics, where each has most to get wrong: on PostgreSQL, and with several workers."""

import json
import os
import signal
from pathlib import Path

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import Caller, Gambler, Operator, new_id, ok, refusal
from tests.support.office import play_everything
from tests.support.services import Casino, eventually, free_port
from tests.support.wallets import OwnWallet

pytestmark = pytest.mark.usefixtures("postgres")


def test_the_log_is_json_and_holds_no_secret_whatever_goes_wrong(own_env):
    port = free_port()
    with Casino(own_env) as casino, psycopg.connect(own_env["DATABASE_URL"], autocommit=True) as database:
        wallet_url = f"http://127.0.0.1:{port}/wallet"
        made = json.loads(casino.manage("create_partner", "Own", "--currency=USD", "--wallet-url", wallet_url).stdout)
        api = Operator(casino.url, made["api_key"], made["partner_id"], "USD")
        with OwnWallet(api, port, made["wallet_secret"]) as wallet:
            player = wallet.player()
            player.baccarat().play("Bet", playerBetAmount=1)
            wallet.fail("debit", "500")
            assert refusal(player.bet()) == (503, "WALLET_UNAVAILABLE")
            eventually(lambda: wallet.sent("rollback"))
        seeds = database.execute("SELECT server_seed, next_server_seed FROM fairness_seedpair").fetchone()
        # PostgreSQL quotes the whole of a row that it refuses.
        database.execute("ALTER TABLE fairness_seedpair ADD CHECK (revealed_at IS NULL)")
        assert refusal(player.post("/api/fairness/seeds", client_seed="mine")) == (500, "INTERNAL_ERROR")
        database.execute("ALTER TABLE partners_token RENAME TO gone")
        assert Caller(casino.url).get(player.launch_url).status_code == 500
        assert api.session(player.id).is_server_error
        assert player.baccarat(authenticate=False).ask(eventType="Authenticate")["eventType"] == "Error"
        casino.stop()

        records = [json.loads(line) for line in casino.output.splitlines()[2:]]
        assert {"django.request", "core.transactions", "wallet.seamless.funding"} <= {r["logger"] for r in records}
        assert any("[secret]" in record.get("exception", "") for record in records)
        secrets = [*seeds, player.token, api.token, player.launch_url[-64:], made["wallet_secret"][6:]]
        assert [secret for secret in secrets if secret[:16] in casino.output] == []


def test_metrics_need_their_token_and_add_up_over_the_workers(own_env):
    token = new_id()
    with Casino(own_env | {"CASINO_METRICS_TOKEN": token}, workers=2) as casino:

        def scrape(secret=token):
            return httpx.get(f"{casino.url}/metrics", headers={"Authorization": f"Bearer {secret}"}, trust_env=False)

        def figures():
            samples = (sample for family in text_string_to_metric_families(scrape().text) for sample in family.samples)
            return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}

        player, other = (Gambler(casino.url, ok(Caller(casino.url).post("/api/guests"))["token"]) for _ in "ab")
        play_everything(player, other)
        for _ in range(10):
            socket = player.baccarat()
            socket.play("Bet", playerBetAmount=1)
            socket.act("Nonsense")
        assert scrape(player.token).status_code == Caller(casino.url).get("/metrics").status_code == 401

        rounds = {f"casino_rounds_total {game}": n for game, n in [("hilo", 1), ("baccarat", 11), ("teenpatti", 2)]}
        refusals = {"casino_refusals_total INVALID_ACTION": 10, "casino_refusals_total AUTHENTICATION_FAILED": 2}
        seen = figures()
        assert (rounds | refusals | {"casino_open_sockets": 13, "casino_queue_depth": 0}).items() <= seen.items()
        assert seen["casino_batch_size_sum"] >= seen["casino_batch_seconds_count"] > 20

        for file in Path(own_env["CASINO_HOME"]).glob("metrics-*/gauge_*"):
            os.kill(int(file.stem.rpartition("_")[2]), signal.SIGKILL)
        eventually(lambda: (rounds | {"casino_open_sockets": 0}).items() <= figures().items())


def test_there_are_no_metrics_unless_asked_for(anyone):
    assert refusal(anyone.get("/metrics")) == (404, "NOT_FOUND")
