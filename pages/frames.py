"""Pages in a partner's frame, where a browser may allow neither cookies nor storage.

Only the shell may be framed. It keeps a signed pass in its history entry, fetches each page with the pass in a
header, and writes the page over itself. So no address holds a secret, and every other page stays unframeable.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Self

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from partners.models import Partner

PASS_HEADER = "Casino-Pass"  # noqa: S105
PAGE_HEADER = "Casino-Page"  # Marks what the shell may show: a player's page, and never the admin.
LAUNCH_KEPT_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Pass:
    """What the cookies hold outside a frame."""

    token: str
    return_url: str

    def signed(self) -> str:
        return signing.dumps(asdict(self), salt=PASS_HEADER)

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        try:
            return cls(**signing.loads(request.headers[PASS_HEADER], salt=PASS_HEADER))
        except signing.BadSignature:
            return cls("", "")


def is_framed(request: HttpRequest) -> bool:
    return PASS_HEADER in request.headers


def cookieless(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. With no cookie to ride on, and a header that no other site can send, a form cannot be forged."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_framed(request):
            return get_response(request)
        request.COOKIES = {}
        request.csrf_processing_done = True  # type: ignore[attr-defined]
        response = get_response(request)
        response.cookies.clear()
        return response

    return middleware


@require_safe
@never_cache
def shell(request: HttpRequest, partner_id: int) -> HttpResponse:
    return _shell(get_object_or_404(Partner, pk=partner_id))


def launched(partner: Partner, granted: Pass, path: str) -> HttpResponse:
    """A parent that reloads asks for its spent link again. This browser's cache answers, and no other's can."""
    response = _shell(partner, launch={"pass": granted.signed(), "path": path})
    patch_cache_control(response, private=True, max_age=LAUNCH_KEPT_SECONDS, immutable=True)
    return response


def spent(partner: Partner, message: str) -> HttpResponse:
    return _shell(partner, 410, message=message)


def _shell(partner: Partner, status: int = 200, launch: object = None, message: str = "") -> HttpResponse:
    facts = {"address": reverse("frame", args=[partner.pk]), "launch": launch, "spent": bool(message)}
    context: dict[str, Any] = {"brand": partner, "facts": facts | {"origins": partner.origins}, "message": message}
    response = HttpResponse(render_to_string("pages/shell.html", context), status=status)
    if partner.origins:
        response._csp_replace = {"frame-ancestors": partner.origins}  # type: ignore[attr-defined]
        response.xframe_options_exempt = True
    return response
