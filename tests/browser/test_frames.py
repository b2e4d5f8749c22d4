"""A game in a frame on the partner's own site, in a browser that gives the frame neither cookies nor storage."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support import guides
from tests.support.backstage import list_origins, next_coup
from tests.support.browsing import PARTNER_HOST
from tests.support.services import eventually

LISTEN = "<script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>"


@pytest.fixture
def embed(new_tab, site, publish, operator):
    """Launches a new player in a frame. Gives them, and a tab that works the frame."""

    def launch(game, balance=1_000_000, motion="reduce", **session):
        player = operator.player(balance, game=game, **session)
        player.post("/api/fairness/seeds", client_seed="chosen")
        page = publish(f'{LISTEN}<iframe src="{player.launch_url}" width="360" height="640"></iframe>')
        tab = new_tab(site, width=400, height=700, reduced_motion=motion).open(page)
        heard(tab, 1)
        return player, tab.enter_frame()

    return launch


def heard(tab, count):
    eventually(lambda: tab.parent.evaluate("heard.length") >= count)
    return tab.parent.evaluate("heard")


def balance(amount):
    return {"type": "casino:balance", "balance": amount, "currency": "FUN", "decimals": 3}


@contextmanager
def turning_the_page(tab):
    with tab.page.expect_navigation():
        yield
    expect(tab("#menu")).to_be_attached()
    eventually(lambda: tab.page.evaluate("document.readyState") == "complete")


def choose(tab, link):
    tab.press("Menu")
    tab("#menu").get_by_role("link", name=link).click()


def follow(tab, link):
    with turning_the_page(tab):
        choose(tab, link)


def test_a_player_goes_everywhere_and_survives_reloads_with_no_secret_in_an_address(embed):
    _, tab = embed("hilo")
    requests = []
    tab.parent.on("request", lambda request: requests.append(request.url + request.headers.get("referer", "")))
    tab.press("Higher")
    expect(tab("#recent li")).to_have_count(1)
    assert tab.page.evaluate("document.cookie = 'a=1; SameSite=None', document.cookie") == ""
    assert tab.page.evaluate("try { localStorage } catch (error) { error.name }") == "SecurityError"
    token = tab.page.evaluate("JSON.parse(visitor.textContent).token")

    follow(tab, "History")
    with turning_the_page(tab):
        tab("main").get_by_role("link", name="Baccarat").click()
    expect(tab("main [aria-current]")).to_have_text("Baccarat")
    follow(tab, "Limits and breaks")
    tab("#limits input").first.fill("5000")
    with turning_the_page(tab):
        tab.press("Save limits")
    tab.sees("FUN left")
    follow(tab, "Teen Patti")
    tab.sees("0 of 6 seated")
    tab.press("Play now")
    tab.leave_table()
    tab.press("Menu")
    tab("[name=language][value=hi]").click()
    expect(tab("#log")).to_contain_text("सीड")
    with turning_the_page(tab):
        tab.page.evaluate("location.reload()")
    expect(tab("html[lang=hi] #sit")).to_be_visible()

    tab.parent.reload()
    expect(tab.enter_frame()("#recent li")).to_have_count(1)
    assert tab.parent.context.cookies() == []
    assert [url for url in requests if token in url] == []


def test_the_parent_hears_of_a_balance_only_once_the_cards_are_up_and_of_leaving(embed):
    player, tab = embed("baccarat", balance=1000, motion="no-preference")
    next_coup(player, "panda")
    tab.press("Banker")
    tab.press("Deal")

    expect(tab(".hand .card.up").first).to_be_visible()
    early, cards_up = heard(tab, 1), tab(".hand .card.up").count()
    assert early == [balance(1000)] or cards_up == len(player.rounds()[0]["cards"])
    tab.has_balance("0")
    tab.press("Deal")
    tab("main").get_by_role("link", name="Add money").click()
    choose(tab, "Back to")
    follow(tab, "Account")
    tab.press("Sign out")

    tab.sees("Your session has ended")
    deposit, back, ended = ({"type": "casino:leave", "reason": why} for why in ("deposit", "back", "ended"))
    assert heard(tab, 6) == [balance(1000), balance(0), deposit, back, balance(0), ended]


def test_the_way_back_takes_the_whole_tab(embed, publish):
    home = publish("") + "?home"
    _, tab = embed("hilo", return_url=home)

    choose(tab, "Back to")

    expect(tab.parent).to_have_url(home)


def test_the_guides_page_shows_the_balance_and_a_spent_link_opens_no_other_browser(new_tab, site, publish, operator):
    player = operator.player(game="hilo")
    real = {"http://127.0.0.1:8000": site.env["CASINO_URL"], "LAUNCH_URL": player.launch_url}
    page = publish(dict(guides.blocks("docs/front-ends.md", real))["html"])

    expect(new_tab(site).open(page)("#balance")).to_have_text("1000")
    other = new_tab(site).open(page)

    expect(other("iframe")).to_have_count(0)
    expect(other("#balance")).to_be_empty()


def test_a_site_that_is_not_listed_cannot_frame_a_game_even_from_its_cache(embed, operator):
    _, tab = embed("hilo")
    tab.hears("Your card")
    list_origins(operator, f"http://{PARTNER_HOST}")

    with tab.parent.expect_console_message(lambda line: "frame-ancestors" in line.text):
        tab.parent.reload()

    assert tab.parent.evaluate("heard") == []
    tab.complaints.clear()


def test_the_same_link_works_outside_a_frame(new_tab, site, publish, operator):
    tab = new_tab(site).open(operator.player(game="hilo").launch_url)

    tab.hears("Your card")
    expect(tab.page).to_have_url("/hilo/")
