"""The casino behind nginx, set up by deploy/nginx.conf. Each test calls from loopback addresses of its own."""

import asyncio
import itertools
import json
import re
import ssl
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.support.clients import new_id, ok
from tests.support.services import ROOT, Casino, Process, certify_localhost, free_port, program

pytestmark = pytest.mark.any_database
METRICS_TOKEN = new_id()
HOSTS = itertools.count(1)


class Nginx(Process):
    def __init__(self, folder, upstream_port, port):
        self.folder, self.url, self.plain_port = folder, f"https://localhost:{port}", free_port()
        certify_localhost(folder)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        site = (ROOT / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "casino.example": "localhost",
            "/etc/ssl/casino": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {spools}\n{site} }}"
        (folder / "nginx.conf").write_text(whole)
        super().__init__([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)

    def client(self, address):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, headers={"Origin": self.url}, timeout=60)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    casino = Casino(
        {
            "CASINO_HOME": str(folder / "home"),
            "CASINO_URL": f"https://localhost:{port}",
            "CASINO_PLAYER_RATE": "",
            "CASINO_METRICS_TOKEN": METRICS_TOKEN,
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
        }
    )
    with Nginx(folder, casino.port, port) as nginx, casino:
        nginx.casino = casino
        yield nginx
        assert "Traceback" not in casino.output


def submit(client, path, **form):
    if "csrftoken" not in client.cookies:
        client.get("/sign-in/")
    return client.post(path, data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})


def passed_before_refusal(ask):
    return next(count for count in range(600) if ask(count).status_code == 429)


def test_the_deployment_check_is_clean(proxy):
    checked = proxy.casino.manage("check", "--deploy", "--fail-level", "WARNING")

    assert checked.returncode == 0, checked.stderr


def test_a_guest_plays_over_tls_and_the_proxy_logs_no_token(proxy):
    browser = proxy.client("127.0.0.2")
    entered = submit(browser, "/play/")
    token = browser.cookies["casino_token"]
    address = f"wss://localhost:{proxy.port}/v1/ws?game_session_id={token}"
    bet = {"eventType": "RoundAction", "gameId": "og-baccarat", "action": "Bet", "data": {"playerBetAmount": 1}}

    async def play():  # The blocking client reads and writes on two threads, which a TLS socket cannot bear.
        async with asyncio.timeout(20), connect(address, ssl=proxy.trust, origin=proxy.url, proxy=None) as socket:
            await socket.send(json.dumps({"eventType": "Authenticate", "eventId": "1"}))
            await socket.send(json.dumps(bet | {"eventId": "2"}))
            while (reply := json.loads(await socket.recv())).get("eventId") != "2":
                pass
            return reply

    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running in this one.
        assert thread.submit(asyncio.run, play()).result()["eventType"] == "RoundUpdate"
    assert "Secure" in entered.headers["Set-Cookie"] and "max-age" in entered.headers["Strict-Transport-Security"]
    assert browser.get(f"http://localhost:{proxy.plain_port}/hilo/").headers["Location"] == "https://localhost/hilo/"
    assert browser.get(proxy.casino.url, headers={"X-Forwarded-Proto": "http"}).headers["Location"] == f"{proxy.url}/"
    browser.headers["Authorization"] = f"Bearer {METRICS_TOKEN}"
    assert browser.get("/metrics").status_code == 404
    assert 'casino_rounds_total{game="baccarat"} 1.0' in browser.get(f"{proxy.casino.url}/metrics").text
    logged = (proxy.folder / "casino.log").read_text()
    assert '"/v1/ws"' in logged and token not in logged


@pytest.mark.parametrize("directly", [False, True])
def test_guests_are_limited_by_an_address_that_the_client_cannot_choose(proxy, directly):
    greedy, url = proxy.client(f"127.0.1.{1 + directly}"), proxy.casino.url if directly else proxy.url

    def sign_up(count):
        return greedy.post(f"{url}/api/guests", headers={"X-Forwarded-For": f"2001:db8:{count}::1"})

    greedy.get("/sign-in/")
    assert 100 <= passed_before_refusal(sign_up) < 150
    greedy.headers["Accept-Language"] = "hi"
    refused = next(page for page in (submit(greedy, "/play/") for _ in range(3)) if page.status_code == 429)
    assert (refused.text, refused.headers["Retry-After"]) == ("बहुत ज़्यादा कोशिशें। एक मिनट रुकें।", "2")
    ok(proxy.client("127.0.1.3").post("/api/guests"))


@pytest.mark.parametrize(
    ("method", "path", "burst"),
    [
        ("POST", "/api/fairness/verify/", 200),
        ("HEAD", "/api/asyncapi.json", 100),
        ("HEAD", "/launch", 200),
        ("POST", "/sign-in/", 60),
        ("POST", "/account/", 60),
        ("POST", "/admin/login/", 60),
    ],
)
def test_all_that_needs_no_token_is_limited(proxy, method, path, burst):
    client = proxy.client(f"127.0.2.{next(HOSTS)}")

    assert passed_before_refusal(lambda _: client.request(method, path)) >= burst


def test_the_admins_lockout_falls_on_the_guesser_alone(proxy):
    guesser, owner, password = proxy.client("127.0.3.1"), proxy.client("127.0.3.2"), proxy.casino.admin_password
    for count in range(5):
        guesser.headers["X-Forwarded-For"] = f"192.0.2.{count}"
        submit(guesser, "/admin/login/", username="admin", password="a wrong guess")

    assert submit(guesser, "/admin/login/", username="admin", password=password).status_code == 429
    assert submit(owner, "/admin/login/", username="admin", password=password).status_code == 302
    assert "Dashboard" in owner.get("/admin/").text
    assert not re.search("a wrong guess|csrftoken", proxy.casino.output)


def test_a_page_does_not_wait_behind_passwords(proxy):
    pupils = proxy.client("127.0.4.1")
    pupils.get("/sign-in/")
    with ThreadPoolExecutor(6) as threads:
        tries = [threads.submit(partial(submit, pupils, "/sign-in/", name=f"p{n}", password="x")) for n in range(6)]
        wait(tries, return_when="FIRST_COMPLETED")
        pupils.get("/").raise_for_status()

        assert Counter(each.done() for each in tries)[False] >= 3
    assert {each.result().status_code for each in tries} == {200}
