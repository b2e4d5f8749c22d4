import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.support.backstage import token_of
from tests.support.clients import Gambler, Socket, ok


def test_nothing_is_answered_before_authenticate(player):
    socket = player.baccarat(authenticate=False)

    assert socket.act("Bet")["code"] == socket.ask(eventType="GetBalance")["code"] == "CLIENT_NOT_AUTHENTICATED"


def test_a_bad_token_is_told_so(server):
    reply = Gambler(server.url, "nonsense").baccarat(authenticate=False).ask(eventType="Authenticate")

    assert (reply["eventType"], reply["code"], reply["authenticated"]) == ("Error", "AUTHENTICATION_FAILED", False)


def test_what_cannot_be_read_gets_an_error_with_no_id_and_leaves_the_socket_open(player):
    socket = player.baccarat()
    ids = ["7", '""', f'"{"x" * 65}"', '"\\u0000"', '"\\ud800"']

    for text in (
        "",
        "{",
        "[]",
        "[" * 30_000,
        b"\xff",
        "{}",
        *(f'{{"eventType": "GetBalance", "eventId": {i}}}' for i in ids),
    ):
        reply = socket.exchange(text)
        assert (reply["code"], reply["eventId"]) == ("INVALID_PAYLOAD_SCHEMA", None), text[:50]

    assert socket.ask(eventType=["Bet"])["code"] == "INVALID_EVENT_TYPE"
    assert socket.ask(eventType="GetBalance")["data"]["balance"] == 1000


def test_a_message_over_64_kib_closes_the_socket(player):
    with pytest.raises(ConnectionClosed, match="1009"):
        player.baccarat().exchange(" " * 65_537)


def test_an_unknown_path_is_turned_away_and_a_trailing_slash_is_not(player):
    assert Socket(player, "/v1/ws/", authenticate=True).ask(eventType="GetBalance")["data"]["currency"] == "FUN"
    with pytest.raises(InvalidStatus):
        Socket(player, "/v1/nowhere", authenticate=False)


def test_a_block_stops_play_on_an_open_socket(operator, player):
    socket = player.baccarat()
    ok(operator.post("/api/partner/blocks", player=player.id))

    assert socket.act("Bet", playerBetAmount=1)["code"] == "PLAYER_BLOCKED"


def test_a_socket_without_a_live_token_hears_nothing_and_is_closed(operator, player):
    table = player.open_table()
    silent, revoked, live = player.baccarat(authenticate=False), player.watch(table), operator.player().watch(table)
    token_of(player).delete()

    assert revoked.act("JOIN", buyIn=10)["code"] == "AUTHENTICATION_FAILED"
    with pytest.raises(ConnectionClosed, match="4401"):
        silent.receive()
    live.play("JOIN", buyIn=10)
    with pytest.raises(ConnectionClosed, match="4401"):
        revoked.receive()
