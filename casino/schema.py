from casino.health import HealthView
from core.contract import Endpoint, Reply
from core.shapes import record, word

ENDPOINTS = [
    Endpoint(
        view=HealthView,
        method="GET",
        name="check_health",
        tag="Server",
        summary="Whether the server can take bets",
        replies=[Reply(record("Health", status=word("ok")), {"It can": {"status": "ok"}})],
    )
]
