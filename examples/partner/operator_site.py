"""A small operator's site. It keeps its players' money itself, and shows the casino's games in a frame.

docs/integrating.md says how to run it. `Wallet` is the part to study. The rest is a stand-in for your own site: anyone
can be any player here, so never put it on a public address.
"""

import argparse
import json
import os
import sqlite3
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

CURRENCY, WELCOME = "USD", 100_000  # cents
GAMES = {"hilo": "Hi-Lo", "baccarat": "Baccarat", "teenpatti": "Teen Patti"}
SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, balance INTEGER CHECK (balance >= 0), blocked DEFAULT 0);
    CREATE TABLE IF NOT EXISTS calls (id TEXT PRIMARY KEY, kind, player, round_id, debit_id UNIQUE, moved INTEGER);
"""
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Example operator</title>
<link rel="icon" href="data:,">
<body style="margin: 0; height: 100dvh; display: grid; grid-template-rows: auto 1fr; font: 16px system-ui">
<header style="display: flex; flex-wrap: wrap; gap: 8px 20px; padding: 12px 16px">
  <b>Example operator</b> {links} <span style="margin-left: auto">{player}: $<output>{dollars}</output></span>
</header>
<iframe src="{launch_url}" title="Casino" style="width: 100%; height: 100%; border: 0"></iframe>
<script>
  const frame = document.querySelector("iframe");
  addEventListener("message", ({{ origin, source, data }}) => {{
    if (source !== frame.contentWindow || origin !== new URL(frame.src).origin) return;
    if (data.type === "casino:balance") document.querySelector("output").value = (data.balance / 100).toFixed(2);
    if (data.type === "casino:leave") frame.replaceWith("Thank you for playing.");
  }});
</script>
"""


class Wallet:
    """Each call is checked, applied and remembered in one transaction, and answered only after its commit."""

    def __init__(self, path: str) -> None:
        self.database, self.lock = sqlite3.connect(path, check_same_thread=False), threading.RLock()
        self.database.executescript(SCHEMA)

    def open_account(self, player: str, balance: int = WELCOME) -> int:
        with self.lock, self.database:
            self.database.execute("INSERT OR IGNORE INTO players (id, balance) VALUES (?, ?)", (player, balance))
            return int(self.one("SELECT balance FROM players WHERE id = ?", player)[0])

    def answer(self, kind: str, call: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        with self.lock, self.database:
            account = self.one("SELECT balance, blocked FROM players WHERE id = ?", call["player"])
            if account is None or call["currency"] != CURRENCY:
                # Their debit was never taken, so its rollback is done.
                return (200, {"balance": 0}) if kind == "rollback" else (403, {"error": "There is no such player."})
            balance, blocked = account
            if kind == "balance" or self.one("SELECT 1 FROM calls WHERE id = ?", call["id"]):
                return 200, {"balance": balance}  # A repeat is done already.
            if kind == "debit":
                # A debit may be overtaken by its own rollback. Nothing would ever close it, so it must not be taken.
                if blocked or self.one("SELECT 1 FROM calls WHERE debit_id = ?", call["id"]):
                    return 403, {"error": "The player is blocked, or this debit has been rolled back."}
                if call["amount"] > balance:
                    return 402, {"error": "The balance is too low."}
                moved = -call["amount"]
            elif kind == "credit":  # Even for a blocked player: the money is theirs.
                moved = call["amount"]
            else:  # A rollback gives back what its debit took, which is nothing if that never came.
                debit = self.one("SELECT moved FROM calls WHERE id = ?", call["debit_id"])
                moved = -debit[0] if debit else 0
            row = call["id"], kind, call["player"], call["round_id"], call.get("debit_id"), moved
            self.database.execute("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?)", row)
            self.database.execute("UPDATE players SET balance = balance + ? WHERE id = ?", (moved, call["player"]))
            return 200, {"balance": balance + moved}

    def one(self, sql: str, *values: object) -> Any:
        with self.lock:
            return self.database.execute(sql, values).fetchone()


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, wallet: Wallet, casino_url: str, api_key: str, wallet_secret: str) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.wallet, self.signatures = wallet, Webhook(wallet_secret)
        self.casino = httpx.Client(base_url=casino_url, headers={"Authorization": f"Bearer {api_key}"}, trust_env=False)


class Handler(BaseHTTPRequestHandler):
    server: Site
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        """The casino calls /wallet/balance, /wallet/debit, /wallet/credit and /wallet/rollback."""
        body, kind = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.path.removeprefix("/wallet/")
        if kind not in ("balance", "debit", "credit", "rollback"):
            return self.reply(404, "{}")
        try:
            call = self.server.signatures.verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self.reply(401, json.dumps({"error": "The signature is wrong."}))
        return self.take(kind, call)

    def take(self, kind: str, call: dict[str, Any]) -> None:
        status, answer = self.server.wallet.answer(kind, call)
        self.reply(status, json.dumps(answer))

    def do_GET(self) -> None:
        """Each page gets a session of its own. The API key never leaves this server."""
        address = urlsplit(self.path)
        asked = {"player": "demo", "game": "hilo"} | dict(parse_qsl(address.query))
        if address.path != "/":
            return self.reply(404, "{}")
        player, balance = asked["player"], self.server.wallet.open_account(asked["player"])
        session = {"player": player, "currency": CURRENCY, "game": asked["game"]}
        made = self.server.casino.post("/api/partner/sessions", json=session)
        if made.is_error:
            return self.reply(502, made.text)
        links = (f'<a href="?{escape(urlencode(asked | {"game": key}))}">{name}</a>' for key, name in GAMES.items())
        parts = {"player": escape(player), "dollars": f"{balance // 100}.{balance % 100:02}", "links": " ".join(links)}
        return self.reply(200, PAGE.format(launch_url=escape(made.json()["launch_url"]), **parts), "text/html")

    def reply(self, status: int, text: str, kind: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_request(self, *details: object) -> None:
        """Every bet is two calls, which would flood the terminal."""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Set API_KEY and WALLET_SECRET to what create_partner printed.")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--casino", default="http://127.0.0.1:8000")
    parser.add_argument("--database", default="example-wallet.sqlite3")
    options = parser.parse_args()
    if not (os.environ.get("API_KEY") and os.environ.get("WALLET_SECRET")):
        parser.error(str(parser.description))
    site = Site(
        options.port, Wallet(options.database), options.casino, os.environ["API_KEY"], os.environ["WALLET_SECRET"]
    )
    site.wallet.open_account("demo")
    print(f"The example operator is open at http://localhost:{options.port}", flush=True)
    site.serve_forever()
