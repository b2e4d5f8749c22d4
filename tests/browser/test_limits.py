from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.support.backstage import play_at, set_partner


def test_a_player_sets_a_limit_meets_it_and_takes_a_break(tab):
    tab.open("/limits/").type("Daily loss limit", "1,2,3")
    tab.press("Save limits")
    tab.sees("could mean two things")
    tab.type("Daily loss limit", " 0,50 fun")
    tab.press("Save limits")
    tab.sees("0.5 FUN left")
    tab.type("Daily loss limit", "1,000")
    tab.press("Save limits")
    tab.sees("Rises to 1,000 FUN")
    tab.is_accessible()
    tab.fits()

    tab.open("/hilo/").press("Higher")
    tab.sees("Daily loss limit: you set 0.5 FUN")

    tab.open("/limits/").press("Keep it as it is")
    expect(tab(".pending")).to_have_count(0)
    tab.press("Stop my play")
    tab.sees("First confirm")
    tab("[name=understood]").check()
    tab.press("Stop my play")
    tab.sees("taking a break from play until")
    tab.open("/baccarat/").sees("taking a break from play until")


def test_a_bet_that_comes_too_soon_says_why_it_waits(tab, operator, player):
    set_partner(operator, least_round_ms=3000)
    tab.open("/hilo/").press("Higher")
    expect(tab("#recent li")).to_have_count(1)
    play_at(player, timezone.now() + timedelta(seconds=3), stake=1000)

    tab.press("Higher")

    expect(tab("#offline")).to_have_text("A round here takes at least 3 s.")


def test_the_reminder_comes_once_after_an_hour(tab, player):
    for minutes_ago in 61, 40, 15:
        play_at(player, timezone.now() - timedelta(minutes=minutes_ago), stake=1000)

    tab.open("/hilo/")

    expect(tab("#reminder")).to_contain_text("Minutes played61 Net result−3 FUN")
    tab.is_accessible()
    tab.press("Keep playing")
    tab.open("/hilo/").press("Higher")
    expect(tab("#recent li")).to_have_count(1)
    expect(tab("#reminder")).to_be_hidden()
