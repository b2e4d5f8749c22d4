import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from partners.models import Partner
from tests.support.backstage import token_of, wallet_of
from tests.support.clients import Gambler, ok, refusal

SEEDS = "/api/fairness/seeds"


def test_a_guest_has_1000_fun_for_30_days(server, anyone):
    response = anyone.post("/api/guests", name=" Guest of honour ")
    guest = Gambler(server.url, response.json()["token"])

    assert response.status_code == 201
    assert ok(guest.get("/api/player")) == {
        "name": "Guest of honour",
        "currency": "FUN",
        "decimals": 3,
        "balance": 1_000_000,
    }
    assert token_of(guest).get().expires_at > timezone.now() + timedelta(days=29)


def test_an_operator_can_switch_guests_off(anyone):
    house = Partner.objects.filter(is_house=True)
    house.update(guests_allowed=False)
    try:
        assert refusal(anyone.post("/api/guests", raw=b"")) == (403, "GAME_DISABLED")
    finally:
        house.update(guests_allowed=True)


def test_play_keeps_a_token_alive_and_idleness_does_not(player):
    token = token_of(player)
    token.update(expires_at=timezone.now() + timedelta(minutes=1))

    ok(player.bet())

    assert token.get().expires_at > timezone.now() + timedelta(minutes=29)
    token.update(expires_at=timezone.now())
    for response in player.get("/api/player"), player.get(SEEDS), player.post("/api/game/hi_lo/bet"):
        assert refusal(response) == (401, "AUTHENTICATION_FAILED")


def test_history_is_newest_first_across_games_and_pages(operator, player):
    socket = player.baccarat()
    played = [ok(player.bet())["round_id"] if n % 5 == 0 else socket.act("Bet")["roundId"] for n in range(105)]

    found, url = [], "/api/player/rounds"
    while url:
        page = ok(player.get(url))
        found, url = found + page["results"], page["next"]

    assert [entry["id"] for entry in found] == played[::-1]
    assert [entry["nonce"] for entry in found] == list(range(104, -1, -1))
    assert found[0].keys() >= {"game", "cards", "stake", "payout", "odds", "client_seed", "server_seed_hash"}
    assert [entry["id"] for entry in player.rounds(game="hilo")] == played[::5][::-1]
    assert operator.player().rounds() == []
    assert refusal(player.get("/api/player/rounds", cursor="x")) == (400, "INVALID_PAYLOAD_SCHEMA", "cursor")


def test_changing_seeds_reveals_a_seed_from_which_every_round_follows(anyone, player):
    ok(player.bet())
    player.baccarat().play("Bet")
    before = ok(player.get(SEEDS))
    assert all("server_seed" not in played for played in player.rounds())
    assert wallet_of(player).seed_pair.server_seed not in str(before)

    after = ok(player.post(SEEDS, client_seed="mine "))

    revealed = after["previous"]["server_seed"]
    assert hashlib.sha256(revealed.encode()).hexdigest() == before["server_seed_hash"]
    assert after["previous"] == {"server_seed": revealed, "client_seed": before["client_seed"], "nonce": 2}
    assert (after["server_seed_hash"], after["client_seed"], after["nonce"]) == (
        before["next_server_seed_hash"],
        "mine ",
        0,
    )
    for played in player.rounds():
        asked = {name: played[name] for name in ("game", "server_seed", "client_seed", "nonce")}
        assert ok(anyone.post("/api/fairness/verify", **asked)) == {
            name: played[name] for name in ("server_seed_hash", "cards")
        }


def test_replaces_makes_a_repeat_harmless(player):
    current = ok(player.get(SEEDS))["server_seed_hash"]

    first = ok(player.post(SEEDS, client_seed="a", replaces=current))

    assert ok(player.post(SEEDS, client_seed="a", replaces=current)) == first
    assert refusal(player.post(SEEDS, client_seed="b", replaces=current)) == (409, "ID_REUSED", "replaces")
    assert ok(player.get(SEEDS)) == first


@pytest.mark.parametrize("client_seed", ["", "x" * 129, "\0", "\ud800", None])
def test_a_client_seed_is_1_to_128_characters(anyone, player, client_seed):
    verify = anyone.post("/api/fairness/verify", game="hilo", server_seed="s", client_seed=client_seed, nonce=0)

    assert refusal(player.post(SEEDS, client_seed=client_seed)) == (400, "INVALID_PAYLOAD_SCHEMA", "client_seed")
    assert refusal(verify) == (400, "INVALID_PAYLOAD_SCHEMA", "client_seed")


@pytest.mark.parametrize(
    ("game", "cards", "count"),
    [("hilo", "H2 ST", 2), ("baccarat", "S2 ST C7 S3 C3 DA", 6), ("teenpatti", "S2 ST C7 C3 H4 DA D5 H9 D9", 52)],
)
def test_the_known_answers(anyone, game, cards, count):
    dealt = ok(anyone.post("/api/fairness/verify", game=game, server_seed="server", client_seed="client", nonce=7))

    assert (dealt["cards"][:9], len(dealt["cards"])) == (cards.split(), count)
