import json
import re
import subprocess
import sys

import httpx
import pytest
from drf_spectacular.drainage import GENERATOR_STATS

from casino import urls
from core.refusals import Code
from tests.support import contract
from tests.support.clients import ok
from tests.support.contract import operations
from tests.support.services import ROOT

pytestmark = pytest.mark.any_database

JSON = "application/json"


def messages():
    return contract.asyncapi().content["components"]["messages"]


def template(pattern):
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(pattern.pattern))


def test_every_endpoint_is_described():
    """If not, add an Endpoint to the `schema.py` of its package."""
    served = {
        (method, template(pattern))
        for pattern in urls.api
        for method in ("GET", "POST")
        if hasattr(pattern.callback.cls, method.lower())
    }

    assert served == operations().keys()
    assert len({each["operationId"] for each in operations().values()}) == len(served)


def test_every_socket_is_described():
    addresses = {channel["address"] for channel in contract.asyncapi().content["channels"].values()}

    assert addresses == set(map(template, urls.sockets))


def test_drf_spectacular_had_to_guess_nothing():
    contract.Document("reference.openapi"), contract.Document("reference.asyncapi")

    assert not GENERATOR_STATS


def test_every_code_has_an_example_where_it_can_be_met():
    over_http = {
        example["value"]["code"]
        for each in operations().values()
        for status, response in each["responses"].items()
        for example in response["content"][JSON]["examples"].values()
        if int(status) >= 400
    }
    over_sockets = {example["payload"].get("code") for each in messages().values() for example in each["examples"]}

    assert contract.openapi().content["components"]["examples"].keys() == set(Code)
    assert set(Code) - over_http - over_sockets == {Code.METHOD_NOT_ALLOWED}  # which is of no one operation


def test_every_example_fits_its_shape():
    http, sockets = contract.openapi(), contract.asyncapi()
    for where, each in operations().items():
        for part in filter(None, [each.get("requestBody"), *each["responses"].values()]):
            described = part["content"][JSON]
            assert described["examples"], where
            for name, example in described["examples"].items():
                assert http.faults(described["schema"], example["value"]) == [], (where, name)
    for name, message in messages().items():
        assert message["examples"], name
        for example in message["examples"]:
            assert sockets.faults(message["payload"], example["payload"]) == [], (name, example["summary"])


def test_there_is_an_example_of_each_outcome():
    def shown(message, field):
        return {example["payload"]["data"].get(field) for example in messages()[message]["examples"]}

    bets = operations()["POST", "/api/game/hi_lo/bet"]["responses"]["200"]["content"][JSON]["examples"]
    stops = {"autobetMax", "stopOnProfit", "stopOnLoss", "betLimit", "insufficientFunds"}

    assert {example["value"]["game_result"] for example in bets.values()} == {1, 2, 3}
    assert shown("BaccaratBetUpdate", "outcome") == {"player", "banker", "tie", "panda", "dragon7"}
    assert shown("BaccaratAutobetUpdate", "lastBetStatus") == {"win", "loss", "push"}
    assert shown("BaccaratAutobetUpdate", "stopReason") == {None, *stops}
    assert shown("TeenPattiUpdate", "phase") == {"waiting", "betting", "ended"}


def test_each_body_is_described_by_the_serializer_that_reads_it(operator):
    for (_, path), each in operations().items():
        if "requestBody" in each:
            described = each["requestBody"]["content"][JSON]
            caller = operator if each.get("security") == [{"partnerKey": []}] else operator.player()
            fields = ", ".join(contract.openapi().follow(described["schema"])["properties"])

            assert caller.post(path, unheard_of=1).json()["message"].endswith(f"The fields are {fields}."), path
            answer = caller.post(path, **described["examples"]["Example"]["value"])
            assert answer.status_code != 400, (path, answer.text)


def test_the_casino_serves_both_files_at_its_own_address(anyone, server):
    http, sockets = ok(anyone.get("/api/openapi.json")), ok(anyone.get("/api/asyncapi.json"))

    assert http == contract.openapi().content | {"servers": [{"url": server.url}]}
    assert sockets == contract.asyncapi().content | {
        "servers": {"casino": {"host": f"127.0.0.1:{server.port}", "protocol": "ws"}}
    }


def test_a_server_starts_without_what_writes_the_files():
    probe = "import sys, casino.asgi; print({'drf_spectacular', 'core.contract'} & sys.modules.keys())"

    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        ("/healthz", 200, {}),
        ("/healthz", 200, {"status": "ok", "more": 1}),
        ("/healthz", 201, {"status": "ok"}),
        ("/healthz", 503, {"code": "BATCH_USED", "message": "No."}),
        ("/api/player", 200, {"name": "Asha", "currency": "FUN", "decimals": 3, "balance": "10"}),
        ("/api/unheard_of", 200, {}),
    ],
)
def test_the_check_of_replies_can_fail(path, status, body):
    with pytest.raises(AssertionError, match="answered"):
        contract.check_reply(httpx.Response(status, json=body, request=httpx.Request("GET", f"http://localhost{path}")))


def test_the_checks_of_socket_messages_can_fail():
    def frame(message, **changes):
        return json.dumps(messages()[message]["examples"][0]["payload"] | changes)

    with pytest.raises(AssertionError, match="Not a BaccaratBetUpdate"):
        contract.check_sent_by_casino("/v1/ws", frame("BaccaratBetUpdate", more=1))
    with pytest.raises(AssertionError, match="Not a"):
        contract.check_sent_by_casino("/v1/ws", frame("TeenPattiNews"))
    with pytest.raises(AssertionError, match="Not a BaccaratBetAction"):
        contract.check_exchange("/v1/ws", frame("BaccaratBetAction", data={"bet": 1}), frame("BaccaratBetUpdate"))
    with pytest.raises(AssertionError, match="Not a"):
        contract.check_exchange("/v1/ws", frame("BaccaratBetAction"), frame("BalanceUpdate"))
