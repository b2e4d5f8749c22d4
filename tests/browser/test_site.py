"""What holds on every page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.backstage import next_coup, next_hilo, run_out_the_clock
from tests.support.clients import Gambler, new_id, ok
from wallet.models import Round

PAGES = ["/", "/teenpatti/", "/history/", "/fairness/", "/account/", "/sign-in/", "/rules/hilo/", "/rules/baccarat/"]
PAGES += ["/rules/teenpatti/", "/launch?code=spent"]


@pytest.fixture
def full_table(operator, player):
    table = player.open_table(pause_seconds=30, variant="joker")
    sockets = [someone.watch(table) for someone in (player, *(operator.player(name="Long " * 12) for _ in range(5)))]
    for socket in sockets:
        socket.play("JOIN", buyIn=10)
    run_out_the_clock(table)
    sockets[0].until(phase="betting")
    sockets[0].play("SEE")
    sockets[1].play("FOLD")
    return f"/teenpatti/{table}/"


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 800)])
def test_every_page_passes_axe_and_fits(new_tab, site, player, full_table, width, height):
    tab = new_tab(site, width=width, height=height).open("/")
    tab.is_accessible()
    tab.open(player.launch_url)

    for path, button, sheet in (
        ("/hilo/", "Higher", "Menu"),
        ("/baccarat/", "Deal", "Autobet"),
        (full_table, "", "Invite"),
    ):
        tab.open(path)
        if button:
            tab.press(button)
        tab.hears(re.compile("You win|You lose|break even|Banker has|holds"))
        tab.is_accessible()
        tab.fits("Width")
        tab.fits("Height")
        tab.press(sheet)
        tab.is_accessible()
    for path in PAGES:
        tab.open(path).page.wait_for_load_state("networkidle")
        tab.page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        tab.is_accessible()
        tab.fits("Width")


def test_a_game_page_weighs_under_300_kb_and_loads_nothing_from_elsewhere(new_tab, site, operator, player, full_table):
    for _ in range(12):
        ok(player.bet())

    for path in "/hilo/", "/baccarat/", full_table:
        tab = new_tab(site)
        tab.page.context.add_cookies([{"name": "casino_token", "value": player.token, "url": site.env["CASINO_URL"]}])
        tab.open(path).page.wait_for_load_state("networkidle")
        loads = tab.page.evaluate(
            "performance.getEntries().filter((e) => e.initiatorType).map((e) => [e.name, e.transferSize])"
        )
        print(path, sum(size for _, size in loads))

        assert 50_000 < sum(size for _, size in loads) < 300_000
        assert all(url.startswith(site.env["CASINO_URL"]) for url, _ in loads)
        assert tab.page.evaluate("[isSecureContext, crypto.subtle, crypto.randomUUID]") == [False, None, None]


WATCH = """() => {
    window.moved = 0;
    for (const kind of ["animationstart", "transitionrun"]) addEventListener(kind, () => moved++, true);
    new MutationObserver(() => (window.upWhenPaid = document.querySelectorAll(".hand .card.up").length))
      .observe(document.querySelector("#balance"), { childList: true });
}"""


@pytest.mark.parametrize(
    ("motion", "instant", "moves"),
    [("no-preference", False, True), ("no-preference", True, False), ("reduce", False, False)],
)
def test_motion_is_optional_and_the_balance_waits_for_the_cards(new_tab, site, player, motion, instant, moves):
    tab = new_tab(site, reduced_motion=motion).open(player.launch_url)
    tab.press("Menu")
    expect(tab.page.get_by_label("Sound")).not_to_be_checked()
    tab.page.get_by_label("Sound").check()
    tab.page.get_by_label("Instant dealing").set_checked(instant)
    tab.open("/baccarat/").page.evaluate(WATCH)

    tab.press("Tie")
    tab.press("Deal")

    tab.hears("Banker has")
    assert tab.page.evaluate("[moved > 0, upWhenPaid]") == [moves, len(player.rounds()[0]["cards"])]


def test_verify_recomputes_every_round_without_the_server_and_catches_a_false_one(tab, player):
    socket = player.baccarat()
    for outcome in "player", "banker", "tie", "panda", "dragon7":
        next_coup(player, outcome)
        socket.play("Bet", playerBetAmount=1, bankerBetAmount=2, tieBetAmount=3, pandaBetAmount=4, dragon7BetAmount=5)
    for second in "K32":
        next_hilo(player, "3", second)
        ok(player.bet(amount=109))
    tab.open("/history/")
    tab(".round summary").first.click()
    tab.press("Verify")
    tab.sees("still in use")
    tab.press("Change seeds")
    tab.sees("✓ The seeds deal these cards")

    forged = Round.objects.filter(pk=player.rounds()[0]["id"])
    cards = forged.get().cards
    forged.update(cards="H3 SK")
    try:
        tab.page.reload(wait_until="networkidle")
    finally:
        forged.update(cards=cards)
    tab.page.context.set_offline(True)
    for row in tab(".round").all():
        row.locator("summary").click()
        row.get_by_role("button", name="Verify").click()

    expect(tab(".checks .good")).to_have_count(8 * 3 - 1)
    expect(tab(".checks .bad")).to_have_text("✗ Not true: The seeds deal these cards.")


def test_the_fairness_page_changes_seeds_and_deals_the_known_answer(tab):
    tab.open("/fairness/").type("New client seed", "my luck")
    tab.press("Change seeds")
    expect(tab("#client-seed")).to_have_text("my luck")

    for label, text in ("Server seed", "server"), ("Client seed", "client"), ("Nonce", "7"):
        tab.type(label, text)
    tab.press("Deal")

    expect(tab("#dealt .card")).to_have_count(2)
    assert tab("#dealt .card").evaluate_all("cards => cards.map((card) => card.ariaLabel)") == [
        "2 of hearts",
        "10 of spades",
    ]


def test_a_guest_runs_out_tops_up_and_keeps_the_balance_under_a_name(new_tab, site):
    tab, name = new_tab(site).open("/"), new_id()
    tab.press("Play")
    tab.sees("Teen Patti: Classic")
    guest = Gambler(site.url, tab.token)
    next_coup(guest, "banker")
    guest.baccarat().play("Bet", playerBetAmount=1000)

    tab.open("/").sees("Out of play money?")
    tab.open("/hilo/").press("Higher")
    tab.press("Top up")
    tab.has_balance("1,000")
    next_coup(guest, "banker")
    guest.baccarat().play("Bet", bankerBetAmount=7)

    for browser, path, button in (tab, "/account/", "Save"), (new_tab(site), "/sign-in/", "Sign in"):
        browser.open(path).type("Name", name if browser is tab else f" {name.upper()}")
        browser.type("Password", "an unlikely phrase")
        browser.press(button)
        browser.has_balance("1,007")


def test_hindi_reaches_the_page_its_scripts_and_the_servers_refusals(tab):
    tab.open("/baccarat/").press("Menu")
    tab("[name=language][value=hi]").click()
    tab.type("चिप का मान", "101")
    tab.press("टाई")
    tab.press("101 पर बाँटें")

    tab.sees("टाई पर अधिकतम दाँव 100 FUN है।")
    tab.open("/hilo/").type("दाँव (FUN)", "0.01")
    tab.press("बड़ा")
    tab.sees("के बीच होना चाहिए")
