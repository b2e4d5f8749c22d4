import time

from tests.support.clients import ok
from tests.support.services import Casino


def test_all_that_was_answered_survives_a_kill(own_env, operator_at):
    with Casino(own_env) as casino:
        player = operator_at(casino).player()
        used, still_open = player.gen(), player.gen()
        bet = ok(player.bet(used))
        started = player.baccarat().act("Autobet", "once", playerBetAmount=1)
        balance = player.balance

        casino.kill()
        casino.start()

        socket = player.baccarat()
        assert (ok(player.bet(used)), socket.act("Autobet", "once", playerBetAmount=1)) == (bet, started)
        assert player.balance == balance
        assert socket.play("NewBet")["autobetCount"] == 2
        ok(player.bet(still_open))
        assert casino.manage("audit").returncode == 0


def test_a_hand_is_played_out_after_a_kill_and_the_outage_folds_nobody(own_env, operator_at):
    with Casino(own_env) as casino:
        operator = operator_at(casino)
        players = [operator.player(), operator.player()]
        table = players[0].open_table(turn_seconds=4, pause_seconds=2)
        button, first = [player.watch(table) for player in players]
        for socket in button, first:
            socket.play("JOIN", buyIn=10)
        first.until(phase="betting")
        first.play("RAISE", amount="0.2")
        before = button.play("SEE")

        casino.kill()
        time.sleep(4 + 5)
        casino.start()

        button, first = [player.watch(table) for player in players]
        button.state()
        after = button.until(lambda view: view["secondsLeft"] > 0)
        assert all(after[field] == before[field] for field in ("phase", "you", "turn", "toAct", "pot", "seats"))
        assert button.play("SHOW")["winners"][0]["amount"] == "0.8"
        for socket in button, first:
            socket.play("LEAVE")
        assert sum(player.balance for player in players) == 2_000_000
        assert casino.manage("audit").returncode == 0
