from datetime import datetime, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from partners.models import ApiKey, Player
from tests.support.backstage import next_hilo
from tests.support.clients import Caller, Gambler, ok, refusal


def test_a_session_makes_the_player_at_first_sight(server, operator):
    external_id = " Ünï/çode?&+ "

    response = operator.session(external_id, name="First", currency=" fun")
    again = ok(operator.session(external_id, name="Second", game="HiLo", return_url="https://operator.example/"))

    assert response.status_code == 201
    assert again["launch_url"].startswith(server.url + "/launch?")
    assert timedelta(minutes=29) < datetime.fromisoformat(again["expires_at"]) - timezone.now() <= timedelta(minutes=30)
    account = ok(Gambler(server.url, response.json()["token"]).get("/api/player"))
    assert account == {"name": "Second", "currency": "FUN", "decimals": 3, "balance": 0}
    assert ok(operator.get("/api/partner/balance", player=external_id)) == {
        "player": external_id,
        "currency": "FUN",
        "balance": 0,
    }
    assert refusal(operator.get("/api/partner/balance", player=external_id.lower())) == (404, "NOT_FOUND", "player")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("player", ""),
        ("player", "x" * 129),
        ("player", "a\0"),
        ("game", "dice"),
        ("return_url", "javascript:alert(1)"),
        ("nmae", "x"),
    ],
)
def test_a_bad_session_is_refused_by_name(operator, field, value):
    body = {"player": "p", "currency": "FUN", field: value}

    assert refusal(operator.post("/api/partner/sessions", **body)) == (400, "INVALID_PAYLOAD_SCHEMA", field)


def test_a_currency_must_be_the_partners(operator):
    assert refusal(operator.session("p", currency="USD")) == (400, "INVALID_CURRENCY", "currency")
    assert refusal(operator.get("/api/partner/balance", player="p"))[0] == 404


def test_a_transfer_is_made_once(operator, player):
    first = operator.deposit(player.id, 500, "t1")
    ok(operator.withdraw(player.id, 100))
    again = operator.deposit(player.id, "500.0", "t1")

    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json() == {"id": "t1", "player": player.id, "amount": 500, "balance": 1_000_500}
    others = [operator.deposit(player.id, 501, "t1"), operator.withdraw(player.id, 500, "t1")]
    for reused in *others, operator.deposit(operator.player().id, 500, "t1"):
        assert refusal(reused) == (409, "ID_REUSED", "id")
    assert player.balance == 1_000_400


def test_a_refused_transfer_changes_nothing_and_leaves_its_id_free(operator, player):
    assert refusal(operator.withdraw(player.id, 1_000_001, "t")) == (402, "INSUFFICIENT_FUNDS")
    for amount in 0, -5, 1.5, True, 10**15, 10**15 + 1:
        assert refusal(operator.deposit(player.id, amount, "t")) == (400, "INVALID_AMOUNT", "amount")

    assert ok(operator.withdraw(player.id, 1_000_000, "t"))["balance"] == 0


def test_the_feed_tells_each_entry_once_with_its_cause(operator, player):
    next_hilo(player, "3", "K")
    played = ok(player.bet())
    socket = player.watch(player.open_table())
    socket.play("JOIN", buyIn=10)
    socket.play("LEAVE")

    page = ok(operator.get("/api/partner/entries"))

    assert [(e["id"], e["kind"], e["amount"], e["balance"], e["game"], e["round_id"]) for e in page["results"]] == [
        (1, "deposit", 1_000_000, 1_000_000, None, None),
        (2, "bet", -1000, 999_000, "hilo", played["round_id"]),
        (3, "reward", 1100, 1_000_100, "hilo", played["round_id"]),
        (4, "buy_in", -10_000, 990_100, "teenpatti", None),
        (5, "cash_out", 10_000, 1_000_100, "teenpatti", None),
    ]
    end = ok(operator.get(page["next"]))
    assert end == {"results": [], "next": page["next"]}
    ok(operator.withdraw(player.id, 1, "out"))
    (entry,) = ok(operator.get(end["next"]))["results"]
    assert entry.items() >= {"player": player.id, "currency": "FUN", "kind": "withdrawal", "transfer_id": "out"}.items()


def test_a_partner_sees_a_round_as_its_player_does(operator, player):
    round_id = ok(player.bet())["round_id"]

    assert ok(operator.get(f"/api/partner/rounds/{round_id}")).items() >= player.rounds()[0].items()


def test_another_partner_finds_nothing(new_operator, player):
    round_id, other = ok(player.bet())["round_id"], new_operator()

    for response in (
        other.get(f"/api/partner/rounds/{round_id}"),
        other.get("/api/partner/rounds/nonsense"),
        other.get("/api/partner/balance", player=player.id),
        other.withdraw(player.id, 1),
        other.post("/api/partner/blocks", player=player.id),
    ):
        assert refusal(response)[:2] == (404, "NOT_FOUND")
    assert ok(other.get("/api/partner/entries"))["results"] == []


def test_a_block_stops_play_until_its_end_and_never_a_withdrawal(operator, player):
    def block(hours):
        until = (timezone.now() + timedelta(hours=hours)).isoformat()
        return operator.post("/api/partner/blocks", player=player.id, until=until)

    batch = player.gen()
    ok(block(1))
    assert refusal(block(-1)) == (400, "INVALID_PAYLOAD_SCHEMA", "until")
    assert refusal(player.bet(batch)) == (403, "PLAYER_BLOCKED")
    ok(operator.withdraw(player.id, 1))
    Player.objects.filter(external_id=player.id).update(blocked_until=timezone.now())
    ok(player.bet(batch))


def test_keys_rotate_and_a_token_is_no_key(server, operator, player):
    second = Caller(server.url, ApiKey(partner_id=operator.id).issue())
    with pytest.raises(ValidationError, match="at most 2 keys"):
        ApiKey(partner_id=operator.id).issue()
    ApiKey.objects.filter(pk=ApiKey.objects.filter(partner=operator.id).earliest("pk").pk).update(
        revoked_at=timezone.now()
    )

    ok(second.get("/api/partner/entries"))
    for response in operator.get("/api/partner/entries"), player.get("/api/partner/entries"), second.get("/api/player"):
        assert refusal(response) == (401, "AUTHENTICATION_FAILED")
