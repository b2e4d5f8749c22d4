import re

import pytest

from partners.models import Change, Staff
from tests.support.backstage import config_of, signed_in
from tests.support.clients import ok, refusal
from tests.support.office import url, words


def returns(client, config, **typed):
    return client.get(url(config, "returns", config.pk), typed).json()


def save_hi_lo(client, operator, **typed):
    config = config_of(operator, "hilo")
    form = {
        "status": 1,
        "bet_min": "0.1",
        "bet_max": "1000",
        **{f"odds_{n}": odds for n, odds in enumerate(config.odds)},
    }
    return client.post(url(config, "change", config.pk), form | typed)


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
        ({"odds_0": "1,125"}, "LO on 2 (and HI on Q): “1,125” has a comma"),
        ({"odds_0": ""}, "LO on 2 (and HI on Q): Type the odds"),
        ({"bet_min": "0.004"}, "at most 2 decimals"),
        ({"bet_min": "2000"}, "must not be more than the largest"),
        ({"seen_version": 0}, "Somebody has changed this config"),
        ({"bet_max": "1.000"}, "could mean thousands or decimals"),
        ({"bet_max": "1$5"}, "must be a number"),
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
    form |= {"turn_seconds": "9 seconds", "pause_seconds": 1, "reveal_after_seconds": 60, "rake_percent": "2,5 %"}

    assert staff.post(url(config, "change", config.pk), form).status_code == 302

    player = operator.player()
    tables = ok(player.get("/api/game/teen_patti/tables"))["results"]
    assert [(table["variant"], table["boot"]) for table in tables] == [("joker", 500), ("joker", 2000)]
    shown = player.watch(tables[0]["id"]).state()["table"]
    assert shown.items() >= {"rakePercent": "2.5", "rakeCap": "3", "turnSeconds": 9, "revealAfterSeconds": 60}.items()


@pytest.mark.parametrize("typed", ["97", " 97 %", "97,0"])
def test_filling_in_gives_the_highest_odds_within_the_return(operator, staff, typed):
    rows = returns(staff, config_of(operator, "hilo"), **{"return": typed})["rows"]

    # On a 2, LO wins with 4 cards of 51 and draws with 3: (0.97 * 51 - 3) / 4 - 1.
    assert rows[0]["odds"] == "10.6175"
    assert all("96.99" <= row["says"] <= "97.0000%" for row in rows)


def test_a_return_that_cannot_be_had_names_the_bet(operator, staff):
    problem = returns(staff, config_of(operator, "hilo"), **{"return": "90"})["problem"]

    assert problem.startswith("LO on Q (and HI on 2) gives back 92.16% in stakes alone")


def test_returns_follow_the_other_fields_and_nothing_is_saved(operator, staff):
    config = config_of(operator, "baccarat")

    with_push, without = (
        returns(staff, config, odds_1="1", **push)["rows"][1] for push in ({"dragon7_push": "on"}, {})
    )

    assert (with_push["says"], with_push["alarm"], without["alarm"]) == ("98.9752%", False, True)
    assert config_of(operator, "baccarat").version == 1


def test_the_log_says_who_changed_the_odds_and_from_what(operator, staff):
    save_hi_lo(staff, operator, odds_0="9,5 to 1", bet_max="500")

    log = words(staff.get(url(Change, "changelist"), {"subject": "games"}))

    who = Staff.objects.get(partner=operator.id).user.username
    assert re.search(rf"UTC {who} Hi-Lo at \w+ in FUN Largest bet 1,000 FUN → 500 FUN LO on 2", log)
    assert "9.7 to 1 (89.8039%) → 9.5 to 1 (88.2353%)" in log
