"""Separate servers that share PostgreSQL and Redis."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.backstage import configure, next_coup, token_of
from tests.support.clients import Caller, at_once, ok, refusal
from tests.support.services import Casino, Postgres, Redis, eventually, free_port, is_listening, manage


@pytest.fixture(scope="module")
def elsewhere(postgres, server, tmp_path_factory):
    """A second server, with a home of its own as on another machine."""
    with Casino({"CASINO_HOME": str(tmp_path_factory.mktemp("elsewhere"))}) as casino:
        yield casino.url


def test_two_players_on_different_servers_play_a_hand_and_its_clock_fires_once(elsewhere, operator, player):
    table = player.open_table(turn_seconds=4, pause_seconds=2)
    here, there = player.watch(table), operator.player().via(elsewhere).watch(table)
    for socket in here, there:
        socket.play("JOIN", buyIn=10)
    there.play("RAISE", turn=there.until(phase="betting")["turn"], amount="0.2")

    assert here.until(pot="0.4")["toAct"] == here.view["you"]
    ended = there.until(phase="ended")

    assert here.until(phase="ended")["recordHash"] == ended["recordHash"]
    assert [(step["action"], step["timedOut"]) for step in ended["actions"][2:]] == [("RAISE", False), ("FOLD", True)]
    assert (ended["version"], ended["winners"]) == (5, [{"seat": 1, "amount": "0.4"}])


def test_one_player_on_two_servers_never_overdraws_or_reuses_a_nonce(elsewhere, operator):
    player = operator.player(balance=1000)
    sockets = [(player.via(elsewhere) if n % 2 else player).baccarat() for n in range(16)]
    next_coup(player, "banker")

    replies = at_once([lambda socket=socket: socket.act("Bet", playerBetAmount=1) for socket in sockets])
    at_once([lambda socket=socket: [socket.play("Bet") for _ in range(3)] for socket in sockets])

    assert Counter(reply.get("code", "played") for reply in replies) == {"played": 1, "INSUFFICIENT_FUNDS": 15}
    assert (player.balance, len({played["nonce"] for played in player.rounds()})) == (0, 49)


def test_a_config_a_block_and_a_revoked_token_take_hold_on_every_server(elsewhere, operator, player):
    copies = [player, player.via(elsewhere)]
    sockets = [copy.baccarat() for copy in copies]

    def codes():
        return {socket.act("Bet", playerBetAmount=5).get("code") for socket in sockets}

    assert codes() == {None}
    configure(operator, "baccarat", bet_max=4000)
    assert codes() == {"BET_LIMIT_REACHED"}
    for socket in sockets:
        assert (socket.unasked or [socket.receive()])[0]["data"]["maxBet"] == "4"
    ok(operator.post("/api/partner/blocks", player=player.id))
    assert codes() == {"PLAYER_BLOCKED"}
    token_of(player).delete()
    assert codes() == {"AUTHENTICATION_FAILED"}


def test_servers_that_start_together_set_up_once(postgres, own_env, tmp_path):
    casinos = [Casino(own_env | {"CASINO_HOME": str(tmp_path / str(n))}) for n in range(3)]

    with ExitStack() as running:
        at_once([lambda casino=casino: running.enter_context(casino) for casino in casinos])
        eventually(lambda: all("is open at" in casino.output for casino in casinos))
        printed = "".join(casino.output for casino in casinos)
        count = "from teenpatti.models import Table; print(Table.objects.count())"

        assert (printed.count("password"), "Traceback" in printed) == (1, False)
        assert casinos[0].manage("shell", "-v0", "-c", count).stdout == "12\n"


def test_play_goes_on_without_redis_and_after_postgres_comes_back(postgres, tmp_path, operator_at):
    with Postgres(free_port()) as database, Redis(free_port()) as redis:
        env = {"CASINO_HOME": str(tmp_path), "DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
        with Casino(env, workers=2) as casino:
            operator = operator_at(casino)
            player = operator.player()
            table = player.open_table()
            sockets = [someone.watch(table) for someone in (player, operator.player())]

            redis.kill()
            for socket in sockets:
                socket.play("JOIN", buyIn=10)
            sockets[0].until(phase="betting")
            batch = player.gen()

            database.stop()
            assert refusal(player.bet(batch)) == refusal(player.get("/healthz")) == (503, "BUSY")
            database.start()
            ok(player.bet(batch))
            assert casino.manage("audit").returncode == 0
            assert "Traceback" not in casino.output


def test_an_embedded_casino_moves_to_postgres_whole(postgres, own_env, operator_at):
    port = free_port()
    with Casino(own_env | {"DATABASE_URL": "", "REDIS_URL": ""}, port=port) as embedded:
        operator = operator_at(embedded)
        player = operator.player(name="Tab\tand \\N")
        bet = ok(player.bet(batch := player.gen()))
        autobet = player.baccarat().act("Autobet", "once", playerBetAmount=1)
        table = player.open_table(turn_seconds=120)
        sockets = [someone.watch(table) for someone in (player, operator.player())]
        for socket in sockets:
            socket.play("JOIN", buyIn=10)
        sockets[1].play("FOLD", turn=sockets[1].until(phase="betting")["turn"])
        in_play = sockets[0].until(phase="betting", button=1)
        before = ok(player.get("/api/player")), player.rounds(), ok(operator.get("/api/partner/entries"))
        assert "Stop the server first" in manage("move_to_postgres", env=own_env).stderr

    moved = manage("move_to_postgres", env=own_env)

    assert moved.returncode == 0, moved.stderr
    assert not Path(own_env["CASINO_HOME"], "casino.sqlite3").exists()
    with Casino(own_env, workers=2, port=port) as casino:
        assert before == (ok(player.get("/api/player")), player.rounds(), ok(operator.get("/api/partner/entries")))
        assert (ok(player.bet(batch)), player.baccarat().act("Autobet", "once", playerBetAmount=1)) == (bet, autobet)
        assert player.watch(table).state()["seats"] == in_play["seats"]
        player.watch(table).play("SHOW")
        ok(operator.player().bet())
        assert (casino.manage("audit").returncode, "password" in casino.output) == (0, False)


def test_workers_do_not_outlive_their_parent(postgres, own_env):
    with Casino(own_env, workers=2) as casino:
        ok(Caller(casino.url).get("/healthz"))

        casino.process.kill()

        eventually(lambda: not is_listening(casino.port))
