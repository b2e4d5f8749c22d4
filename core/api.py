"""The base of every API view.

An `async` handler runs on the event loop and may only await the batcher: a view that held a thread would cap
the batch at the number of threads. Any other handler is ordinary DRF, and runs on a thread of the pool.
"""

import inspect
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from rest_framework.views import APIView

from core import signals, wire
from core.refusals import Code, Refusal
from core.threads import in_pool
from core.transactions import excuse
from core.translation import error_body


class ApiView(APIView):
    view_is_async = True

    async def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:  # type: ignore[override]
        self.request = self.initialize_request(request)
        try:
            method = self.request.method or ""
            handler = getattr(self, method.lower(), None) if method in ("GET", "HEAD", "POST") else None
            if handler is None:
                allowed = " or ".join(name for name in self.allowed_methods if name in ("GET", "POST"))
                refused = refuse(request, Refusal(Code.METHOD_NOT_ALLOWED, f"This path takes {allowed}."))
                refused["Allow"] = allowed.replace(" or ", ", ")
                return refused
            if inspect.iscoroutinefunction(handler):
                response: HttpResponse = await handler(self.request, **kwargs)
            else:
                response = await in_pool(self._call_authenticated, handler, kwargs)
        except Exception as error:
            return refuse(request, excuse(error))
        return response

    def _call_authenticated(self, handler: Any, kwargs: dict[str, Any]) -> Any:
        self.perform_authentication(self.request)
        return handler(self.request, **kwargs)

    @property
    def body(self) -> dict[str, Any]:
        """JSON whatever the Content-Type says, so that a plain `curl -d` works."""
        return wire.loads(self.request.body or "{}")

    def query(self, *names: str) -> dict[str, str]:
        """Those of the named parameters that have a value."""
        try:
            return {name: value for name in names if (value := self.request.query_params.get(name))}
        except TooManyFieldsSent:
            raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, f"The query may hold only {', '.join(names)}.") from None


def bearer(request: HttpRequest) -> str:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not secret:
        raise Refusal(Code.AUTHENTICATION_FAILED, "Send the header “Authorization: Bearer <token or key>”.")
    return str(secret.strip())


def reply(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(wire.dumps(body), "application/json", status)


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    signals.refused.send(None, code=refusal.code)
    response = reply(error_body(refusal, request.META.get("HTTP_ACCEPT_LANGUAGE", "")), refusal.code.status)
    if refusal.code.status in (429, 503):
        response["Retry-After"] = refusal.retry_after_seconds
    elif refusal.code.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def link(path: str, query: Mapping[str, object]) -> str:
    """An address on this casino, as the public reaches it."""
    return f"{settings.CASINO_URL}{path}?{urlencode(query)}"
