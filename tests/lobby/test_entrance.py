from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from pages.brand import ink_on
from partners.models import Launch
from tests.support.backstage import configure, next_coup, signed_in, wallet_of
from tests.support.clients import Gambler, new_id, ok, refusal

PASSWORD = "an unlikely phrase"


@pytest.fixture
def browser_of(server):
    def make(player=None):
        client = Client(SERVER_NAME="localhost")
        if player:
            client.cookies["casino_token"] = player.token
        return client

    return make


@pytest.fixture
def guest(server, anyone):
    return Gambler(server.url, ok(anyone.post("/api/guests"))["token"])


def test_a_launch_url_signs_a_browser_in_once(operator, browser_of):
    player, browser = operator.player(game="baccarat", return_url="https://operator.example/home"), browser_of()

    response = browser.get(player.launch_url)

    assert (response.url, response.cookies["casino_token"]["httponly"]) == ("/baccarat/", True)
    assert 'href="https://operator.example/home"' in browser.get(response.url).text
    assert browser_of().get(player.launch_url).status_code == 410


def test_a_launch_url_lasts_five_minutes(player, browser_of):
    Launch.objects.filter(player=wallet_of(player).pk).update(created_at=timezone.now() - timedelta(seconds=301))

    assert browser_of().get(player.launch_url).status_code == 410


def test_the_cookie_opens_no_api(anyone, player):
    response = anyone.request("GET", "/api/player", headers={"Cookie": f"casino_token={player.token}"})

    assert refusal(response) == (401, "AUTHENTICATION_FAILED")


def test_pages_are_not_cached_and_allow_no_inline_script(player, browser_of):
    page = browser_of(player).get("/hilo/")

    assert "no-store" in page["Cache-Control"]
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]


def test_pressing_play_again_keeps_the_balance_and_never_leaves_the_site(guest, browser_of):
    browser = browser_of(guest)

    for target in "https://elsewhere.example/", "//elsewhere.example/", "lobby":
        assert browser.post(f"/play/?next={target}").url == "/"
    assert browser.cookies["casino_token"].value == guest.token


def test_a_name_is_taken_once_and_guessing_its_password_is_slowed(anyone, server, guest, browser_of):
    name, other = new_id(), Gambler(server.url, ok(anyone.post("/api/guests"))["token"])

    assert "too short" in browser_of(guest).post("/account/", {"name": name, "password": "short"}).text
    assert browser_of(guest).post("/account/", {"name": name, "password": PASSWORD}).status_code == 302
    assert "is taken" in browser_of(other).post("/account/", {"name": name.upper(), "password": PASSWORD}).text
    pages = [browser_of().post("/sign-in/", {"name": name, "password": "wrong"}).text for _ in range(13)]
    assert ("do not match" in pages[0], "Too many tries" in pages[-1]) == (True, True)


def test_a_partners_player_cannot_take_a_password(player, browser_of):
    name = new_id()
    browser_of(player).post("/account/", {"name": name, "password": PASSWORD})

    assert "do not match" in browser_of().post("/sign-in/", {"name": name, "password": PASSWORD}).text


def test_signing_out_revokes_the_token(player, browser_of):
    browser_of(player).post("/sign-out/")

    assert refusal(player.get("/api/player")) == (401, "AUTHENTICATION_FAILED")


def test_only_a_house_player_who_has_run_out_can_top_up(operator, guest):
    assert refusal(operator.player(balance=0).post("/api/player/top_up")) == (403, "GAME_DISABLED")
    assert refusal(guest.post("/api/player/top_up")) == (400, "INVALID_AMOUNT")
    table = guest.watch(guest.open_table(boot=1000))
    table.play("JOIN", buyIn=1000)
    assert refusal(guest.post("/api/player/top_up")) == (400, "INVALID_AMOUNT")
    table.play("LEAVE")
    next_coup(guest, "banker")
    guest.baccarat().play("Bet", playerBetAmount=999)

    assert ok(guest.post("/api/player/top_up")) == {"balance": 1_000_000}


def test_the_rules_come_from_the_live_config(operator, player, browser_of):
    configure(operator, "hilo", odds=["0.5"] * 11, bet_max=7000)
    configure(operator, "teenpatti", rake_percent="2.5", status=2)

    assert all(text in browser_of(player).get("/rules/hilo/").text for text in ("0.5:1", "17.6471%", "to 7 FUN"))
    assert "takes 2.5 percent" in browser_of(player).get("/rules/teenpatti/").text
    assert "Three cards each" not in browser_of(player).get("/").text
    assert "98.9752%" in browser_of().get("/rules/baccarat/").text


def test_a_partner_has_a_name_a_logo_and_a_colour(operator, player, browser_of):
    name, staff, change = f"<b>{new_id()}", signed_in(operator.id), f"/admin/partners/partner/{operator.id}/change/"
    form = {"name": name, "accent": "#102080", "time_zone": "UTC"}

    assert "the most is 50 KB" in staff.post(change, form | {"logo": SimpleUploadedFile("a.png", b"x" * 90_000)}).text
    staff.post(change, form | {"logo": SimpleUploadedFile("A.SVG", b"<svg/>")})

    browser = browser_of(player)
    logo = browser.get(f"/brand/{operator.id}/logo")
    assert f"&lt;b&gt;{name[3:]}" in browser.get("/").text
    assert "--accent: #102080; --on-accent: #fff" in browser.get(f"/brand/{operator.id}/colours.css").text
    assert (logo.content, logo["Content-Type"], "sandbox" in logo["Content-Security-Policy"]) == (
        b"<svg/>",
        "image/svg+xml",
        True,
    )
    assert ink_on("#f5c451") == "#000"


def test_a_closed_game_and_a_blocked_player_are_told_so(operator, player, browser_of):
    configure(operator, "baccarat", status=2)
    assert "This game is switched off" in browser_of(player).get("/baccarat/").text

    ok(operator.post("/api/partner/blocks", player=player.id))

    assert all("blocked from play" in browser_of(player).get(path).text for path in ("/", "/hilo/"))


def test_a_partners_invite_link_promises_a_stranger_no_seat(player, guest, browser_of):
    link = f"/teenpatti/{player.open_table()}/?sit"

    assert all("Sign in there first" in browser.get(link).text for browser in (browser_of(), browser_of(guest)))
