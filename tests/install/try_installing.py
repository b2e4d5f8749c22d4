"""`make test-install` runs this. Its name keeps it out of `make test`, since it needs the package index."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.clients import Caller, Gambler, ok
from tests.support.office import play_everything
from tests.support.services import ROOT, Casino, Process, free_port

PIP = ["nice", sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


class Installed(Casino):
    def __init__(self, folder):
        port = free_port()
        self.url, self.casino = f"http://127.0.0.1:{port}", folder / "venv/bin/casino"
        env = {"CASINO_HOME": str(folder / "home"), "PYTHONPATH": "", "DATABASE_URL": "", "REDIS_URL": ""}
        Process.__init__(self, [self.casino, "serve", "--port", port], port, env, cwd=folder)

    def manage(self, *arguments):
        return subprocess.run([self.casino, *arguments], capture_output=True, text=True, **self.options)


def install(way, folder):
    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    subprocess.run([*PIP, "--python", folder / "venv/bin/python", "install", "--no-compile", source], check=True)
    return folder


@pytest.fixture(scope="module")
def installs(tmp_path_factory):
    with ThreadPoolExecutor() as threads:
        yield {way: threads.submit(install, way, tmp_path_factory.mktemp(way)) for way in ("wheel", "git")}


def visit(browser, path):
    """The page, once all the static files that it names have been served too."""
    page = browser.get(path).raise_for_status().text
    files = re.findall(r'(?:src|href)="(/static/[^"#]+)', page)
    assert files, path
    for file in files:
        browser.get(file).raise_for_status()
    return page


@pytest.mark.parametrize("way", ["git", "wheel"])
def test_an_installed_casino_serves_everything(installs, way):
    folder = installs[way].result()
    with Installed(folder) as casino, httpx.Client(base_url=casino.url, trust_env=False, timeout=30) as browser:
        anyone = Caller(casino.url)
        player, other = (Gambler(casino.url, ok(anyone.post("/api/guests"))["token"]) for _ in range(2))
        table = play_everything(player, other)
        assert {played["game"] for played in player.rounds()} == {"hilo", "baccarat", "teenpatti"}

        browser.cookies["casino_token"] = player.token
        for path in "/", "/hilo/", "/baccarat/", f"/teenpatti/{table}/", "/history/", "/docs/", "/admin/login/":
            visit(browser, path)
        assert "इतिहास" in browser.get("/history/", headers={"Accept-Language": "hi"}).text
        assert r"\u09" in browser.get("/words/hi.js").text
        assert ok(anyone.get("/api/openapi.json"))["paths"] and ok(anyone.get("/api/asyncapi.json"))["channels"]

        form = {"username": "admin", "password": casino.admin_password}
        browser.post("/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert "Dashboard" in visit(browser, "/admin/")
        assert casino.manage("audit").returncode == 0
        assert "Traceback" not in casino.output
    assert not [path for name in ("tests", "benchmarks") for path in folder.glob(f"venv/lib/*/site-packages/{name}")]
