import json
import re

import pytest
from django.test import Client

from tests.support.backstage import list_origins, signed_in

SITES = ("https://a.example", "http://b.example:8080")


@pytest.fixture
def browser(server):
    return Client(SERVER_NAME="localhost", enforce_csrf_checks=True)


@pytest.fixture
def with_pass(operator, player, browser):
    list_origins(operator, *SITES)
    shell = browser.get(player.launch_url, headers={"Sec-Fetch-Dest": "iframe"})
    assert not shell.cookies
    return {"Casino-Pass": json.loads(re.search(r'id="shell"[^>]*>(.*?)<', shell.text)[1])["launch"]["pass"]}


def framers(response):
    sources = re.search("frame-ancestors ([^;]*)", response["Content-Security-Policy"])[1]
    return set(sources.split()), response.get("X-Frame-Options")


def test_only_the_shell_may_be_framed_and_only_by_its_partners_sites(
    new_operator, operator, player, browser, with_pass
):
    for path in f"/frame/{operator.id}/", player.launch_url:
        assert framers(browser.get(path)) == (set(SITES), None)
    for response in (
        browser.get(f"/frame/{new_operator().id}/"),
        browser.get(f"/launch?partner={10**30}"),
        browser.get("/hilo/", headers=with_pass),
        signed_in().get("/admin/"),
    ):
        assert framers(response) == ({"'none'"}, "DENY")


def test_a_pass_spares_a_form_its_csrf_token_and_so_rules_out_cookies(player, browser, with_pass):
    browser.cookies = signed_in().cookies
    browser.cookies["casino_token"] = player.token
    forged = {"Casino-Pass": with_pass["Casino-Pass"] + "x"}

    assert "Casino-Page" not in browser.get("/admin/", headers=with_pass, follow=True)
    assert browser.get("/admin/", headers=with_pass).status_code == 302
    assert browser.get("/", headers=forged).status_code == 401
    assert browser.post("/sign-out/").status_code == 403
    assert browser.post("/sign-out/", headers=with_pass, follow=True).status_code == 401
    assert player.get("/api/player").is_success, "the token in the cookie was signed out"


def test_a_link_that_the_browser_says_is_not_framed_goes_straight_to_the_game(operator, player, browser):
    list_origins(operator, *SITES)

    assert browser.get(player.launch_url, headers={"Sec-Fetch-Dest": "document"}).url == "/"
