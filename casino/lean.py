"""The short way from the server to an API view.

Django's ASGI handler gives each request a thread of its own, and each stock middleware two hops to it. A token
API has no session, CSRF check or messages, so here a request meets only CORS on its way to the view.
"""

import functools
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch

from casino import allowances, cors, urls
from core.api import refuse
from core.refusals import Code, Refusal
from partners.origins import is_foreign

PREFIXES = ("/api/", "/v1/", "/healthz")
HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]


async def serve(scope: dict[str, Any], body: bytes, send: Any) -> None:
    await _respond(request_of(scope, body), _call_view, send)


async def turn_away(scope: dict[str, Any], refusal: Refusal, send: Any) -> None:
    async def refused(request: HttpRequest) -> HttpResponse:
        return refuse(request, refusal)

    await _respond(request_of(scope, b""), refused, send)


def request_of(scope: dict[str, Any], body: bytes) -> HttpRequest:
    # A body is JSON whatever it is called, and Django would fail on a Content-Type that it cannot parse.
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]
    return ASGIRequest(scope | {"headers": headers}, BytesIO(body))


async def _respond(request: HttpRequest, handler: cors.Handler, send: Any) -> None:
    if "HTTP_ORIGIN" in request.META and is_foreign(request.META["HTTP_ORIGIN"], request.META.get("HTTP_HOST", "")):
        response = await cors.answer(request, handler)
    else:
        response = await handler(request)
    await send_response(response, send)


async def send_response(response: HttpResponse, send: Any) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items() if name.lower() != "content-length"]
    length = (b"content-length", b"%d" % len(response.content))
    await send({"type": "http.response.start", "status": response.status_code, "headers": [*headers, length, *HEADERS]})
    await send({"type": "http.response.body", "body": response.content})


async def _call_view(request: HttpRequest) -> HttpResponse:
    match = _resolve(request.path[1:].removesuffix("/"))
    if match is None:
        return refuse(request, Refusal(Code.NOT_FOUND, "There is no such path."))
    response: HttpResponse = await match.func(request, **match.kwargs)
    return response


@functools.lru_cache(maxsize=256)
def _resolve(path: str) -> ResolverMatch | None:
    """A limit by address is bound here, once, so that the paths without one pay nothing for it."""
    match = next(filter(None, (pattern.resolve(path) for pattern in urls.api)), None)
    if match and (allowance := allowances.OF_API.get(match.route)):
        match.func = functools.partial(_within, allowance, match.func)
    return match


async def _within(allowance: allowances.Allowance, view: cors.Handler, request: HttpRequest) -> HttpResponse:
    try:
        allowance.admit(allowances.address_of(request))
    except Refusal as refusal:
        return refuse(request, refusal)
    return await view(request)
