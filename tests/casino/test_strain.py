"""A full disk, a database that hangs, a client that will not read, and being told to stop."""

import json
import os
import resource
import signal
import socket
import threading
import time
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from tests.soak.sabotage import SLOW_DISK
from tests.support.clients import HTTP, at_once, new_id, ok, refusal
from tests.support.services import Casino, Postgres, eventually, free_port

BUSY = (503, "BUSY")
BET = {"eventType": "RoundAction", "gameId": "og-baccarat", "action": "Bet", "data": {"playerBetAmount": 1}}


@pytest.mark.any_database
def test_a_full_disk_refuses_what_it_cannot_keep_and_then_plays_on(own_env, operator_at):
    with Casino(own_env) as casino:
        operator = operator_at(casino)
        player = operator.player()
        batch, baccarat = player.gen(), player.baccarat()
        unlimited = resource.prlimit(casino.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(casino.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited[1]))

        assert refusal(player.bet(batch)) == refusal(operator.deposit(player.id, 1)) == BUSY
        assert baccarat.act("Bet", playerBetAmount=1)["code"] == "BUSY"
        page = HTTP.get(player.launch_url)
        assert (page.status_code, page.text.startswith("The casino is busy")) == (503, True)
        assert player.balance == 1_000_000

        resource.prlimit(casino.process.pid, resource.RLIMIT_FSIZE, unlimited)
        ok(player.bet(batch))
        assert casino.manage("audit").returncode == 0


def test_a_database_that_hangs_keeps_nobody_waiting_for_it(postgres, tmp_path, operator_at):
    with Postgres(free_port()) as database:
        env = {"CASINO_HOME": str(tmp_path), "DATABASE_URL": database.new_database(), "REDIS_URL": ""}
        with Casino(env) as casino:
            operator = operator_at(casino)
            player = operator.player()
            batch, pid = player.gen(), database.process.pid
            frozen = [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
            try:
                for each in frozen:
                    os.kill(each, signal.SIGSTOP)
                first = at_once([lambda: player.bet(batch), lambda: operator.deposit(player.id, 1, "once")])
                later = player.bet(batch), player.get("/healthz")
            finally:
                for each in frozen:
                    os.kill(each, signal.SIGCONT)

            assert set(map(refusal, first)) <= {BUSY, (503, "OUTCOME_UNKNOWN")}
            assert set(map(refusal, later)) == {BUSY}
            eventually(lambda: player.get("/healthz").is_success)
            paid = ok(player.bet(batch))["reward_amount"]
            ok(operator.deposit(player.id, 1, "once"))
            assert player.balance == 1_000_000 - 1000 + paid + 1


@pytest.mark.any_database
@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux can drop such a connection")
def test_a_client_that_never_reads_is_dropped(server, player):
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.connect(("127.0.0.1", server.port))
        line.settimeout(30)
        line.sendall(
            f"GET /v1/ws?game_session_id={player.token} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n".encode()
        )
        assert b" 101 " in line.recv(1024)
        text = json.dumps({"eventType": "Authenticate", "eventId": "x"}).encode()

        def keep_asking():
            for _ in range(3000):
                line.sendall(bytes([129, 128 | len(text), 0, 0, 0, 0]) + text)
                time.sleep(0.01)

        with pytest.raises((ConnectionResetError, BrokenPipeError)):
            keep_asking()


def test_sigterm_finishes_what_was_accepted(own_env, operator_at):
    with Casino(own_env, sabotage="slow-disk") as casino:
        player = operator_at(casino).player()
        batch, baccarat, replies = player.gen(), player.baccarat(), []
        slow = Path(own_env["CASINO_HOME"], SLOW_DISK)
        slow.touch()
        betting = threading.Thread(target=lambda: replies.append(player.bet(batch)))
        betting.start()
        eventually(slow.read_text)  # One bet is being written, and the other will be waiting.
        baccarat.connection.send(json.dumps(BET | {"eventId": new_id()}))
        assert baccarat.connection.ping().wait(20)

        casino.process.terminate()

        assert baccarat.receive()["eventType"] == "RoundUpdate"
        with pytest.raises(ConnectionClosed, match="1012"):
            baccarat.receive()
        betting.join()
        ok(replies[0])
        casino.process.wait(20)
        assert "2 rounds" in casino.manage("audit").stdout
