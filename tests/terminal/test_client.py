import re
import subprocess
import sys

import pytest

from tests.support.backstage import run_out_the_clock
from tests.support.services import ROOT, Casino, eventually, free_port, manage
from tests.support.terminals import Terminal

pytestmark = pytest.mark.any_database


def test_a_guest_gives_a_name_and_is_dealt_in(server):
    with Terminal("--url", server.url.removeprefix("http://")) as terminal:
        terminal.answer("Your name:", "Typist")
        terminal.answer("s left", "SEE")
        terminal.answer("Typist looks at their cards", "nonsense")
        terminal.answer("[♠♥♦♣]", "quit")

    assert "(bot)" in terminal.output
    assert "You have left the table" in terminal.output
    assert re.search(rb"\x1b\[[\d;]*3[0-7][\d;]*m", terminal.raw), "no colour"


def test_a_hand_against_a_player_with_a_hostile_name(server, operator, player):
    table = player.open_table(pause_seconds=30, boot=100_000, seats=2)
    other = operator.player(name="\x1b]0;owned\x07[b]x").watch(table)
    other.play("JOIN", buyIn=1000)
    rich = operator.player(balance=5_000_000)

    with Terminal("--url", server.url, "--token", rich.token, "--table", table, "--buy-in", "2,000") as terminal:
        other.until(lambda view: len(view["seats"]) == 2)
        run_out_the_clock(table)
        terminal.answer("Your turn", "raise 10,5,0")
        terminal.answer("has a comma", "raise 201")
        terminal.answer("must be from 100 FUN to 200 FUN", "Raise  150.50")
        other.until(pot="350.5")
        other.play("FOLD")
        terminal.answer("wins 350.5", "leave")

    assert "]0;owned[b]x folds" in terminal.output
    assert b"\x1b]0" not in terminal.raw
    assert rich.balance == 5_100_000


def test_through_a_pipe_the_end_of_input_leaves_the_table(server, player):
    command = [sys.executable, "manage.py", "teenpatti", "--url", server.url, "--token", player.token]

    done = subprocess.run(command, input="", cwd=ROOT, capture_output=True, text=True, timeout=60, check=True)

    assert "Teen Patti: classic, boot 1" in done.stdout
    assert player.balance == 1_000_000


def test_it_says_what_is_wrong(server):
    assert "No casino answers" in manage("teenpatti", "--url", f"127.0.0.1:{free_port()}", "--token", "x").stderr
    for table in [], ["--table", "x"]:
        refused = manage("teenpatti", "--url", server.url, "--token", "x", *table)
        assert (refused.returncode, refused.stderr) == (1, "This token is unknown, lapsed or revoked.\n")


def test_it_finds_its_seat_again_after_a_restart(own_env, operator_at):
    with Casino(own_env) as casino:
        player = operator_at(casino).player()
        with Terminal("--url", casino.url, "--token", player.token, "--table", player.open_table()) as terminal:
            eventually(lambda: "(you)" in terminal.output)
            casino.kill()
            terminal.answer("connection is lost", "add 5")
            casino.start()
            eventually(lambda: player.balance == 985_000)
            terminal.answer("", "quit")

        assert player.balance == 1_000_000
