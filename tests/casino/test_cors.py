"""Only the origins that a partner lists may call the API for it from a browser."""

import json

import pytest
from django.core.management import CommandError, call_command
from websockets.sync.client import connect

from partners.models import Partner, Player
from tests.support.backstage import list_origins
from tests.support.clients import Gambler, new_id, ok, refusal

REFUSED = (401, "AUTHENTICATION_FAILED")
READABLE = "Access-Control-Allow-Origin"


def site_of(operator):
    return list_origins(operator, f"https://{new_id()}.example")[0]


def call(caller, origin, path, **body):
    return caller.request("POST", path, headers={"Origin": origin}, json=body)


@pytest.fixture
def strangers(new_operator, operator):
    """Another partner's site, a developer's, one that begins like ours, and a sandbox."""
    ours = site_of(operator)
    return [site_of(new_operator()), "http://localhost:5173", f"{ours}.evil.example", ours[:-1], "null"]


def test_a_listed_origin_and_our_own_may_call_and_read_a_refusal(server, operator, player, anyone):
    site = site_of(operator)
    preflight = anyone.request(
        "OPTIONS", "/api/player", headers={"Origin": site, "Access-Control-Request-Method": "GET"}
    )
    played = call(player, site, "/api/game/hi_lo/gen")
    lapsed = call(Gambler(server.url, "lapsed"), site, "/api/game/hi_lo/gen")

    assert [(r.status_code, r.headers[READABLE]) for r in (preflight, played, lapsed)] == [
        (n, site) for n in (200, 200, 401)
    ]
    ok(call(player, server.url, "/api/game/hi_lo/gen"))
    ok(call(operator, site, "/api/partner/deposits", id="a", player=player.id, amount=1))
    list_origins(operator)
    assert READABLE not in call(player, site, "/api/game/hi_lo/gen").headers


def test_any_other_origin_changes_nothing(operator, player, anyone, strangers):
    bet = {"batch_id": player.gen()["batch_id"], "game_type": "HI", "bet_amount": 1000}
    config = f"/v1/games/configs?game_id=og-baccarat&game_session_id={player.token}"

    for origin in strangers:
        assert refusal(call(player, origin, "/api/game/hi_lo/bet", **bet)) == REFUSED
        assert refusal(call(operator, origin, "/api/partner/deposits", id="a", player=player.id, amount=1)) == REFUSED
        assert refusal(anyone.request("GET", config, headers={"Origin": origin})) == REFUSED

    assert (player.balance, player.rounds()) == (1_000_000, [])


def test_the_house_takes_calls_from_localhost_but_not_from_a_partners_site(server, operator, player, anyone):
    name, site = new_id(), site_of(operator)
    guest = Gambler(server.url, ok(call(anyone, "http://localhost:5173", "/api/guests"))["token"])

    ok(call(guest, "http://127.0.0.1:3000", "/api/game/hi_lo/gen"))
    assert [refusal(call(caller, site, "/api/guests/", name=name)) for caller in (anyone, player)] == [REFUSED] * 2
    assert not Player.objects.filter(name=name).exists()


def test_a_socket_obeys_the_same_list(server, operator, player, strangers):
    def replies(origin):
        with connect(f"ws{server.url[4:]}/v1/ws?game_session_id={player.token}", origin=origin, proxy=None) as socket:
            for event_type in "Authenticate", "GetBalance":
                socket.send(json.dumps({"eventType": event_type, "eventId": "e"}))
            return [json.loads(socket.recv(20)).get("code") for _ in range(2)]

    for origin in strangers:
        assert replies(origin) == ["AUTHENTICATION_FAILED", "CLIENT_NOT_AUTHENTICATED"]
    for origin in *Partner.objects.get(pk=operator.id).origins, server.url:
        assert replies(origin) == [None, None]


def test_create_partner_takes_origins(server):
    name = new_id()
    with pytest.raises(CommandError, match="wildcard"):
        call_command("create_partner", name, "--currency=USD", "--origin=*.a.example")

    call_command("create_partner", name, "--currency=USD", "--origin=A.example/", "--origin=localhost:3000")

    assert Partner.objects.get(name=name).origins == ["https://a.example", "http://localhost:3000"]
