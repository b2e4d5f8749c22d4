"""How often one address may ask for what needs no token."""

import math

from django.conf import settings
from django.http import HttpRequest

from casino.addresses import client_address
from casino.environment import USUAL_PLAYER_RATE
from core.phrases import Phrase
from core.rates import RateLimit
from core.refusals import Refusal

SCALE = max(1, settings.CASINO_PLAYER_RATE / USUAL_PLAYER_RATE)


class Allowance:
    """A burst is sized for a classroom behind one address, and a rate for what the work costs."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._wait_ms = math.ceil(1000 / (per_second * SCALE))
        self._limit = RateLimit(per_second * SCALE, int(burst * SCALE), Phrase("Too many tries. Wait a minute."))

    def admit(self, address: str) -> None:
        try:
            self._limit.admit(address)
        except Refusal as refusal:
            refusal.retry_after_ms = self._wait_ms
            raise


GUESTS = Allowance(per_second=0.5, burst=100)
PASSWORDS = Allowance(per_second=0.5, burst=60)
SCHEMAS = Allowance(per_second=1, burst=100)
PAGES = Allowance(per_second=50, burst=1000)

OF_API = {
    "api/guests": GUESTS,
    "api/fairness/verify": Allowance(per_second=20, burst=200),
    "api/openapi.json": SCHEMAS,
    "api/asyncapi.json": SCHEMAS,
    "healthz": Allowance(per_second=50, burst=200),
}
_OF_PAGES = {"/launch": Allowance(per_second=5, burst=200)}
_OF_FORMS = {
    "/play/": GUESTS,
    **dict.fromkeys(["/sign-in/", "/account/", "/admin/login/", "/admin/password_change/"], PASSWORDS),
}


def of_page(method: str, path: str) -> Allowance | None:
    if path.startswith(settings.STATIC_URL):
        return None
    return (_OF_PAGES if method in ("GET", "HEAD") else _OF_FORMS).get(path, PAGES)


def address_of(request: HttpRequest) -> str:
    forwarded_for = request.META.get("HTTP_X_FORWARDED_FOR", "")
    return client_address(request.META.get("REMOTE_ADDR", ""), forwarded_for, settings.CASINO_PROXIES)
