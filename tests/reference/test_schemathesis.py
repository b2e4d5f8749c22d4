"""Schemathesis sends what the OpenAPI file allows and what it does not, and holds each reply to the file."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support import contract
from tests.support.backstage import run_out_the_clock
from tests.support.clients import ok

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
pytestmark = [] if EXAMPLES else [pytest.mark.any_database]

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,"
    "response_schema_conformance,unsupported_method,ignored_auth"
)
CONFIG = """
[dictionaries]
batches.values = {batches}
stakes.values = [100, 1000]
hands.values = ["{hand}"]
rounds.values = {rounds}
players.values = ["asha"]

[parameters]
game_session_id = "{player.token}"
"body.batch_id" = {{ dictionary = "batches", probability = 0.8 }}
"body.bet_amount" = {{ dictionary = "stakes", probability = 0.8 }}
"body.player" = {{ dictionary = "players", probability = 0.5 }}
"path.hand_id" = {{ dictionary = "hands", probability = 0.5 }}
"path.round_id" = {{ dictionary = "rounds", probability = 0.5 }}

[[operations]]
include-tag = "Partner"
headers = {{ Authorization = "Bearer {operator.token}" }}

# This player is soon excluded, which would leave the games nothing to answer but a refusal.
[[operations]]
include-tag = "Protection"
headers = {{ Authorization = "Bearer {careful.token}" }}

[[operations]]
exclude-tag = ["Partner", "Protection"]
headers = {{ Authorization = "Bearer {player.token}" }}
"""


@pytest.fixture
def config(operator, player):
    """Real ids from a round of each game, without which most requests would get no further than NOT_FOUND."""
    ok(operator.session("asha"))
    ok(player.bet())
    player.baccarat().play("Bet", playerBetAmount=1)
    table = player.open_table(pause_seconds=30)
    sockets = [each.watch(table) for each in (player, operator.player())]
    for socket in sockets:
        socket.play("JOIN", buyIn=10)
    run_out_the_clock(table)
    for socket in sockets:
        socket.until(phase="betting")
        socket.play("LEAVE")
    rounds = player.rounds()
    return CONFIG.format(
        operator=operator,
        player=player,
        careful=operator.player(),
        hand=rounds[0]["hand_id"],
        rounds=[played["id"] for played in rounds],
        batches=[player.gen()["batch_id"] for _ in range(10)],
    )


def test_no_request_gets_a_500_or_a_reply_outside_the_file(server, config, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(config)
    options = f"--checks {CHECKS} --phases examples,coverage,fuzzing --max-examples {EXAMPLES or 20} --seed 7"
    options += " --no-color --generation-database none --suppress-health-check all --report-har-path sent.har"

    run = subprocess.run(
        [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/openapi.json", *options.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=1200,
    )

    assert run.returncode == 0, run.stdout + run.stderr
    granted = {
        contract.operation(sent["request"]["method"], urlsplit(sent["request"]["url"]).path)["operationId"]
        for sent in json.loads((tmp_path / "sent.har").read_text())["log"]["entries"]
        if sent["response"]["status"] in (200, 201)
    }
    never_granted = {each["operationId"] for each in contract.operations().values()} - granted
    # A top-up is only for a guest who has run out, and Schemathesis leaves alone the file that it reads.
    assert never_granted == {"top_up", "get_openapi"}
