import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from partners.admin.scoping import ScopedAdmin
from partners.models import ApiKey, Partner
from tests.support.backstage import config_of, signed_in, wallet_of
from tests.support.clients import Caller, new_id, ok, refusal
from wallet.models import Entry, Round


def url(model, view, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def rows_of(operator, model_admin):
    return model_admin.model._default_manager.filter(**{model_admin.partner_field: operator.id})


def scoped_admins():
    return [model_admin for model_admin in admin.site._registry.values() if isinstance(model_admin, ScopedAdmin)]


@pytest.fixture
def staff(operator):
    return signed_in(operator.id)


@pytest.fixture
def player(operator):
    """One with an awkward name, who has played every game."""
    player, other = operator.player(name="<img src=x>"), operator.player()
    ok(player.bet())
    player.baccarat().play("Bet", playerBetAmount=1)
    table = player.open_table(pause_seconds=0)
    sockets = [someone.watch(table) for someone in (player, other)]
    for socket in sockets:
        socket.play("JOIN", buyIn=10)
    sockets[0].until(phase="betting")
    sockets[0].play("LEAVE")
    return player


def save_hi_lo(client, operator, **typed):
    config = config_of(operator, "hilo")
    form = {
        "status": 1,
        "bet_min": "0.1",
        "bet_max": "1000",
        **{f"odds_{n}": odds for n, odds in enumerate(config.odds)},
    }
    return client.post(url(config, "change", config.pk), form | typed)


def test_staff_can_open_all_that_is_theirs_and_see_no_secret_or_raw_json(operator, player, staff):
    pair = wallet_of(player).seed_pair

    for model_admin in scoped_admins():
        rows = rows_of(operator, model_admin)
        assert rows
        for address in url(model_admin.model, "changelist"), *(url(row, "change", row.pk) for row in rows):
            page = staff.get(address)
            assert page.status_code == 200, address
            for unwanted in pair.server_seed, pair.next_server_seed, "<img src=x>", "{&quot;", "[&quot;", "{&#x27;":
                assert unwanted not in page.text, address


def test_another_partners_staff_find_nothing(new_operator, operator, player):
    outsider, name = signed_in(new_operator().id), Partner.objects.get(pk=operator.id).name

    for model_admin in admin.site._registry.values():
        model = model_admin.model
        if model_admin not in scoped_admins():
            assert outsider.get(url(model, "changelist")).status_code == 403
            continue
        row = rows_of(operator, model_admin).first()
        for view in "change", "history":
            assert outsider.get(url(model, view, row.pk)).status_code == 404
        assert outsider.post(url(model, "change", row.pk)).status_code == 404
        for query in {}, {"q": player.id}, {"id": row.pk}, {"partner__id__exact": operator.id}:
            page = outsider.get(url(model, "changelist"), query).text
            assert name not in page
            assert url(model, "change", row.pk) not in page


def test_another_partners_staff_can_do_nothing(new_operator, operator, player):
    outsider, wallet = signed_in(new_operator().id), wallet_of(player)
    key = ApiKey.objects.get(partner=operator.id)

    outsider.post(url(key, "changelist"), {"action": "revoke", "_selected_action": key.pk})
    outsider.post(url(wallet.player, "changelist"), {"action": "revoke_tokens", "_selected_action": wallet.pk})
    outsider.post(url(key, "add"), {"partner": operator.id})

    assert ApiKey.objects.get(partner=operator.id).revoked_at is None
    ok(player.get("/api/player"))


def test_a_filter_cannot_be_used_to_guess_a_seed(staff):
    assert staff.get(url(Round, "changelist"), {"seed_pair__server_seed__startswith": "a"}).status_code == 400
    assert staff.get(url(Entry, "changelist"), {"time__year": 99_999}).status_code == 400


def test_not_even_a_superuser_can_change_the_books(player):
    boss = signed_in()

    for model in Round, Entry:
        row = model.objects.filter(player=wallet_of(player).pk).first()
        for address in url(model, "add"), url(model, "change", row.pk), url(model, "delete", row.pk):
            assert boss.post(address, {"post": "yes"}).status_code == 403


def test_the_grid_shows_each_return_beside_its_odds(operator, staff):
    def grid(game):
        config = config_of(operator, game)
        page = staff.get(url(config, "change", config.pk)).text
        return re.findall(r'(?s)<label for="id_odds_\d+">(.*?)</label>.*?value="(.*?)".*?>([\d.]+%)', page)

    assert grid("hilo")[::10] == [
        ("LO on 2 (and HI on Q)", "9.7", "89.8039%"),
        ("LO on Q (and HI on 2)", "0.1", "100.7843%"),
    ]
    assert grid("baccarat")[1::2] == [("Banker", "1", "98.9752%"), ("Dragon 7", "40", "92.3713%")]


def test_the_next_bet_obeys_what_staff_type(operator, staff):
    player = operator.player(balance=9_000_000)
    ok(player.bet())

    saved = save_hi_lo(staff, operator, bet_max=" 2,000.5 ", **{f"odds_{n}": " 3.0" for n in range(11)})

    assert saved.status_code == 302
    assert refusal(player.bet(amount=2_000_501)) == (400, "INVALID_BET_AMOUNT", "bet_amount")
    ok(player.bet(amount=2_000_500))
    assert player.rounds()[0]["odds"] == "3"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"odds_10": "0.1"}, "highest safe odds are 0.0909"),
        ({"odds_0": "9,7"}, "LO on 2 (and HI on Q): “9,7” has a comma"),
        ({"odds_0": ""}, "must be a number"),
        ({"bet_min": "0.004"}, "at most 2 decimals"),
        ({"bet_min": "2000"}, "must not be more than the largest"),
        ({"bet_max": ""}, "required"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(new_operator, typed, message):
    operator = new_operator("USD")

    assert message in save_hi_lo(signed_in(operator.id), operator, **typed).text
    assert config_of(operator, "hilo").version == 1


def test_staff_set_up_teen_patti(operator, staff):
    config = config_of(operator, "teenpatti")
    form = {
        "status": 1,
        "bet_min": "0.1",
        "bet_max": "1000",
        "boots": "2\r\n\r\n0.5",
        "variants": ["joker"],
        "rake_cap": "3",
    }
    form |= {"turn_seconds": 9, "pause_seconds": 1, "reveal_after_seconds": 60, "rake_percent": "2.5"}

    assert staff.post(url(config, "change", config.pk), form).status_code == 302

    player = operator.player()
    tables = ok(player.get("/api/game/teen_patti/tables"))["results"]
    assert [(table["variant"], table["boot"]) for table in tables] == [("joker", 500), ("joker", 2000)]
    shown = player.watch(tables[0]["id"]).state()["table"]
    assert shown.items() >= {"rakePercent": "2.5", "rakeCap": "3", "turnSeconds": 9, "revealAfterSeconds": 60}.items()


def test_staff_block_and_sign_out_a_player(player, staff):
    row = wallet_of(player).player

    staff.post(url(row, "change", row.pk), {"blocked": "on"})
    assert refusal(player.post("/api/game/hi_lo/gen")) == (403, "PLAYER_BLOCKED")
    staff.post(url(row, "changelist"), {"action": "revoke_tokens", "_selected_action": row.pk})
    assert refusal(player.get("/api/player")) == (401, "AUTHENTICATION_FAILED")


def test_staff_rotate_a_key(server, operator, staff):
    old = ApiKey.objects.get(partner=operator.id)

    shown = re.search(r'id="api-key">(\w+)', staff.post(url(ApiKey, "add"), {"partner": operator.id}).text)[1]
    assert "at most 2 keys" in staff.post(url(ApiKey, "add"), {"partner": operator.id}).text
    staff.post(url(ApiKey, "changelist"), {"action": "revoke", "_selected_action": old.pk})

    ok(Caller(server.url, shown).get("/api/partner/entries"))
    assert refusal(operator.get("/api/partner/entries")) == (401, "AUTHENTICATION_FAILED")


def test_a_superuser_adds_a_partner_and_its_staff(server):
    boss, name, password = signed_in(), new_id(), "a long and unlikely phrase"

    boss.post(url(Partner, "add"), {"name": name, "currencies": ["JPY", "BTC"], "accent": "#ffcc00"})
    partner = Partner.objects.get(name=name)
    form = {"username": name, "password1": password, "password2": password, "staff-0-partner": partner.pk}
    boss.post(url(User, "add"), form | {"staff-TOTAL_FORMS": 1, "staff-INITIAL_FORMS": 0})

    client = Client(SERVER_NAME="localhost")
    assert client.login(username=name, password=password)
    assert f"Hi-Lo at {name} in JPY" in client.get(reverse("admin:hilo_hiloconfig_changelist")).text
