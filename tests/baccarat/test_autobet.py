import pytest

from tests.support.backstage import configure, next_coup
from tests.support.clients import ok

WIN, LOSS, PUSH = "player", "banker", "tie"


def run(player, outcomes, **plan):
    """The reply to each round of an autobet of 10 on Player."""
    socket, replies = player.baccarat(), []
    for outcome in outcomes:
        next_coup(player, outcome)
        replies.append(socket.play("NewBet") if replies else socket.play("Autobet", **{"playerBetAmount": 10} | plan))
    return replies


def test_stakes_grow_after_a_loss_stay_after_a_push_and_go_back_after_a_win(player):
    replies = run(player, [LOSS, LOSS, PUSH, WIN, WIN], onLoss=100)

    assert [reply["playerBetAmount"] for reply in replies] == ["10", "20", "40", "40", "10"]
    assert [reply["lastBetStatus"] for reply in replies] == ["loss", "loss", "push", "win", "win"]
    assert (replies[-1]["autobetAmount"], replies[-1]["autobetPayout"]) == ("120", "140")


def test_each_amount_grows_rounded_down(player):
    replies = run(player, [WIN, WIN, LOSS, WIN], playerBetAmount="1.001", tieBetAmount="0.005", onWin=12.5)

    assert [(reply["playerBetAmount"], reply["tieBetAmount"]) for reply in replies] == [
        ("1.001", "0.005"),
        ("1.126", "0.005"),
        ("1.266", "0.005"),
        ("1.001", "0.005"),
    ]


def test_the_status_and_the_tally_count_side_bets(player):
    (reply,) = run(player, ["dragon7"], dragon7BetAmount=1)

    assert (reply["totalPayout"], reply["autobetPayout"], reply["lastBetStatus"]) == ("0", "41", "win")


@pytest.mark.parametrize(
    ("balance", "plan", "outcomes", "reason"),
    [
        (1000, {"autobetMax": 2, "stopOnProfit": 20}, [WIN, WIN], "autobetMax"),
        (1000, {"stopOnProfit": 20}, [WIN, LOSS, WIN, WIN], "stopOnProfit"),
        (20, {"stopOnLoss": 20}, [LOSS, LOSS], "stopOnLoss"),
        (1000, {"stopOnLoss": 69, "onLoss": 100}, [LOSS, LOSS], "stopOnLoss"),
        (1000, {"playerBetAmount": 600, "onLoss": 100}, [LOSS], "betLimit"),
        (25, {}, [LOSS, LOSS], "insufficientFunds"),
    ],
)
def test_a_run_says_why_it_stops(operator, balance, plan, outcomes, reason):
    player = operator.player(balance * 1000)

    *before, last = run(player, outcomes, **plan)

    assert all(not reply["roundEnded"] and "stopReason" not in reply for reply in before)
    assert (last["nextActions"], last["roundEnded"], last["stopReason"]) == ([], True, reason)
    assert player.baccarat().act("NewBet")["code"] == "INVALID_NEXT_ACTION"


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ({"autobetMax": -1}, "INVALID_AUTOBET_MAX"),
        ({"autobetMax": 1.5}, "INVALID_AUTOBET_MAX"),
        ({"stopOnProfit": "x"}, "INVALID_STOP_ON_PROFIT"),
        ({"stopOnLoss": -1}, "INVALID_STOP_ON_LOSS"),
        ({"stopOnLoss": 9.999}, "INVALID_STOP_ON_LOSS"),
        ({"onWin": -10}, "INVALID_EVENT_INPUTS"),
    ],
)
def test_a_bad_plan_is_refused_and_leaves_the_running_one(player, plan, code):
    run(player, [WIN])
    socket = player.baccarat()

    reply = socket.act("Autobet", playerBetAmount=10, **plan)

    assert (reply["code"], reply["field"]) == (code, *plan)
    assert socket.play("NewBet")["autobetCount"] == 2


def test_a_bet_or_a_new_autobet_ends_the_running_one(player):
    run(player, [WIN, WIN])
    socket = player.baccarat()

    assert socket.play("Autobet", bankerBetAmount=1)["autobetCount"] == 1
    socket.play("Bet")
    assert socket.ask(eventType="RoundState")["code"] == "GAME_ROUND_NOT_FOUND"


def test_stop_works_even_for_a_blocked_player(operator, player):
    run(player, [WIN])
    ok(operator.post("/api/partner/blocks", player=player.id))
    socket = player.baccarat()

    assert socket.play("EndAutobet").items() >= {"nextActions": [], "roundEnded": True}.items()
    assert socket.ask(eventType="RoundState")["code"] == "GAME_ROUND_NOT_FOUND"


def test_a_partner_can_switch_autobet_off(operator, player):
    run(player, [WIN])
    configure(operator, "baccarat", autobet_allowed=False)
    socket = player.baccarat()

    assert socket.act("NewBet")["code"] == socket.act("Autobet", playerBetAmount=1)["code"] == "GAME_DISABLED"
    assert socket.play("Bet", playerBetAmount=1)["roundEnded"]
