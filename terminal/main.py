"""`casino teenpatti`: find a table, and play at it."""

import argparse
import asyncio
import os
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from terminal.connection import Casino, Refused
from terminal.drawing import plain
from terminal.player import Player


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("casino teenpatti", description="Play Teen Patti in this terminal.")
    default_url = os.environ.get("CASINO_URL") or "http://127.0.0.1:8000"
    parser.add_argument("--url", default=default_url, help="the casino, or a table's invite link (%(default)s)")
    parser.add_argument("--token", help="a player's token; without one, you play as a new guest")
    parser.add_argument("--table", help="a table's id; without one, the liveliest public table")
    parser.add_argument("--buy-in", help="the chips to sit down with; by default 100 boots, if you have them")
    options = parser.parse_args(arguments)

    url = options.url.strip()
    address = urlsplit(url if "://" in url else f"http://{url}")
    if address.scheme not in ("http", "https"):
        parser.error("--url must begin with http:// or https://")
    casino = Casino(f"{address.scheme}://{address.netloc}", options.token)
    invited_to = address.path.partition("/teenpatti/")[2].strip("/")
    try:
        with suppress(KeyboardInterrupt, EOFError):
            if not casino.token:
                casino.token = casino.post("/api/guests", {"name": input("Your name: ")})["token"]
                print(f"You are a guest. To come back to this balance, add --token {casino.token}")
            table = options.table or invited_to or casino.post("/api/game/teen_patti/quick_join", {})["id"]
            asyncio.run(Player(casino, table.strip()).play(options.buy_in))
    except Refused as refusal:
        sys.exit(plain(str(refusal)))
