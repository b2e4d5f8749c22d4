"""OpenAPI Generator writes a Python client from the served file, and that client plays."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.backstage import next_hilo
from tests.support.clients import Gambler

pytestmark = pytest.mark.any_database


@pytest.fixture
def generated(server, tmp_path, monkeypatch):
    (tmp_path / "openapi.json").write_bytes(Gambler(server.url, None).get("/api/openapi.json").content)
    command = "generate -g python -i openapi.json --package-name generated_client --global-property "
    command += "apis,models,supportingFiles,apiDocs=false,modelDocs=false,apiTests=false,modelTests=false"
    run = subprocess.run(
        [Path(sys.executable).with_name("openapi-generator-cli"), *command.split()],
        cwd=tmp_path,
        env=os.environ | {"JAVA_OPTS": "-XX:TieredStopAtLevel=1"},  # A short run is faster without the optimiser.
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module("generated_client")


def test_a_generated_client_plays_hilo(generated, server):
    client = generated.ApiClient()
    players, hilo = generated.PlayerApi(client), generated.HiLoApi(client)
    client.configuration.access_token = token = players.create_guest(generated.GuestRequest(name="Asha")).token
    next_hilo(Gambler(server.url, token), "3", "K")

    def bet(guess):
        guess = generated.HiLoGuess(guess)
        return hilo.bet(generated.BetRequest(batch_id=card.batch_id, game_type=guess, bet_amount=10_000))

    card = hilo.show_card()
    played = bet("HI")

    assert (card.first_card[1], card.odds.hi, played.second_card[1]) == ("3", "0.1", "K")
    assert (played.game_result, played.reward_amount, players.get_player().balance) == (1, 11_000, 1_001_000)
    assert [past.actual_instance.id for past in players.list_rounds(game="hilo").results] == [played.round_id]
    with pytest.raises(generated.ApiException) as refused:
        bet("LO")
    assert (refused.value.status, refused.value.data.code) == (409, generated.ErrorCode.BATCH_USED)
