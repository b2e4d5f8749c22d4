"""The whole casino as one ASGI application: sockets, the API, and pages on a pool of threads."""

import asyncio
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
_pages = WSGIMiddleware(get_wsgi_application(), workers=4)  # type: ignore[arg-type]

from channels.routing import URLRouter
from django.urls import re_path

from casino import background, lean, urls
from casino.bodies import read_body
from core.refusals import Refusal, busy
from core.wire import MAX_MESSAGE_BYTES

MAX_FORM_BYTES = 2**21  # Enough that a logo which is too large is refused by its form.
MAX_PAGES_WAITING = 512

_room_for_pages = asyncio.Semaphore(MAX_PAGES_WAITING)


async def _no_such_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


_sockets = URLRouter([*urls.sockets, re_path("", _no_such_socket)])  # type: ignore[arg-type, list-item]


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await background.lifespan(receive, send)
    elif scope["type"] == "websocket":
        await _sockets(scope | {"path": scope["path"].removesuffix("/")}, receive, send)
    else:
        await _serve_http(scope, receive, send)


async def _serve_http(scope: Any, receive: Any, send: Any) -> None:
    is_api = scope["path"].startswith(lean.PREFIXES)
    try:
        if (body := await read_body(receive, MAX_MESSAGE_BYTES if is_api else MAX_FORM_BYTES)) is None:
            return
        if not is_api and _room_for_pages.locked():
            raise busy()
    except Refusal as refusal:
        await lean.turn_away(scope, refusal, send)
        return

    async def receive_again() -> Any:
        return {"type": "http.request", "body": body}

    if is_api:
        await lean.serve(scope, body, send)
    else:
        async with _room_for_pages:
            await _pages(scope, receive_again, send)
