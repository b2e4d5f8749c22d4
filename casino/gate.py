"""The way from the server to a page. A request is counted, and may be turned away, before it takes a thread."""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from casino import allowances, lean
from core import signals
from core.refusals import Refusal, busy
from core.translation import translate

_django: Any = get_wsgi_application()


class Line:
    """Some threads, and room for so many requests to wait for them."""

    def __init__(self, threads: int, places: int) -> None:
        self.serve, self.room = WSGIMiddleware(_django, workers=threads), asyncio.Semaphore(places)


_PAGES = Line(threads=4, places=512)
# A hash is slow on purpose. In a line of their own, however many come, they take one core and no page's thread.
_PASSWORDS = Line(threads=1, places=128)


async def serve(scope: Any, body: bytes, send: Any) -> None:
    async def receive() -> Any:
        return {"type": "http.request", "body": body}

    request = lean.request_of(scope, b"")
    address, allowance = allowances.address_of(request), allowances.of_page(scope["method"], scope["path"])
    line = _PASSWORDS if allowance is allowances.PASSWORDS else _PAGES
    try:
        if allowance:
            allowance.admit(address)
        if line.room.locked():
            raise busy()
    except Refusal as refusal:
        await lean.send_response(_turn_away(request, refusal), send)
        return
    async with line.room:  # The admin's lockout goes by this `client`.
        await line.serve(scope | {"client": (address, 0), "scheme": _scheme(request)}, receive, send)


def _scheme(request: HttpRequest) -> str:
    """That of CASINO_URL, unless a proxy says that it was plain HTTP. So a silent proxy cannot loop the redirect."""
    return "https" if settings.SECURE_SSL_REDIRECT and request.headers.get("X-Forwarded-Proto") != "http" else "http"


def _turn_away(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """In plain text, since a page in the partner's colours would cost what the limit is there to save."""
    signals.refused.send(None, code=refusal.code)
    with translation.override(translation.get_language_from_request(request)):
        response = HttpResponse(translate(refusal.message), "text/plain; charset=utf-8", refusal.code.status)
    response["Retry-After"] = refusal.retry_after_seconds
    return response
