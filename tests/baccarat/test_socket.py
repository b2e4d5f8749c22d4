import json
from decimal import Decimal

import pytest

from tests.support.backstage import configure, next_coup
from tests.support.clients import ok, refusal

AMOUNTS = {"playerBetAmount", "bankerBetAmount", "tieBetAmount", "dragon7BetAmount", "pandaBetAmount"}
EVERY_ROUND = {"action", "nextActions", "playerHand", "bankerHand", "totalPayout", "dragon7Sidebet", "pandaSidebet"}
AUTOBET = {"autobetMax", "autobetCount", "autobetPayout", "autobetAmount"}
PLAN = {"onWin", "onLoss", "stopOnProfit", "stopOnLoss"}
EXAMPLE_BET = dict.fromkeys(AMOUNTS, 0) | {"playerBetAmount": 16.788}


@pytest.fixture
def socket(player):
    return player.baccarat()


def error(reply):
    assert reply["eventType"] == "Error"
    assert reply["message"]
    return reply["code"], reply.get("field")


def test_the_original_bet(player, socket):
    next_coup(player, "banker")

    reply = socket.ask(eventType="RoundAction", action="Bet", gameId="og-baccarat", roundId="mine", data=EXAMPLE_BET)

    data = reply["data"]
    assert reply.items() >= {"action": "Bet", "eventType": "RoundUpdate", "gameId": "og-baccarat"}.items()
    assert reply["roundId"] == player.rounds()[0]["id"]
    assert data.keys() >= EVERY_ROUND
    assert data.items() >= (dict.fromkeys(AMOUNTS, "0") | {"playerBetAmount": "16.788"}).items()
    assert (data["nextActions"], data["roundEnded"], data["totalPayout"], data["balance"]) == ([], True, "0", "983.212")
    assert data["dragon7Sidebet"] == data["pandaSidebet"] == {"payout": "0"}


def test_the_original_autobet_newbet_and_round_state(socket):
    started = socket.act("Autobet", **EXAMPLE_BET, autobetMax=0, **dict.fromkeys(PLAN, 0))
    second = socket.act("NewBet")
    state = socket.ask(eventType="RoundState")

    for reply, action, count in (started, "Autobet", 1), (second, "NewBet", 2):
        assert (reply["eventType"], reply["action"], reply["data"]["action"]) == ("RoundUpdate", action, action)
        assert reply["data"].keys() >= EVERY_ROUND | AUTOBET
        assert reply["data"].items() >= {"nextActions": ["NewBet"], "autobetCount": count, "roundEnded": False}.items()
    originals = {f"original{name[0].upper()}{name[1:]}" for name in AMOUNTS}
    assert state["data"].keys() >= EVERY_ROUND | AUTOBET | PLAN | AMOUNTS | originals | {
        "totalBetAmount",
        "lastBetStatus",
    }
    assert (state["eventType"], state["data"]["action"], state["data"]["autobetAmount"]) == (
        "RoundState",
        "Autobet",
        "33.576",
    )
    assert state["roundId"] == second["roundId"] != started["roundId"]


def test_cards_are_written_as_value_suit_and_index(player, socket):
    for _ in range(20):
        data, recorded = socket.play("Bet"), player.rounds()[0]["cards"]
        hands = data["playerHand"]["cards"], data["bankerHand"]["cards"]
        dealt = [*hands[0][:2], *hands[1][:2], *hands[0][2:], *hands[1][2:]]

        assert ["HDCS"[card["suit"]] + "A23456789TJQK"[card["index"]] for card in dealt] == recorded
        assert all(card["value"] == (card["index"] + 1 if card["index"] < 9 else 0) for card in dealt)
        assert data["playerHand"]["handValue"] == sum(card["value"] for card in hands[0]) % 10


def test_a_side_bet_is_paid_while_the_main_bet_pushes(player, socket):
    next_coup(player, "dragon7")

    data = socket.play("Bet", bankerBetAmount=10, dragon7BetAmount="1", pandaBetAmount=1)

    assert (data["totalPayout"], data["balance"]) == ("10", "1039")
    assert data["dragon7Sidebet"] == {"status": "sidebetWon", "payout": "41"}
    assert data["pandaSidebet"] == {"status": "sidebetLost", "payout": "0"}


def test_a_partner_may_pay_banker_095_on_a_dragon_7(operator, player, socket):
    odds = {"player": "1", "banker": "0.95", "tie": "8", "dragon7": "40", "panda": "25"}
    configure(operator, "baccarat", dragon7_push=False, odds=odds)
    next_coup(player, "dragon7")

    assert socket.play("Bet", bankerBetAmount="0.105")["totalPayout"] == "0.204"
    assert error(socket.act("Bet", bankerBetAmount="0.001")) == ("INVALID_BET_AMOUNT", "bankerBetAmount")


def test_free_play_is_for_where_the_least_bet_is_zero(new_operator, socket):
    assert socket.play("Bet")["balance"] == "1000"
    assert error(new_operator("USD").player().baccarat().act("Bet")) == ("INVALID_BET_AMOUNT", None)


def test_limits(operator):
    socket = operator.player(balance=500_000).baccarat()

    assert error(socket.act("Bet", playerBetAmount=600, bankerBetAmount=400.001)) == ("BET_LIMIT_REACHED", None)
    assert error(socket.act("Bet", tieBetAmount=100.001)) == ("BET_LIMIT_REACHED", "tieBetAmount")
    assert error(socket.act("Bet", playerBetAmount=500.001)) == ("INSUFFICIENT_FUNDS", None)
    assert socket.play("Bet", playerBetAmount=400, pandaBetAmount=100)["totalBetAmount"] == "500"


def test_a_bad_amount_is_refused_by_name_and_moves_nothing(new_operator):
    player = new_operator("USD").player()
    socket = player.baccarat()

    for amount in "-5", "0.004", "1e-37", "1e999", "NaN", "true", "9" * 40, '"1,5"':
        data = f'{{"playerBetAmount": 10, "tieBetAmount": {amount}}}'
        text = (
            f'{{"eventType": "RoundAction", "eventId": "e", "gameId": "og-baccarat", "action": "Bet", "data": {data}}}'
        )
        assert error(socket.exchange(text)) == ("INVALID_BET_AMOUNT", "tieBetAmount"), amount

    assert (player.balance, player.rounds()) == (1_000_000, [])


def test_a_misspelt_field_is_never_free_play_or_an_endless_autobet(player, socket):
    envelope = {"eventType": "RoundAction", "gameId": "og-baccarat", "action": "Bet"}

    assert error(socket.act("Bet", playerBet=5)) == ("INVALID_EVENT_INPUTS", "playerBet")
    assert error(socket.act("Autobet", playerBetAmount=1, stopOnLos=5)) == ("INVALID_EVENT_INPUTS", "stopOnLos")
    assert error(socket.ask(**envelope, Data={"playerBetAmount": 5})) == ("INVALID_PAYLOAD_SCHEMA", "Data")
    assert error(socket.ask(**envelope, data=[5])) == ("INVALID_PAYLOAD_SCHEMA", "data")
    assert player.rounds() == []


def test_a_wrong_game_or_action(socket):
    assert error(socket.ask(eventType="RoundAction", gameId="og-dice", action="Bet")) == ("INVALID_GAME_ID", "gameId")
    assert error(socket.act("Deal")) == ("INVALID_ACTION", "action")
    assert error(socket.act("NewBet")) == ("INVALID_NEXT_ACTION", None)
    assert (
        socket.ask(eventType="RoundState").items() >= {"eventType": "Warning", "code": "GAME_ROUND_NOT_FOUND"}.items()
    )


def test_an_event_sent_again_gets_the_first_reply_on_any_socket(operator, player, socket):
    first = socket.act("Bet", "once", playerBetAmount=10)
    socket.play("Bet", bankerBetAmount=1)
    balance = player.balance
    ok(operator.post("/api/partner/blocks", player=player.id))

    assert player.baccarat().act("Bet", "once", tieBetAmount=0, playerBetAmount="10.0") == first
    assert error(socket.act("Bet", "once", playerBetAmount=11)) == ("ID_REUSED", "eventId")
    assert player.balance == balance
    assert operator.player().baccarat().act("Bet", "once", playerBetAmount=10)["roundId"] != first["roundId"]


def test_a_refused_event_does_not_use_up_its_id(socket):
    assert error(socket.act("Bet", "again", playerBetAmount=5000))[0] == "BET_LIMIT_REACHED"
    assert socket.act("Bet", "again", playerBetAmount=5)["eventType"] == "RoundUpdate"


def test_the_balance_is_a_number_written_exactly(new_operator):
    socket = new_operator("BTC").player(balance=10**15 - 1).baccarat()

    reply = socket.ask(eventType="GetBalance")

    assert (reply["eventType"], reply["data"]) == (
        "BalanceUpdate",
        {"balance": Decimal("9999999.99999999"), "currency": "BTC"},
    )


def test_a_config_change_is_announced_and_obeyed(operator, socket):
    configure(operator, "baccarat", bet_min=2000, bet_max=50_000)

    news = socket.receive()

    assert (news["eventType"], news["gameId"]) == ("UpdateConfig", "og-baccarat")
    assert (news["data"]["minBet"], news["data"]["maxBet"], news["data"]["customProps"]["maxSideBet"]) == (
        "2",
        "50",
        "5",
    )
    assert error(socket.act("Bet", playerBetAmount=1))[0] == "INVALID_BET_AMOUNT"


def test_the_config_over_http(anyone, player):
    query = {"game_id": "og-baccarat", "game_session_id": player.token}

    config = ok(anyone.get("/v1/games/configs", **query))

    assert config.items() >= {"gameId": "og-baccarat", "active": True, "minBet": "0", "maxBet": "1000"}.items()
    assert config["customProps"]["odds"]["dragon7"] == "40"
    assert refusal(anyone.get("/v1/games/configs", game_id="og-baccarat")) == (
        422,
        "MISSING_QUERY_PARAM",
        "game_session_id",
    )
    assert refusal(anyone.get("/v1/games/configs", **query | {"game_session_id": "x"})) == (
        401,
        "AUTHENTICATION_FAILED",
    )


def test_replies_come_in_the_order_of_requests(socket):
    for n in range(30):
        action = "Nonsense" if n % 3 else "Bet"
        socket.connection.send(
            json.dumps({"eventType": "RoundAction", "eventId": str(n), "gameId": "og-baccarat", "action": action})
        )

    assert [socket.receive()["eventId"] for _ in range(30)] == [str(n) for n in range(30)]
