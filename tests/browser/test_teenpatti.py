import json
import re
from uuid import UUID

import pytest
from playwright.sync_api import expect

from teenpatti import closing
from tests.support.backstage import configure, run_out_the_clock
from tests.support.services import eventually
from tests.support.terminals import Terminal


@pytest.fixture
def against(operator, player):
    """Seats an API player with the button at a new table, and gives their socket. The test deals."""
    table = player.open_table(pause_seconds=30, boot=10_000)
    socket = operator.player(name="<img src=x>").watch(table)
    socket.table = table
    socket.play("JOIN", buyIn=500)
    return socket


def sit(tab, against):
    tab.open(f"/teenpatti/{against.table}/").type("Buy-in", "200")
    tab.press("Sit down")
    tab.has_balance("800")
    run_out_the_clock(against.table)
    tab.hears("Your turn")


def test_a_hand(hands, against):
    sit(hands, against)
    hands.sees("<img src=x>")
    expect(hands.button("Bet less")).to_be_disabled()

    hands.press("See cards")
    hands.hears(re.compile(r"holds .*: (High card|Pair|Colour|Sequence|Pure sequence|Trail)"))
    hands.press("Bet more")
    expect(hands.button("Bet more")).to_be_disabled()
    hands.press("Chaal 40")
    against.until(pot="60")
    against.play("FOLD")

    hands.hears("You win 60 FUN")
    expect(hands("#log")).to_contain_text("<img src=x> packs.")
    hands.press("Leave the table")
    hands.has_balance("1,010")


def test_a_player_whose_table_is_closed_is_told_so_and_shown_the_others(tab, against):
    sit(tab, against)

    closing.close(UUID(against.table))

    tab.sees("This table has been closed.")
    tab.sees("your chips are back")
    tab.has_balance("1,000")
    expect(tab.button("Sit down")).to_be_hidden()
    tab.page.get_by_role("link", name="Find another table").click()
    tab.sees("Private table")


def test_chaal_is_dead_for_a_moment_after_its_price_changes(tab, against):
    sit(tab, against)
    expect(tab.button("Blind 10")).to_be_enabled()
    tab.page.evaluate("""() => {
        const chaal = document.querySelector("[data-action=RAISE]");
        new MutationObserver(() => chaal.textContent === "Chaal 20" && (window.tapped ??= !chaal.click()))
          .observe(chaal, { childList: true });
    }""")

    tab.press("See cards")

    expect(tab.button("Chaal 20")).to_be_enabled()
    assert (tab.page.evaluate("tapped"), against.state()["pot"]) == (True, "20")


def test_a_reload_or_a_lost_line_brings_back_the_same_seat_and_cards(tab, against):
    sit(tab, against)
    tab.press("See cards")
    cards = tab(".mine .card.up")
    expect(cards).to_have_count(3)
    before = cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    tab.page.reload()
    expect(cards).to_have_count(3)
    assert cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)") == before
    expect(tab(".mine .avatar")).to_have_text(re.compile(r"^\d+$"))

    tab.page.context.set_offline(True)
    expect(tab("#offline")).to_contain_text("Connection lost")
    against.play("LEAVE")
    tab.page.context.set_offline(False)
    tab.sees("You win 20 FUN")


def test_each_hand_gets_a_fresh_seed_and_verify_checks_its_record(tab, operator, player, against):
    configure(operator, "teenpatti", reveal_after_seconds=0)
    sit(tab, against)
    eventually(lambda: player.watch(against.table).state()["nextClientSeed"])
    tab.press("Show")
    tab.hears(re.compile("wins? 30 FUN"))
    configure(operator, "teenpatti", reveal_after_seconds=3600)
    run_out_the_clock(against.table)
    against.until(phase="betting", toAct=0)
    against.play("FOLD")
    tab.sees("You win 20 FUN")

    tab.open("/history/")
    for row, good, last in (0, 2, "once the seed opens"), (1, 4, "The seeds deal these cards"):
        tab(".round summary").nth(row).click()
        tab(".verify").nth(row).click()
        expect(tab(".checks").nth(row)).to_contain_text(last)
        expect(tab(".checks").nth(row).locator(".good")).to_have_count(good)


def test_a_bet_that_comes_back_unanswered_is_not_called_a_win(tab, against):
    sit(tab, against)
    script = "async (view) => (await import('/static/teenpatti/story.js')).winInWords(view.winners[0], view)"
    view = against.state() | {"secondsLeft": 0, "winners": [{"seat": 0, "amount": "5"}]}

    assert tab.page.evaluate(script, view | {"returnedTo": [0]}) == "<img src=x> gets back 5 FUN that nobody matched."
    tab.press("Leave the table")
    tab.sees("What you have put in the pot stays there")
    tab.press("Leave now")
    tab.has_balance("990")


def test_play_now_deals_someone_alone_in_with_bots(tab):
    tab.open("/teenpatti/").press("Play now")

    tab.sees("Bot 3")
    tab.press("See cards")
    tab.press("Invite")
    tab.press("Copy link")
    expect(tab("#copy")).to_have_text("Copied")


def test_a_browser_the_terminal_and_a_bot_play_one_hand(tab, operator, player, site):
    table = player.open_table(bots=True, pause_seconds=30)
    tab.open(f"/teenpatti/{table}/?sit").has_balance("990")

    with Terminal(
        "--url", f"{site.url}/teenpatti/{table}/", "--token", operator.player(name="Typist").token
    ) as terminal:
        tab.sees("Typist")
        run_out_the_clock(table)
        terminal.answer("Your turn", " Chaal ")
        tab.hears("Typist bets 0.1 FUN")
        tab.hears(re.compile("Bot 3 (bets|packs)"))
        tab.press("Blind")
        terminal.answer(r"(?s)Player \d+ puts in.*Your turn", "pack")
        tab.hears("Typist packs")
        tab.leave_table()
        terminal.answer(r"wins \d", "quit")

    assert "Your balance is 999.8" in terminal.output
    (played,) = player.rounds()
    assert [entrant["player"] < 0 for entrant in json.loads(played["record_text"])["players"]] == [False, True, False]
