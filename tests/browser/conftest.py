"""Chromium reaches the casino as a phone on the Wi-Fi does: over plain HTTP, by a name other than localhost."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import services
from tests.support.browsing import HOST, Tab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = services.program("chromium", "chromium-browser", "google-chrome")
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[rules, "--no-proxy-server"])


@pytest.fixture(scope="session")
def site(server, browser):
    port = services.free_port()
    with services.Casino({"CASINO_URL": f"http://{HOST}:{port}"}, port=port) as casino:
        yield casino
        assert "Traceback" not in casino.output, casino.output


@pytest.fixture
def operator(new_operator, site):
    made = new_operator()
    made.url = site.url
    return made


@pytest.fixture
def new_tab(browser):
    """Each is a browser of its own. Its console must stay clean."""
    tabs = []

    def make(casino, **options):
        tabs.append(Tab(browser, f"http://{HOST}:{casino.port}", **options))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [complaint for tab in tabs for complaint in tab.complaints] == []


@pytest.fixture
def tab(new_tab, site, player):
    """A phone, signed in as `player` by a partner's link, with seeds that the player has chosen."""
    player.post("/api/fairness/seeds", client_seed="chosen")
    return new_tab(site).open(player.launch_url)


@pytest.fixture(params=["mouse", "keyboard"])
def hands(request, tab):
    """The same tab, worked by one or the other alone."""
    if request.param == "keyboard":
        tab.press, tab.type = tab.press_by_keys, tab.type_by_keys
    return tab
