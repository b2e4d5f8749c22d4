"""A new casino, from its first visitor to an audit after a restart."""

import re
import subprocess

from playwright.sync_api import expect

from tests.support.browsing import HOST
from tests.support.clients import Gambler
from tests.support.services import ROOT, Casino, free_port, program


def figure(amount):
    return f"{amount / 1000:,.3f}".rstrip("0").rstrip(".")


def test_the_story(new_tab, own_env):
    port = free_port()
    with Casino(own_env | {"CASINO_URL": f"http://{HOST}:{port}"}, port=port) as casino:
        visitor = new_tab(casino).open("/")
        visitor.press("Play")
        visitor.has_balance("1,000")
        me = Gambler(casino.url, visitor.token)

        play_house_games(visitor, me)
        play_teen_patti(visitor, friend=new_tab(casino))
        change_hi_lo(new_tab(casino, width=1280), casino.admin_password)
        visitor.open("/hilo/").sees("Pays 3 FUN")
        visitor.type("Stake (FUN)", "51")
        visitor.press("Higher")
        visitor.sees("it must be from 0.1 FUN to 50 FUN")
        assert re.search(r'"game_result":[123]', run_the_readmes_curl_lines(casino))

        assert {played["game"] for played in me.rounds()} == {"hilo", "baccarat", "teenpatti"}
        balance = 1_000_000 + sum(played["payout"] - played["stake"] for played in me.rounds())
        casino.stop()
        casino.start()
        visitor.open("/history/").has_balance(figure(balance))
        expect(visitor(".round")).to_have_count(len(me.rounds()))
        assert casino.manage("audit").returncode == 0


def play_house_games(visitor, me):
    visitor.page.get_by_role("link", name="Hi-Lo").locator("visible=true").click()
    visitor.press("Lower")
    expect(visitor("#recent li")).to_have_count(1)
    visitor.open("/baccarat/").press("Banker")
    visitor.press("Deal for 1")
    visitor.hears("Banker has")
    visitor.press("Autobet")
    visitor.type("Number of rounds", "3")
    visitor.press("Start autobet")
    visitor.sees("Autobet played all its rounds")
    visitor.has_balance(figure(me.balance))


def play_teen_patti(visitor, friend):
    visitor.open("/teenpatti/").press("Private table")
    visitor.press("Open table")
    visitor.sees("Waiting for players")
    friend.open(visitor("#invite-link").input_value()).type("Your name (optional)", "Friend")
    friend.press("Play")
    friend.press("Blind 0.1")
    visitor.press("See cards")
    visitor.press("Show")
    for tab in visitor, friend:
        expect(tab("#log")).to_contain_text(re.compile(r"wins? 0\.5 FUN"))
        tab.leave_table()


def change_hi_lo(partner, password):
    partner.open("/admin/")("#id_username").fill("admin")
    partner("#id_password").fill(password)
    partner.press("Sign in")
    partner.page.get_by_role("link", name="Hi-Lo configs").click()
    partner.page.get_by_role("link", name="Hi-Lo at The House").click()
    partner("#id_bet_max").fill("50")
    for cell in partner(".grid-of-odds input").all():
        cell.fill("2")
    partner("[name=_save]").click()
    expect(partner("#main")).to_contain_text("was changed successfully")


def run_the_readmes_curl_lines(casino):
    program("curl")
    (lines,) = [
        block for block in re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S) if "curl" in block
    ]
    script = lines.replace("http://127.0.0.1:8000", casino.url)
    return subprocess.run(["bash", "-ec", script], capture_output=True, text=True, check=True).stdout
