import json

import pytest
from playwright.sync_api import expect

from tests.support.backstage import configure, next_hilo
from tests.support.clients import ok

STAKE = "Stake (FUN)"


def test_a_round(hands, player):
    next_hilo(player, "3", "K")
    hands.open("/hilo/").type(STAKE, "10")
    expect(hands.button("Higher")).to_contain_text("78.43% chancePays 11 FUN")
    expect(hands.button("Lower")).to_contain_text("15.69% chancePays 53 FUN")

    hands.press("Higher")

    hands.hears("You win 11 FUN")
    hands.has_balance("1,001")
    expect(hands("#recent li.won")).to_have_count(1)
    for button, stake in ("2×", "20"), ("½", "10"), ("Max", "1,000"):
        hands.press(button)
        expect(hands("#stake")).to_have_value(stake)
    hands.press("Skip card")
    expect(
        hands(
            "#announcer p",
        ).filter(has_text="Your card")
    ).to_have_count(3)
    assert len(player.rounds()) == 1


def test_amounts_as_people_type_them(operator, new_tab, site):
    configure(operator, "hilo", bet_max=10**9)
    player = operator.player(balance=10**10)
    tab = new_tab(site).open(player.launch_url).open("/hilo/")
    typed = {"10": 10_000, " 10.50 ": 10_500, "1,000": 10**6, "1,00,000": 10**8, "१२.५": 12_500, ".5 fun": 500}

    for count, text in enumerate(typed, 1):
        tab.type(STAKE, text)
        tab.press("Lower")
        expect(tab("#recent li")).to_have_count(count)

    assert [played["stake"] for played in player.rounds()] == list(typed.values())[::-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10,5,0", "could mean two things"),
        ("1.0005", "at most 3 decimals"),
        ("-1", "Type a number"),
        ("5000", "must be from 0.1"),
    ],
)
def test_a_refusal_appears_beside_the_stake(tab, player, text, cause):
    tab.open("/hilo/").type(STAKE, text)
    tab.press("Higher")

    expect(tab("#stake-refusal")).to_contain_text(cause)
    expect(tab("#stake")).to_have_attribute("aria-invalid", "true")
    assert player.rounds() == []


def test_an_expired_card_is_replaced_with_a_word(tab, operator, player):
    tab.open("/hilo/").hears("Your card")
    configure(operator, "hilo", odds=["4"] * 11)

    tab.press("Higher")

    tab.sees("the odds have changed since it was dealt. Here is a new one.")
    expect(tab.button("Higher")).to_contain_text("Pays 5 FUN")
    assert player.balance == 1_000_000


def test_a_bet_whose_reply_is_lost_is_sent_again_and_played_once(tab, site, player):
    sent = []

    def lose_the_reply(route):
        sent.append(json.loads(route.request.post_data))
        if len(sent) > 2:
            route.continue_()
        else:
            ok(player.post("/api/game/hi_lo/bet", **sent[-1]))
            route.abort()

    tab.page.route("**/bet", lose_the_reply)
    tab.open("/hilo/").press("Higher")

    expect(tab("#offline")).to_contain_text("Connection lost")
    expect(tab("#recent li")).to_have_count(1)
    expect(tab("#offline")).to_be_empty()
    assert (sent, len(player.rounds())) == (sent[:1] * 3, 1)


def test_the_page_brings_its_own_client_seed_before_the_first_card(new_tab, site, player):
    before = ok(player.get("/api/fairness/seeds"))

    new_tab(site).open(player.launch_url).open("/hilo/").hears("Your card")

    after = ok(player.get("/api/fairness/seeds"))
    assert (after["server_seed_hash"], after["previous"]["nonce"]) == (before["next_server_seed_hash"], 0)
