import pytest

from tests.support.clients import ok, refusal


def test_health(anyone):
    assert ok(anyone.get("/healthz")) == {"status": "ok"}
    assert anyone.request("HEAD", "/healthz").status_code == 200


def test_a_trailing_slash_makes_no_difference(player):
    assert player.post("/api/game/hi_lo/gen/").status_code == player.get("/api/player/").status_code == 200


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", "a/b; x*=bogus''%41"])
def test_a_body_is_json_whatever_it_is_called(player, content_type):
    body = b'\xef\xbb\xbf{"client_seed": "x"}'

    response = player.request("POST", "/api/fairness/seeds", content=body, headers={"Content-Type": content_type})

    assert ok(response)["client_seed"] == "x"


@pytest.mark.parametrize(
    "body",
    ["{", "[]", "null", "[" * 30_000, b"\xff", '{"\\ud800": 1}', '{"name": 1e99999999999999999999}'],
    ids=lambda body: repr(body)[:20],
)
def test_a_body_that_cannot_be_read(anyone, body):
    assert refusal(anyone.post("/api/guests", raw=body))[:2] == (400, "INVALID_PAYLOAD_SCHEMA")


def test_every_error_is_json(anyone, player):
    assert refusal(anyone.get("/api/nowhere")) == (404, "NOT_FOUND")
    assert refusal(player.get("/api/player/rounds?" + "a=1&" * 1100)) == (400, "INVALID_PAYLOAD_SCHEMA")
    assert refusal(player.get("/api/game/hi_lo/gen")) == (405, "METHOD_NOT_ALLOWED")
    assert refusal(anyone.post("/api/game/hi_lo/gen")) == (401, "AUTHENTICATION_FAILED")
    assert refusal(anyone.post("/api/guests", raw=b" " * 65_537)) == (413, "TOO_LARGE")
    assert refusal(anyone.post("/api/guests", raw=iter([b" " * 40_000] * 2))) == (413, "TOO_LARGE")
    assert anyone.post("/api/guests", raw=b"{}".ljust(65_536)).status_code == 201


@pytest.mark.parametrize(("origin", "allowed"), [("http://localhost:5173", True), ("https://localhost.example", False)])
def test_localhost_needs_no_listing(anyone, origin, allowed):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}

    preflight = anyone.request("OPTIONS", "/api/game/hi_lo/gen", headers={"Origin": origin} | asking)
    refused = anyone.request("POST", "/api/game/hi_lo/gen", headers={"Origin": origin})

    for response in preflight, refused:
        assert response.headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)


def test_a_page_under_an_unknown_name_says_how_to_allow_it(anyone):
    response = anyone.request("GET", "/", headers={"Host": "other.example"})

    assert (response.status_code, "set CASINO_URL" in response.text) == (400, True)
