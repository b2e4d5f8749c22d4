"""Chromium reaches the casino as a phone on the Wi-Fi does: over plain HTTP, by a name other than localhost."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import services
from tests.support.backstage import list_origins
from tests.support.browsing import HOST, PARTNER_HOST, Tab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = services.program("chromium", "chromium-browser", "google-chrome")
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        flags = [rules, "--no-proxy-server", "--test-third-party-cookie-phaseout"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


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
def publish(operator, tmp_path):
    """Puts a page on the operator's own site, whose origin it lists, and gives the page's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as files:
        threading.Thread(target=files.serve_forever, args=[0.01]).start()
        (origin,) = list_origins(operator, f"http://{PARTNER_HOST}:{files.server_port}")

        def put(html):
            (tmp_path / "index.html").write_text(
                f'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">{html}'
            )
            return f"{origin}/"

        yield put
        files.shutdown()


@pytest.fixture
def new_tab(browser):
    """Each is a browser of its own. Its console must stay clean."""
    tabs = []

    def make(casino, **options):
        tabs.append(Tab(browser, f"http://{HOST}:{casino.port}", **options))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.parent.context.close()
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
