import json
import stat
from collections import Counter
from pathlib import Path

import pytest

from tests.support.clients import Caller, Gambler, at_once, ok
from tests.support.services import Casino, eventually, manage


def test_a_first_run_keeps_its_secrets(own_env, operator_at):
    with Casino(own_env) as casino:
        password, operator = casino.admin_password, operator_at(casino)
        player = operator.player()
        player.baccarat().play("Bet")
        Caller(casino.url).get(player.launch_url)
        guest = Gambler(casino.url, ok(Caller(casino.url).post("/api/guests"))["token"])
        assert ok(guest.get("/api/game/teen_patti/tables"))["results"]
        files = list(Path(own_env["CASINO_HOME"]).iterdir())
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
        kept = casino.output + "".join(path.read_text("latin-1") for path in files)
        casino.stop()
        casino.start()

        assert f"open at {casino.url}" in casino.output
        assert casino.output.count("password") == kept.count(password) == 1
        assert not any(secret in kept for secret in (operator.token, player.token, player.launch_url[-64:]))


def test_create_partner_works_before_the_first_serve_and_prints_only_json(own_env):
    made = manage("create_partner", "Early", "--currency", "usd", env=own_env)

    assert json.loads(made.stdout).keys() == {"partner_id", "api_key"}
    assert "already exists" in manage("create_partner", "Early", "--currency", "USD", env=own_env).stderr
    assert "There are BTC, EUR, FUN" in manage("create_partner", "Late", "--currency", "XXX", env=own_env).stderr


@pytest.mark.parametrize(
    ("setting", "arguments", "remedy"),
    [
        ({}, ["--workers", "2"], "set DATABASE_URL and REDIS_URL"),
        ({"CASINO_URL": "casino.example"}, [], "like https://casino.example"),
        ({"CASINO_PLAYER_RATE": "fast"}, [], "whole number"),
        ({"CASINO_PROXIES": "0.0.0.0/0"}, [], "only your proxies"),
        ({"DATABASE_URL": "mysql://x"}, [], "postgres://"),
    ],
)
def test_a_set_up_that_cannot_be_right_is_refused_with_the_remedy(tmp_path, setting, arguments, remedy):
    refused = manage("serve", *arguments, env={"CASINO_HOME": str(tmp_path)} | setting)

    assert refused.returncode == 1
    assert remedy in refused.stderr
    assert "Traceback" not in refused.stderr


@pytest.mark.any_database
def test_a_port_that_is_taken(server):
    assert "Try another --host or --port" in manage("serve", "--port", str(server.port)).stderr


@pytest.mark.any_database
def test_the_migrations_are_up_to_date(server):
    assert manage("makemigrations", "--check", "--dry-run").returncode == 0


@pytest.mark.any_database
def test_a_player_who_asks_too_often_is_slowed_and_nobody_else(own_env, operator_at):
    with Casino(own_env | {"CASINO_PLAYER_RATE": "1"}) as casino:
        operator = operator_at(casino)
        player, socket = operator.player(), operator.player().baccarat()

        responses = at_once([lambda: player.post("/api/game/hi_lo/gen")] * 20)

        assert Counter(response.status_code for response in responses).keys() == {200, 429}
        assert all(response.headers["Retry-After"] == "1" for response in responses if response.is_error)
        assert {socket.act("Nonsense")["code"] for _ in range(20)} == {"INVALID_ACTION", "RATE_LIMITED"}
        ok(operator.player().bet())


@pytest.mark.any_database
def test_standing_up_is_not_refused_even_for_speed(own_env, operator_at):
    with Casino(own_env | {"CASINO_PLAYER_RATE": "3"}) as casino:
        player = operator_at(casino).player()
        socket = player.watch(player.open_table())
        socket.play("JOIN", buyIn=10)
        eventually(lambda: socket.ask(eventType="GetBalance").get("code") == "RATE_LIMITED")

        assert socket.play("LEAVE")["balance"] == "1000"
